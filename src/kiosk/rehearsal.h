/* Does ahead of need what would make a visitor wait: compiling, tessellating and laying out text. */
#pragma once

#include "render/renderer.h"

/* Goes through every look that buttons can give each scene, in each language. It starts as zeroes. */
struct rehearsal {
    int language, scene, look;
    bool over;
};

/* Prepares a little more for a screen like `frame`'s. Returns whether the next step can follow at once. */
bool rehearsal_step(struct rehearsal *rehearsal, struct renderer *renderer, const struct overlay *overlay,
                    const struct frame *frame);

/* Starts loading the meshes that one more action could call for. */
void rehearsal_look_ahead(struct renderer *renderer, const struct state *state);
