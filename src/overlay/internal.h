/* What the overlay's own files share. */
#pragma once

#include "overlay/code.h"
#include "overlay/overlay.h"

/* Items set one after another in rows, like words. */
struct flow {
    struct rect area; /* its height is the rows' so far */
    float x, row_height, gap;
    int rows_left; /* after this one */
};

/* Finds the next item's place. Returns false if the rows have run out. */
bool flow_place(struct flow *flow, float width, struct rect *place);

/* A pill with a word in it, which answers to a tap if `tap` is not NULL. */
void flow_chip(struct overlay *overlay, struct flow *flow, const char *word, bool chosen,
               const struct action *tap);

static inline bool overlay_is_portrait(const struct overlay *overlay)
{
    return overlay->panel.y >= overlay->stage_area.y + overlay->stage_area.height;
}

static inline bool overlay_is_touchable(const struct overlay *overlay)
{
    const struct attached *attached = overlay->status->attached;
    return attached && (attached->touch || attached->mouse);
}

/* Gives it the decimal mark of the visitor's language. */
void number_localize(const struct state *state, char *number);

/* A value as visitors read it. */
void knob_format(const struct state *state, const struct setting *setting, float value, char *buffer,
                 size_t size);

/* Each of these draws from `y` down, across the panel, and returns its height. */
float knobs_draw(struct overlay *overlay, float y);
float presets_draw(struct overlay *overlay, float y);
float hints_draw(struct overlay *overlay, float y);
float readouts_draw(struct overlay *overlay, float y);

/* Draws text from the corner of `area`, cut short at its height, and returns the height that it took. */
float paragraph_draw(struct overlay *overlay, const char *string, struct style style, struct rect area,
                     uint32_t color);
/* The same for a credit, which is never cut. */
float credit_draw(struct overlay *overlay, const char *credit, float em, struct rect area);

void placard_draw(struct overlay *overlay);

/* Draws the progress bar, the title, the caption, the formula, the credit and the readouts, and returns where
 * they end.
 */
float lesson_draw(struct overlay *overlay);
/* What follows them, down to the hints. Returns where it ends. */
float controls_draw(struct overlay *overlay, float y);

/* Chooses `overlay->fit`. */
void fit_choose(struct overlay *overlay);

void panel_draw(struct overlay *overlay);
void lamps_draw(struct overlay *overlay, const struct pane *pane);
void lamps_add_targets(struct overlay *overlay, const struct pane *pane);
void status_draw(struct overlay *overlay);
