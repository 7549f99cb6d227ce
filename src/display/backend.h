/* What a kind of display implements. Each function answers to its namesake in display.h. */
#pragma once

#include "display/display.h"

struct display_backend {
    void (*destroy)(struct display *display);
    void (*set_wish)(struct display *display, struct display_wish wish);
    void (*power_changed)(struct display *display);
    void (*set_away)(struct display *display, bool away); /* NULL where there are no consoles */
    struct display_status (*status)(const struct display *display);
    bool (*begin)(struct display *display);
    void (*present)(struct display *display);
    void (*gpu_failed)(struct display *display, GError *error);
};

/* The first member of a backend's own struct. */
struct display {
    const struct display_backend *backend;
    const struct display_listener *listener;
    void *data;
    bool multisample, off; /* as wished */
};
