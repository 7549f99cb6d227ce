/* A frame that has been read back from the GPU, and painting it upright at any size. */
#pragma once

#include "base/maths.h"

#include <cairo.h>
#include <stdint.h>

enum {
    SNAPSHOT_LEVELS = 8
};

/* It starts as zeroes. */
struct snapshot {
    cairo_surface_t *levels[SNAPSHOT_LEVELS]; /* the frame, and then each half the size of the last */
    int fresh;                                /* how many of them show this frame */
    int rotation;
};

void snapshot_finish(struct snapshot *snapshot);

/* Where surface_read_raw() is to put a frame that is turned clockwise by `rotation`; NULL without memory. */
uint8_t *snapshot_begin(struct snapshot *snapshot, int width, int height, int rotation);
void snapshot_end(struct snapshot *snapshot);

/* Upright; 0 before the first frame. */
vec2s snapshot_size(const struct snapshot *snapshot);

/* Fills the area, each of whose units is `density` pixels. */
void snapshot_paint(struct snapshot *snapshot, cairo_t *cairo, struct rect area, int density);
