/* The window is a program of its own, src/window/, so that this one needs no window system. */
#include "base/file.h"
#include "cli/run.h"

#include <errno.h>
#include <unistd.h>

int command_preview(int argc, char **argv)
{
    /* Help and mistakes get their answer whether or not that program is there. Parsing uses the words up. */
    g_autofree char **words = g_memdup2(argv, sizeof *argv * ((size_t)argc + 1));
    struct run_line line;
    const bool understood = run_line_init(&line, true, argc, words);
    run_line_finish(&line);
    if (!understood)
        return EXIT_BAD_INPUT;

    g_autofree char *program = file_of_helper("kmslight-preview");
    execv(program, argv);
    if (errno != ENOENT) {
        say("%s: %s", program, g_strerror(errno));
        return EXIT_FAILURE;
    }
    g_autofree char *prefix = g_canonicalize_filename("../../..", program);
    say("kmslight preview: the window needs GTK, so it is a separate program, and it is not here.\n"
        "In kmslight's source folder, `make preview` builds it for use there, and then\n"
        "`sudo make install-preview PREFIX=%s` adds it to an installed kmslight.",
        prefix);
    return EXIT_FAILURE;
}
