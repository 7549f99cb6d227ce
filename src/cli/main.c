#include "base/heap.h"
#include "cli/cli.h"
#include "exhibit/settings.h"
#include "exhibit/spelling.h"

#include <stdio.h>

static const struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"run", "show the exhibit on the display (the default)", command_run},
    {"preview", "show it in a window on the desktop", command_preview},
    {"render", "draw a picture or a clip into a file, with no display", command_render},
    {"check", "validate exhibit files and all that they name", command_check},
    {"inspect", "describe a model file", command_inspect},
    {"doctor", "report on displays, controls and permissions; test the GPU", command_doctor},
    {"ctl", "talk to the running kiosk", command_ctl},
    {"bench", "time one turn of the turntable", command_bench},
    {"example", "print the built-in exhibit, controls, words or a translation", command_example},
    {"settings", "list every setting with its range and default", command_settings},
};

static void print_help(void)
{
    puts("Usage: kmslight [COMMAND] [OPTION...]\n\nA lighting exhibit that draws straight to the "
         "display.\n\nCommands:");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        printf("  %-10s%s\n", commands[i].name, commands[i].summary);
    puts("\nkmslight COMMAND --help lists a command's options. With no command:\n"
         "  --exhibit FILE     an exhibit file; later ones override earlier ones\n"
         "  --set KEY=VALUE    a setting, over all files\n"
         "  --version\n\nSettings:");
    for (int id = 0, column = 0; id < SETTING_COUNT; id++) {
        column += printf(column ? " %s" : "  %s", setting_table[id].name);
        if (column > 62 || id == SETTING_COUNT - 1) {
            putchar('\n');
            column = 0;
        }
    }
}

static int dispatch(int argc, char **argv)
{
    const char *first = argc > 1 ? argv[1] : "";
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, first)) {
        print_help();
        return EXIT_SUCCESS;
    }
    if (g_str_equal(first, "--version")) {
        puts("kmslight " KMSLIGHT_VERSION);
        return EXIT_SUCCESS;
    }
    if (g_str_equal(first, "try-shader"))
        return command_try_shader(argc - 1, argv + 1);
    if (g_str_equal(first, "stick"))
        return command_stick(argc - 1, argv + 1);
    if (argc == 1 || first[0] == '-') {
        argv[0] = "run";
        return command_run(argc, argv);
    }

    struct spelling spelling = {.typed = first};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(first, commands[i].name))
            return commands[i].run(argc - 1, argv + 1);
        spelling_consider(&spelling, commands[i].name);
    }
    say("kmslight: unknown command \"%s\"%s", first,
        *spelling_advice(&spelling) ? spelling_advice(&spelling) : "; see kmslight --help");
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    heap_init();
    int status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    perror("kmslight: standard output");
    return EXIT_FAILURE;
}
