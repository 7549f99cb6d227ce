/* Everything on the screen but the object: the panel of text and sliders, and marks on the stage. No GL. */
#pragma once

#include "exhibit/target.h"
#include "overlay/text.h"
#include "stage/stage.h"

/* What the overlay shows beside the exhibit's state. All zeroes is valid. */
struct news {
    const struct attached *attached;
    bool touring;
    bool has_cursor;
    vec2s cursor;
    const char *notice; /* for staff */
    const char *meter;
    bool loading;
    int percent;
};

/* How the panel is squeezed into its place. */
struct fit {
    float em;
    enum {
        ROOMY,   /* every knob and preset */
        COMPACT, /* only the selected ones */
        CRAMPED  /* and one row of hints, and no formula */
    } density;
    float caption_height;
};

struct overlay {
    struct canvas canvas;
    struct typesetter typesetter;
    struct targets targets;
    int floor_marks; /* this many of the first marks go behind the object */

    struct rect panel, stage_area;
    float em; /* the size of body text, where it fits */

    /* While a frame is being built. */
    const struct state *state;
    const struct stage *stage;
    const struct news *news;
    struct fit fit;
};

struct overlay *overlay_create(void);
void overlay_destroy(struct overlay *overlay);

/* Lets go of all text, as when the exhibit has been replaced. */
void overlay_forget(struct overlay *overlay);

/* Divides a screen of that size, as the visitor sees it, into `panel` and `stage_area`. */
void overlay_resize(struct overlay *overlay, const struct exhibit *exhibit, int width, int height);

/* Fills the canvas and the targets. */
void overlay_build(struct overlay *overlay, const struct state *state, const struct stage *stage,
                   const struct model *model, const struct news *news);

/* Whether there is room to prepare another scene's text ahead of need. */
bool overlay_has_room(const struct overlay *overlay);
