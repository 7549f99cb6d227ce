/*
 * Collects the overlay's triangles. They show masks that Cairo drew once into the atlas, so a slider or an
 * arrow can move in every frame without anything being drawn again or allocated.
 */
#pragma once

#include "overlay/atlas.h"

/* Colors are 0xRRGGBBAA. The text colors have at least 4.5:1 contrast on the background and on SLATE. */
#define INK 0xf2f4f8ffu
#define MIST 0xaab3c2ffu
#define GOLD 0xffc46bffu
#define SKY 0x73d9ffffu
#define SLATE 0x252b39ffu
#define STEEL 0x667085ffu /* lines only */
#define NIGHT 0x0c0f16ffu /* text on GOLD */

struct mark {
    vec2s position, uv;
    uint8_t color[4];
};

struct canvas {
    struct atlas atlas;
    GHashTable *shapes; /* kind and size, to a place in the atlas */
    bool measuring;     /* while set, nothing is drawn */
    int count, room;
    struct mark *marks; /* three a triangle */
};

void canvas_init(struct canvas *canvas);
void canvas_finish(struct canvas *canvas);

struct mark mark_make(vec2s position, vec2s uv, uint32_t color);
void canvas_triangle(struct canvas *canvas, struct mark a, struct mark b, struct mark c);
/* Shows the part `from` of the atlas at `to`. */
void canvas_mask(struct canvas *canvas, struct rect to, struct rect from, uint32_t color);

/* A box with corners of that radius; half the height or more makes a pill. */
void canvas_box(struct canvas *canvas, struct rect box, float radius, uint32_t color);
void canvas_disc(struct canvas *canvas, vec2s centre, float diameter, uint32_t color);
void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float width, uint32_t color);
/* A triangle whose tip is at `tip`, pointing along the unit vector `direction`. */
void canvas_pointer(struct canvas *canvas, vec2s tip, vec2s direction, float size, uint32_t color);
