#include "base/embedded.h"
#include "cli/cli.h"

#include <stdio.h>

int command_example(int argc, char **argv)
{
    if (!cli_parse(&(struct usage){.operands = "[exhibit | controls | words]", .most = 1}, &argc, &argv))
        return EXIT_BAD_INPUT;
    const char *which = argc > 1 ? argv[1] : "exhibit";
    if (!g_strv_contains((const char *const[]){"exhibit", "controls", "words", NULL}, which)) {
        say("kmslight example: expected exhibit, controls or words, not \"%s\"", which);
        return EXIT_BAD_INPUT;
    }
    g_autofree char *name = g_strconcat(which, ".ini", NULL);
    fputs(embedded_text(name), stdout);
    return EXIT_SUCCESS;
}
