/*
 * An exhibit file that came on a USB stick. It takes the place of the board's own scenes, but has no say in
 * the board's hardware. Its paths are confined by file_locate().
 */
#pragma once

#include "exhibit/document.h"

/*
 * Applies these rules to the document's last layer. One that has been `accepted` already can break them only
 * since the board's own lines have changed, and then just loses those of its own.
 */
void guest_admit(struct document *document, bool accepted);

/* A path_visitor for a document. It blames a stick's path that is not confined, however that came about. */
void guest_check_path(void *document, int id, const char *path, struct origin origin);
