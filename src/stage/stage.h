/* The description of a frame: where the object is seen, from where, and lit how. No GL. */
#pragma once

#include "exhibit/state.h"
#include "mesh/model.h"

enum term {
    TERM_AMBIENT = 1,
    TERM_DIFFUSE = 2,
    TERM_SPECULAR = 4,
    ALL_TERMS = 7,
};

/* One appearance of the object. */
struct view {
    struct rect window; /* whole pixels; nothing is drawn outside it */
    vec2s centre;       /* where the origin appears */
    float focal;        /* pixels to a unit at a distance of 1 */
    enum shading shading;
    unsigned terms;
    const struct level *level; /* of detail */
    vec2s label;               /* where its label goes, if the layout has labels */
};

/* The five vectors of the lighting formulas at one point of the surface, in stage coordinates. */
struct probe {
    bool found;
    vec3s position, n, l, v, r, h;
};

enum {
    PLOT_COUNT = 3 /* flat, Gouraud and Phong */
};

struct stage {
    struct rect area;
    struct view views[SHADING_COUNT];
    int view_count;

    mat4s model, inverse_model; /* from the stored mesh to the stage, and back */
    float scale;                /* which that includes */
    mat4s camera;               /* from the stage to the eye's coordinates */
    float near, far;
    vec3s eye, light;
    vec3s lamp, lamp_axes[3]; /* the spotlight; the last axis runs along its beam */

    struct probe probe;
    struct rect plot_line; /* the row of the first view that the plots measure */
    struct rect plots[PLOT_COUNT];
};

/* Lays the state out in `area`. `turn` is the turntable's, and `em` the height of the labels' text. */
void stage_arrange(struct stage *stage, const struct state *state, float turn, const struct model *model,
                   struct rect area, float em);

/* From the eye's coordinates to clip coordinates, for a viewport that covers `window` of the view. */
mat4s stage_projection(const struct stage *stage, const struct view *view, struct rect window);

/* The pixel at which a point of the stage appears. */
vec2s stage_project(const struct stage *stage, const struct view *view, vec3s point);
