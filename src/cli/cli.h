/* The commands. Each takes its own name as argv[0], and returns the exit status. */
#pragma once

#include "base/log.h"

enum {
    EXIT_BAD_INPUT = 2 /* beside EXIT_SUCCESS, and EXIT_FAILURE for what fails while running */
};

int command_run(int argc, char **argv);
int command_preview(int argc, char **argv);
int command_render(int argc, char **argv);
int command_check(int argc, char **argv);
int command_inspect(int argc, char **argv);
int command_doctor(int argc, char **argv);
int command_ctl(int argc, char **argv);
int command_bench(int argc, char **argv);
int command_example(int argc, char **argv);
int command_settings(int argc, char **argv);
int command_stick(int argc, char **argv);      /* kmslight-stick@.service runs it; --help leaves it out */
int command_try_shader(int argc, char **argv); /* the kiosk runs it; --help leaves it out */

struct usage {
    const char *operands; /* as --help shows them */
    int least, most;      /* how many there may be */
    const GOptionEntry *options, *more_options;
};

/* Takes the options out of argv, leaving the operands from argv[1]. Says what is wrong, if anything is. */
bool cli_parse(const struct usage *usage, int *argc, char ***argv);

/* The value of --size. */
bool cli_read_size(const char *text, int *width, int *height, GError **error);

struct control_kinds {
    bool keyboard, gamepad, touch;
};

/* The value of --controls. */
bool cli_read_controls(const char *text, struct control_kinds *kinds, GError **error);

/* Says the error, frees it, and returns `status`. */
int cli_fail(GError *error, int status);

/* Strings are taken as bytes, whatever the locale. */
#define OPTION_TEXT(name, target, help, what)                 \
    {                                                         \
        name, 0, 0, G_OPTION_ARG_FILENAME, target, help, what \
    }
#define OPTION_LIST(name, target, help, what)                       \
    {                                                               \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, what \
    }
#define OPTION_FLAG(name, target, help)                   \
    {                                                     \
        name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL \
    }
#define OPTIONS_EXHIBIT(files, overrides)                                                       \
    OPTION_LIST("exhibit", files, "An exhibit file; later ones override earlier ones", "FILE"), \
        OPTION_LIST("set", overrides, "A setting, over all files", "KEY=VALUE")

bool png_write(const char *path, const unsigned char *rgb, int width, int height, GError **error);
/* RGB rows from the top, of a picture that must have that size; else NULL. The caller frees them. */
unsigned char *png_read(const char *path, int width, int height, GError **error);
