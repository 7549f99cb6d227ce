/* Turns the description of a frame into GL calls, on the current context's bound framebuffer. */
#pragma once

#include "frame/frame.h"
#include "render/gate.h"

struct renderer;

/* Needs a current context, as does all below. The library, whose assets it uploads, must outlive it. */
struct renderer *renderer_create(struct library *library);
void renderer_destroy(struct renderer *renderer);
void renderer_set_gate(struct renderer *renderer, struct shader_gate gate);

struct shader_lookup renderer_shaders(struct renderer *renderer);

/* How it stands with a scene's own shader. Gouraud shading stands in for one that has never compiled. */
struct shader_status {
    const char *failure; /* good until renderer_refresh() */
    bool animated;       /* it reads the time */
};

struct shader_status renderer_shader_status(struct renderer *renderer, const struct frame *frame);

void renderer_draw(struct renderer *renderer, const struct frame *frame);

/* Uploads and compiles all that a frame needs, drawing next to nothing, so that it is quick later. */
void renderer_warm_up(struct renderer *renderer, const struct frame *frame);

/* Picks up edited shader files, and says whether there were any. */
bool renderer_refresh(struct renderer *renderer);

/* Frees the scenes' shaders that have not been drawn since the last call, and the compiler's scratch memory.
 */
void renderer_sweep(struct renderer *renderer);

/* Fails if GL has reported an error, as after a failed allocation or a lost context. */
bool renderer_check(GError **error);
