/* The object, and under it a graph of the brightness along a line across it for each of three shadings. */
#include "layout/layout.h"
#include "overlay/labels.h"

#define OBJECT_SHARE 0.48f /* of the stage's height */

static void arrange(struct stage *stage)
{
    struct frame *frame = stage->frame;
    const struct rect area = stage->area, upper = {area.x, area.y, area.width, OBJECT_SHARE * area.height};
    const struct pane *pane = stage_add_view(stage, upper, 0, state_shading(stage->state), FRAMING_CLOSE);
    const vec2s middle = rect_centre(pane->object);
    const float em = stage->em, width = fminf(1.04f * pane->object.width, area.width);
    const float y =
        middle.y - stage_number(stage, SET_PLOT_LINE) * fminf(pane->object.height, upper.height) / 2;

    const float pitch = (area.height - upper.height - em) / PLOT_COUNT;
    frame->plot_count = PLOT_COUNT;
    for (int i = 0; i < PLOT_COUNT; i++)
        frame->plots[i] = (struct plot){
            .view = {.window = {middle.x - width / 2, floorf(y), width, 1}, .camera = pane->view->camera},
            .area = rect_round((struct rect){area.x + em, area.y + upper.height + em + pitch * (float)i,
                                             area.width - 2 * em, pitch - em / 2}),
            .pen = fmaxf(em / 20, 0.6f)};
    stage->keeps_triangles = true;
}

static void annotate(struct overlay *overlay, const struct stage *stage)
{
    static const char *const words[] = {"plot-flat", "plot-gouraud", "plot-phong"};
    const struct theme *theme = &overlay->theme;
    struct plot *plots = stage->frame->plots;
    const struct rect line = plots[0].view.window, first = plots[0].area;
    const float em = stage->em;
    const vec2s left = VEC2(line.x, line.y + 0.5f), right = VEC2(line.x + line.width, left.y);

    /* The guides end above the graphs, and so clear of their names. */
    canvas_line(&overlay->canvas, left, VEC2(first.x, first.y - em / 4), fmaxf(em / 24, 1), theme->muted);
    canvas_line(&overlay->canvas, right, VEC2(first.x + first.width, first.y - em / 4), fmaxf(em / 24, 1),
                theme->muted);
    canvas_line(&overlay->canvas, left, right, em / 5, theme->ground);
    canvas_line(&overlay->canvas, left, right, em / 10, theme->accent);
    for (int i = 0; i < PLOT_COUNT; i++) {
        const struct rect area = plots[i].area;
        const struct text *text =
            text_set(&overlay->typesetter, state_word(stage->state, words[i]),
                     (struct style){fmaxf(0.75f * em, SMALLEST_TEXT), area.width, .bold = true});
        if (!overlay->status->wordless)
            text_draw(&overlay->typesetter, text, VEC2(area.x + area.width - text->width, area.y),
                      theme->text);
        plots[i].color = theme->accent;
    }
}

const struct layout_functions plot_layout = {arrange, annotate};
