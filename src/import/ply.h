/* tidy_file() for PLY. */
#pragma once

#include "import/job.h"

GBytes *ply_tidy(struct job *job, const char *data, size_t size);
