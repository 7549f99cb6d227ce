/*
 * Collects the overlay's triangles. They show masks that Cairo drew once into the atlas, so a slider or an
 * arrow can move in every frame without anything being drawn again or allocated.
 */
#pragma once

#include "overlay/atlas.h"

/* Colors are 0xRRGGBBAA. */
struct canvas_vertex {
    vec2s position, uv;
    uint8_t color[4];
};

struct canvas {
    struct atlas atlas;
    GHashTable *shapes; /* kind and size, to a place in the atlas */
    bool measuring;     /* while set, nothing is drawn */
    int count, room;
    struct canvas_vertex *vertices; /* three a triangle */
};

void canvas_init(struct canvas *canvas);
void canvas_finish(struct canvas *canvas);

/* Shows the part `from` of the atlas at `to`. */
void canvas_mask(struct canvas *canvas, struct rect to, struct rect from, uint32_t color);

/* A box with corners of that radius; half the height or more makes a pill. */
void canvas_box(struct canvas *canvas, struct rect box, float radius, uint32_t color);
void canvas_disc(struct canvas *canvas, vec2s centre, float diameter, uint32_t color);
/* A disc that fades away from its middle. */
void canvas_glow(struct canvas *canvas, vec2s centre, float diameter, uint32_t color);
void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float width, uint32_t color);
/* A triangle whose tip is at `tip`, pointing along the unit vector `direction`. */
void canvas_pointer(struct canvas *canvas, vec2s tip, vec2s direction, float size, uint32_t color);
