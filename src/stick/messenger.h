/* Talks to the kiosk, which need not be running, and keeps a word of progress on its screen. */
#pragma once

#include <glib.h>

struct messenger;

struct messenger *messenger_create(const char *socket);

/* Repeated until the next, so that it outlasts any work and yet goes if this process is killed. */
void messenger_show(struct messenger *messenger, const char *progress);

/* Leaves a last word on the screen for that many seconds, and frees the messenger. */
void messenger_finish(struct messenger *messenger, const char *outcome, int seconds);

/* The answer to a request, or NULL if it fails. The caller frees it. */
char *messenger_ask(const struct messenger *messenger, const char *request);

/* Asks for a reload. Returns why a running kiosk has refused, or NULL. The caller frees it. */
char *messenger_reload(const struct messenger *messenger);
