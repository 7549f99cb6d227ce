#include "overlay/parts.h"

enum {
    N,
    L,
    V,
    R,
    H,
    ARROW_COUNT
};

static const char *const letters[] = {"N", "L", "V", "R", "H"};
static const uint32_t colors[] = {SKY, 0xffe066ffu, INK, 0xff9ab0ffu, 0x8ce99affu};

/* Unequal, so that two arrows can line up without one hiding the other. */
static const float lengths[] = {1.3f, 1.15f, 1.1f, 1.25f, 1};

static vec3s vector(const struct probe *probe, int arrow)
{
    return (vec3s[]){probe->n, probe->l, probe->v, probe->r, probe->h}[arrow];
}

float readouts_draw(struct overlay *overlay, float y)
{
    static const int pairs[][2] = {{N, L}, {R, V}, {N, H}};
    const struct probe *probe = &overlay->stage->probe;
    if (!settings_int(&overlay->state->settings, SET_PROBE))
        return 0;

    struct typesetter *typesetter = &overlay->typesetter;
    const float em = overlay->fit.em, width = overlay->panel.width / 3, height = roundf(1.4f * em);
    struct style bold = {.size = fminf(em, width / 5.6f), .bold = true}, plain = {.size = bold.size};
    for (int i = 0; i < 3; i++) {
        vec2s at = VEC2(overlay->panel.x + width * (float)i, y + height / 2);
        at.x += text_draw_figures(typesetter, letters[pairs[i][0]], bold, at, colors[pairs[i][0]]);
        at.x += text_draw_figures(typesetter, "·", bold, at, MIST);
        at.x += text_draw_figures(typesetter, letters[pairs[i][1]], bold, at, colors[pairs[i][1]]) +
                0.35f * bold.size;

        char number[16] = "–";
        if (probe->found)
            g_snprintf(number, sizeof number, "%.2f",
                       roundf(100 * glms_vec3_dot(vector(probe, pairs[i][0]), vector(probe, pairs[i][1]))) /
                               100 +
                           0.0f);
        text_draw_figures(typesetter, number, plain, at, INK);
    }
    return height;
}

void arrows_draw(struct overlay *overlay)
{
    const struct stage *stage = overlay->stage;
    const struct view *view = &stage->views[0];
    struct canvas *canvas = &overlay->canvas;
    const float em = overlay->em, width = fmaxf(0.2f * em, 2);
    const struct rect bounds = rect_inset(view->window, em);
    const vec2s root = stage_project(stage, view, stage->probe.position);
    const float length = 0.34f * fminf(bounds.width, bounds.height);

    vec2s tags[ARROW_COUNT];
    for (int i = 0; i < ARROW_COUNT; i++) {
        /* V points straight at the viewer, so all are drawn as if seen from a little to the left. */
        vec3s seen = glms_mat4_mulv3(stage->camera, vector(&stage->probe, i), 0);
        vec2s span =
            glms_vec2_scale(VEC2(seen.x + 0.5f * seen.z, -0.05f * seen.z - seen.y), length * lengths[i]);
        vec2s direction = glms_vec2_normalize(span);
        tags[i] = vec2_along(glms_vec2_add(root, span), direction, 0.8f * em);
        tags[i] = VEC2(glm_clamp(tags[i].x, bounds.x, bounds.x + bounds.width),
                       glm_clamp(tags[i].y, bounds.y, bounds.y + bounds.height));
        vec2s tip = vec2_along(tags[i], direction, -0.8f * em), neck = vec2_along(tip, direction, -0.7f * em);

        canvas_line(canvas, root, neck, width + 3, NIGHT - 0x60);
        canvas_line(canvas, root, neck, width, colors[i]);
        canvas_pointer(canvas, tip, direction, 0.8f * em, colors[i]);
    }
    for (int i = 0; i < ARROW_COUNT; i++) {
        canvas_disc(canvas, tags[i], 1.4f * em, SLATE);
        text_draw_centred(
            &overlay->typesetter,
            text_set(&overlay->typesetter, letters[i], (struct style){.size = 0.9f * em, .bold = true}),
            tags[i], colors[i]);
    }
    canvas_disc(canvas, root, 0.6f * em, NIGHT);
    canvas_disc(canvas, root, 0.38f * em, INK);
}
