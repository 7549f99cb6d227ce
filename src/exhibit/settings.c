#include "exhibit/settings.h"

#include "exhibit/value.h"

const char *const section_names[] = {"scene",  "exhibit", "display", "input",
                                     "preset", "words",   "object",  NULL};

#define NUMBER(low, high, by) .type = TYPE_NUMBER, .min = (low), .max = (high), .step = (by)
#define RATIO(low, high) .type = TYPE_RATIO, .min = (low), .max = (high), .step = GLM_SQRT2f
#define WHOLE_RATIO(low, high) RATIO(low, high), .whole = true
#define DIRECTION .type = TYPE_DIRECTION, .min = -180, .max = 180, .step = 5, .unit = "°"
#define SHOWN_AS(times, in) .scale = (times), .unit = (in)
#define SIDEWAYS .signs = {"←", "→"}
#define SWITCH .type = TYPE_SWITCH, .max = 1, .step = 1, .whole = true
#define ONE_OF(...)                                                                                     \
    .type = TYPE_CHOICE, .choices = (const char *const[]){__VA_ARGS__, NULL}, .whole = true, .step = 1, \
    .max = (int)(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)) - 1

const struct setting setting_table[SETTING_COUNT] = {
#define SETTING(id, name_, section_, initial_, label_, help_, ...) \
    {.name = (name_),                                              \
     .section = SECTION_##section_,                                \
     .initial = (initial_),                                        \
     .label = (label_),                                            \
     .help = (help_),                                              \
     __VA_ARGS__},
#include "exhibit/settings.def"
#undef SETTING
};

/* Where a shading's default is not the table's. */
static const struct {
    enum shading shading;
    int id;
    vec3s value;
} shading_defaults[] = {
    {SHADING_PHONG, SET_SPECULAR, {{0.5f}}},
    {SHADING_BLINN_PHONG, SET_AMBIENT, {{0}}},
    {SHADING_BLINN_PHONG, SET_SPECULAR, {{2}}},
    {SHADING_BLINN_PHONG, SET_SHININESS, {{64}}},
    {SHADING_BLINN_PHONG, SET_LIGHT_POSITION, {{0, 20, 40}}},
    {SHADING_SPOTLIGHT, SET_AMBIENT, {{0.3f}}},
    {SHADING_SPOTLIGHT, SET_DIFFUSE, {{0.7f}}},
    {SHADING_SPOTLIGHT, SET_COLOR, {{1, 0, 0}}},
};

int setting_find(const char *name)
{
    for (int id = 0; id < SETTING_COUNT; id++)
        if (g_ascii_strcasecmp(setting_table[id].name, name) == 0)
            return id;
    return -1;
}

float setting_limited(const struct setting *setting, float value)
{
    if (setting->type == TYPE_DIRECTION)
        return remainderf(value, 360);
    return glm_clamp(setting->whole ? roundf(value) : value, setting->min, setting->max);
}

float setting_position(const struct setting *setting, float value)
{
    if (setting->type == TYPE_RATIO)
        return logf(value / setting->min) / logf(setting->max / setting->min);
    return (value - setting->min) / (setting->max - setting->min);
}

float setting_at_position(const struct setting *setting, float position)
{
    position = glm_clamp_zo(position);
    if (setting->type == TYPE_RATIO)
        return setting_limited(setting, setting->min * powf(setting->max / setting->min, position));
    return setting_limited(setting, glm_lerp(setting->min, setting->max, position));
}

/* The next of a fixed ladder of powers, so that stepping up and down again retraces the same values. */
static float next_rung(const struct setting *setting, float value, float direction)
{
    float power = roundf(logf(value) / logf(setting->step)) - direction;
    for (;;) {
        float rung = powf(setting->step, power);
        if (setting->min >= 1)
            rung = roundf(rung);
        if ((rung - value) * direction > value * 1e-3f)
            return rung;
        power += direction;
    }
}

float setting_stepped(const struct setting *setting, float value, float steps)
{
    if (setting->type == TYPE_CHOICE)
        return fmodf(value + copysignf(1, steps) + setting->max + 1, setting->max + 1);
    if (setting->type == TYPE_RATIO)
        return setting_limited(setting, next_rung(setting, value, copysignf(1, steps)));

    /* Rounding errors must not pile up over a day of steps, nor turn 0 into 1e-8. */
    float grid = value / setting->step + steps;
    if (fabsf(grid - roundf(grid)) < 1e-3f)
        grid = roundf(grid);
    return setting_limited(setting, grid * setting->step);
}

static const struct settings *table_defaults(void)
{
    static struct settings defaults;
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (int id = 0; id < SETTING_COUNT; id++)
            if (!value_parse(&setting_table[id], setting_table[id].initial, NULL, &defaults.of[id], NULL))
                g_error("the default of %s is not valid", setting_table[id].name);
        g_once_init_leave(&ready, 1);
    }
    return &defaults;
}

void settings_follow_defaults(struct settings *settings)
{
    /* Shadings side by side share Phong's coefficients, or two things would be compared at once. */
    bool alone = settings_is(settings, SET_LAYOUT, "single") || settings_is(settings, SET_LAYOUT, "lamp");
    enum shading shading = alone ? (enum shading)settings_int(settings, SET_SHADING) : SHADING_PHONG;

    for (int id = 0; id < SETTING_COUNT; id++)
        if (!settings->given[id])
            settings->of[id] = table_defaults()->of[id];
    for (size_t i = 0; i < G_N_ELEMENTS(shading_defaults); i++)
        if (shading_defaults[i].shading == shading && !settings->given[shading_defaults[i].id])
            settings->of[shading_defaults[i].id].vector = shading_defaults[i].value;
    /* The object is drawn four times there, and smaller. */
    if (settings_int(settings, SET_LAYOUT) == LAYOUT_TERMS && !settings->given[SET_DETAIL])
        settings->of[SET_DETAIL].number = 11;
    /* That lamp is much nearer. */
    if (settings_is(settings, SET_SPOT_LAMP, "stage") && !settings->given[SET_SPOT_ANGLE])
        settings->of[SET_SPOT_ANGLE].number = 15;
    for (int lamp = 0; lamp < MAX_LIGHTS; lamp++) {
        const int id = light_setting(lamp, SET_LIGHT_DISTANCE);
        const vec3s position = settings->of[light_setting(lamp, SET_LIGHT_POSITION)].vector;
        if (!settings->given[id])
            settings->of[id].number = setting_limited(&setting_table[id], glms_vec3_norm(position));
    }
}

void settings_init(struct settings *settings)
{
    *settings = *table_defaults();
    settings_follow_defaults(settings);
}

void settings_put(struct settings *settings, int id, struct value value)
{
    settings->of[id] = value;
    settings->given[id] = true;
    if (id < SETTING_COUNT && (setting_table[id].type == TYPE_CHOICE || setting_table[id].type == TYPE_POINT))
        settings_follow_defaults(settings);
}

bool value_equal(const struct value *a, const struct value *b)
{
    return a->text == b->text && glms_vec3_eqv(a->vector, b->vector) && a->w == b->w;
}

bool settings_light_is_lit(const struct settings *settings, int lamp)
{
    bool lit = lamp == 0;
    for (int id = SET_LIGHT_POSITION; id <= SET_LIGHT_COLOR; id++)
        lit |= settings->given[light_setting(lamp, id)];
    return lit;
}

bool settings_is(const struct settings *settings, int id, const char *choice)
{
    return g_str_equal(setting_table[id].choices[settings_int(settings, id)], choice);
}

const char *settings_text(const struct settings *settings, int id)
{
    const char *text = settings->of[id].text;
    return *text && g_ascii_strcasecmp(text, "auto") != 0 ? text : NULL;
}
