#include "base/embedded.h"
#include "cli/cli.h"
#include "exhibit/phrasebook.h"

#include <stdio.h>

int command_example(int argc, char **argv)
{
    if (!cli_parse(&(struct usage){.operands = "[exhibit | controls | words | fr | de | es | ja]", .most = 1},
                   &argc, &argv))
        return EXIT_BAD_INPUT;
    const char *which = argc > 1 ? argv[1] : "exhibit";
    g_autofree char *name = g_strconcat(which, ".ini", NULL);
    const char *text = g_strv_contains((const char *const[]){"exhibit", "controls", "words", NULL}, which)
                           ? embedded_text(name)
                           : phrasebook_text(which);
    if (!text) {
        say("kmslight example: expected exhibit, controls, words, fr, de, es or ja, not \"%s\"", which);
        return EXIT_BAD_INPUT;
    }
    fputs(text, stdout);
    return EXIT_SUCCESS;
}
