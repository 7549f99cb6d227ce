/* A rotary encoder's two contacts, to detents. */
#pragma once

struct quadrature {
    unsigned state; /* bit 0: A is closed; bit 1: B is */
    int progress;   /* steps since the last detent */
};

/*
 * Takes the contacts' new state, and returns 1 or -1 on reaching the next detent; forwards, A closes first.
 * A bouncing contact steps to and fro, and so counts for nothing.
 */
int quadrature_update(struct quadrature *encoder, unsigned state, int steps_per_detent);
