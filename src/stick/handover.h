/* What the board leaves on a stick: a folder of its own, with the figures and a report. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Makes that folder, and returns its path, which the caller frees. */
char *handover_folder(const char *stick, const char *keep, GError **error);

/* Copies every file of figures. `latest`, unless it is NULL, stands in for figures.csv. */
bool handover_figures(const char *folder, const char *keep, const char *latest, GError **error);
