#include "render/recipes.h"

/* Estimates of what a Pi 3 and a Pi 4 can turn smoothly. Neither has been measured on a board. */
enum {
    GLES2_BUDGET = 50000,
    GLES3_BUDGET = 200000,
};

struct recipe recipe_for_mesh(const struct state *state, const char *mesh, bool gles3)
{
    const struct settings *settings = &state->settings, *general = &state->exhibit->settings;
    if (!g_path_is_absolute(mesh))
        return (struct recipe){.source = mesh, .detail = settings_int(settings, SET_DETAIL)};

    int budget = settings_int(general, SET_TRIANGLES);
    if (budget == 0)
        budget = gles3 ? GLES3_BUDGET : GLES2_BUDGET;
    return (struct recipe){.source = mesh,
                           .up = setting_table[SET_UP].choices[settings_int(settings, SET_UP)][0],
                           .crease = settings_int(settings, SET_CREASE),
                           .budget = settings_is(settings, SET_SIMPLIFY, "no") ? 0 : budget,
                           .seconds = settings_int(general, SET_IMPORT_TIME)};
}

struct recipe recipe_for_texture(const struct state *state, const char *texture)
{
    return (struct recipe){.source = texture,
                           .image = true,
                           .seconds = settings_int(&state->exhibit->settings, SET_IMPORT_TIME)};
}
