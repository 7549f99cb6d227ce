/* Prepared models in $XDG_CACHE_HOME/kmslight. Anything there may be missing, stale or damaged. */
#pragma once

#include <glib.h>

char *cache_path(const char *job, const char *source);

/* The block at `path`, if it is whole and its sources are unchanged; else NULL. */
GBytes *cache_read(const char *path);

/* Stores a block atomically if the disk allows, and holds the cache to its size. */
void cache_write(const char *path, GBytes *block);

/* Maps a file that holds a block. NULL if it is damaged. */
GBytes *cache_map(int fd);
