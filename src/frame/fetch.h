/*
 * Gets what a frame needs from the library, and decides what stands in for what is not there. Each gives NULL
 * if there is nothing to draw, and notes what is loading or has failed in the composer and in `status`.
 */
#pragma once

#include "frame/composer.h"

struct asset *fetch_asset(struct composer *composer, struct asset_key key, struct status *status);

/* A file that has failed gives way to the built-in texture. */
struct asset *fetch_texture(struct composer *composer, const struct state *state, const char *name,
                            struct status *status);

/* Only a frame that is `for_show` gets a stand-in for a mesh that is loading. */
struct asset *fetch_mesh(struct composer *composer, const struct moment *moment, bool for_show,
                         struct status *status);
