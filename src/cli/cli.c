#include "cli/cli.h"

#include "exhibit/value.h"

#include <stdio.h>

enum {
    MAX_SIZE = 8192
};

bool cli_parse(const struct usage *usage, int *argc, char ***argv)
{
    g_autofree char *name = g_strconcat("kmslight ", (*argv)[0], NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(usage->operands);
    if (usage->options)
        g_option_context_add_main_entries(context, usage->options, NULL);
    if (usage->more_options)
        g_option_context_add_main_entries(context, usage->more_options, NULL);

    /* GLib's own --help goes through the locale, which a service or a fresh board may not have. */
    gboolean help = false;
    g_option_context_set_help_enabled(context, false);
    g_option_context_add_main_entries(
        context, (GOptionEntry[]){{"help", 'h', 0, G_OPTION_ARG_NONE, &help, "Show this", NULL}, {0}}, NULL);
    g_autoptr(GError) error = NULL;
    bool parsed = g_option_context_parse(context, argc, argv, &error);
    if (parsed && help) {
        g_autofree char *text = g_option_context_get_help(context, true, NULL);
        fputs(text, stdout);
        exit(EXIT_SUCCESS);
    }
    if (parsed && *argc - 1 < usage->least)
        fail(&error, "expected %s", usage->operands);
    else if (parsed && *argc - 1 > usage->most)
        fail(&error, "did not expect \"%s\"", (*argv)[usage->most + 1]);
    if (error)
        say("%s: %s; see %s --help", name, error->message, name);
    return !error;
}

bool cli_read_size(const char *text, int *width, int *height, GError **error)
{
    struct value size;
    if (!g_utf8_validate(text, -1, NULL) || !value_parse(&setting_table[SET_MODE], text, NULL, &size, NULL) ||
        size.vector.x < 1 || size.vector.z > 0 || glms_vec3_max(size.vector) > MAX_SIZE)
        return fail(error, "--size takes WIDTHxHEIGHT, each from 1 to %d, not \"%s\"", MAX_SIZE, text);
    *width = (int)size.vector.x;
    *height = (int)size.vector.y;
    return true;
}

bool cli_read_controls(const char *text, struct control_kinds *kinds, GError **error)
{
    *kinds = (struct control_kinds){0};
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *kind = g_strstrip(g_ascii_strdown(*word, -1));
        if (g_str_equal(kind, "keyboard"))
            kinds->keyboard = true;
        else if (g_str_equal(kind, "gamepad"))
            kinds->gamepad = true;
        else if (g_str_equal(kind, "touch"))
            kinds->touch = true;
        else if (!g_str_equal(kind, "none"))
            return fail(error, "--controls takes keyboard, gamepad and touch, or none, not \"%s\"", *word);
    }
    return true;
}

int cli_fail(GError *error, int status)
{
    say("%s", error->message);
    g_error_free(error);
    return status;
}
