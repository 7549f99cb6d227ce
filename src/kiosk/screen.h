/* Keeps the display showing the visit: draws when something has changed, once a vblank, and otherwise sleeps.
 */
#pragma once

#include "display/display.h"
#include "exhibit/visit.h"
#include "input/input.h"
#include "kiosk/pacing.h"
#include "kiosk/quality.h"
#include "kiosk/warmup.h"
#include "overlay/preload.h"

struct screen {
    struct visit *visit;
    struct input *input;
    void (*changed)(void *data); /* the display's status or the visit */
    void *data;
    struct shader_gate gate;
    struct display *display; /* NULL: the real one. The screen owns it either way */

    struct library *library;
    struct composer *composer;
    struct renderer *renderer; /* NULL while there is no GL context */
    struct font_preload *preload;
    struct alarm *draw_alarm, *warm_up_alarm;

    struct pacing pacing;
    struct quality quality;
    struct warm_up warm_up;
    bool warm[2]; /* without multisampling and with it: drivers compile each shader again for the other */

    char *notice;  /* about the exhibit's files */
    char *failure; /* of a model or a shader in the last frame */
    bool has_cursor;
    vec2s cursor;
    bool dirty;

    struct last_frame {
        struct state state;
        enum visit_phase phase;
        uint32_t triangles;
        bool moving, incomplete;
    } last;
};

/* The caller has filled in the first six fields; `input` may follow before the main loop runs. */
void screen_init(struct screen *screen);
void screen_finish(struct screen *screen);

/* Call when the visit has a new exhibit. */
void screen_configure(struct screen *screen);
/* Asks for a frame if the visit looks different now. */
void screen_update(struct screen *screen);
void screen_invalidate(struct screen *screen);
/* The same after a change that every scene shows, so that they are all prepared again. */
void screen_renew(struct screen *screen);
/* Picks up edited models, textures and shaders. */
void screen_refresh(struct screen *screen, bool retry);

int screen_rotation(const struct screen *screen);
/* Appends the picture as a binary PPM. */
bool screen_capture(struct screen *screen, GString *out, GError **error);

/* Fills in those fields of a moment that the visit decides. */
void moment_follow(struct moment *moment, const struct visit *visit);
struct display_wish display_wish_of(const struct settings *settings);
/* The `rotate` setting in degrees, or `automatic`. */
int rotation_of(const struct settings *settings, int automatic);
/* Whether a screen of that size should be multisampled. */
bool multisampling_of(const struct settings *settings, int width, int height);
