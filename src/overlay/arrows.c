/*
 * The five vectors at the probe's point. On the object they are as the eye sees them, so V, which points at
 * the viewer, is a ring. A diagram shows them from the side, and in the panel each pair that a formula uses
 * is drawn alone. There it is at its true angle.
 */
#include "overlay/internal.h"
#include "overlay/labels.h"

enum {
    N,
    L,
    V,
    R,
    H,
    ARROW_COUNT
};

static const char *const letters[] = {"N", "L", "V", "R", "H"};

/* Unequal, so that two arrows can line up without one hiding the other. */
static const float lengths[] = {1.2f, 0.95f, 1, 1.05f, 0.8f};

/* In ems. */
#define TAG_SIZE 1.3f
#define RING_SIZE 1.0f

static vec3s vector(const struct probe *probe, int arrow)
{
    return (vec3s[]){probe->n, probe->l, probe->v, probe->r, probe->h}[arrow];
}

static void draw_arrow(struct overlay *overlay, vec2s root, vec2s span, float width, float head,
                       uint32_t color)
{
    const vec2s direction = glms_vec2_normalize(span), tip = glms_vec2_add(root, span),
                neck = vec2_along(tip, direction, -0.85f * head);
    canvas_line(&overlay->canvas, root, neck, 1.5f * width, color_faded(overlay->theme.ground, 0.6f));
    canvas_line(&overlay->canvas, root, neck, width, color);
    canvas_pointer(&overlay->canvas, tip, direction, head, color);
}

static void draw_readout(struct overlay *overlay, const int pair[2], struct rect cell)
{
    const struct probe *probe = &overlay->stage->probe;
    const uint32_t *colors = overlay->theme.arrows;
    struct typesetter *typesetter = &overlay->typesetter;
    const float em = overlay->fit.em, length = fminf(0.8f * cell.height, 0.24f * cell.width);
    const float cosine = glm_clamp(glms_vec3_dot(vector(probe, pair[0]), vector(probe, pair[1])), -1, 1);

    const vec2s root = VEC2(cell.x + length, cell.y + 0.9f * cell.height);
    for (int i = 0; probe->found && i < 2; i++)
        draw_arrow(
            overlay, root,
            glms_vec2_rotate(VEC2(0, i ? -0.8f * length : -length), (i ? 0.5f : -0.5f) * acosf(cosine)),
            fmaxf(em / 10, 1), 0.42f * em, colors[pair[i]]);

    const struct style bold = {.size = fmaxf(0.85f * em, SMALLEST_TEXT), .bold = true},
                       plain = {.size = bold.size};
    const float x = cell.x + 2.15f * length;
    vec2s at = VEC2(x, cell.y + 0.27f * cell.height);
    at.x += text_draw_figures(typesetter, letters[pair[0]], bold, at, colors[pair[0]]);
    at.x += text_draw_figures(typesetter, "·", bold, at, overlay->theme.muted);
    text_draw_figures(typesetter, letters[pair[1]], bold, at, colors[pair[1]]);

    char number[16] = "–";
    if (probe->found)
        g_snprintf(number, sizeof number, "%.2f", roundf(100 * cosine) / 100 + 0.0f);
    number_localize(overlay->state, number);
    text_draw_figures(typesetter, number, plain, VEC2(x, cell.y + 0.76f * cell.height), overlay->theme.text);
}

float readouts_draw(struct overlay *overlay, float y)
{
    static const int pairs[][2] = {{N, L}, {R, V}, {N, H}};
    if (!settings_int(&overlay->state->settings, SET_PROBE))
        return 0;
    const float width = overlay->panel.width / 3, height = roundf(2.1f * overlay->fit.em);
    for (int i = 0; i < 3; i++)
        draw_readout(overlay, pairs[i], (struct rect){overlay->panel.x + width * (float)i, y, width, height});
    return height;
}

/* Pushes the tags apart, and off the arrows' root, until none covers another. */
static void spread_tags(vec2s tags[ARROW_COUNT], vec2s root, float apart, struct rect bounds)
{
    for (int round = 0; round < 16; round++) {
        for (int i = 0; i < ARROW_COUNT; i++) {
            for (int k = 0; k < ARROW_COUNT; k++) {
                /* Each leans its own way, which settles a tie. */
                const vec2s away = glms_vec2_add(glms_vec2_sub(tags[i], k == i ? root : tags[k]),
                                                 glms_vec2_rotate(VEC2(0.1f, 0), 1.3f * (float)i));
                tags[i] = vec2_along(tags[i], glms_vec2_normalize(away),
                                     fmaxf(apart - glms_vec2_norm(away), 0) / 2);
            }
            tags[i] = rect_nearest(bounds, tags[i]);
        }
    }
}

static void draw_arrows(struct overlay *overlay, vec2s root, const vec2s spans[ARROW_COUNT], float width,
                        float head)
{
    static const int longest_first[] = {N, R, V, L, H};
    for (size_t i = 0; i < G_N_ELEMENTS(longest_first); i++)
        if (glms_vec2_norm(spans[longest_first[i]]) > head)
            draw_arrow(overlay, root, spans[longest_first[i]], width, head,
                       overlay->theme.arrows[longest_first[i]]);
}

static void draw_tags(struct overlay *overlay, vec2s tags[ARROW_COUNT], vec2s root, float em,
                      struct rect bounds)
{
    spread_tags(tags, root, 1.05f * TAG_SIZE * em, bounds);
    for (int i = 0; i < ARROW_COUNT; i++) {
        const struct style style = {.size = fmaxf(0.85f * em, SMALLEST_TEXT), .bold = true};
        canvas_disc(&overlay->canvas, tags[i], TAG_SIZE * em, overlay->theme.chip);
        text_draw_centred(&overlay->typesetter, text_set(&overlay->typesetter, letters[i], style), tags[i],
                          overlay->theme.arrows[i]);
    }
}

static float angle_between(vec3s a, vec3s b)
{
    return acosf(glm_clamp(glms_vec3_dot(a, b), -1, 1));
}

/* The textbook's picture: N is up, L to one side and R to the other. V is placed from R, and H halfway to L.
 */
static void draw_side_view(struct overlay *overlay, const struct probe *probe, struct rect box,
                           float lamp_side)
{
    const vec3s across = glms_vec3_normalize(glms_vec3_sub(probe->l, probe->r));
    const float incidence = angle_between(probe->n, probe->l), em = 0.9f * overlay->em;
    const float v_lean = atan2f(glms_vec3_dot(probe->v, across), glms_vec3_dot(probe->v, probe->n));
    const float v = copysignf(angle_between(probe->r, probe->v), v_lean + incidence) - incidence;
    const float angles[] = {[N] = 0, [L] = incidence, [R] = -incidence, [V] = v, [H] = (incidence + v) / 2};

    const vec2s root = VEC2(rect_centre(box).x, box.y + box.height - 1.1f * em);
    const float length = (box.width / 2 - 1.7f * em) / lengths[N];
    canvas_box(&overlay->canvas, box, em / 2, overlay->theme.ground);
    canvas_line(&overlay->canvas, VEC2(box.x + em, root.y), VEC2(box.x + box.width - em, root.y), em / 5,
                overlay->theme.line);
    vec2s tags[ARROW_COUNT], spans[ARROW_COUNT];
    for (int i = 0; i < ARROW_COUNT; i++) {
        const vec2s direction = glms_vec2_rotate(VEC2(0, -1), lamp_side * angles[i]);
        spans[i] = glms_vec2_sub(rect_nearest(box, vec2_along(root, direction, length * lengths[i])), root);
        tags[i] = vec2_along(glms_vec2_add(root, spans[i]), direction, 0.75f * em);
    }
    draw_arrows(overlay, root, spans, fmaxf(0.16f * em, 1.5f), 0.7f * em);
    draw_tags(overlay, tags, root, em, rect_inset(box, 0.7f * em));
    label_draw(overlay, label_set(overlay, state_word(overlay->state, "side-view"), box.width),
               VEC2(root.x, box.y - 0.3f * em), overlay->theme.muted);
}

void arrows_draw(struct overlay *overlay, const struct stage *stage)
{
    const struct pane *pane = &stage->panes[0];
    const struct camera *camera = &pane->view->camera;
    const struct probe *probe = &stage->probe;
    const struct theme *theme = &overlay->theme;
    const float em = overlay->em, width = fmaxf(0.2f * em, 2), head = 0.8f * em;
    const struct rect bounds = rect_inset(pane->cell, em);
    const vec2s root = camera_project(camera, probe->position);
    const float length = 0.24f * fminf(bounds.width, bounds.height),
                step = 0.01f * camera_depth(camera, probe->position);

    vec2s tags[ARROW_COUNT], spans[ARROW_COUNT], mean = {0};
    for (int i = 0; i < ARROW_COUNT; i++) {
        const vec2s seen =
            glms_vec2_sub(camera_project(camera, vec3_along(probe->position, vector(probe, i), step)), root);
        const vec2s tip = rect_nearest(rect_inset(bounds, em),
                                       vec2_along(root, seen, length * lengths[i] / (0.01f * camera->focal)));
        spans[i] = i == V ? glms_vec2_zero() : glms_vec2_sub(tip, root);
        tags[i] = vec2_along(tip, glms_vec2_normalize(spans[i]), 0.75f * em);
        mean = glms_vec2_add(mean, spans[i]);
    }
    tags[V] = vec2_along(root, glms_vec2_normalize(mean), -TAG_SIZE * em);
    draw_arrows(overlay, root, spans, width, head);
    canvas_disc(&overlay->canvas, root, RING_SIZE * em, theme->arrows[V]);
    canvas_disc(&overlay->canvas, root, 0.72f * RING_SIZE * em, theme->ground);
    canvas_disc(&overlay->canvas, root, 0.3f * RING_SIZE * em, theme->arrows[V]);
    draw_tags(overlay, tags, root, em, bounds);

    const float side = 0.48f * fminf(pane->cell.width, pane->cell.height), tall = side / 2 + 1.3f * em;
    const struct rect box = {pane->cell.x + pane->cell.width - side - em / 2,
                             pane->cell.y + pane->cell.height - tall - em / 2, side, tall};
    if (side > 7 * em)
        draw_side_view(overlay, probe, box, copysignf(1, spans[L].x));

    const float share = setting_table[SET_PROBE_X].max;
    overlay_add_target(
        overlay, (struct target){.kind = TARGET_SLIDER,
                                 .area = rect_around(root, 4 * em, 4 * em),
                                 .across = SET_PROBE_X,
                                 .up = SET_PROBE_Y,
                                 .travel = rect_around(rect_centre(probe->reach), share * probe->reach.width,
                                                       share * probe->reach.height)});
}
