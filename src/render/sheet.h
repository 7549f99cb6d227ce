/* Draws what is flat: the overlay's marks, and textures stretched over rectangles. */
#pragma once

#include "overlay/overlay.h"
#include "render/programs.h"
#include "render/surface.h"

struct sheet {
    GLuint atlas, marks, square;
    int atlas_height;
};

void sheet_finish(struct sheet *sheet);

/* Sends the marks, and those rows of the atlas that have changed. */
void sheet_upload(struct sheet *sheet, struct overlay *overlay);

void sheet_draw_marks(struct sheet *sheet, const struct program *program, const struct surface *surface,
                      int first, int count);

/* Covers `to` with the program in use; UVs run from 0 at the bottom left to 1. */
void sheet_draw_square(struct sheet *sheet, const struct program *program, const struct surface *surface,
                       struct rect to, uint32_t color);
