/* Opening hours: the lines `hours` and `hours.DAYS`, and what they mean at a given time. */
#pragma once

#include "exhibit/document.h"

#include <time.h>

enum {
    DAY_MINUTES = 24 * 60
};

struct hours {
    bool given;                    /* if not, it is always open */
    bool open[7][2 * DAY_MINUTES]; /* from Sunday. A day's hours may run on into the next */
};

bool hours_is_key(const char *key);

/* Reads them from the document, where any faults go. */
void hours_read(struct hours *hours, struct document *document);

/* These go by the clock on the wall, in the time zone that tzset() last found. */
bool hours_are_open(const struct hours *hours, time_t when);
/* The first moment after `when` at which it opens or closes, or 0 if it never does. */
time_t hours_next_change(const struct hours *hours, time_t when);
