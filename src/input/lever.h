/* A control that reports where it is, be it a channel of an ADC or an absolute axis of evdev. */
#pragma once

#include "input/hub.h"
#include "input/steady.h"

/* For so long after a control is taken up, its readings only say where it rests and how noisy it is. */
#define LEVER_SETTLING (500 * MILLISECOND)

struct lever {
    struct steady steady;
    int64_t settled; /* when its readings begin to count */
    int scene;       /* the one that it last chose, or -1 */
    int direction;   /* of a stick that acts as two buttons */
    bool leaning;
    float parked; /* how far a stick leant when it was taken up, until it moves from there; and then 0 */
};

/* What a lever is a part of. */
struct lever_link {
    struct hub *hub;
    struct source *source;
    const struct binding *binding;
    const char *name; /* for hub_admits() */
    unsigned control; /* for hub_press() */
};

/* Notes where it is, so that this gives no action. Positions are from 0 to 1, and up and right are 1. */
void lever_settle(struct lever *lever, float position, int64_t until);

/* Both return whether the reading was taken for a hand. */

/* A potentiometer or a fader. When it moves, its position becomes the value. */
bool lever_slide(struct lever *lever, const struct lever_link *link, float position);
/* A stick with a spring. How far it leans is how fast the value changes. */
bool lever_lean(struct lever *lever, const struct lever_link *link, float position);
