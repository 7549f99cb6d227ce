/*
 * Tells a hand on a potentiometer from the noise in its readings. Nothing is averaged, so nothing lags: a
 * reading is either passed on as it is, or dropped.
 *
 *   RESTING -> MOVING   a reading is further than the gate from where the knob rests
 *   MOVING  -> MOVING   one goes on the same way, by any amount; or back, by more than the noise
 *   MOVING  -> RESTING  the knob has not got a gate's width further for a second
 *
 * The noise is measured all the time, as the size of the readings' quick zigzags, and the gate widens with
 * it. The resting place follows slow drift. Positions are shares of the travel, and the caller supplies the
 * clock.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct steady {
    float place;   /* where it rests, or the last position that was passed on */
    float heading; /* 1 or -1 while it moves, and 0 at rest */
    float mark;    /* the last place that counted as progress */
    int64_t marked;

    float noise;
    float last, last_change;
    int64_t time, turned; /* of the last reading, and of the last one that changed direction */
};

/* Takes a reading as the place where the knob rests, and learns from it. The filter starts as zeroes. */
void steady_rest(struct steady *steady, float position, int64_t now);

/* Takes a reading, and says whether a hand has moved the knob there. */
bool steady_follow(struct steady *steady, float position, int64_t now);

/* The least move that gets a resting knob going. */
float steady_gate(const struct steady *steady);
