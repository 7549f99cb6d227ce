/* The files that must outlast a power cut. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* /var/lib/kmslight for the service, and else $XDG_STATE_HOME/kmslight. */
const char *keep_folder(bool service);

/* Makes a folder if need be, and waits to be its only writer. Closing the result ends that; -1 on failure. */
int keep_lock(const char *folder, GError **error);

/* Whenever the power goes, the file has all of the old bytes or all of the new. */
bool keep_bytes(const char *path, const char *bytes, size_t length, GError **error);

/* Renames NAME.EXT to the first NAME-WORD-N.EXT that is free. Returns that path, which the caller frees. */
char *keep_aside(const char *path, const char *word, GError **error);
