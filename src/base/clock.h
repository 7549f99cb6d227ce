/* Time is 64-bit microseconds on CLOCK_MONOTONIC, the clock that the kernel stamps page flips with. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define MILLISECOND INT64_C(1000)
#define SECOND INT64_C(1000000)
#define NEVER INT64_MAX

static inline int64_t clock_now(void)
{
    return g_get_monotonic_time();
}

static inline double clock_seconds(int64_t duration)
{
    return (double)duration / SECOND;
}

/* A one-shot timer on the main loop. Setting it allocates nothing, so it can be set in every frame. */
struct alarm;

struct alarm *alarm_create(void (*expired)(void *data), void *data);
/* `when` is a clock_now() time: 0 for the loop's next turn, NEVER to cancel. */
void alarm_set(struct alarm *alarm, int64_t when);
/* As alarm_set(), but never postpones. */
void alarm_hasten(struct alarm *alarm, int64_t when);
void alarm_destroy(struct alarm *alarm);
