#include "exhibit/binding.h"

#include "base/log.h"
#include "exhibit/scene.h"
#include "exhibit/spelling.h"
#include "exhibit/value.h"

#include <libevdev/libevdev.h>

/* In the order of enum control_kind. */
static const char *const kinds[] = {"gpio", "encoder", "led", "analog", "key", "axis", NULL};

bool binding_is_named_by(const char *key)
{
    const size_t length = strcspn(key, ".");
    g_autofree char *kind = g_ascii_strdown(key, (gssize)length);
    return key[length] && g_strv_contains(kinds, kind);
}

static bool parse_line_number(enum control_kind control, const char *text, unsigned *line, GError **error)
{
    guint64 number;
    if (!text || !g_ascii_string_to_unsigned(text, 10, 0, 1023, &number, NULL))
        return fail(error, "expected %s",
                    control == CONTROL_ANALOG ? "a channel's number, as in analog.0"
                                              : "GPIO line numbers, as in gpio.17 or encoder.5.6");
    *line = (unsigned)number;
    return true;
}

static bool parse_event_code(const char *text, struct binding *binding, GError **error)
{
    g_autofree char *name = g_ascii_strup(text ? text : "", -1);
    bool key = binding->control == CONTROL_KEY;
    if (!key && g_str_equal(name, "KNOB")) {
        binding->control = CONTROL_KNOB;
        return true;
    }
    unsigned type = key ? EV_KEY : g_str_has_prefix(name, "REL") ? EV_REL : EV_ABS;
    int code = libevdev_event_code_from_name(type, name);
    guint64 number;
    if (key && g_ascii_string_to_unsigned(name, 10, 1, KEY_MAX, &number, NULL))
        code = (int)number;
    if (code >= 0) {
        binding->code = (unsigned)code;
        binding->second = key ? 0 : type;
        return true;
    }

    g_autofree char *prefixed = g_strconcat(key && !strchr(name, '_') ? "KEY_" : "", name, NULL);
    struct spelling spelling = {.typed = prefixed};
    for (int other = 0; other <= libevdev_event_type_get_max(type); other++)
        if (libevdev_event_code_get_name(type, (unsigned)other))
            spelling_consider(&spelling, libevdev_event_code_get_name(type, (unsigned)other));
    return fail(error, "unknown %s \"%.80s\" (kmslight doctor --watch shows the names)%s",
                key ? "key" : "axis", name, spelling_advice(&spelling));
}

/* Reads the control from a key's parts. Returns the parts that are left, or NULL. */
static char **parse_control(const char *key, char **parts, struct binding *binding, GError **error)
{
    while (kinds[binding->control] && !g_str_equal(kinds[binding->control], parts[0]))
        binding->control++;
    if (!kinds[binding->control]) {
        struct spelling spelling = {.typed = parts[0]};
        spelling_consider_all(&spelling, kinds);
        if (*spelling_advice(&spelling))
            fail(error, "unknown control \"%.80s\"%s", parts[0], spelling_advice(&spelling));
        else
            fail_unknown_setting(error, key, NULL);
        return NULL;
    }
    if (binding->control >= CONTROL_KEY) {
        if (!parse_event_code(parts[1], binding, error))
            return NULL;
        g_snprintf(binding->name, sizeof binding->name, "%s.%u.%u",
                   binding->control == CONTROL_KNOB ? "knob" : parts[0], binding->second, binding->code);
        return parts + 2;
    }

    bool pair = binding->control == CONTROL_ENCODER;
    /* "gpio.GPIO17" and "analog.A0" are meant as pins; "gpio.pul" is meant as a setting. */
    if (parts[1] && g_ascii_isalpha(*parts[1]) && !parts[2] && !strpbrk(parts[1], "0123456789")) {
        fail_unknown_setting(error, key, NULL);
        return NULL;
    }
    if (!parse_line_number(binding->control, parts[1], &binding->code, error) ||
        (pair && !parse_line_number(binding->control, parts[2], &binding->second, error)))
        return NULL;
    g_snprintf(binding->name, sizeof binding->name, pair ? "%s.%u.%u" : "%s.%u", parts[0], binding->code,
               binding->second);
    return parts + (pair ? 3 : 2);
}

static bool bind_nudge(struct binding *binding, struct action nudge)
{
    nudge.type = ACTION_NUDGE;
    binding->action = binding->reverse = nudge;
    binding->action.value.number = 1;
    binding->reverse.value.number = -1;
    return true;
}

static bool is_spelt(struct spelling *spelling, const char *name)
{
    spelling_consider(spelling, name);
    return g_ascii_strcasecmp(spelling->typed, name) == 0;
}

static bool parse_dial(const char *text, struct binding *binding, GError **error)
{
    static const char *const names[] = {"none", "adjust", "scenes", NULL};
    static const enum action_type pairs[][2] = {
        {ACTION_NONE, ACTION_NONE}, {ACTION_INCREASE, ACTION_DECREASE}, {ACTION_NEXT, ACTION_PREVIOUS}};
    static const struct {
        const char *name;
        int id; /* where there is no spotlight */
    } pointers[] = {{"point-x", SET_CAMERA_YAW},
                    {"point-y", SET_CAMERA_PITCH},
                    {"light-x", SET_LIGHT_YAW},
                    {"light-y", SET_LIGHT_PITCH}};
    static const char *const sliders[] = {"slider-1", "slider-2", "slider-3", "slider-4",
                                          "slider-5", "slider-6", "slider-7", "slider-8"};
    G_STATIC_ASSERT(G_N_ELEMENTS(sliders) == MAX_KNOBS);

    struct spelling spelling = {.typed = text};
    for (int i = 0; names[i]; i++) {
        if (is_spelt(&spelling, names[i])) {
            binding->action = (struct action){.type = pairs[i][0]};
            binding->reverse = (struct action){.type = pairs[i][1]};
            return true;
        }
    }
    if (g_ascii_strncasecmp(text, "uniform.", strlen("uniform.")) == 0) {
        struct action nudge = {.id = -1};
        return action_set_name(&nudge, text, error) && bind_nudge(binding, nudge);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(pointers); i++)
        if (is_spelt(&spelling, pointers[i].name))
            return bind_nudge(binding, (struct action){.id = pointers[i].id, .points = true});
    for (int i = 0; i < MAX_KNOBS; i++)
        if (is_spelt(&spelling, sliders[i]))
            return bind_nudge(binding, (struct action){.id = -1, .knob = i + 1});
    for (int id = 0; id < SETTING_COUNT; id++)
        if (setting_is_knob(&setting_table[id]) && is_spelt(&spelling, setting_table[id].name))
            return bind_nudge(binding, (struct action){.id = id});
    return fail(
        error,
        "a dial takes adjust, scenes, slider-1 to slider-%d, light-x, light-y, point-x, point-y, none or "
        "the name of a knob, not \"%.80s\"%s",
        MAX_KNOBS, text, spelling_advice(&spelling));
}

static bool parse_purpose(const struct entry *entry, struct binding *binding, GError **error)
{
    binding->origin = entry->origin;
    binding->written = entry->layer >= FIRST_USER_LAYER;
    binding->built_in = !binding->written;
    if (binding->control == CONTROL_BUTTON || binding->control == CONTROL_KEY)
        return action_parse(entry->value, entry->folder, &binding->action, error);
    if (binding->control != CONTROL_LED) {
        g_autofree char *plain = text_plain(entry->value);
        return parse_dial(plain, binding, error);
    }
    return (action_parse(entry->value, entry->folder, &binding->action, NULL) &&
            (binding->action.type == ACTION_SCENE || binding->action.type == ACTION_NONE)) ||
           fail(error, "an LED takes scene:NAME or none, not \"%.80s\"", entry->value);
}

static void apply_option(struct binding *binding, int id, struct value value)
{
    if (id == SET_GPIO_CHIP)
        binding->chip = g_ascii_strcasecmp(value.text, "auto") == 0 ? NULL : value.text;
    else if (id == SET_GPIO_PULL)
        binding->pull = (unsigned)value.number;
    else if (id == SET_GPIO_ACTIVE)
        binding->active_low = value.number == 0;
    else if (id == SET_GPIO_DEBOUNCE)
        binding->debounce_ms = (unsigned)value.number;
    else
        binding->steps_per_detent = 1 << (int)value.number;
}

static bool parse_range(const char *text, struct binding *binding, GError **error)
{
    float ends[2];
    if (numbers_parse(text, ends, 2) != 2 || ends[0] == ends[1] || ends[0] != roundf(ends[0]) ||
        ends[1] != roundf(ends[1]) || fmaxf(fabsf(ends[0]), fabsf(ends[1])) > (float)INT32_MAX)
        return fail(
            error,
            "range takes the two whole readings that kmslight doctor --watch shows at the ends, as in "
            "\"12, 1010\", not \"%.80s\"",
            text);
    memcpy(binding->range, ends, sizeof ends);
    return true;
}

static bool parse_switch(const char *name, const char *text, bool *on, GError **error)
{
    const struct setting setting = {.name = name, .type = TYPE_SWITCH, .max = 1};
    struct value value;
    if (!value_parse(&setting, text, NULL, &value, error))
        return false;
    *on = value.number != 0;
    return true;
}

static bool parse_reverse(const char *text, struct binding *binding, GError **error)
{
    return parse_switch("reverse", text, &binding->reversed, error);
}

static bool parse_spring(const char *text, struct binding *binding, GError **error)
{
    bool sprung;
    if (!parse_switch("spring", text, &sprung, error))
        return false;
    binding->spring = sprung ? SPRING_YES : SPRING_NO;
    return true;
}

#define OF(control) (1u << CONTROL_##control)
#define OF_LEVERS (OF(ANALOG) | OF(AXIS) | OF(KNOB))

/* Each has either a setting, which holds its default, or a parser. */
static const struct option {
    const char *name;
    unsigned controls;
    int setting;
    bool (*parse)(const char *text, struct binding *binding, GError **error);
} option_table[] = {
    {"chip", OF(BUTTON) | OF(ENCODER) | OF(LED), .setting = SET_GPIO_CHIP},
    {"pull", OF(BUTTON) | OF(ENCODER), .setting = SET_GPIO_PULL},
    {"active", OF(BUTTON) | OF(LED), .setting = SET_GPIO_ACTIVE},
    {"debounce", OF(BUTTON), .setting = SET_GPIO_DEBOUNCE},
    {"steps", OF(ENCODER), .setting = SET_ENCODER_STEPS},
    {"range", OF_LEVERS, .parse = parse_range},
    {"spring", OF_LEVERS, .parse = parse_spring},
    {"reverse", OF_LEVERS | OF(ENCODER), .parse = parse_reverse},
};

static bool set_option(const struct option *option, const char *text, struct binding *binding, GError **error)
{
    if (option->parse)
        return option->parse(text, binding, error);
    struct value value;
    if (!value_parse(&setting_table[option->setting], text, NULL, &value, error))
        return false;
    apply_option(binding, option->setting, value);
    binding->own_pull |= option->setting == SET_GPIO_PULL;
    return true;
}

static bool parse_option(const struct entry *entry, char **parts, struct binding *binding,
                         struct words *words, GError **error)
{
    if (g_str_equal(parts[0], "label")) {
        g_autofree char *key = g_strjoinv(".", parts);
        const char *before = words_get(words, binding->name, "label", parts[1] ? parts[1] : "");
        if (entry->layer >= FIRST_USER_LAYER && g_strcmp0(before, entry->text) != 0)
            binding->built_in = false;
        return words_put(words, binding->name, "label", key, entry, error);
    }
    struct spelling spelling = {.typed = parts[0]};
    spelling_consider(&spelling, "label");
    for (const struct option *option = option_table; option < option_table + G_N_ELEMENTS(option_table);
         option++) {
        if (!(option->controls >> binding->control & 1))
            continue;
        spelling_consider(&spelling, option->name);
        if (g_str_equal(parts[0], option->name) && !parts[1])
            return set_option(option, entry->value, binding, error);
    }
    return fail(error, "this control has no option \"%.80s\"%s", parts[0], spelling_advice(&spelling));
}

float binding_position(const struct binding *binding, float reading, float low, float high)
{
    if (binding_is_calibrated(binding)) {
        low = binding->range[0];
        high = binding->range[1];
    }
    const float position = low == high ? 0.5f : glm_clamp_zo((reading - low) / (high - low));
    return binding->reversed ? 1 - position : position;
}

void binding_add_to(const struct binding *binding, struct attached *attached)
{
    if (!binding_is_wired(binding) || binding->control == CONTROL_LED || binding_senses_presence(binding))
        return;
    attached->gpio |= binding_is_gpio(binding);
    attached->analog |= binding->control == CONTROL_ANALOG;
}

const struct binding *bindings_find(const GArray *bindings, enum control_kind control, unsigned code,
                                    unsigned second)
{
    for (guint i = 0; i < bindings->len; i++) {
        const struct binding *binding = &g_array_index(bindings, struct binding, i);
        if (binding->control == control && binding->code == code && binding->second == second)
            return binding;
    }
    return NULL;
}

static bool add_entry(GArray *bindings, const struct entry *entry, bool options,
                      const struct settings *settings, struct words *words, GError **error)
{
    struct binding parsed = {0};
    g_auto(GStrv) parts = g_strsplit(entry->key, ".", -1);
    char **option = parse_control(entry->key, parts, &parsed, error);
    if (!option)
        return false;
    if (options != (*option != NULL))
        return true;

    struct binding *known =
        (struct binding *)bindings_find(bindings, parsed.control, parsed.code, parsed.second);
    if (options)
        return known ? parse_option(entry, option, known, words, error)
                     : fail(error, "this is an option of a control that has no action; give it one");
    /* A later line, read first, has it. */
    if (known) {
        if (entry->layer < FIRST_USER_LAYER && parse_purpose(entry, &parsed, NULL))
            known->built_in = parsed.action.type == known->action.type &&
                              parsed.action.id == known->action.id &&
                              parsed.action.points == known->action.points;
        return true;
    }

    for (int id = SET_GPIO_CHIP; id <= SET_ENCODER_STEPS; id++)
        apply_option(&parsed, id, settings->of[id]);
    bool valid = parse_purpose(entry, &parsed, error);
    /* Unlike a button, an LED and a presence sensor's output are high when they are on. */
    parsed.active_low &= parsed.control != CONTROL_LED && !binding_senses_presence(&parsed);
    parsed.spring = parsed.control == CONTROL_ANALOG ? SPRING_NO : SPRING_AUTO;
    g_array_append_val(bindings, parsed);
    return valid;
}

static bool uses_line(const struct binding *binding, const char *chip, unsigned line)
{
    return binding_is_gpio(binding) && binding->action.type != ACTION_NONE && binding->chip == chip &&
           (binding->code == line || (binding->control == CONTROL_ENCODER && binding->second == line));
}

static bool check_lines(const GArray *bindings, guint index, GError **error)
{
    const struct binding *binding = &g_array_index(bindings, struct binding, index);
    bool pair = binding->control == CONTROL_ENCODER;
    if (!uses_line(binding, binding->chip, binding->code))
        return true;
    if (pair && binding->code == binding->second)
        return fail(error, "an encoder needs two different lines");
    for (guint i = index + 1; i < bindings->len; i++) {
        const struct binding *other = &g_array_index(bindings, struct binding, i);
        if (uses_line(other, binding->chip, binding->code) ||
            (pair && uses_line(other, binding->chip, binding->second)))
            return fail(error, "%s shares a line with %s", binding->name, other->name);
    }
    return true;
}

GArray *bindings_build(struct document *document, const struct settings *settings, struct words *words)
{
    GArray *bindings = g_array_new(false, false, sizeof(struct binding));
    guint count = document->entries->len;
    /* Actions from the last line back, so that the last word stands; then options in order. */
    for (guint i = 0; i < 2 * count; i++) {
        const struct entry *entry = document_entry(document, i < count ? count - 1 - i : i - count);
        GError *error = NULL;
        if (entry->section == SECTION_INPUT && *entry->key && setting_find(entry->key) < 0 &&
            !add_entry(bindings, entry, i >= count, settings, words, &error))
            document_blame(document, entry->origin, error);
    }
    for (guint i = 0; i < bindings->len; i++) {
        struct binding *binding = &g_array_index(bindings, struct binding, i);
        /* A sensor that has come off then sees nobody. */
        if (binding_senses_presence(binding) && !binding->own_pull)
            binding->pull = binding->active_low ? PULL_UP : PULL_DOWN;
        GError *error = NULL;
        if (!check_lines(bindings, i, &error))
            document_blame(document, binding->origin, error);
    }
    return bindings;
}
