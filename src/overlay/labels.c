#include "overlay/labels.h"

const struct text *label_set(struct overlay *overlay, const char *word, float width)
{
    struct style style = {.size = fmaxf(0.76f * overlay->em, SMALLEST_TEXT), .bold = true};
    const struct text *whole = text_set(&overlay->typesetter, word, style);
    style.width = fmaxf(width - overlay->em, 1);
    if (width == 0 || whole->width <= style.width)
        return whole;
    /* Smaller letters come before "…". */
    style.size = fmaxf(floorf(0.97f * style.size * style.width / whole->width),
                       fmaxf(0.45f * overlay->em, SMALLEST_TEXT));
    return text_set(&overlay->typesetter, word, style);
}

void label_draw(struct overlay *overlay, const struct text *text, vec2s centre, uint32_t color)
{
    if (overlay->status->wordless)
        return;
    const struct rect box = rect_around(centre, text->width + overlay->em, text->height + 0.4f * overlay->em);
    canvas_box(&overlay->canvas, box, box.height, overlay->theme.chip);
    text_draw_centred(&overlay->typesetter, text, centre, color);
}
