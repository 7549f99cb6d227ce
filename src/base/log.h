/* Messages for people: errors to pass up, and lines on stderr. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets *error, unless `error` is NULL, and returns false. */
G_GNUC_PRINTF(2, 3) bool fail(GError **error, const char *format, ...);

/* The same with "path: what errno says". */
bool fail_for_file(GError **error, const char *path);

/* Writes one message. Control characters in it, which may come from a device or a file, are defused. */
G_GNUC_PRINTF(1, 2) void say(const char *format, ...);

/*
 * As say(), for whatever a device or a client can trigger. A message is not repeated within a minute,
 * and a burst of different ones is cut off, so no fault can fill the log. Main thread only.
 */
G_GNUC_PRINTF(1, 2) void say_sparingly(const char *format, ...);

/* Says `message` unless *last holds it already, and keeps a copy there. NULL forgets the last one. */
void say_once(char **last, const char *message);
