/*
 * The models and textures in use. They are made on threads, and arrive through the main loop. One that fails
 * is tried again by itself, and arrives again if the outcome is different.
 */
#pragma once

#include "mesh/importer.h"

struct asset {
    struct asset_key key;
    bool loading;
    int percent;               /* while loading; read it atomically */
    const struct model *model; /* NULL until loaded, or if that failed; the old one during a reload */
    char *failure;
    /* The renderer's copy, released with the model. */
    void *attachment;
    GDestroyNotify detach;
};

struct library;

/* `arrived`, which may be NULL, is called whenever an asset has loaded or failed. */
struct library *library_create(void (*arrived)(void *data, const struct asset *asset), void *data);
void library_destroy(struct library *library);

/*
 * The asset, which starts loading if it is new; an `urgent` one goes to the front of the queue.
 * It stays valid at least until the main loop next runs.
 */
struct asset *library_get(struct library *library, const struct asset_key *key, bool urgent);

enum library_frame {
    FRAME_ON_SHOW = 1,
    FRAME_AHEAD = 2,
};

/* What is urgently asked for from now on is kept, whatever its size, until the next frame of that kind
 * begins. */
void library_begin_frame(struct library *library, enum library_frame frame);

/* Runs the main loop until nothing is loading. */
void library_wait(struct library *library);

/* Loads again whatever was made from files that have since changed and, if `retry`, whatever has failed. */
void library_refresh(struct library *library, bool retry);

/* Drops the assets that have not been asked for between these two calls. */
void library_mark(struct library *library);
void library_sweep(struct library *library);

void library_detach_all(struct library *library);
