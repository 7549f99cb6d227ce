#include "frame/keys.h"

#include "mesh/shapes.h"

/* Estimates of what a Pi 3 and a Pi 4 can turn smoothly. Neither has been measured on a board. */
enum {
    GLES2_BUDGET = 50000,
    GLES3_BUDGET = 200000,
};

struct asset_key key_for_mesh(const struct state *state, const char *mesh, bool gles3)
{
    const struct settings *settings = &state->settings, *general = &state->exhibit->settings;
    if (shape_find(mesh) >= 0)
        return (struct asset_key){
            .source = mesh, .kind = ASSET_SHAPE, .detail = settings_int(settings, SET_DETAIL)};

    int budget = settings_int(general, SET_TRIANGLES);
    if (budget == 0)
        budget = gles3 ? GLES3_BUDGET : GLES2_BUDGET;
    return (struct asset_key){.source = mesh,
                              .kind = ASSET_MODEL,
                              .up = setting_table[SET_UP].choices[settings_int(settings, SET_UP)][0],
                              .crease = settings_int(settings, SET_CREASE),
                              .budget = settings_is(settings, SET_SIMPLIFY, "no") ? 0 : budget,
                              .seconds = settings_int(general, SET_IMPORT_TIME)};
}

struct asset_key key_for_texture(const struct state *state, const char *texture)
{
    if (g_str_equal(texture, "auto"))
        return (struct asset_key){.source = texture, .kind = ASSET_PATTERN};
    return (struct asset_key){.source = texture,
                              .kind = ASSET_IMAGE,
                              .seconds = settings_int(&state->exhibit->settings, SET_IMPORT_TIME)};
}

struct asset_key key_for_fixture(const char *name)
{
    return (struct asset_key){.source = g_intern_static_string(name), .kind = ASSET_FIXTURE};
}

struct asset_key key_for_logo(const struct state *state, struct rect box)
{
    const struct settings *settings = &state->exhibit->settings;
    return (struct asset_key){.source = settings->of[SET_LOGO].text,
                              .kind = ASSET_LOGO,
                              .width = (int)box.width,
                              .height = (int)box.height,
                              .seconds = settings_int(settings, SET_IMPORT_TIME)};
}
