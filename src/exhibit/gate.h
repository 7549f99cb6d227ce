/*
 * Keeps the picture from flashing. Actions change the state at once, but the screen shows a copy that
 * makes at most three cuts in any second and catches up afterwards. A cut is a change of scene, object,
 * language, switch, choice or color, or a number turning back by a tenth of its range.
 */
#pragma once

#include "exhibit/state.h"

enum {
    CUTS_A_SECOND = 3
};

struct gate {
    struct state shown;
    int64_t closed_until[CUTS_A_SECOND]; /* a second after each of the last cuts, oldest first */
    struct swing {
        float furthest;  /* slider position */
        float direction; /* -1, 1, or 0 before the first move */
    } swings[VALUE_COUNT];
};

/* Shows `state` regardless. */
void gate_force(struct gate *gate, const struct state *state);

/* Shows `state` if that is allowed, and returns NEVER; else returns when to offer it again. */
int64_t gate_offer(struct gate *gate, const struct state *state, int64_t now);
