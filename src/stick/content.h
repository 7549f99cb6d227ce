/* What is on a mounted stick, and copying it to the board. The stick may be pulled at any moment. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* At the top of the stick; never copied. */
#define CONTENT_REPORTS "kmslight-reports"

struct content {
    bool restore; /* it asks for the board's own exhibit */
    char *folder; /* the one that has exhibit.ini, or NULL */
};

/* Fails if it is not clear what is wanted. The caller frees content->folder. */
bool content_find(const char *stick, struct content *content, GError **error);

/* Copies that folder into the store, unless it is on show already. Returns the copy's path, to be freed. */
char *content_copy(const char *folder, const char *keep, GError **error);
