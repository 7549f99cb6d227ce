/* Says what an asset is made from, and how. */
#pragma once

#include <stdbool.h>

enum asset_kind {
    ASSET_SHAPE,   /* built in: `source` is one of shape_names */
    ASSET_FIXTURE, /* built in: the body of a lamp */
    ASSET_PATTERN, /* the built-in texture */
    ASSET_MODEL,   /* a file: `source` is its absolute path */
    ASSET_IMAGE,   /* likewise */
    ASSET_LOGO,    /* likewise */
};

/* Those fields that do not apply are zero, so that equal keys are equal bytes. */
struct asset_key {
    const char *source; /* interned */
    enum asset_kind kind;
    int detail;        /* of a shape */
    int up;            /* 'a'uto, 'y' or 'z' */
    int crease;        /* degrees */
    int budget;        /* triangles; 0: all of them */
    int width, height; /* of the box that a logo goes into */
    int seconds;       /* that the importer may take */
};

static inline bool asset_key_is_file(const struct asset_key *key)
{
    return key->kind >= ASSET_MODEL;
}
