/* Simplifies a mesh to the job's budget and then step by step, packing each level of detail. */
#pragma once

#include "import/job.h"

/* Consumes the mesh. */
void levels_pack(struct job *job, struct mesh *mesh);
