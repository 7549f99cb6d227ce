/* Somewhere to draw: the screen or a texture, and how the visitor's pixels map onto it. */
#pragma once

#include "base/maths.h"

#include <GLES2/gl2.h>
#include <stdint.h>

struct surface {
    struct rect covers;                 /* of the picture as the visitor sees it */
    int width, height;                  /* in its own pixels */
    int rotation;                       /* clockwise degrees */
    GLuint framebuffer, texture, depth; /* the screen has no texture or depth of ours */
};

/* Of the bound framebuffer. */
GLuint surface_bound(void);
bool surface_is_multisampled(void);

/* Makes or resizes a surface that is a texture. It starts as all zeroes. */
void surface_allocate(struct surface *surface, int width, int height);
void surface_release(struct surface *surface);

/* A tiled GPU loads nothing into a surface that begins with a full clear, and stores no discarded depth. */
void surface_begin(const struct surface *surface, vec3s color);
void surface_end(const struct surface *surface);

/* Sets the viewport to a window. Returns the turn that clip coordinates then need. */
mat4s surface_select(const struct surface *surface, struct rect window);

/* A bound texture that is filtered linearly and does not repeat. `pixels` may be NULL. */
GLuint texture_create(GLenum format, int width, int height, const void *pixels);

/* The screen's pixels as B, G, R and a spare byte, in rows from the bottom, as Cairo and ffmpeg can take
 * them. */
void surface_read_raw(int width, int height, uint8_t *bgrx);
/* The screen's pixels as RGB rows from the top. The caller frees them. */
uint8_t *surface_read_screen(int width, int height);
