/* Where the visitor is and what they have changed. A plain value: copy it freely. */
#pragma once

#include "exhibit/exhibit.h"

struct state {
    const struct exhibit *exhibit;
    int scene;
    int preset;    /* -1: none */
    int knob;      /* the selected one, among the scene's */
    bool adjusted; /* the visitor has changed a setting since the scene or the preset began */
    struct settings settings;
    /* These outlast a change of scene. */
    int language;
    unsigned mesh_steps;
    bool paused;
    enum {
        CODE_AS_WRITTEN,
        CODE_HIDDEN,
        CODE_SHOWN
    } code;
    bool been_round; /* `step` has led from the last scene to the first */
};

/* The first scene, untouched. */
void state_init(struct state *state, const struct exhibit *exhibit);
/* Goes to a scene as its file describes it. */
void state_enter(struct state *state, int scene);
/* Goes to that stop of the tour, which comes round to every scene with every object. */
void state_tour(struct state *state, unsigned stop);
void state_apply(struct state *state, const struct action *action);
/* Moves to a reloaded exhibit, keeping the visitor's place and whatever changes the edit did not overrule. */
void state_adopt(struct state *state, const struct exhibit *exhibit);

bool state_equal(const struct state *a, const struct state *b);

static inline const struct scene *state_scene(const struct state *state)
{
    return &state->exhibit->scenes[state->scene];
}

static inline const char *state_language(const struct state *state)
{
    return state->exhibit->languages[state->language];
}

/* The [object] on show, or NULL. */
const struct preset *state_object(const struct state *state);
/* Whether some text on the screen is about this very mesh, so that no other may stand in for it. */
bool state_describes_mesh(const struct state *state);
/* Whether `next-mesh` does nothing here. */
bool state_keeps_object(const struct state *state);
/* The interned name of a built-in shape, or path of a model. */
const char *state_mesh(const struct state *state);
/* The main view's shading. */
enum shading state_shading(const struct state *state);
/* Whether the scene is about a spotlight, which can then be pointed. */
bool state_has_spotlight(const struct state *state);

/* Whether the running shader is shown in place of the caption. */
bool state_shows_code(const struct state *state);

/* From under the floor there would be no pool to see, nor any of the side that the spotlight is on. */
float state_lowest_pitch(const struct state *state);

/* The setting that the action would move by some steps from where it is, or -1. */
int state_nudged_by(const struct state *state, const struct action *action);
