/* The lighting models, each described once. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    MAX_LIGHTS = 3,
    MAX_UNIFORMS = 16, /* of a scene's own shaders: sliders, vectors and textures together */
    MAX_NAMED_TEXTURES = 4,
};

/* Whether a scene's line is about that uniform. In an exhibit file letter case does not matter. */
static inline bool uniform_name_suits(const char *given, const char *wanted)
{
    return g_ascii_strcasecmp(given, wanted) == 0;
}

/* Whether a scene's value of so many numbers can go into a uniform of so many. A color also fills a vec4. */
static inline bool uniform_size_suits(int given, int wanted)
{
    return given == wanted || (given == 3 && wanted == 4);
}

/* The choices of the `shading` setting, in the order of the enum. */
#define SHADINGS "flat", "gouraud", "phong", "blinn-phong", "spotlight"
enum shading {
    SHADING_FLAT,
    SHADING_GOURAUD,
    SHADING_PHONG,
    SHADING_BLINN_PHONG,
    SHADING_SPOTLIGHT,
    SHADING_COUNT,
    SHADING_CUSTOM = SHADING_COUNT, /* the scene's `fragment` */
};

struct shading_traits {
    const char *name;
    const char *vertex, *fragment; /* in shaders_gles */
    bool shows_texture;
    bool shows_triangles; /* so no coarser mesh may stand in */
    bool white_highlight; /* the surface's color does not tint it */
};

extern const struct shading_traits shading_table[SHADING_CUSTOM + 1];

/* The files in shaders_gles that a shader can include. Ends with NULL. */
extern const char *const shader_libraries[];
