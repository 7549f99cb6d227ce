/*
 * Where the kiosk's frames go. A backend brings a GL context and a surface, and recovers from every fault by
 * itself; its user only draws when it may. The backends are display/kms_display.h and window/panel_view.h.
 */
#pragma once

#include "display/mode.h"

#include <stdbool.h>
#include <stdint.h>

/* The screen that is being drawn for. */
struct panel {
    const char *name; /* "HDMI-A-1" */
    int width, height;
    float rate;         /* flips a second, at most */
    float pixel_aspect; /* a pixel's width over its height, before any rotation */
    int rotation;       /* clockwise degrees that its mounting calls for */
    bool simulated;     /* so the times of its flips say nothing about what the real one could show */
};

struct display_listener {
    void (*gpu_gained)(void *data); /* a context is current from now on */
    void (*gpu_losing)(void *data); /* and is about to go */
    void (*changed)(void *data);    /* its status has changed, or it needs a frame */
    void (*flipped)(void *data, int64_t when);
    /* Optional: the GPU is about to be started for this panel. `changed` follows before the loop runs again.
     */
    void (*starting)(void *data, const struct panel *panel);
};

struct display_wish {
    const char *card, *connector; /* interned, or NULL for any */
    struct mode_wish mode;
};

struct display_status {
    const char *card;          /* NULL if there is none */
    const struct panel *panel; /* likewise */
    const char *trouble;       /* why there is no picture, or NULL */
    bool busy;                 /* the trouble is that another program holds the display */
};

struct display;

/* A backend starts when the main loop runs, and must have its listener by then. */
void display_listen(struct display *display, const struct display_listener *listener, void *data);
void display_destroy(struct display *display);

void display_set_wish(struct display *display, struct display_wish wish);
/* A wish, which is not met where there is no memory for it. */
void display_set_multisample(struct display *display, bool multisample);
void display_set_power(struct display *display, bool on);
/* While away, the card is closed, so that another console can have it. */
void display_set_away(struct display *display, bool away);

struct display_status display_status(const struct display *display);

/* Whether a frame can be drawn now: there is a surface, and no other frame is waiting for its vblank. */
bool display_begin(struct display *display);
/* Shows what has been drawn. `flipped` follows, or else `changed`. */
void display_present(struct display *display);
/* Starts over with a new context. Frees `error`. */
void display_gpu_failed(struct display *display, GError *error);
