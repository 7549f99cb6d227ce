/*
 * The control socket. A client sends one line, "VERB" or "VERB ARGUMENT", and reads to the end: a digit,
 * which is the exit status for `kmslight ctl`, a newline, and then the answer or the complaint.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SERVICE_SOCKET "/run/kmslight/control"

enum {
    MAX_REQUEST = 8192
};

/* Appends the answer to `reply`, and returns the status. */
typedef int (*control_handler)(void *data, const char *line, GString *reply);

struct control;

/* Listens, for this user, its group and root. Sets *taken if the failure is that another kiosk does. */
struct control *control_create(const char *path, control_handler handler, void *data, bool *taken,
                               GError **error);
void control_destroy(struct control *control);

/* Where a kiosk that is not the service listens. The caller frees it. */
char *control_user_path(void);

/* Sends a request and waits for the answer. Returns the status, or -1 if no kiosk answers. */
int control_ask(const char *path, const char *line, GString *reply, GError **error);
