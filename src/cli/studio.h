/* What `render` and `bench` share: their options, and the kiosk's drawing code set up without a kiosk. */
#pragma once

#include "cli/cli.h"
#include "display/gpu.h"
#include "exhibit/visit.h"
#include "render/renderer.h"

struct studio {
    char **files, **overrides, **presses;
    char *size, *scene, *controls;
    gboolean bare;
    double after;

    struct exhibit *exhibit;
    struct visit visit;
    struct attached attached;
    struct frame frame;
    struct library *library;
    struct overlay *overlay;
    struct offscreen offscreen;
    struct renderer *renderer;
};

/* Reads the options and the command's own, and sets the scene. Returns an exit status: 0 to go on. */
int studio_init(struct studio *studio, const GOptionEntry *options, int argc, char **argv);
/* Call it whatever studio_init() returned. */
void studio_finish(struct studio *studio);

/* Makes the renderer in the current context, or in an off-screen one of the frame's size. */
void studio_attach(struct studio *studio);
int studio_attach_offscreen(struct studio *studio);

/* Draws the frame once all has loaded. Returns an exit status, having said what is wrong. */
int studio_draw(struct studio *studio, struct outcome *outcome);

/* Says an asset's warnings. It suits library_create(). */
void say_warnings(void *unused, const struct asset *asset);
