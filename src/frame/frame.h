/*
 * The description of a frame: all that the renderer is told. It is plain data, with no GL and no settings.
 * Places are in stage coordinates, and rectangles in the pixels of the picture as the visitor sees it.
 */
#pragma once

#include "base/camera.h"
#include "exhibit/shading.h"
#include "mesh/library.h"
#include "overlay/canvas.h"

enum {
    PLOT_COUNT = 3, /* flat, Gouraud and Phong */
    MAX_VIEWS = SHADING_COUNT,
    MAX_SHADOWS = MAX_LIGHTS + 1, /* one lamp may stand in two places: the spotlight's, and its own */
};

/* The object as one lamp sees it. */
struct shadow {
    struct camera camera;
    struct rect window;
    float nearest, furthest; /* the depths that the map stores as 0 and 1 */
};

/* As in shaders_gles/lighting.glsl. */
struct light {
    vec3s position, color, axis;
    float narrowness, sharpness;
    int shadow; /* among the frame's, or -1 */
};

/* Where the color of the unlit surface comes from. */
enum skin {
    SKIN_PLAIN,
    SKIN_OWN,
    SKIN_TEXTURE
};

struct material {
    enum shading shading;
    const char *vertex, *fragment; /* a scene's own shaders: interned paths, or NULL */
    enum shading stock;            /* whose vertex shader stands in for a missing one */
    enum skin skin;
    struct asset *texture; /* for SKIN_TEXTURE; NULL while it is loading */
    vec3s color;
    float ambient, spill, diffuse, specular, shininess, attenuation;
};

/* The shaders that a material is really drawn with. It is good until they are next read from their files. */
struct running_shader {
    const char *names[2], *texts[2]; /* vertex and fragment */
    unsigned serial;                 /* the same only for the same texts */
    bool is_picture;                 /* it paints the whole stage, and knows of no object */
    const GPtrArray *vectors;        /* the names of the vector uniforms that the scene has to set, or NULL */
};

/* How to ask the renderer for that. `find` is NULL where there is none. */
struct shader_lookup {
    struct running_shader (*find)(void *data, const struct material *material);
    void *data;
};

struct draw {
    struct asset *mesh;
    const struct level *level;
    mat4s model; /* from the stored mesh to the stage */
    float scale; /* which that includes */
    struct material material;
    bool fixture; /* a lamp's body, which glows in the material's color */
    bool wireframe;
};

/* A vertex of the room or of a beam. The shaders say what `shares` are. */
struct scenery_vertex {
    vec3s position;
    vec3s direction; /* the room's normal, or where a line of sight enters the beam */
    vec2s shares;
};

/* Triangles among the frame's scenery. Their indices count from `base`. */
struct patch {
    uint32_t base, first, count;
};

struct view {
    struct rect window; /* whole pixels; nothing is drawn outside it */
    bool inset;         /* it lies over another view, which comes before it */
    struct camera camera;

    struct light lights[MAX_LIGHTS];
    int light_count;
    vec3s ambient_color;
    vec3s point_light; /* uLight: where the first lamp stands when it is no spotlight */

    struct draw draws[1 + MAX_LIGHTS]; /* the object first */
    int draw_count;

    struct material room_material;
    struct patch even_room, patterned_room; /* the second has the edges of the shadows and of the pool */
    struct patch beam;
    struct light beam_light;
};

/* A graph of the brightness along the one row of pixels that its view shows. */
struct plot {
    struct view view;
    struct rect area;
    float pen; /* half the line's width */
    uint32_t color;
};

struct frame {
    int width, height; /* of the framebuffer */
    int rotation;      /* clockwise degrees */
    struct rect screen, stage;
    vec3s background, ground; /* the colors of the stage, and of all round it */
    bool mipmaps, fins;

    /* The first view's object casts them all. */
    struct shadow shadows[MAX_SHADOWS];
    int shadow_count, shadow_size;

    struct view views[MAX_VIEWS];
    int view_count;
    GArray *scenery_vertices, *scenery_indices; /* struct scenery_vertex, and uint16_t */

    struct plot plots[PLOT_COUNT];
    int plot_count;
    struct asset *logo; /* or NULL */
    struct rect logo_place;
    struct canvas *canvas; /* the renderer takes the atlas's changed rows from it */

    /* For a scene's own shaders. */
    float phase, seconds;
    vec2s pointer; /* in the stage's pixels from its bottom left; zero until it has been moved */
    struct uniform {
        const char *name;
        int size; /* how many numbers it has; 0 for a texture */
        vec4s value;
        struct asset *texture; /* NULL while it is loading, and for none */
    } uniforms[MAX_UNIFORMS];
    int uniform_count;

    /* A scene's own shader that paints all of the stage, in place of any views. */
    bool has_picture;
    struct material picture;
};

/* From the stage to (u·w, v·w, distance, w) in a shadow's map. */
mat4s shadow_matrix(const struct shadow *shadow);
