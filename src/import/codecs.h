/* Between picture.c and the libraries that decode each kind of image file. */
#pragma once

#include "import/picture.h"

struct decoding {
    const struct job *job;
    const uint8_t *data;
    size_t size;
    const struct fit *fit; /* NULL to read only the header */
    struct picture *picture;
    char failure[200]; /* empty while all is well */
    /* The rows that the codec gives, and their sums so far for one row of the picture. */
    int width, height, rows_taken;
    uint8_t *row;
    float *sums;
};

/* Decodes with whichever library suits the data. It calls the three functions below, in this order. */
void codecs_decode(struct decoding *decoding);
bool svg_is_one(const uint8_t *data, size_t size);
void svg_decode(struct decoding *decoding);
/* The Exif orientation, 1 to 8, or 0. */
int codecs_orientation(const uint8_t *data, size_t size);

/* Takes the file's own size, and sets the picture's. False if the codec is to stop here. */
bool decoding_begin(struct decoding *decoding, uint32_t width, uint32_t height, bool has_alpha);
/* Takes the size at which rows will come, which is no less than the picture's. Provides `row` as a buffer. */
void decoding_expect(struct decoding *decoding, uint32_t width, uint32_t height);
/* Takes the next row of RGBA from the top. */
void decoding_take_row(struct decoding *decoding, const uint8_t *row);
