/* What a control, a gesture or a command asks of the exhibit. */
#pragma once

#include "exhibit/settings.h"

enum {
    MAX_NAME = 32 /* bytes in the name of a scene, preset or uniform */
};

enum action_type {
    ACTION_NONE, /* changes nothing, but shows that someone is there */
    ACTION_NEXT,
    ACTION_PREVIOUS,
    ACTION_NEXT_PRESET,
    ACTION_STEP,
    ACTION_NEXT_SETTING, /* id, if it is not 0, says how many further on */
    ACTION_INCREASE,
    ACTION_DECREASE,
    ACTION_NEXT_MESH,
    ACTION_NEXT_LANGUAGE,
    ACTION_PAUSE,
    ACTION_RESET,
    ACTION_CODE,
    ACTION_PRESENCE, /* someone is near, who has touched nothing */
    ACTION_SCENE,    /* name */
    ACTION_SET,      /* id and value; for a uniform, id is -1 and name says which */
    /* From dials, sticks and pointers only. */
    ACTION_NUDGE,  /* id, by value.number steps; a uniform is named as above */
    ACTION_SLIDE,  /* id, to position value.number; as above, or the selected knob if the name is empty */
    ACTION_PRESET, /* id is its index in the scene */
};

struct action {
    enum action_type type;
    int id;
    struct value value;
    char name[MAX_NAME + sizeof "uniform."];
    bool repeat; /* made by holding, not by pressing */
    bool points; /* a nudge or a slide of the camera or the lamp, which goes to the spotlight's aim where
                    there is one */
    int knob;    /* if not 0, a nudge or a slide of that one of the scene's knobs, counting from 1 */
};

/* Reads "next", "scene:NAME", "set:KEY=VALUE" and so on. Paths are taken from `folder`, which may be NULL. */
bool action_parse(const char *text, const char *folder, struct action *action, GError **error);

/* Fails on a name that is too long. */
bool action_set_name(struct action *action, const char *name, GError **error);

/* The caller frees it. */
char *action_to_string(const struct action *action);

/* Fails with "unknown setting", naming the nearest of the settings and of `others`, which may be NULL. */
bool fail_unknown_setting(GError **error, const char *name, const char *const *others);
