/* Writing a command's result, so that a failure leaves neither half a file nor a hole where the old one was.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Fails if the file plainly cannot be written. It is worth asking before any long work. */
bool save_is_possible(const char *path, GError **error);

/* A link stays a link, and a file keeps its permissions. A pipe or a device is simply written to. */
bool save(const char *path, const void *bytes, size_t size, GError **error);
