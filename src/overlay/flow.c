#include "overlay/internal.h"

bool flow_place(struct flow *flow, float width, struct rect *place)
{
    if (flow->area.height == 0) {
        flow->area.height = flow->row_height;
    } else if (flow->x + width > flow->area.width) {
        if (flow->rows_left-- <= 0)
            return false;
        flow->area.height += flow->gap + flow->row_height;
        flow->x = 0;
    }
    *place = (struct rect){flow->area.x + flow->x, flow->area.y + flow->area.height - flow->row_height, width,
                           flow->row_height};
    flow->x += width + flow->gap;
    return true;
}

void flow_chip(struct overlay *overlay, struct flow *flow, const char *word, bool chosen,
               const struct action *tap)
{
    /* Measured in bold either way, so that choosing a chip does not move the others. */
    float padding = 0.42f * flow->row_height;
    struct style style = {fmaxf(0.78f * overlay->fit.em, SMALLEST_TEXT), flow->area.width - 2 * padding,
                          .bold = true};
    struct rect box;
    if (!flow_place(flow, text_set(&overlay->typesetter, word, style)->width + 2 * padding, &box))
        return;
    style.bold = chosen;
    canvas_box(&overlay->canvas, box, box.height, chosen ? overlay->theme.accent : overlay->theme.chip);
    text_draw_centred(&overlay->typesetter, text_set(&overlay->typesetter, word, style), rect_centre(box),
                      chosen ? overlay->theme.on_accent : overlay->theme.text);
    if (tap)
        overlay_add_button(overlay, rect_inset(box, -flow->gap / 2), *tap);
}
