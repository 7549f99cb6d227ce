/* One 8-bit image that holds every mask Cairo has drawn, so that the whole overlay is a single draw call. */
#pragma once

#include "base/maths.h"

#include <cairo.h>
#include <glib.h>
#include <stdint.h>

struct atlas {
    int size; /* of a side */
    uint8_t *pixels;
    int used_rows;
    int dirty_top, dirty_bottom; /* the rows that changed since the renderer last emptied this range */
    bool overflowed;
    GArray *shelves;
    cairo_surface_t *surface;
};

void atlas_init(struct atlas *atlas, int size);
void atlas_finish(struct atlas *atlas);

/*
 * Reserves a blank place and returns a context that draws there, from (0, 0); the caller destroys it.
 * When there is no room, returns NULL and sets `overflowed`.
 */
cairo_t *atlas_add(struct atlas *atlas, int width, int height, struct rect *place);
