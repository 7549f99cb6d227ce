#include "overlay/parts.h"

#define SMALLEST_TEXT 9

/* One bar a scene, the present one thicker, and "3/10". */
static float draw_progress(struct overlay *overlay, float y)
{
    const struct exhibit *exhibit = overlay->state->exhibit;
    const struct rect panel = overlay->panel;
    const float em = overlay->fit.em, height = roundf(em);
    if (exhibit->scene_count == 1)
        return 0;

    char count[16];
    g_snprintf(count, sizeof count, "%d/%d", overlay->state->scene + 1, exhibit->scene_count);
    struct style style = {.size = fmaxf(0.72f * em, SMALLEST_TEXT)};
    float width = text_draw_figures(&overlay->typesetter, count, style, VEC2(0, 0), 0);
    text_draw_figures(&overlay->typesetter, count, style, VEC2(panel.x + panel.width - width, y + height / 2),
                      MIST);

    float pitch = (panel.width - 3.4f * style.size) / (float)exhibit->scene_count;
    for (int i = 0; i < exhibit->scene_count; i++) {
        bool here = i == overlay->state->scene;
        float x = panel.x + pitch * (float)i, thickness = 2 * ceilf((here ? 0.16f : 0.06f) * em);
        canvas_box(
            &overlay->canvas,
            (struct rect){x, y + roundf(height / 2) - thickness / 2, fmaxf(0.82f * pitch, 1), thickness},
            thickness, here ? GOLD : STEEL);
        struct action go = {.type = ACTION_SCENE};
        g_strlcpy(go.name, exhibit->scenes[i].name, sizeof go.name);
        overlay_add_button(overlay, (struct rect){x, y - height, pitch, 3 * height}, go);
    }
    return height;
}

static float draw_paragraph(struct overlay *overlay, const char *string, struct style style, float y,
                            uint32_t color)
{
    if (!*string)
        return 0;
    style.width = overlay->panel.width;
    const struct text *text = text_set(&overlay->typesetter, string, style);
    text_draw(&overlay->typesetter, text,
              VEC2(overlay->panel.x + (text->right_to_left ? style.width - text->width : 0), y), color);
    return text->height;
}

static float below(float y, float height, float gap)
{
    return height > 0 ? roundf(y + height + gap) : y;
}

/* Draws all but the hints, and returns where that ends. */
static float draw_body(struct overlay *overlay)
{
    const struct state *state = overlay->state;
    const struct scene *scene = state_scene(state);
    const struct fit *fit = &overlay->fit;
    const bool roomy = fit->density == ROOMY;
    const float em = fit->em, gap = (roomy ? 0.62f : 0.36f) * em, title = (roomy ? 1.9f : 1.4f) * em;

    float y = below(overlay->panel.y, draw_progress(overlay, overlay->panel.y), gap);
    y = below(y,
              draw_paragraph(overlay, state_text(state, scene->owner, "title", scene->name),
                             (struct style){.size = title, .height = 3.2f * title, .bold = true}, y, INK),
              gap * 0.6f);
    y = below(y,
              draw_paragraph(overlay, state_text(state, scene->owner, "caption", ""),
                             (struct style){.size = em, .height = fit->caption_height}, y, INK),
              gap);
    if (fit->density != CRAMPED)
        y = below(y,
                  draw_paragraph(overlay, state_text(state, scene->owner, "formula", ""),
                                 (struct style){.size = fmaxf(0.9f * em, SMALLEST_TEXT), .height = 3 * em}, y,
                                 SKY),
                  gap);
    y = below(y, readouts_draw(overlay, y), gap);
    y += roomy ? gap / 2 : 0;
    y = below(y, knobs_draw(overlay, y), gap);
    return below(y, presets_draw(overlay, y), gap);
}

/* The height that is left over, or lacking, with the present fit. */
static float slack(struct overlay *overlay)
{
    return overlay->panel.y + overlay->panel.height - draw_body(overlay) - hints_draw(overlay, 0);
}

/* The largest text at which all fits. Text shrinks a little before things are left out, and then a lot. */
static void choose_fit(struct overlay *overlay)
{
    struct fit *fit = &overlay->fit;
    const float comfortable = fmaxf(0.72f * overlay->em, 12);
    *fit = (struct fit){.caption_height = 2 * overlay->panel.height};
    for (fit->density = ROOMY; fit->density <= CRAMPED; fit->density++) {
        float smallest = fit->density == ROOMY ? comfortable : fit->density == COMPACT ? 10 : SMALLEST_TEXT;
        for (fit->em = fmaxf(overlay->em, SMALLEST_TEXT); fit->em >= smallest;
             fit->em = floorf(0.94f * fit->em))
            if (slack(overlay) >= 0)
                return;
    }
    /* Even the smallest text is too long, so the caption gets what is left and ends in "…". */
    *fit = (struct fit){SMALLEST_TEXT, CRAMPED, 0};
    fit->caption_height = slack(overlay) + SMALLEST_TEXT;
}

void panel_draw(struct overlay *overlay)
{
    overlay->canvas.measuring = true;
    choose_fit(overlay);
    float hints = hints_draw(overlay, 0);
    overlay->canvas.measuring = false;
    draw_body(overlay);
    hints_draw(overlay, overlay->panel.y + overlay->panel.height - hints);
}
