#include "overlay/internal.h"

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
                      overlay->theme.muted);

    float pitch = (panel.width - 3.4f * style.size) / (float)exhibit->scene_count;
    for (int i = 0; i < exhibit->scene_count; i++) {
        bool here = i == overlay->state->scene;
        float x = panel.x + pitch * (float)i, thickness = 2 * ceilf((here ? 0.16f : 0.06f) * em);
        canvas_box(
            &overlay->canvas,
            (struct rect){x, y + roundf(height / 2) - thickness / 2, fmaxf(0.82f * pitch, 1), thickness},
            thickness, here ? overlay->theme.accent : overlay->theme.line);
        struct action go = {.type = ACTION_SCENE};
        g_strlcpy(go.name, exhibit->scenes[i].name, sizeof go.name);
        overlay_add_button(overlay, (struct rect){x, y - height, pitch, 3 * height}, go);
    }
    return height;
}

float paragraph_draw(struct overlay *overlay, const char *string, struct style style, struct rect area,
                     uint32_t color)
{
    if (!*string)
        return 0;
    style.width = area.width;
    style.height = area.height;
    const struct text *text = text_set(&overlay->typesetter, string, style);
    if (text->cut_short && !overlay->canvas.measuring)
        g_ptr_array_add(overlay->cut_short, (void *)string);
    text_draw(&overlay->typesetter, text,
              VEC2(area.x + (text->right_to_left ? area.width - text->width : 0), area.y), color);
    return text->height;
}

float credit_draw(struct overlay *overlay, const char *credit, float em, struct rect area)
{
    area.height = 100 * em;
    return paragraph_draw(overlay, credit,
                          (struct style){.size = fmaxf(0.62f * em, SMALLEST_TEXT), .kind = STYLE_PROSE}, area,
                          overlay->theme.muted);
}

/* The panel's width, from `y` down. */
static struct rect strip(const struct overlay *overlay, float y, float height)
{
    return (struct rect){overlay->panel.x, y, overlay->panel.width, height};
}

static float below(float y, float height, float gap)
{
    return height > 0 ? roundf(y + height + gap) : y;
}

static float gap_of(const struct fit *fit)
{
    return (fit->cramped ? 0.3f : 0.55f) * fit->em;
}

/* The progress bar and the title, of that size and at most that many lines. Returns where they end. */
static float draw_heading(struct overlay *overlay, float size, float lines)
{
    const struct state *state = overlay->state;
    const struct scene *scene = state_scene(state);
    const float gap = gap_of(&overlay->fit),
                y = below(overlay->panel.y, draw_progress(overlay, overlay->panel.y), gap);
    return below(y,
                 paragraph_draw(overlay, state_text(state, scene->owner, "title", scene->name),
                                (struct style){.size = size, .bold = true, .kind = STYLE_PROSE},
                                strip(overlay, y, 1.6f * lines * size), overlay->theme.text),
                 gap * 0.6f);
}

static float draw_credit(struct overlay *overlay, float y)
{
    return below(y, credit_draw(overlay, state_credit(overlay->state), overlay->fit.em, strip(overlay, y, 0)),
                 gap_of(&overlay->fit));
}

float lesson_draw(struct overlay *overlay)
{
    const struct state *state = overlay->state;
    const struct theme *theme = &overlay->theme;
    const struct fit *fit = &overlay->fit;
    const float em = fit->em, gap = gap_of(fit);

    float y = draw_heading(overlay, (fit->cramped ? 1.4f : 1.8f) * em, 2);
    y = below(y,
              paragraph_draw(overlay, state_lesson(state, "caption"),
                             (struct style){.size = em, .kind = STYLE_PROSE},
                             strip(overlay, y, fit->caption_height), theme->text),
              gap);
    if (!fit->cramped)
        y = below(y,
                  paragraph_draw(overlay, state_lesson(state, "formula"),
                                 (struct style){.size = fmaxf(0.85f * em, SMALLEST_TEXT)},
                                 strip(overlay, y, 3 * em), theme->formula),
                  gap);
    y = draw_credit(overlay, y);
    return below(y, readouts_draw(overlay, y), gap);
}

float controls_draw(struct overlay *overlay, float y)
{
    y = below(y, knobs_draw(overlay, y), gap_of(&overlay->fit));
    return below(y, presets_draw(overlay, y), gap_of(&overlay->fit));
}

/* All else is kept small, and the code gets what lies between the title and the controls. */
static void draw_with_code(struct overlay *overlay)
{
    const struct rect panel = overlay->panel;
    const float em = fmaxf(roundf(0.8f * overlay->em), SMALLEST_TEXT), lines = panel.height / em;
    overlay->fit = (struct fit){.em = em, .knob_rows = lines > 34 ? 2 : 1, .cramped = lines <= 34};
    overlay->canvas.measuring = true;
    const float hints = hints_draw(overlay, 0), controls = controls_draw(overlay, draw_credit(overlay, 0));
    overlay->canvas.measuring = false;

    const float top = draw_heading(overlay, 1.3f * em, 1), bottom = panel.y + panel.height - hints - controls;
    code_draw(overlay, strip(overlay, top, bottom - top - gap_of(&overlay->fit) / 2));
    controls_draw(overlay, draw_credit(overlay, bottom));
    hints_draw(overlay, panel.y + panel.height - hints);
}

void panel_draw(struct overlay *overlay)
{
    if (state_shows_code(overlay->state)) {
        draw_with_code(overlay);
        return;
    }
    overlay->canvas.measuring = true;
    fit_choose(overlay);
    const float hints = hints_draw(overlay, 0);
    overlay->canvas.measuring = false;
    controls_draw(overlay, fmaxf(lesson_draw(overlay), overlay->panel.y + overlay->fit.lesson_height));
    hints_draw(overlay, overlay->panel.y + overlay->panel.height - hints);
}
