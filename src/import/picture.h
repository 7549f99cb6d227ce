/* Decodes image files straight to the size that is wanted, so that a large one is never in memory whole. */
#pragma once

#include "import/job.h"

struct picture {
    int width, height;
    bool has_alpha;
    uint8_t *pixels; /* RGBA, bottom row first */
};

/* How a picture is to be decoded. */
struct fit {
    int side, texels;          /* at most */
    bool alpha;                /* keep it, and let no color bleed out of clear pixels; else it is all 255 */
    int box_width, box_height; /* if not 0, it keeps its shape and goes into these */
};

extern const char *const picture_extensions[];

/* Fills in all but the pixels, from the file's header. */
bool picture_probe(const struct job *job, GBytes *file, struct picture *picture, GError **error);
/* The caller frees the pixels. A shortage of memory fails the job. */
bool picture_decode(const struct job *job, GBytes *file, struct fit fit, struct picture *picture,
                    GError **error);
/* Reduces a picture's width and height as decoding would. */
void picture_fit(struct picture *picture, struct fit fit);
/* Turns a photograph as its file's Exif data says. */
void picture_turn_upright(struct picture *picture, GBytes *file);

static inline uint8_t *picture_pixel(const struct picture *picture, int x, int y)
{
    return picture->pixels + 4 * ((size_t)y * (size_t)picture->width + (size_t)x);
}
