/*
 * Trades picture quality for the refresh rate.
 *
 *   down  a quarter of the frames in a window (30 frames, or a second) missed their flip
 *   up    no window has had more than one miss for `patience`, and drawing takes under half a refresh
 *
 * How long a GPU took cannot be read on every board, so a step up is a trial. Each one that has to be taken
 * back within ten minutes makes the next wait four times longer, up to an hour.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct grade {
    const char *name;
    bool multisample;
    float resolution;
    unsigned target; /* a bit for the kind of framebuffer: drivers compile each shader again for another */
};

struct quality {
    int best, level; /* 0 is the highest */
    int frames, misses;
    int64_t window, busy; /* the sums of those frames' intervals and drawing times */
    int64_t calm, patience;
    int64_t on_trial; /* how much longer the last step up must hold */
};

void quality_init(struct quality *quality, bool multisample);
const struct grade *quality_grade(const struct quality *quality);

/* Whether that much time between two flips means that a vblank went by unused. */
bool quality_is_miss(int64_t interval, int64_t refresh);

/* Takes one frame of an unbroken run: the time since the flip before it, and how long drawing took. Returns
 * whether that ended a window which left the grade as it was. */
bool quality_note(struct quality *quality, int64_t interval, int64_t busy, int64_t refresh);
