/* What the overlay's own files share. */
#pragma once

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

void overlay_add_target(struct overlay *overlay, struct target target);
void overlay_add_button(struct overlay *overlay, struct rect area, struct action tap);

static inline bool overlay_is_touchable(const struct overlay *overlay)
{
    const struct attached *attached = overlay->news->attached;
    return attached && (attached->touch || attached->mouse);
}

/* Each of these draws from `y` down, across the panel, and returns its height. */
float knobs_draw(struct overlay *overlay, float y);
float presets_draw(struct overlay *overlay, float y);
float hints_draw(struct overlay *overlay, float y);
float readouts_draw(struct overlay *overlay, float y);

void panel_draw(struct overlay *overlay);
void floor_draw(struct overlay *overlay, const struct model *model);
void arrows_draw(struct overlay *overlay);
void annotations_draw(struct overlay *overlay);

/* The name of a knob in the visitor's language. */
const char *knob_label(const struct state *state, int id);
