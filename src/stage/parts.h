/* What the stage's own files share. */
#pragma once

#include "stage/stage.h"

/* Fills in all of the stage that does not depend on the layout. */
void camera_place(struct stage *stage, const struct settings *settings, float turn,
                  const struct model *model);

/* What the model covers over a whole turn, seen from the usual distance, for a focal length of 1. */
struct rect camera_outline(const struct settings *settings, const struct model *model);

/* The level of detail that the state calls for in that view. */
const struct level *detail_choose(const struct stage *stage, const struct view *view,
                                  const struct state *state, const struct model *model);

/* Finds the probe's point on the level that the first view shows. */
void probe_place(struct stage *stage, const struct state *state, const struct model *model);
