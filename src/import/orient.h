/* Makes a mesh safe to draw with back faces culled. */
#pragma once

#include "import/job.h"
#include "import/topology.h"

#define SHELL_OPEN UINT32_C(0x80000000)

/*
 * Drops collapsed and doubled triangles, winds each connected shell one way, and turns closed shells
 * outwards. Returns each triangle's shell number, with SHELL_OPEN set where its back can be seen.
 */
uint32_t *orient_shells(struct job *job, struct mesh *mesh, struct topology *topology);
