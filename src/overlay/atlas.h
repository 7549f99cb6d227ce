/* One 8-bit image that holds every mask Cairo has drawn, so that the whole overlay is a single draw call. */
#pragma once

#include "mesh/model.h"

#include <cairo.h>
#include <glib.h>
#include <stdint.h>

enum {
    ATLAS_SIDE = MAX_TEXTURE_SIZE /* its width, and the height that it may grow to */
};

struct atlas {
    uint8_t *pixels;
    int height, used_rows;
    int dirty_top, dirty_bottom; /* the rows that changed since the renderer last emptied this range */
    bool overflowed;
    GArray *shelves;
};

void atlas_init(struct atlas *atlas);
void atlas_finish(struct atlas *atlas);

/*
 * Reserves a blank place and returns a context that draws there, from (0, 0); the caller destroys it before
 * the next call. When there is no room, returns NULL and sets `overflowed`.
 */
cairo_t *atlas_add(struct atlas *atlas, int width, int height, struct rect *place);

/* The part of a place that has ink in it. Blank pixels cost as much to blend as any. */
struct rect atlas_trim(const struct atlas *atlas, struct rect place);
