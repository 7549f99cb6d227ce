/* A moving picture: the turntable turns, and the scene's sweeps play. */
#pragma once

#include "cli/ffmpeg.h"
#include "cli/standalone.h"

struct clip {
    const char *path;
    const struct clip_format *format;
    double seconds;
    int rate;         /* frames a second */
    bool every_scene; /* each gets an equal share of the time */
};

/* Fails on a clip that cannot be made as it is asked for. */
bool clip_check(const struct clip *clip, const struct standalone *alone, GError **error);

/* Draws it from where the visit stands, and saves it. Returns an exit status, having said what is wrong. */
int clip_make(const struct clip *clip, struct standalone *alone);
