/* Gives a flattened mesh what shading needs: an outside, normals and UVs. */
#pragma once

#include "import/job.h"

void surface_repair(struct job *job, struct mesh *mesh);
