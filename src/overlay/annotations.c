#include "overlay/parts.h"

static const char *shading_word(const struct overlay *overlay, enum shading shading)
{
    return state_word(overlay->state,
                      shading == SHADING_CUSTOM ? "custom" : setting_table[SET_SHADING].choices[shading]);
}

static const struct text *set_label(struct overlay *overlay, const char *word, float width)
{
    return text_set(&overlay->typesetter, word,
                    (struct style){fmaxf(0.85f * overlay->em, 9), width, 0, true});
}

/* A label on a dark pill, readable even where a zoomed object lies under it. */
static void draw_label(struct overlay *overlay, const struct text *text, vec2s centre, uint32_t color)
{
    struct rect box = {centre.x - text->width / 2, centre.y - text->height / 2, text->width, text->height};
    box = rect_inset(box, -0.2f * overlay->em);
    canvas_box(&overlay->canvas,
               (struct rect){box.x - 0.3f * overlay->em, box.y, box.width + 0.6f * overlay->em, box.height},
               box.height, SLATE);
    text_draw_centred(&overlay->typesetter, text, centre, color);
}

static void draw_divider(struct overlay *overlay)
{
    const struct stage *stage = overlay->stage;
    const struct rect area = stage->area;
    const float em = overlay->em, x = stage->views[1].window.x, top = area.y + 0.07f * area.height;
    vec2s handle = VEC2(x, area.y + 0.92f * area.height);

    canvas_line(&overlay->canvas, VEC2(x, top - em), handle, fmaxf(em / 14, 1), INK);
    canvas_disc(&overlay->canvas, handle, 1.9f * em, GOLD);
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        canvas_pointer(&overlay->canvas, VEC2(x + side * 0.72f * em, handle.y), VEC2(side, 0), 0.5f * em,
                       NIGHT);
        /* A side that is too narrow for its name goes without. */
        const struct text *text = set_label(overlay, shading_word(overlay, stage->views[i].shading), 0);
        if (text->width + 1.6f * em < stage->views[i].window.width)
            draw_label(overlay, text, VEC2(x + side * (text->width / 2 + em), top), INK);
    }

    const struct setting *divider = &setting_table[SET_DIVIDER];
    overlay_add_target(overlay,
                       (struct target){.area = {x - 1.5f * em, area.y, 3 * em, area.height},
                                       .across = SET_DIVIDER,
                                       .up = -1,
                                       .travel = {area.x + area.width * divider->min / 100, 0,
                                                  area.width * (divider->max - divider->min) / 100, 0}});
}

static void draw_terms(struct overlay *overlay)
{
    const struct view *views = overlay->stage->views;
    const struct text *plus = text_set(&overlay->typesetter, "+", (struct style){.size = 1.6f * overlay->em});
    for (int term = 0; term < 3; term++) {
        const struct view *view = &views[term];
        const int id = SET_AMBIENT_ON + term;
        const struct text *text = set_label(overlay, knob_label(overlay->state, id), view->window.width);
        draw_label(overlay, text, view->label, view->terms ? INK : MIST);
        if (!view->terms)
            canvas_line(&overlay->canvas, VEC2(view->label.x - text->width / 2, view->label.y),
                        VEC2(view->label.x + text->width / 2, view->label.y), overlay->em / 12, MIST);
        if (term > 0)
            text_draw_centred(&overlay->typesetter, plus,
                              VEC2((views[term - 1].centre.x + view->centre.x) / 2, view->centre.y), GOLD);
        overlay_add_button(
            overlay, view->window,
            (struct action){.type = ACTION_NUDGE, .id = id, .value.number = view->terms ? -1 : 1});
    }
    char sum[128];
    g_snprintf(sum, sizeof sum, "= %.120s", state_word(overlay->state, "result"));
    draw_label(overlay, set_label(overlay, sum, views[3].window.width), views[3].label, GOLD);
}

static void draw_plot_frames(struct overlay *overlay)
{
    static const char *const words[] = {"plot-flat", "plot-gouraud", "plot-phong"};
    const struct stage *stage = overlay->stage;
    const struct rect line = stage->plot_line, first = stage->plots[0];
    const float em = overlay->em, y = line.y + 0.5f;

    canvas_line(&overlay->canvas, VEC2(line.x, y), VEC2(line.x + line.width, y), em / 5, NIGHT);
    canvas_line(&overlay->canvas, VEC2(line.x, y), VEC2(line.x + line.width, y), em / 10, GOLD);
    canvas_line(&overlay->canvas, VEC2(line.x, y), VEC2(first.x, first.y + first.height), 1, STEEL);
    canvas_line(&overlay->canvas, VEC2(line.x + line.width, y),
                VEC2(first.x + first.width, first.y + first.height), 1, STEEL);
    for (int i = 0; i < PLOT_COUNT; i++) {
        const struct rect plot = stage->plots[i];
        const struct text *text = text_set(&overlay->typesetter, state_word(overlay->state, words[i]),
                                           (struct style){fmaxf(0.75f * em, 9), plot.width, 0, true});
        text_draw(&overlay->typesetter, text, VEC2(plot.x + plot.width - text->width, plot.y), INK);
    }
}

/* The beam as a wire cone, from the front of the stage to its middle. */
static void draw_cone(struct overlay *overlay, const struct view *view)
{
    enum {
        SEGMENTS = 48
    };
    const struct stage *stage = overlay->stage;
    const float spread = tanf(glm_rad(settings_number(&overlay->state->settings, SET_SPOT_ANGLE)));
    const float reach = glms_vec3_norm(stage->lamp);
    vec2s last[2] = {0};
    for (int i = 0; i <= SEGMENTS; i++) {
        float angle = 2 * GLM_PIf * (float)i / SEGMENTS;
        vec3s ray = vec3_along(vec3_along(stage->lamp_axes[2], stage->lamp_axes[0], spread * cosf(angle)),
                               stage->lamp_axes[1], spread * sinf(angle));
        vec2s points[2];
        for (int ring = 0; ring < 2; ring++)
            points[ring] = stage_project(
                stage, view, vec3_along(stage->lamp, ray, reach - MESH_RADIUS * (ring ? 0 : 1.2f)));
        /* The near ring is whole, and the far one dashed. */
        for (int ring = 0; i > 0 && ring <= i % 2; ring++)
            if (rect_contains(view->window, points[ring]) && rect_contains(view->window, last[ring]))
                canvas_line(&overlay->canvas, last[ring], points[ring], overlay->em / 14, SKY - 0x50);
        if (i % 4 == 1 && rect_contains(view->window, points[0]) && rect_contains(view->window, points[1]))
            canvas_line(&overlay->canvas, points[0], points[1], overlay->em / 16, SKY - 0x70);
        memcpy(last, points, sizeof last);
    }
}

/* A little sun in a corner of the stage, to drag the light by. */
static void draw_light_pad(struct overlay *overlay)
{
    const struct settings *settings = &overlay->state->settings;
    const struct rect area = overlay->stage->area;
    const bool spot = state_shading(overlay->state) == SHADING_SPOTLIGHT && overlay->stage->view_count == 1;
    const float em = overlay->em, width = fminf(5 * em, 0.3f * area.width),
                height = spot ? 2 * em : 0.75f * width;
    struct target pad = {.area = {area.x + em / 2, area.y + area.height - height - em / 2, width, height},
                         .across = spot ? SET_SPOT_AIM : SET_LIGHT_YAW,
                         .up = spot ? -1 : SET_LIGHT_PITCH};
    if (settings_int(settings, SET_LAYOUT) == LAYOUT_PLOT)
        pad.area.y = area.y + em / 2;
    pad.travel = rect_inset(pad.area, 0.9f * em);
    overlay_add_target(overlay, pad);

    float across = setting_position(&setting_table[pad.across], settings_number(settings, pad.across));
    float up = spot ? 0.5f : setting_position(&setting_table[pad.up], settings_number(settings, pad.up));
    vec2s sun = VEC2(pad.travel.x + across * pad.travel.width, pad.travel.y + (1 - up) * pad.travel.height);
    canvas_box(&overlay->canvas, pad.area, 0.7f * em, SLATE);
    vec2s middle = rect_centre(pad.travel);
    canvas_line(&overlay->canvas, VEC2(pad.travel.x, middle.y),
                VEC2(pad.travel.x + pad.travel.width, middle.y), em / 24, STEEL);
    canvas_line(&overlay->canvas, VEC2(middle.x, pad.travel.y),
                VEC2(middle.x, pad.travel.y + pad.travel.height), em / 24, STEEL);
    canvas_disc(&overlay->canvas, sun, 0.7f * em, GOLD);
    for (int i = 0; i < 8; i++) {
        vec2s ray = VEC2(cosf(GLM_PI_4f * (float)i) * em, sinf(GLM_PI_4f * (float)i) * em);
        canvas_line(&overlay->canvas, vec2_along(sun, ray, 0.48f), vec2_along(sun, ray, 0.7f), em / 12, GOLD);
    }
}

void annotations_draw(struct overlay *overlay)
{
    const struct stage *stage = overlay->stage;
    const struct settings *settings = &overlay->state->settings;
    const enum layout layout = (enum layout)settings_int(settings, SET_LAYOUT);

    for (const struct view *view = stage->views; view < stage->views + stage->view_count; view++) {
        if (view->shading == SHADING_SPOTLIGHT && settings_int(settings, SET_SPOT_OUTLINE))
            draw_cone(overlay, view);
        if (layout == LAYOUT_GRID)
            draw_label(overlay, set_label(overlay, shading_word(overlay, view->shading), view->window.width),
                       view->label, INK);
    }
    if (layout == LAYOUT_SPLIT)
        draw_divider(overlay);
    else if (layout == LAYOUT_TERMS)
        draw_terms(overlay);
    else if (layout == LAYOUT_PLOT)
        draw_plot_frames(overlay);
    else if (stage->probe.found)
        arrows_draw(overlay);
    if (overlay_is_touchable(overlay) && !overlay->news->touring)
        draw_light_pad(overlay);
}
