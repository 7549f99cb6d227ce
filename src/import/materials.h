/* What is kept of a model's materials: a color and a texture each. */
#pragma once

#include "import/job.h"

#include <assimp/scene.h>

struct material {
    vec3s color;
    bool chosen;     /* the color is the author's, not a reader's default */
    uint8_t texture; /* 0, or 1 + its index in the packer */
    unsigned uv_channel;
};

/* One for each of the scene's materials. Packs their textures. The caller frees the array. */
struct material *materials_read(struct job *job, const struct aiScene *scene);
