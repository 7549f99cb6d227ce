/* What the screen says in a state. */
#pragma once

#include "exhibit/state.h"

/* Text in the visitor's language: of a scene, preset or control, and of the interface. */
const char *state_text(const struct state *state, const char *owner, const char *name, const char *otherwise);
const char *state_word(const struct state *state, const char *name);
/* The "caption" or the "formula": the example's, if it has one, or else the scene's. */
const char *state_lesson(const struct state *state, const char *name);
/* That of the example or the scene. An [object]'s is among its own texts. */
const char *state_credit(const struct state *state);
const char *state_knob_label(const struct state *state, int id);
/* A scene names its own shader with `label.fragment`. */
const char *state_shading_label(const struct state *state, enum shading shading);
