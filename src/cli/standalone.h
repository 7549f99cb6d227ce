/* What `render` and `bench` share: their options, and the kiosk's drawing code set up without a kiosk. */
#pragma once

#include "cli/cli.h"
#include "display/gpu.h"
#include "exhibit/visit.h"
#include "frame/composer.h"
#include "render/renderer.h"

struct standalone {
    char **files, **overrides, **presses;
    char *size, *scene, *controls;
    gboolean bare, no_text;
    double after;

    struct exhibit *exhibit;
    struct visit visit;
    struct attached attached;
    struct moment moment; /* it shows the visit */
    struct library *library;
    struct composer *composer;
    struct offscreen offscreen;
    struct renderer *renderer;
};

/* Reads the options and the command's own, and sets the scene. Returns an exit status: 0 to go on. */
int standalone_init(struct standalone *alone, const GOptionEntry *options, int argc, char **argv);
/* Call it whatever standalone_init() returned. */
void standalone_finish(struct standalone *alone);

/* Makes the renderer in the current context, or in an off-screen one of the frame's size. */
void standalone_attach(struct standalone *alone);
int standalone_attach_offscreen(struct standalone *alone);

/* Draws the frame once all has loaded. Returns an exit status, having said what is wrong. */
int standalone_draw(struct standalone *alone);

/* Goes to a scene as its file describes it. */
void standalone_enter(struct standalone *alone, int scene);

/* Lets time pass, up to `now` on the visit's clock. */
void standalone_advance(struct standalone *alone, int64_t now);

/* Says an asset's warnings. It suits library_create(). */
void say_warnings(void *unused, const struct asset *asset);
