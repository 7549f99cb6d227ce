/* Reads a model file through Assimp into one mesh, with its node transforms and instances applied. */
#pragma once

#include "import/job.h"

/*
 * The mesh comes back upright, centred and scaled. Normals that need making are zero, and UVs that need
 * making are NaN. Fills in the packer's header and textures.
 */
void flatten_file(struct job *job, struct mesh *mesh);
