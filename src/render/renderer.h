/* Turns a state into GL calls, on the current context's bound framebuffer. It knows no KMS and no input. */
#pragma once

#include "mesh/library.h"
#include "overlay/overlay.h"

struct frame {
    const struct state *state;
    float turn;        /* of the turntable, in degrees */
    float phase;       /* uPhase */
    int width, height; /* of the framebuffer */
    int rotation;      /* clockwise degrees */
    float resolution;  /* of the stage; 0 or 1: full */
    bool follows;      /* the last frame was drawn on this very surface */
    struct news news;
};

/* Gives the overlay the size of the frame as the visitor sees it. */
void frame_resize_overlay(const struct frame *frame, struct overlay *overlay);

struct outcome {
    uint32_t triangles;  /* in the main view's mesh */
    bool incomplete;     /* something is still loading */
    bool animated;       /* a shader reads uPhase */
    const char *failure; /* of a model, a texture or a shader; good until the next call */
    struct probe probe;
    vec2s probe_pixel;
};

struct renderer;

/* Needs a current context, as does all below. The library and the overlay must outlive it. */
struct renderer *renderer_create(struct library *library, struct overlay *overlay);
void renderer_destroy(struct renderer *renderer);

struct outcome renderer_draw(struct renderer *renderer, const struct frame *frame);

/* Loads, lays out and compiles all that a frame needs, drawing next to nothing, so that it is quick later. */
struct outcome renderer_prepare(struct renderer *renderer, const struct frame *frame);

/* The same without the drawing, for a frame that differs from a prepared one only in its text. */
struct outcome renderer_lay_out(struct renderer *renderer, const struct frame *frame);

/* Draws once everything has loaded, running the main loop meanwhile. */
struct outcome renderer_draw_complete(struct renderer *renderer, const struct frame *frame);

/* Starts loading a state's mesh, without touching GL. */
void renderer_prefetch(struct renderer *renderer, const struct state *state);

/* Picks up edited shader files, and says whether there were any. */
bool renderer_refresh(struct renderer *renderer);

/* Fails if GL has reported an error, as after a failed allocation or a lost context. */
bool renderer_check(GError **error);
