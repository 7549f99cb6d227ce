/* The mesh, the eye and the lights on the stage. */
#pragma once

#include "stage/stage.h"

/* Fills in all of the stage that does not depend on the layout. */
void camera_place(struct stage *stage, const struct settings *settings, float turn,
                  const struct model *model);

/* What the model covers over a whole turn, seen from the usual distance, for a focal length of 1. */
struct rect camera_outline(const struct settings *settings, const struct model *model);
