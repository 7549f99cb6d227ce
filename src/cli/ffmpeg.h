/*
 * An ffmpeg process that turns frames into a clip. It writes to a file with no name, which goes by itself
 * however either program ends, and it never learns the user's name for the clip.
 */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

struct clip_format {
    const char *extension;
    int usual_rate, most_rate; /* frames a second */
    bool even_sides;
    bool palette; /* its colors are chosen from samples */
    const char *options;
};

/* By the name's extension, in any letter case; NULL if that is no clip's. */
const struct clip_format *clip_format_of(const char *path);

struct ffmpeg {
    GSubprocess *process;
    int file;
    size_t frame_size;
};

/* The first `samples` frames only make a palette, and are not shown. Call ffmpeg_finish() either way. */
bool ffmpeg_init(struct ffmpeg *ffmpeg, const struct clip_format *format, int width, int height, int rate,
                 int samples, GError **error);
void ffmpeg_finish(struct ffmpeg *ffmpeg);

/* Takes a frame as surface_read_raw() gives it. */
bool ffmpeg_send(struct ffmpeg *ffmpeg, const uint8_t *bgrx, GError **error);
/* Ends the clip, and returns it once it is whole; else NULL. */
GBytes *ffmpeg_collect(struct ffmpeg *ffmpeg, GError **error);
