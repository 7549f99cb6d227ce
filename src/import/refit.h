/*
 * The simplifier keeps a subset of the vertices as they are, so a coarse mesh lies inside every bulge and its
 * normals are spot samples. This moves them, by least squares, to where they best stand for the fine mesh.
 */
#pragma once

#include "mesh/model.h"

/* `coarse` starts with a copy of all of `fine`'s vertices, and has fewer triangles over them. */
struct misfit refit(struct mesh *coarse, const struct mesh *fine);
