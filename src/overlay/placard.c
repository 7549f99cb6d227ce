/* An object's own title, caption and credit, under the stage as a label stands under a showcase. */
#include "overlay/internal.h"

/* Of the stage's height. Text is made smaller to keep within the first, and the caption cut short at the
 * second. */
#define USUAL_SHARE 0.33f
#define GREATEST_SHARE 0.45f

/* Returns where it ends. */
static float draw(struct overlay *overlay, const struct placard *placard)
{
    const struct state *state = overlay->state;
    const char *owner = state_object(state)->owner;
    const float em = placard->em, gap = roundf(0.25f * em), title = 1.3f * em;
    struct rect rest = placard->area;

    rest.height = 3.2f * title;
    float height = paragraph_draw(overlay, state_text(state, owner, "title", ""),
                                  (struct style){.size = title, .bold = true, .kind = STYLE_PROSE}, rest,
                                  overlay->theme.text);
    rest.y += height > 0 ? height + gap : 0;
    rest.height = placard->caption_height;
    height = paragraph_draw(overlay, state_text(state, owner, "caption", ""),
                            (struct style){.size = em, .kind = STYLE_PROSE}, rest, overlay->theme.text);
    rest.y += height > 0 ? height + gap : 0;
    return rest.y + credit_draw(overlay, state_text(state, owner, "credit", ""), em / 0.85f, rest);
}

void overlay_make_room_for_placard(struct overlay *overlay)
{
    const float padding = fmaxf(overlay->padding, 3);
    struct rect *stage = &overlay->stage_area;
    struct placard *placard = &overlay->placard;
    const float most = GREATEST_SHARE * stage->height;
    *placard = (struct placard){{stage->x + padding, 0, stage->width - 2 * padding, 0},
                                fmaxf(roundf(0.8f * overlay->wanted_em), SMALLEST_TEXT),
                                2 * stage->height};
    overlay->canvas.measuring = true;
    while (draw(overlay, placard) > USUAL_SHARE * stage->height && placard->em > SMALLEST_TEXT)
        placard->em = fmaxf(floorf(0.94f * placard->em), SMALLEST_TEXT);
    if (draw(overlay, placard) > most) {
        placard->caption_height = 0;
        placard->caption_height = fmaxf(most - draw(overlay, placard) + SMALLEST_TEXT, 0);
    }
    placard->area.height = fminf(draw(overlay, placard), 0.8f * stage->height);
    overlay->canvas.measuring = false;
    if (placard->area.height == 0)
        return;

    /* In portrait the panel's gutter follows. */
    const bool above_panel = overlay_is_portrait(overlay);
    const float above = roundf(0.5f * padding);
    stage->height -= ceilf(above + placard->area.height + (above_panel ? 0 : padding));
    placard->area.y = stage->y + stage->height + above;
    overlay->targets.stage = *stage;
}

void placard_draw(struct overlay *overlay)
{
    if (overlay->placard.area.height > 0)
        draw(overlay, &overlay->placard);
}
