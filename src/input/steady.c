#include "input/steady.h"

#include "base/clock.h"

#include <math.h>

/* Shares of the travel, for clean readings: five degrees of a knob to start it, and two to turn it back. */
#define LEAST_GATE 0.018f
#define LEAST_BACKLASH 0.007f
/* Over the largest zigzag of late. The next one may well be larger. */
#define HEADROOM 2
/* A larger zigzag is a hand's, and so is a slower one. */
#define LARGEST_NOISE 0.06f
#define SLOWEST_NOISE (120 * MILLISECOND)

#define NOISE_MEMORY (30 * SECOND)
#define DRIFT_TIME (5 * SECOND)
#define REST_AFTER SECOND
/* A device that reports only changes has said nothing about the time between them. */
#define LONGEST_READING (100 * MILLISECOND)

float steady_gate(const struct steady *steady)
{
    return fmaxf(LEAST_GATE, HEADROOM * steady->noise);
}

static void measure_noise(struct steady *steady, float position, int64_t now)
{
    const float change = steady->time ? position - steady->last : 0;
    steady->noise *= expf((float)(steady->time - now) / NOISE_MEMORY);
    if (change * steady->last_change < 0) {
        const float zigzag = fminf(fabsf(change), fabsf(steady->last_change));
        if (now - steady->turned < SLOWEST_NOISE && zigzag < LARGEST_NOISE)
            steady->noise = fmaxf(steady->noise, zigzag);
        steady->turned = now;
    }
    if (change != 0)
        steady->last_change = change;
    steady->last = position;
    steady->time = now;
}

void steady_rest(struct steady *steady, float position, int64_t now)
{
    const bool near = steady->time && fabsf(position - steady->place) < LARGEST_NOISE;
    measure_noise(steady, position, now);
    /* Towards the middle of the noise. */
    steady->place = near ? steady->place + (position - steady->place) / 3 : position;
    steady->heading = 0;
}

bool steady_follow(struct steady *steady, float position, int64_t now)
{
    const int64_t elapsed = MIN(now - steady->time, LONGEST_READING);
    measure_noise(steady, position, now);
    if (now - steady->marked > REST_AFTER)
        steady->heading = 0;

    const float change = position - steady->place, gate = steady_gate(steady);
    const bool resting = steady->heading == 0;
    const float needed = resting                        ? gate
                         : change * steady->heading > 0 ? 0
                                                        : fmaxf(LEAST_BACKLASH, HEADROOM * steady->noise);
    if (fabsf(change) <= needed) {
        if (resting)
            steady->place += change * (float)elapsed / DRIFT_TIME;
        return false;
    }
    if (resting || fabsf(position - steady->mark) > gate) {
        steady->mark = position;
        steady->marked = now;
    }
    steady->place = position;
    steady->heading = copysignf(1, change);
    return true;
}
