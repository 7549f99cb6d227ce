/* The stage, and in a corner of it the same as the first lamp sees it. */
#include "layout/layout.h"
#include "overlay/labels.h"

/* The lamp's lens is fixed, so that the object grows in its view as its shadow does. From here it fills it.
 */
#define FILLING_DISTANCE 2.9f

static void arrange(struct stage *stage)
{
    const struct rect area = stage->area;
    const enum shading shading = state_shading(stage->state);
    const float side = fminf(area.width, area.height), width = 0.4f * side, height = 0.29f * side,
                gap = roundf(0.6f * stage->em);
    const struct rect corner = {area.x + area.width - width - gap, area.y + area.height - height - gap, width,
                                height};

    /* The object moves up, to make way. */
    stage_add_view(stage, area, 0.2f * area.height, shading, FRAMING_WIDE);
    struct pane *inset = stage_add_view(stage, corner, 0, shading, FRAMING_WIDE);
    const vec3s lamp = stage_first_lamp(stage, shading);
    struct camera *camera = &inset->view->camera;
    *camera = camera_make(lamp, bearing_of(glms_vec3_sub(lamp, stage->middle)));
    camera->pixel_aspect = stage->pixel_aspect;
    camera->centre = rect_centre(corner);
    camera->focal = 0.42f * width * FILLING_DISTANCE / MESH_RADIUS;
    inset->view->inset = true;
    inset->shows_lamps = false;
}

static void annotate(struct overlay *overlay, const struct stage *stage)
{
    const struct rect box = stage->panes[1].cell;
    const float pen = fmaxf(roundf(stage->em / 10), 1);
    const struct rect sides[] = {{box.x - pen, box.y - pen, box.width + 2 * pen, pen},
                                 {box.x - pen, box.y + box.height, box.width + 2 * pen, pen},
                                 {box.x - pen, box.y, pen, box.height},
                                 {box.x + box.width, box.y, pen, box.height}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        canvas_box(&overlay->canvas, sides[i], 0, overlay->theme.accent);
    /* A long label grows to the left, past the inset. */
    const struct text *text =
        label_set(overlay, state_word(stage->state, "lamp-sees"), stage->area.width - 2 * stage->em);
    label_draw(overlay, text,
               VEC2(box.x + fminf(box.width / 2, box.width - (text->width + stage->em) / 2), box.y),
               overlay->theme.accent_text);
    overlay_add_button(overlay, box, (struct action){.type = ACTION_NONE});
}

const struct layout_functions lamp_layout = {arrange, annotate};
