/* Which way a texture runs at each vertex. Few shaders ask, so it is worked out when one does. */
#pragma once

#include "mesh/model.h"

/* As the GPU reads it, 127 being 1. u grows along `direction`, and v along `hand` times normal × direction.
 */
struct tangent {
    int8_t direction[3], hand;
};

/* One for each of the level's vertices. The caller frees them. */
struct tangent *tangents_find(const struct model *model, const struct level *level);
