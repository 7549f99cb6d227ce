/* What is for staff, and the mouse's cursor. */
#include "overlay/internal.h"

#define NOTICE_COLOR 0xffc46bffu /* whatever the house color is */

void status_draw(struct overlay *overlay)
{
    const struct status *status = overlay->status;
    struct typesetter *typesetter = &overlay->typesetter;
    struct style small = {.size = fmaxf(0.6f * overlay->em, SMALLEST_TEXT)};
    struct rect area = rect_inset(overlay->stage_area, small.size);

    if (status->notice) {
        char notice[512];
        g_snprintf(notice, sizeof notice, "%s: %.*s", state_word(overlay->state, "staff"),
                   (int)strcspn(status->notice, "\n"), status->notice);
        const char *end;
        g_utf8_validate(notice, -1, &end);
        notice[end - notice] = '\0';
        const struct text *text =
            text_set(typesetter, notice, (struct style){small.size, area.width, .height = 4.5f * small.size});
        canvas_box(&overlay->canvas,
                   rect_inset((struct rect){area.x, area.y, text->width, text->height}, -small.size / 2),
                   small.size / 2, overlay->theme.chip);
        text_draw(typesetter, text, VEC2(area.x, area.y),
                  theme_legible(&overlay->theme, NOTICE_COLOR, LEAST_CONTRAST));
        area.y += text->height + 1.5f * small.size;
    }
    if (status->loading) {
        const struct text *text = text_set(typesetter, state_word(overlay->state, "loading"), small);
        struct rect box = {area.x, area.y, text->width + 9 * small.size, text->height};
        canvas_box(&overlay->canvas, rect_inset(box, -small.size / 2), small.size / 2, overlay->theme.chip);
        text_draw(typesetter, text, VEC2(box.x, box.y), overlay->theme.text);
        vec2s from = VEC2(box.x + text->width + small.size, rect_centre(box).y),
              length = VEC2(8 * small.size, 0);
        canvas_line(&overlay->canvas, from, glms_vec2_add(from, length), small.size / 4, overlay->theme.line);
        canvas_line(&overlay->canvas, from,
                    vec2_along(from, length, glm_clamp_zo((float)status->percent / 100)), small.size / 4,
                    overlay->theme.accent);
        area.y += text->height + 1.5f * small.size;
    }
    if (status->meter) {
        struct rect box = {area.x, area.y, text_draw_figures(typesetter, status->meter, small, VEC2(0, 0), 0),
                           small.size};
        canvas_box(&overlay->canvas, rect_inset(box, -small.size / 2), small.size / 2, overlay->theme.chip);
        text_draw_figures(typesetter, status->meter, small, VEC2(box.x, rect_centre(box).y),
                          overlay->theme.text);
    }
    if (status->has_cursor) {
        canvas_disc(&overlay->canvas, status->cursor, 0.9f * overlay->em, overlay->theme.ground);
        canvas_disc(&overlay->canvas, status->cursor, 0.65f * overlay->em, overlay->theme.text);
    }
}
