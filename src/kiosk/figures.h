/* Counts visits by day, and adds them to figures.csv some minutes later, away from the main loop. */
#pragma once

#include "exhibit/visit.h"

#include <time.h>

struct figures;

/* `delay` is the most that a power cut loses, and the least time between two writes. */
struct figures *figures_create(const char *folder, int64_t delay);
/* Saves what is left. */
void figures_destroy(struct figures *figures);

/* Starts a visit, which belongs to that day however long it lasts. `now` is NULL if the clock is not set. */
void figures_begin_visit(struct figures *figures, const time_t *now);
/* Counts an input of that visit. `state` is what the input led to. */
void figures_count(struct figures *figures, const struct visit_step *step, const struct state *state);

/* Saves now, and appends all figures as CSV, with any that the disk would not take. */
bool figures_describe(struct figures *figures, GString *out, GError **error);
