/* The buffers that GL draws into and the display shows. */
#pragma once

#include "display/gpu.h"

struct swapchain {
    const struct gpu *gpu;
    struct gbm_surface *buffers;
    EGLSurface surface;
    struct gbm_bo *shown, *queued;
    bool modifiers; /* whether its buffers were made from a list */
};

/* Makes it the context's surface. `modifiers`, of uint64_t, may be NULL or empty. */
bool swapchain_init(struct swapchain *chain, const struct gpu *gpu, struct gbm_device *gbm, uint32_t width,
                    uint32_t height, const GArray *modifiers, bool multisample, GError **error);
/* If one of its buffers is on screen, the kernel switches the output off. */
void swapchain_finish(struct swapchain *chain);

/* Ends the frame. Returns its framebuffer's id, or 0. */
uint32_t swapchain_queue(struct swapchain *chain, GError **error);
/* The queued buffer has reached the screen, so the one before it may be drawn on again. */
void swapchain_flipped(struct swapchain *chain);
