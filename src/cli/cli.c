#include "cli/cli.h"

#include <stdio.h>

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

int cli_fail(GError *error, int status)
{
    say("%s", error->message);
    g_error_free(error);
    return status;
}
