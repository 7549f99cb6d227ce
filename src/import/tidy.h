/* A pass over a file before Assimp sees it. */
#pragma once

#include "import/job.h"

/*
 * Refuses a file that announces too many triangles, and evens out what Assimp would misread in text: a BOM,
 * line ends, indentation, the letter case of keywords, and coordinates too far from the origin for a float,
 * which go into job->origin. Consumes `bytes`.
 */
GBytes *tidy_file(struct job *job, const char *path, GBytes *bytes);
