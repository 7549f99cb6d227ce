/* The settings table (settings.def), and a full set of values for it. */
#pragma once

#include "base/maths.h"
#include "exhibit/shading.h"

#include <glib.h>

enum setting_id {
#define SETTING(id, ...) SET_##id,
#include "exhibit/settings.def"
#undef SETTING
    SETTING_COUNT,
    /* A scene's own uniforms take the ids from SETTING_COUNT up. */
    VALUE_COUNT = SETTING_COUNT + MAX_UNIFORMS,
};

/* The choices of the `layout` setting, in the order of the enum. */
#define LAYOUTS "single", "split", "grid", "terms", "plot", "lamp"
enum layout {
    LAYOUT_SINGLE,
    LAYOUT_SPLIT,
    LAYOUT_GRID,
    LAYOUT_TERMS,
    LAYOUT_PLOT,
    LAYOUT_LAMP,
    LAYOUT_COUNT,
};

/* A setting of the first lamp, such as SET_LIGHT_YAW, for another lamp. */
static inline int light_setting(int lamp, int id)
{
    return id + lamp * (SET_LIGHT2_POSITION - SET_LIGHT_POSITION);
}

/* Where a setting may be written. Only SECTION_SCENE ones change during a visit. */
enum section {
    SECTION_SCENE,
    SECTION_EXHIBIT,
    SECTION_DISPLAY,
    SECTION_INPUT,
    SECTION_PRESET,
    SECTION_WORDS,
    SECTION_OBJECT,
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
    TYPE_VECTOR, /* a scene's own uniform, of two to four numbers */
    TYPE_MODE,
    TYPE_TEXT,
    TYPE_LANGUAGE,
    TYPE_FILE, /* this and the rest may be paths */
    TYPE_FONT,
    TYPE_MESH,
    TYPE_TEXTURE,
};

struct setting {
    const char *name, *initial, *label, *help, *unit;
    enum section section;
    enum setting_type type;
    float min, max, step;
    float scale;          /* if not 0, visitors read the value times this, in `unit` */
    const char *signs[2]; /* if not NULL, what they read in place of minus and plus */
    bool whole;
    int size;                   /* of a vector */
    const char *const *choices; /* NULL-terminated */
};

extern const struct setting setting_table[SETTING_COUNT];

/* Strings are interned, so values are copied by assignment and never freed. */
struct value {
    union {
        float number; /* also a switch's 0 or 1 and a choice's index */
        vec3s vector; /* also a mode's width, height and rate */
    };
    float w;  /* the fourth number of a TYPE_VECTOR */
    int size; /* how many it has; 0 for other types */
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
/* Brings the defaults that depend on other settings up to date, as settings_put() does. */
void settings_follow_defaults(struct settings *settings);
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

bool settings_light_is_lit(const struct settings *settings, int lamp);

/* Whether a choice setting has that choice. */
bool settings_is(const struct settings *settings, int id, const char *choice);
/* A text or path, or NULL where the setting is empty or "auto". */
const char *settings_text(const struct settings *settings, int id);
