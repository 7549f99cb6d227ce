#include "exhibit/action.h"

#include "base/log.h"
#include "exhibit/spelling.h"
#include "exhibit/value.h"

/* In the order of enum action_type. */
static const char *const names[] = {"none",         "next",     "previous", "next-preset", "step",
                                    "next-setting", "increase", "decrease", "next-mesh",   "next-language",
                                    "pause",        "reset",    "code",     "presence",    NULL};

bool fail_unknown_setting(GError **error, const char *name, const char *const *others)
{
    /* "model" is a letter from "mode", but means another. */
    struct spelling spelling = {.typed = g_ascii_strcasecmp(name, "model") == 0 ? "mesh" : name};
    for (int id = 0; id < SETTING_COUNT; id++)
        spelling_consider(&spelling, setting_table[id].name);
    spelling_consider_all(&spelling, others);
    return fail(error, "unknown setting \"%.80s\"%s", name, spelling_advice(&spelling));
}

bool action_set_name(struct action *action, const char *name, GError **error)
{
    if (g_strlcpy(action->name, name, sizeof action->name) >= sizeof action->name)
        return fail(error, "a name may be %d bytes long at most", MAX_NAME);
    return true;
}

/* Ends the text at its first such sign, plain or full-width. Returns what follows, or NULL. That may be a
 * path, which must stay as it was typed. */
static char *cut_at(char *text, char sign)
{
    const gunichar wide = 0xff00 + (gunichar)(sign - ' ');
    for (char *at = text; *at; at = g_utf8_next_char(at)) {
        if (*at == sign || g_utf8_get_char(at) == wide) {
            char *rest = g_utf8_next_char(at);
            *at = '\0';
            return rest;
        }
    }
    return NULL;
}

static bool parse_set(char *assignment, const char *folder, struct action *action, GError **error)
{
    char *text = cut_at(assignment, '=');
    if (!text)
        return fail(error, "expected KEY=VALUE, not \"%.80s\"", assignment);
    g_autofree char *key = text_trim(text_plain(assignment));
    text_trim(text);

    action->type = ACTION_SET;
    action->id = setting_find(key);
    if (g_ascii_strncasecmp(key, "uniform.", 8) == 0) {
        if (text_is_vector(text))
            return value_parse(&(struct setting){.name = key, .type = TYPE_VECTOR}, text, NULL,
                               &action->value, error) &&
                   action_set_name(action, key, error);
        if (numbers_parse(text, &action->value.number, 1) != 1)
            return fail(error, "%.80s takes a number here, not \"%.80s\"", key, text);
        return action_set_name(action, key, error);
    }
    if (action->id < 0)
        return fail_unknown_setting(error, key, NULL);
    if (setting_table[action->id].section != SECTION_SCENE)
        return fail(error, "%s is not a scene's setting, so no action can change it", key);
    return value_parse(&setting_table[action->id], text, folder, &action->value, error);
}

bool action_parse(const char *text, const char *folder, struct action *action, GError **error)
{
    *action = (struct action){0};
    if (!g_utf8_validate(text, -1, NULL))
        return fail(error, "the action is not UTF-8 text");
    g_autofree char *typed = g_strdup(text);
    char *argument = cut_at(typed, ':');
    g_autofree char *verb = text_trim(text_fold(typed));

    if (argument && g_str_equal(verb, "set"))
        return parse_set(argument, folder, action, error);
    if (argument && g_str_equal(verb, "scene")) {
        action->type = ACTION_SCENE;
        g_autofree char *name = text_unquote(text_trim(text_fold(argument)));
        return action_set_name(action, name, error);
    }
    for (int type = 0; !argument && names[type]; type++) {
        if (g_str_equal(names[type], verb)) {
            action->type = (enum action_type)type;
            return true;
        }
    }
    struct spelling spelling = {.typed = verb};
    spelling_consider_all(&spelling, names);
    return fail(error, "unknown action \"%.80s\"%s", text, spelling_advice(&spelling));
}

char *action_to_string(const struct action *action)
{
    if (action->type < ACTION_SCENE)
        return g_strdup(names[action->type]);
    if (action->type == ACTION_SCENE)
        return g_strconcat("scene:", action->name, NULL);
    if (action->type == ACTION_PRESET)
        return g_strdup_printf("preset %d", action->id + 1);

    const struct setting *setting =
        action->id >= 0 && action->id < SETTING_COUNT ? &setting_table[action->id] : NULL;
    g_autofree char *slider = action->knob ? g_strdup_printf("slider-%d", action->knob) : g_strdup("adjust");
    const char *name = setting          ? setting->name
                       : *action->name  ? action->name
                       : action->id < 0 ? slider
                                        : "uniform";
    if (action->type != ACTION_SET)
        return g_strdup_printf("%s %s %g", name, action->type == ACTION_NUDGE ? "by" : "to",
                               action->value.number);
    const struct setting uniform = {.type = action->value.size > 0 ? TYPE_VECTOR : TYPE_NUMBER};
    g_autofree char *value = value_to_string(setting ? setting : &uniform, &action->value);
    return g_strconcat("set:", name, "=", value, NULL);
}
