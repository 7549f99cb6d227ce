/* Gets a model or an image from the cache, or else from the kmslight-import helper. */
#pragma once

#include "mesh/model.h"

#include <gio/gio.h>

/* What to make. Those fields that do not apply are zero, so that equal recipes are equal bytes. */
struct recipe {
    const char *source; /* interned: an absolute path, a built-in shape, or "auto" for the built-in texture */
    int image;          /* whether it is a texture */
    int detail;         /* of a built-in shape */
    int up;             /* 'a'uto, 'y' or 'z' */
    int crease;         /* degrees */
    int budget;         /* triangles; 0: all of them */
    int seconds;        /* that the helper may take */
};

/*
 * Blocks until done, so it belongs on a thread. Returns a verified block, or NULL with a message that names
 * the file. *percent is updated atomically meanwhile.
 */
GBytes *importer_fetch(const struct recipe *recipe, GCancellable *cancellable, int *percent, GError **error);
