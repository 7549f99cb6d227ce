/*
 * The exhibit over time: visitors, the tour, sleep and the turntable. The caller supplies the clock.
 *
 *   AWAKE    -> TOURING  `idle` seconds after the last input; the state is reset first
 *   AWAKE    -> AWAKE    the same with `tour = 0`: only the reset
 *   AWAKE    -> ASLEEP   the same after closing time, which visit_set_open() announces
 *   any      -> ASLEEP   `sleep` seconds after the last input, or at closing time
 *   TOURING  -> AWAKE    on input, which then acts on the scene that the tour had reached
 *   ASLEEP   -> AWAKE    on input, which does nothing else, or at opening time
 *
 * Presence is no input. In opening hours it wakes the screen and puts off `sleep`, and does no more.
 */
#pragma once

#include "exhibit/glide.h"
#include "exhibit/limiter.h"

enum visit_phase {
    VISIT_AWAKE,
    VISIT_TOURING,
    VISIT_ASLEEP
};

struct visit {
    enum visit_phase phase;
    struct state state; /* all actions so far */
    struct limiter limiter;
    struct glide glide;
    double demo;      /* seconds that the scene or its example has been on show, pauses aside */
    double turn;      /* degrees that the turntable has added to `spin` */
    double minute;    /* goes from 0 to 1 once a minute, for shaders */
    double seconds;   /* since the scene on show began, pauses aside, for shaders; wraps after an hour */
    int64_t deadline; /* when visit_advance() next has something to do, animation aside */

    bool attended; /* there has been input since the last reset */
    bool closed;
    int64_t now, last_input, tour_start;
    int64_t awake_until; /* it does not sleep before then, even with no input */

    uint64_t actions, visits;
    int64_t time_in_scene[MAX_SCENES]; /* up to each visit's last input */
};

/* What an input adds to the figures. */
struct visit_step {
    bool counts; /* presence does not */
    bool first;  /* of a visit */
    /* The time since the visit's last input, and what it was spent in. */
    int64_t seconds;
    const char *scene, *language;
};

void visit_init(struct visit *visit, const struct exhibit *exhibit, int64_t now);
/* Moves to a reloaded exhibit. The old one must still exist. */
void visit_adopt(struct visit *visit, const struct exhibit *exhibit, int64_t now);
void visit_advance(struct visit *visit, int64_t now);
struct visit_step visit_act(struct visit *visit, const struct action *action, int64_t now);
void visit_set_open(struct visit *visit, bool open, int64_t now);
/* The same, but closing time lets a visitor finish. */
void visit_keep_hours(struct visit *visit, bool open, int64_t now);
/* Wakes the screen for at least that long, without a visit. */
void visit_keep_awake(struct visit *visit, int64_t time, int64_t now);
/* Shows the state at once as it will be when nothing holds it back any more. */
void visit_settle(struct visit *visit);
/* Whether what is shown has caught up with all actions. */
bool visit_is_settled(const struct visit *visit);

/* The state to draw: past the flash limiter, with its sweeps, and gliding. */
static inline const struct state *visit_shown(const struct visit *visit)
{
    return &visit->glide.shown;
}

/* Whether the picture changes with time alone. */
bool visit_is_moving(const struct visit *visit);
