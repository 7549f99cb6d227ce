/* Each glyph of each font is drawn into the atlas once, and a text shows it from there. */
#pragma once

#include "overlay/atlas.h"

#include <pango/pangocairo.h>

/* One glyph of a text, in pixels. */
struct piece {
    int16_t x, y;                      /* from the text's top left corner */
    uint16_t left, top, width, height; /* in the atlas */
};

/* Remembers what is in one atlas. */
GHashTable *glyphs_new(void);

/* The layout's glyphs as an array of struct piece. */
GArray *glyphs_place(GHashTable *glyphs, struct atlas *atlas, PangoLayout *layout);
