/* A frame that has been read back from the GPU, and painting it upright at any size. */
#pragma once

#include "base/maths.h"

#include <cairo.h>
#include <stdint.h>

enum {
    SNAPSHOT_LEVELS = 8
};

/* It starts as zeroes. All its rows go from the bottom up, as GL's do. */
struct snapshot {
    cairo_surface_t *turned;                  /* the frame as it is drawn, if that is not upright */
    cairo_surface_t *levels[SNAPSHOT_LEVELS]; /* the upright frame, and then each half the size of the last */
    int fresh;                                /* how many of them show this frame */
};

void snapshot_finish(struct snapshot *snapshot);

/* Reads the bound framebuffer, whose picture is turned clockwise by `rotation`. False if memory is short. */
bool snapshot_take(struct snapshot *snapshot, int width, int height, int rotation);

/* Upright; 0 before the first frame. */
vec2s snapshot_size(const struct snapshot *snapshot);

/* Fills the area, each of whose units is `density` pixels. */
void snapshot_paint(struct snapshot *snapshot, cairo_t *cairo, struct rect area, int density);
