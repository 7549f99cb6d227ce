/* Text set by Pango. Each distinct string is laid out once, and then kept as a list of glyphs in the atlas.
 */
#pragma once

#include "overlay/canvas.h"
#include "overlay/face.h"

#include <pango/pangocairo.h>

#define SMALLEST_TEXT 9.0f /* pixels to the em */

struct typesetter {
    struct canvas *canvas;
    PangoContext *context;
    GHashTable *texts, *glyphs;
    struct face face;
    const char *language; /* interned; the caller sets it */
};

struct style {
    float size;   /* pixels to the em */
    float width;  /* 0: unlimited */
    float height; /* 0: one line. What does not fit ends in "…" */
    bool bold;
    enum style_kind {
        STYLE_PLAIN,
        STYLE_PROSE, /* see prose.h */
        STYLE_CODE,  /* all letters have one width */
    } kind;
};

struct text {
    float width, height;
    bool right_to_left;
    bool cut_short;
};

void typesetter_init(struct typesetter *typesetter, struct canvas *canvas);
void typesetter_finish(struct typesetter *typesetter);
/* Takes the value of the `font` setting. Texts that were set in another must be cleared. */
void typesetter_set_font(struct typesetter *typesetter, const char *font);
/* Forgets all texts, as is needed when the atlas or the font changes. */
void typesetter_clear(struct typesetter *typesetter);

/* `string` is never Pango's markup. The result lasts until typesetter_clear(). */
const struct text *text_set(struct typesetter *typesetter, const char *string, struct style style);

/* Draws with the top left corner at `at`. */
void text_draw(struct typesetter *typesetter, const struct text *text, vec2s at, uint32_t color);
void text_draw_centred(struct typesetter *typesetter, const struct text *text, vec2s centre, uint32_t color);

/*
 * For numbers that keep changing: puts the string together from single characters, each set only once.
 * `at` is the middle of its left end. Returns its width; a color of 0 only measures.
 */
float text_draw_figures(struct typesetter *typesetter, const char *string, struct style style, vec2s at,
                        uint32_t color);

/* The first character of `string` that no installed font has, or 0. */
gunichar text_missing_glyph(struct typesetter *typesetter, const char *string);
