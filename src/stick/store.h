/*
 * The board's copies of sticks, in the folder `keep`. Each is named by its digest and never changes, and one
 * link says which is on show. So a power cut leaves the old content or the new, whole.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define STORE_EXHIBIT "exhibit.ini"

/* The caller frees these paths. store_current() is NULL while the board's own exhibit is on show. */
char *store_path(const char *keep, const char *name);
char *store_link(const char *keep);
char *store_current(const char *keep);

/* Puts a copy on show, once it is on the disk. NULL goes back to the board's own exhibit. */
bool store_choose(const char *keep, const char *copy, GError **error);

/* Removes all that is not on show. */
void store_tidy(const char *keep);
