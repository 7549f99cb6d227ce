/* What the overlay and the input devices know of each other. */
#pragma once

#include "base/camera.h"
#include "exhibit/action.h"

#include <linux/input-event-codes.h>

/* A ball about the object, over which a lamp is dragged. */
struct orb {
    struct camera camera;
    vec3s centre;
    float radius;
    vec2s home;  /* the bearing at which the lamp's yaw and pitch are 0 */
    vec3s point; /* where the lamp is shown */
};

/* A part of the screen that answers to a finger or the mouse. */
struct target {
    enum {
        TARGET_BUTTON, /* does `tap` */
        TARGET_SLIDER, /* slides `across` and `up` over their ranges, left to right and bottom to top of
                          `travel` */
        TARGET_LAMP,   /* drags a lamp, whose yaw and pitch are `across` and `up`, over `orb` */
        TARGET_OBJECT, /* a tap sends that lamp to where it lands on `orb`; a drag orbits */
    } kind;
    struct rect area;
    struct action tap;
    int across, up; /* settings; `up` may be -1 */
    struct rect travel;
    struct orb orb;
};

enum {
    MAX_TARGETS = 128
};

struct targets {
    struct rect screen, stage;
    int count;
    struct target of[MAX_TARGETS]; /* later ones lie on top */
};

/* The controls that are there to be named in hints. */
struct attached {
    bool keys[KEY_CNT], relative[REL_CNT], absolute[ABS_CNT];
    bool turns[ABS_CNT]; /* that absolute axis is a knob's, and no stick's */
    bool knob, gpio, analog, touch, mouse;
};

static inline bool axis_is_upright(unsigned axis)
{
    const bool hat = axis >= ABS_HAT0X && axis <= ABS_HAT3Y;
    return axis == ABS_Y || axis == ABS_RY || (hat && (axis - ABS_HAT0X) % 2 == 1);
}
