/* The settings table (settings.def), and a full set of values for it. */
#pragma once

#include "base/maths.h"

#include <glib.h>

enum setting_id {
#define SETTING(id, ...) SET_##id,
#include "exhibit/settings.def"
#undef SETTING
    SETTING_COUNT,
    /* A scene's own uniforms take the ids from SETTING_COUNT up. */
    MAX_UNIFORMS = 8,
    VALUE_COUNT = SETTING_COUNT + MAX_UNIFORMS,
};

/* The values of the choice settings, in the table's order. */
#define SHADINGS "flat", "gouraud", "phong", "blinn-phong", "spotlight"
enum shading {
    SHADING_FLAT,
    SHADING_GOURAUD,
    SHADING_PHONG,
    SHADING_BLINN_PHONG,
    SHADING_SPOTLIGHT,
    SHADING_COUNT,
    SHADING_CUSTOM = SHADING_COUNT, /* the scene's `fragment` */
};
enum layout {
    LAYOUT_SINGLE,
    LAYOUT_SPLIT,
    LAYOUT_GRID,
    LAYOUT_TERMS,
    LAYOUT_PLOT
};

/* Where a setting may be written. Only SECTION_SCENE ones change during a visit. */
enum section {
    SECTION_SCENE,
    SECTION_EXHIBIT,
    SECTION_DISPLAY,
    SECTION_INPUT,
    SECTION_PRESET,
    SECTION_WORDS,
};
extern const char *const section_names[];

enum setting_type {
    /* These can be knobs. */
    TYPE_NUMBER,
    TYPE_RATIO,     /* a number that steps by factors */
    TYPE_DIRECTION, /* degrees that wrap round */
    TYPE_SWITCH,
    TYPE_CHOICE,
    /* These cannot. */
    TYPE_COLOR,
    TYPE_POINT,
    TYPE_MODE,
    TYPE_TEXT,
    TYPE_LANGUAGE,
    TYPE_FILE,
    TYPE_MESH,
    TYPE_TEXTURE,
};

struct setting {
    const char *name, *initial, *label, *help, *unit;
    enum section section;
    enum setting_type type;
    float min, max, step;
    bool whole;
    const char *const *choices; /* NULL-terminated */
};

extern const struct setting setting_table[SETTING_COUNT];

/* Strings are interned, so values are copied by assignment and never freed. */
struct value {
    union {
        float number; /* also a switch's 0 or 1 and a choice's index */
        vec3s vector; /* also a mode's width, height and rate */
    };
    const char *text;
};

struct settings {
    struct value of[VALUE_COUNT];
    bool given[VALUE_COUNT]; /* false while the value is a default */
};

/* The id of the setting with that name, or -1. */
int setting_find(const char *name);

static inline bool setting_is_knob(const struct setting *setting)
{
    return setting->section == SECTION_SCENE && setting->type <= TYPE_CHOICE;
}

static inline bool setting_is_slider(const struct setting *setting)
{
    return setting->type <= TYPE_DIRECTION;
}

/* A knob's travel: values to positions from 0 to 1 and back, and a number of steps from a value. */
float setting_position(const struct setting *setting, float value);
float setting_at_position(const struct setting *setting, float position);
float setting_stepped(const struct setting *setting, float value, float steps);
/* The nearest value that the setting allows. */
float setting_limited(const struct setting *setting, float value);

void settings_init(struct settings *settings);
/* Brings the defaults that depend on the shading and the layout up to date, as settings_put() does. */
void settings_follow_shading(struct settings *settings);
void settings_put(struct settings *settings, int id, struct value value);

bool value_equal(const struct value *a, const struct value *b);

static inline float settings_number(const struct settings *settings, int id)
{
    return settings->of[id].number;
}

static inline int settings_int(const struct settings *settings, int id)
{
    return (int)settings->of[id].number;
}

/* Whether a choice setting has that choice. */
bool settings_is(const struct settings *settings, int id, const char *choice);
/* A text or path, or NULL where the setting is empty or "auto". */
const char *settings_text(const struct settings *settings, int id);
