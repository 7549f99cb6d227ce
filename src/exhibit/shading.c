#include "exhibit/shading.h"

const struct shading_traits shading_table[] = {
    [SHADING_FLAT] = {"flat", .vertex = "flat.vert", .fragment = "gouraud.frag", .shows_triangles = true},
    [SHADING_GOURAUD] = {"gouraud", .vertex = "gouraud.vert", .fragment = "gouraud.frag"},
    [SHADING_PHONG] = {"phong", .vertex = "phong.vert", .fragment = "phong.frag"},
    [SHADING_BLINN_PHONG] = {"blinn-phong", .vertex = "phong.vert", .fragment = "blinn-phong.frag",
                             .shows_texture = true, .white_highlight = true},
    [SHADING_SPOTLIGHT] = {"spotlight", .vertex = "spotlight.vert", .fragment = "spotlight.frag"},
    [SHADING_CUSTOM] = {"custom", .shows_texture = true, .white_highlight = true},
};

const char *const shader_libraries[] = {"lighting.glsl", "vertex.glsl", "surface.glsl", NULL};
