/* What the overlay and the input devices know of each other. */
#pragma once

#include "exhibit/action.h"

#include <linux/input-event-codes.h>

/* A part of the screen that answers to a finger or the mouse. */
struct target {
    struct rect area;
    struct action tap; /* ACTION_NONE if it is dragged instead */
    /* Dragging slides these settings (-1: none) over their range, left to right and bottom to top of
     * `travel`. */
    int across, up;
    struct rect travel;
};

enum {
    MAX_TARGETS = 112
};

struct targets {
    struct rect screen, stage;
    int count;
    struct target of[MAX_TARGETS]; /* later ones lie on top */
};

/* The controls that are there to be named in hints. */
struct attached {
    bool keys[KEY_CNT], relative[REL_CNT], absolute[ABS_CNT];
    bool knob, gpio, touch, mouse;
};
