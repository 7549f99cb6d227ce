/* Decodes PNG and JPEG textures and fits them to the GPU. */
#pragma once

#include "import/job.h"

#include <assimp/scene.h>

/* Packs the job's own file as a lone image. */
void images_pack_file(struct job *job);

/*
 * Packs the texture that a material names, outside or embedded, as one of `count` that share the memory.
 * Returns 1 + its index, or 0 and a warning.
 */
uint8_t images_pack_texture(struct job *job, const struct aiScene *scene, const char *name, unsigned count);
