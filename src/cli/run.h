/* The command lines of `run` and `preview`, which start the same kiosk. */
#pragma once

#include "cli/cli.h"
#include "kiosk/kiosk.h"

struct run_line {
    char **files, **overrides, *socket;
    gboolean service, no_wait;

    /* For a preview. */
    int width, height; /* 0 if none is given */
    struct control_kinds controls;
};

/* Says what is wrong, if anything is. Call run_line_finish() either way. */
bool run_line_init(struct run_line *line, bool preview, int argc, char **argv);
void run_line_finish(struct run_line *line);

/* They point into the line. */
struct kiosk_options run_line_options(const struct run_line *line);
