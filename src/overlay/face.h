/* What the `font` setting comes to: an installed family, or a file that is made known to fontconfig. */
#pragma once

#include <stdbool.h>

struct face {
    const char *family;  /* interned; it may list several */
    int weight;          /* of plain text, as OpenType counts */
    unsigned generation; /* it changes when fontconfig gets other files, which only a new font map sees */
    const char *failure; /* interned: why a file could not be used, or NULL */
};

/* A file is read again if it has changed. Any thread may call this. */
struct face face_find(const char *font);
