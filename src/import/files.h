/* The only ways in which the importer opens files. */
#pragma once

#include "import/job.h"

#include <assimp/cfileio.h>

/* The job's own file. */
GBytes *files_read_main(struct job *job);

/*
 * A file that the model refers to, found however the path was spelt where the model was made. It must be a
 * regular file with one of `extensions`, also once links are followed. Else NULL, and a warning.
 */
GBytes *files_read_reference(struct job *job, const char *reference, const char *const *extensions);

/* File access for Assimp: the model, its material libraries and its buffers, and nothing else. */
struct aiFileIO *files_for_assimp(struct job *job, GBytes *model);
