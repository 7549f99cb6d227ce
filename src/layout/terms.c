/* The ambient, diffuse and specular terms in a row, and under them their sum, larger. */
#include "layout/layout.h"
#include "overlay/labels.h"

enum {
    TERM_COUNT = 3
};

static void arrange(struct stage *stage)
{
    const struct rect area = stage->area;
    const enum shading shading = state_shading(stage->state);
    const float em = stage->em, gap = em, label = 2 * em,
                width = (area.width - (TERM_COUNT + 1) * gap) / TERM_COUNT;
    const float height =
        fminf(0.34f * area.height, 1.1f * width * stage->outline.height / stage->outline.width + label);
    const float top = height + em;

    /* The sum comes first, since the shadows are the first view's. */
    stage_add_view(stage, (struct rect){area.x, area.y + top, area.width, area.height - top}, 0, shading,
                   FRAMING_CLOSE)
        ->label.y -= 1.3f * em;
    for (int term = 0; term < TERM_COUNT; term++) {
        const struct rect cell = {area.x + gap + (width + gap) * (float)term, area.y + em / 2, width, height};
        stage_add_view(stage, cell, label, shading, FRAMING_ALONE)->terms &= 1u << term;
    }
}

static void annotate(struct overlay *overlay, const struct stage *stage)
{
    const struct theme *theme = &overlay->theme;
    const struct text *plus = text_set(&overlay->typesetter, "+", (struct style){.size = 1.6f * stage->em});
    for (int term = 0; term < TERM_COUNT; term++) {
        const struct pane *pane = &stage->panes[1 + term];
        const int id = SET_AMBIENT_ON + term;
        const struct text *text = label_set(overlay, state_knob_label(stage->state, id), pane->cell.width);
        label_draw(overlay, text, pane->label, pane->terms ? theme->text : theme->muted);
        if (!pane->terms)
            canvas_line(&overlay->canvas, VEC2(pane->label.x - text->width / 2, pane->label.y),
                        VEC2(pane->label.x + text->width / 2, pane->label.y), stage->em / 12, theme->muted);
        if (term > 0)
            text_draw_centred(&overlay->typesetter, plus,
                              VEC2(pane->cell.x - stage->em / 2, rect_centre(pane->object).y), theme->accent);
        overlay_add_button(
            overlay, pane->cell,
            (struct action){.type = ACTION_NUDGE, .id = id, .value.number = pane->terms ? -1 : 1});
    }
    char sum[128] = "= ";
    g_utf8_strncpy(sum + 2, state_word(stage->state, "result"), 30);
    label_draw(overlay, label_set(overlay, sum, stage->area.width), stage->panes[0].label,
               theme->accent_text);
}

const struct layout_functions terms_layout = {arrange, annotate};
