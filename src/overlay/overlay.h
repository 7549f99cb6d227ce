/* Everything flat on the screen: the panel of text and sliders, and what is written on the stage. No GL. */
#pragma once

#include "exhibit/texts.h"
#include "overlay/text.h"
#include "overlay/theme.h"
#include "stage/stage.h"

/* What the overlay shows beside the exhibit's state. All zeroes is valid. */
struct status {
    const struct attached *attached;
    bool touring;
    bool hidden;   /* all of it, for the first frame, which does not wait for the fonts */
    bool wordless; /* only the marks on the stage: arrows, plots, the lamps' glow */
    bool has_cursor;
    vec2s cursor;
    const char *notice; /* for staff */
    const char *meter;
    bool loading;
    int percent;
};

/* How the panel is squeezed into its place. */
struct fit {
    float em;
    int knob_rows;
    bool all_presets;     /* or only the present one */
    bool cramped;         /* no formula, no presets, and one row of hints */
    float caption_height; /* at most */
    float lesson_height;  /* of the scene's tallest text, which every example leaves room for */
};

struct overlay {
    struct canvas canvas;
    struct typesetter typesetter;
    const char *font; /* the setting that the typesetter has been given, or NULL */
    struct targets targets;
    struct code_view *code;
    GPtrArray *cut_short; /* the strings of the paragraphs on the canvas that end in "…" */

    struct theme theme; /* one of the next two, for what is being drawn */
    struct theme panel_theme, stage_theme;
    vec3s themed_for; /* the background; negative if they have yet to be derived */

    struct rect panel, stage_area;
    struct rect logo; /* the box that it goes into; empty if there is none */
    struct placard {
        struct rect area; /* likewise */
        float em, caption_height;
    } placard;       /* an object's own texts, under the stage */
    float padding;   /* round the panel */
    float em;        /* the size of text on the stage */
    float wanted_em; /* and in the panel, where it fits */

    /* The size that suits every scene, and what it was found for. */
    struct common_size {
        float em;
        const struct exhibit *exhibit;
        int language;
        struct rect panel;
        struct attached attached;
    } common;

    /* While a frame is being built. */
    const struct state *state;
    const struct stage *stage;
    const struct status *status;
    struct fit fit;
};

struct overlay *overlay_create(void);
void overlay_destroy(struct overlay *overlay);

/* Lets go of all text, as when the exhibit has been replaced. */
void overlay_forget(struct overlay *overlay);

/* Divides a screen of that size, as the visitor sees it, among the stage, the panel and the logo. With
 * `hidden` it needs no font. */
void overlay_resize(struct overlay *overlay, const struct state *state, bool hidden, int width, int height);

/* Then takes the room for the object's title, caption and credit from the bottom of the stage. */
void overlay_make_room_for_placard(struct overlay *overlay);

/* Fills the canvas and the targets. `annotate` is called if the stage has anything on it. */
void overlay_build(struct overlay *overlay, const struct stage *stage,
                   void (*annotate)(struct overlay *, const struct stage *), const struct status *status);

/* Later ones lie on top. */
void overlay_add_target(struct overlay *overlay, struct target target);
void overlay_add_button(struct overlay *overlay, struct rect area, struct action tap);

/* Whether there is room to prepare another scene's text ahead of need. */
bool overlay_has_room(const struct overlay *overlay);
