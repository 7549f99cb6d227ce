/* A pass over a file before Assimp sees it. */
#pragma once

#include "import/job.h"

/*
 * Refuses a file that announces too many triangles, and evens out what Assimp would misread in text: a BOM,
 * line ends, indentation, the letter case of keywords, and coordinates too far from the origin for a float,
 * which go into job->origin.
 */
GBytes *tidy_file(struct job *job, const char *path, GBytes *bytes);

/* Puts the three numbers from `start` of the text's last line through job_rebase(). */
void tidy_rebase(struct job *job, GString *text, size_t start);

/* Appends the next line that is not blank, trimmed, and leaves *at on its line end. False if there is none.
 */
bool tidy_next_line(const char **at, const char *end, GString *text);
