/* The overlay's colors, as 0xRRGGBBAA, derived from the background, `text-color` and `accent`. */
#pragma once

#include "exhibit/settings.h"

#include <stdint.h>

/* What WCAG 2 asks of text. */
#define LEAST_CONTRAST 4.5f

struct theme {
    uint32_t ground, chip, track, line;
    /* These have that contrast on `ground` and on `chip`. */
    uint32_t text, muted, accent_text, formula;
    uint32_t arrows[5]; /* N, L, V, R and H */
    struct {
        uint32_t keyword, type, number, call;
    } code;
    uint32_t accent, on_accent; /* and these two on each other */
};

/* `settings` are the exhibit's own. */
struct theme theme_derive(const struct settings *settings, vec3s ground);

/* The stage is a dark window in a light background, since light can only be shown against the dark. */
vec3s theme_stage_ground(vec3s background);

/* The nearest color with that contrast on the theme's `ground` and `chip`. */
uint32_t theme_legible(const struct theme *theme, uint32_t color, float contrast);

/* WCAG 2's ratio, from 1 to 21. */
float color_contrast(uint32_t a, uint32_t b);

uint32_t color_pack(vec3s rgb, float alpha);

static inline uint32_t color_faded(uint32_t color, float alpha)
{
    return (color & ~0xffu) | (uint32_t)(255 * alpha);
}
