/*
 * Reads one channel of an ADC over and over. A conversion takes milliseconds and a faulty bus far longer, so
 * this is done on a thread that the main loop never waits for.
 */
#pragma once

#include "base/clock.h"

#include <stdbool.h>

struct sample {
    int reading;
    int error; /* errno if the channel keeps failing, and else 0 */
};

struct sampler;

/*
 * Takes over the descriptor from adc_open(), and sets `news` whenever the sample has changed. A reading that
 * is over `spike` from the last one is made twice more, and the middle one counts.
 */
struct sampler *sampler_start(int fd, int spike, struct alarm *news);
/* Returns at once. `news` is not touched afterwards. */
void sampler_stop(struct sampler *sampler);

/* Takes the oldest sample that is waiting, if any is. A slow frame thus hides nothing of how a control moved.
 */
bool sampler_take(struct sampler *sampler, struct sample *sample);
/* A hand is on the control, so it is read more often for a while. */
void sampler_hurry(struct sampler *sampler);
