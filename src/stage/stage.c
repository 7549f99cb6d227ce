#include "stage/internal.h"

/* Planes close round what is drawn keep the depth buffer's precision for it. */
static void fit_depth(struct view *view)
{
    struct camera *camera = &view->camera;
    float near = INFINITY, far = 0;
    for (const struct draw *draw = view->draws; draw < view->draws + view->draw_count; draw++) {
        /* A scene's own vertex shader may make the object larger. */
        const float depth = camera_depth(camera, glms_vec3(draw->model.col[3])),
                    reach = (draw->fixture ? 3 : 1.3f * MESH_RADIUS) * draw->scale;
        near = fminf(near, fmaxf(depth - reach, reach / 100));
        far = fmaxf(far, depth + reach);
    }
    camera->near = near;
    camera->far = fmaxf(far, 2 * near);
}

static void dress(struct stage *stage, struct pane *pane)
{
    struct view *view = pane->view;
    const struct material material = material_for(stage, pane);
    view->draws[view->draw_count++] =
        (struct draw){.mesh = stage->mesh,
                      .level = detail_choose(stage, pane, &material),
                      .model = stage->model,
                      .scale = stage->scale,
                      .material = material,
                      .wireframe = settings_int(&stage->state->settings, SET_WIREFRAME)};
    lights_place(stage, pane);
    if (pane == stage->panes)
        probe_place(stage);
    if (pane->has_room)
        room_build(stage, pane);
    if (pane->shows_lamps)
        fixtures_place(stage, pane);
    fit_depth(view);
}

void stage_dress(struct stage *stage)
{
    struct frame *frame = stage->frame;
    stage->floor = room_floor(stage);
    for (int i = 0; i < frame->view_count; i++)
        dress(stage, &stage->panes[i]);

    /* A plot measures the first view, under a shading of its own. */
    for (int i = 0; i < frame->plot_count; i++) {
        struct pane pane = {
            .view = &frame->plots[i].view, .shading = (enum shading)i, .terms = stage->panes[0].terms};
        dress(stage, &pane);
        pane.view->draws[0].wireframe = false;
    }
}

void patch_add_cell(struct frame *frame, struct patch *patch, int corner, int row_length)
{
    const uint16_t a = (uint16_t)corner, b = (uint16_t)(corner + row_length);
    const uint16_t indices[] = {a, b, (uint16_t)(a + 1), (uint16_t)(a + 1), b, (uint16_t)(b + 1)};
    if (patch->count == 0)
        patch->first = frame->scenery_indices->len;
    g_array_append_vals(frame->scenery_indices, indices, G_N_ELEMENTS(indices));
    patch->count += G_N_ELEMENTS(indices);
}
