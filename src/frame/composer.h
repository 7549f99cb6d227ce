/* Turns a state into the description of a frame. It loads what that needs, and touches no GL. */
#pragma once

#include "overlay/overlay.h"
#include "stage/stage.h"

/* All that a picture depends on. */
struct moment {
    const struct state *state;
    float turn;         /* of the turntable, in degrees */
    float phase;        /* uPhase */
    float seconds;      /* uTime */
    int width, height;  /* of the framebuffer */
    int rotation;       /* clockwise degrees */
    float pixel_aspect; /* of the framebuffer; 0 is as 1 */
    bool multisampled;
    bool gles3;      /* picks the triangle budget */
    bool stage_only; /* it fills the picture, and has no labels */
    struct shader_lookup shaders;
    struct status status;
};

struct composer {
    struct library *library;
    struct overlay *overlay;
    struct asset_key last_mesh; /* stays on show while the next one loads */
    bool last_has_credit;

    /* Of the last description, and good until the main loop next runs. */
    struct frame frame;
    struct stage stage;
    bool incomplete;     /* something is still loading */
    const char *failure; /* of a model, a texture, the font or a uniform */
    char message[512];
};

/* The library must outlive it. */
struct composer *composer_create(struct library *library);
void composer_destroy(struct composer *composer);

/* Describes the moment with what has loaded so far. */
const struct frame *composer_describe(struct composer *composer, const struct moment *moment);
/* The same for a frame that will not be shown, so that no other mesh stands in for one that is loading. */
const struct frame *composer_describe_ahead(struct composer *composer, const struct moment *moment);
/* The same once everything has loaded, running the main loop meanwhile. */
const struct frame *composer_describe_complete(struct composer *composer, const struct moment *moment);

/* Describes the last frame's overlay again, for a state that has since changed only in what that shows. */
void composer_relabel(struct composer *composer, const struct status *status);

/* Starts loading the object and the lamps. */
void composer_prefetch(struct composer *composer, const struct state *state, bool gles3);

/* In the first view's mesh. */
uint32_t frame_triangles(const struct frame *frame);
