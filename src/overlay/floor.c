#include "overlay/parts.h"

static uint32_t shade(vec3s background, float lift)
{
    const vec3s tint = {{0.85f, 0.92f, 1.1f}};
    uint32_t color = 0;
    for (int i = 0; i < 3; i++)
        color = (color | (uint32_t)lroundf(255 * glm_clamp_zo(background.raw[i] + lift * tint.raw[i]))) << 8;
    return color | 0xff;
}

/* A pool of light with the object's shadow in its middle, fading into the background: opaque, and small. */
void floor_draw(struct overlay *overlay, const struct model *model)
{
    enum {
        SPOKES = 24
    };
    static const struct {
        float radius, lift;
    } rings[] = {{0, -0.04f}, {0.42f, -0.025f}, {0.62f, 0.05f}, {0.74f, 0.046f}, {0.9f, 0.013f}, {1, 0}};

    const struct stage *stage = overlay->stage;
    const struct view *view = &stage->views[0];
    /* The layouts with several cells have their labels there instead. */
    if (settings_int(&overlay->state->settings, SET_LAYOUT) > LAYOUT_SPLIT)
        return;
    vec3s foot = glms_mat4_mulv3(stage->model, VEC3(0, model->bottom, 0), 1);
    vec2s centre = stage_project(stage, view, foot);
    float distance = glms_vec3_distance(stage->eye, foot), tilt = (stage->eye.y - foot.y) / distance;
    struct rect room = stage->area;
    vec2s size = VEC2(fminf(1.4f * stage->scale * view->focal / distance, room.width / 2), 0);
    size.y = fminf(size.x * tilt, room.y + room.height - centre.y);
    if (size.y < 0.12f * size.x || fabsf(centre.x - rect_centre(room).x) > 1 || centre.y - size.y < room.y)
        return;

    struct mark last[G_N_ELEMENTS(rings)];
    for (int spoke = 0; spoke <= SPOKES; spoke++) {
        float angle = 2 * GLM_PIf * (float)spoke / SPOKES;
        vec2s rim = glms_vec2_mul(size, VEC2(cosf(angle), sinf(angle)));
        struct mark next[G_N_ELEMENTS(rings)];
        for (size_t i = 0; i < G_N_ELEMENTS(rings); i++) {
            next[i] = mark_make(vec2_along(centre, rim, rings[i].radius), VEC2(0, 0),
                                shade(overlay->state->settings.of[SET_BACKGROUND].vector, rings[i].lift));
            if (spoke > 0 && i > 0)
                canvas_triangle(&overlay->canvas, last[i - 1], last[i], next[i]);
            if (spoke > 0 && i > 1)
                canvas_triangle(&overlay->canvas, last[i - 1], next[i], next[i - 1]);
        }
        memcpy(last, next, sizeof last);
    }
}
