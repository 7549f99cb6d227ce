/*
 * Fills in the three-dimensional part of a frame from the state. No GL.
 *
 * A layout divides the stage into panes with stage_add_view(). stage_dress() then gives each pane's view its
 * lights, the things to draw, and the room.
 */
#pragma once

#include "exhibit/state.h"
#include "exhibit/target.h"
#include "frame/frame.h"

enum term {
    TERM_AMBIENT = 1,
    TERM_DIFFUSE = 2,
    TERM_SPECULAR = 4,
};

/* A lamp as it appears in a pane. */
struct lamp {
    int index;
    bool spotlight;
    vec2s pixel;
    float radius; /* in pixels */
    vec3s color;
    struct orb orb;
};

/* What a layout asks of a view, and what the overlay needs to know of it. */
struct pane {
    struct view *view;
    struct rect cell; /* that the object and the lamps keep within. The view may show only part of it */
    enum shading shading;
    unsigned terms;
    bool has_room, shows_lamps;
    vec2s label; /* where its label goes */

    struct rect object; /* about what the object covers as it turns */
    struct lamp lamps[MAX_LIGHTS];
    int lamp_count;
    struct rect aim; /* the spotlight's reach with spot.aim and spot.tilt; empty if there is none */
};

/* The five vectors of the lighting formulas at one point of the surface. */
struct probe {
    bool found;
    vec3s position, n, l, v, r, h;
    struct rect reach; /* what probe.x and probe.y span, from -1 to 1 */
};

struct stage {
    /* The caller fills these in. */
    struct frame *frame;
    const struct state *state;
    struct asset *mesh, *bulb, *spotlight; /* the last two may be NULL */
    struct rect area;
    float em; /* the height of the labels' text */
    float pixel_aspect;

    mat4s model;         /* from the stored mesh to the stage */
    float scale;         /* which that includes */
    vec3s middle;        /* of all that the turning object sweeps through */
    float unit;          /* 1 for a fitted object; the room and the lamps grow with it */
    struct camera eye;   /* with a focal length of 1 */
    struct rect outline; /* what the object covers in that, as if from the usual distance */

    struct pane panes[MAX_VIEWS]; /* one for each of the frame's views */
    bool keeps_triangles;         /* the layout compares shadings, so no coarser mesh may stand in */
    float floor;                  /* its height */
    struct probe probe;

    /* What the code view shows. The caller fills these in last. */
    const struct view *subject; /* NULL if there is no view */
    struct running_shader shader;
};

static inline float stage_number(const struct stage *stage, int id)
{
    return settings_number(&stage->state->settings, id);
}

/* Places the object and the eye. `turn` is the turntable's, in degrees. */
void stage_begin(struct stage *stage, float turn);

/* The focal length at which the object just fills that much. */
float stage_filling(const struct stage *stage, float width, float height);

/* How a pane is filled. */
enum framing {
    FRAMING_ALONE, /* by the object, with no room */
    FRAMING_CLOSE, /* nearly so, in the room */
    FRAMING_WIDE,  /* with space for the lamps and the shadows */
};

/* Adds a view of `cell`, which keeps `label` pixels free under the object. */
struct pane *stage_add_view(struct stage *stage, struct rect cell, float label, enum shading shading,
                            enum framing framing);

/* Where the first lamp stands for that shading. */
vec3s stage_first_lamp(const struct stage *stage, enum shading shading);

void stage_dress(struct stage *stage);

/* Fills in that part of a material. */
void material_choose_shaders(struct material *material, const struct settings *settings,
                             enum shading shading);
