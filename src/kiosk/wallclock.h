/* The time of day: whether it can be believed, and a call when it has jumped or an appointment has come. */
#pragma once

#include <stdbool.h>
#include <time.h>

struct wallclock;

/* `changed` is also called when the time zone may have changed. */
struct wallclock *wallclock_create(void (*changed)(void *data), void *data);
void wallclock_destroy(struct wallclock *clock);

/* Reads the time, and the zone for localtime_r(). Returns false if nothing has set the clock since the boot.
 */
bool wallclock_read(struct wallclock *clock, time_t *now);

/* Replaces the one appointment. 0 is none. */
void wallclock_call_at(struct wallclock *clock, time_t when);
