#include "stage/stage.h"

/* How far a simplified surface may stray, in pixels. docs/performance.md has what this does to the picture.
 */
#define TOLERANCE 0.5f

static bool is_about_triangles(const struct view *view, const struct state *state)
{
    return view->shading == SHADING_FLAT || settings_int(&state->settings, SET_WIREFRAME) ||
           settings_int(&state->settings, SET_LAYOUT) != LAYOUT_SINGLE || state->settings.given[SET_DETAIL];
}

const struct level *stage_level(const struct stage *stage, const struct view *view, const struct state *state,
                                const struct model *model)
{
    const struct settings *settings = &state->settings;
    const struct level *level = model->levels, *coarsest = level + model->level_count - 1;

    if (settings->given[SET_DETAIL]) {
        /* As many triangles as the teapot has at this detail, or the same share of a larger model. */
        float detail = settings_number(settings, SET_DETAIL), share = detail / setting_table[SET_DETAIL].max;
        float wanted = fmaxf(64 * detail * detail, share * share * (float)level->triangles);
        while (level < coarsest && (float)level->triangles > wanted)
            level++;
    }
    if (is_about_triangles(view, state) || settings_is(settings, SET_SIMPLIFY, "no"))
        return level;

    float distance = glms_vec3_distance(stage->eye, glms_vec3(stage->model.col[3])) / stage->scale;
    float pixels_a_unit = view->focal / fmaxf(distance - MESH_RADIUS / 2, 1e-3f);
    while (level < coarsest && level[1].error * pixels_a_unit <= TOLERANCE)
        level++;
    return level;
}
