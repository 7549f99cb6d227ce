/* One object under two shadings, either side of a divider. */
#include "layout/layout.h"
#include "overlay/labels.h"

static void arrange(struct stage *stage)
{
    const enum shading other = (enum shading)settings_int(&stage->state->settings, SET_COMPARE);
    struct view *left =
        stage_add_view(stage, stage->area, 0, state_shading(stage->state), FRAMING_CLOSE)->view;
    struct view *right = stage_add_view(stage, stage->area, 0, other, FRAMING_CLOSE)->view;
    left->window.width = roundf(left->window.width * stage_number(stage, SET_DIVIDER) / 100);
    right->window.x += left->window.width;
    right->window.width -= left->window.width;
    stage->keeps_triangles = true;
}

static void annotate(struct overlay *overlay, const struct stage *stage)
{
    const struct theme *theme = &overlay->theme;
    const struct rect area = stage->area;
    const float em = stage->em, x = stage->panes[1].view->window.x;
    const vec2s handle = VEC2(x, area.y + area.height - 1.7f * em);

    canvas_line(&overlay->canvas, VEC2(x, area.y + 0.2f * area.height), handle, fmaxf(em / 16, 1),
                theme->text);
    canvas_disc(&overlay->canvas, handle, 1.9f * em, theme->accent);
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1;
        canvas_pointer(&overlay->canvas, VEC2(x + side * 0.72f * em, handle.y), VEC2(side, 0), 0.5f * em,
                       theme->on_accent);
        /* A side that is too narrow for its name goes without. */
        const struct text *text =
            label_set(overlay, state_shading_label(stage->state, stage->panes[i].shading), 0);
        if (text->width + 2.6f * em < stage->panes[i].view->window.width)
            label_draw(overlay, text, VEC2(x + side * (text->width / 2 + 1.8f * em), handle.y), theme->text);
    }

    const struct setting *divider = &setting_table[SET_DIVIDER];
    overlay_add_target(
        overlay,
        (struct target){.kind = TARGET_SLIDER,
                        .area = {x - 1.5f * em, area.y + 0.2f * area.height, 3 * em, 0.8f * area.height},
                        .across = SET_DIVIDER,
                        .up = -1,
                        .travel = {area.x + area.width * divider->min / 100, 0,
                                   area.width * (divider->max - divider->min) / 100, 0}});
}

const struct layout_functions split_layout = {arrange, annotate};
