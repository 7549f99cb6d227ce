#include "stage/parts.h"

static bool cast(struct stage *stage, const struct model *model, vec2s pixel)
{
    /* Through the middle of a pixel, so that the numbers are that very pixel's. */
    const struct view *view = &stage->views[0];
    vec3s ray =
        VEC3(floorf(pixel.x) + 0.5f - view->centre.x, view->centre.y - floorf(pixel.y) - 0.5f, -view->focal);
    ray = glms_mat3_mulv(glms_mat3_transpose(glms_mat4_pick3(stage->camera)), ray);

    struct probe *probe = &stage->probe;
    return model_raycast(model, view->level, glms_mat4_mulv3(stage->inverse_model, stage->eye, 1),
                         glms_vec3_normalize(glms_mat4_mulv3(stage->inverse_model, ray, 0)), &probe->position,
                         &probe->n);
}

void probe_place(struct stage *stage, const struct state *state, const struct model *model)
{
    enum {
        TRIES = 10
    };
    const struct settings *settings = &state->settings;
    const struct view *view = &stage->views[0];
    struct probe *probe = &stage->probe;
    if (!settings_int(settings, SET_PROBE) || settings_int(settings, SET_LAYOUT) != LAYOUT_SINGLE)
        return;

    /* A point off the object, or zoomed out of sight, slides towards the middle until it lands. */
    struct rect outline = camera_outline(settings, model);
    vec2s offset = VEC2(settings_number(settings, SET_PROBE_X) *
                            fminf(view->focal * outline.width, view->window.width) / 2,
                        -settings_number(settings, SET_PROBE_Y) *
                            fminf(view->focal * outline.height, view->window.height) / 2);
    for (int left = TRIES; left >= 0 && !probe->found; left--)
        probe->found =
            cast(stage, model,
                 glms_vec2_add(rect_centre(view->window), glms_vec2_scale(offset, (float)left / TRIES)));
    if (!probe->found)
        return;

    probe->position = glms_mat4_mulv3(stage->model, probe->position, 1);
    probe->n = glms_vec3_normalize(glms_mat4_mulv3(stage->model, probe->n, 0));
    probe->l =
        vec3_towards(probe->position, state_shading(state) == SHADING_SPOTLIGHT ? stage->lamp : stage->light);
    probe->v = vec3_towards(probe->position, stage->eye);
    probe->r = vec3_along(glms_vec3_negate(probe->l), probe->n, 2 * glms_vec3_dot(probe->n, probe->l));
    probe->h = glms_vec3_normalize(glms_vec3_add(probe->l, probe->v));
}
