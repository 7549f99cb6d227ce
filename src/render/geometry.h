/* A model on the GPU. Each level, and each form of it, is uploaded when it is first drawn. */
#pragma once

#include "mesh/library.h"
#include "render/programs.h"

enum form {
    FORM_TRIANGLES,
    FORM_FACETS, /* for flat shading on GLES 2.0: every corner carries its triangle's lit vertex */
    FORM_EDGES,
};

struct drawing {
    struct asset *asset;
    const struct level *level;
    enum form form;
    vec3s eye;         /* in the mesh's coordinates; clusters that face away from it are skipped */
    bool all_clusters; /* unless this is set */
    unsigned attributes;
    GLuint white; /* if not 0, the model's textures are bound, and this one where it has none */
    bool mipmaps;
};

void geometry_draw(const struct drawing *drawing);

/* Binds one of an asset's images. */
void geometry_bind_image(struct asset *asset, uint32_t index, bool mipmaps);

/* Enables just these vertex attributes, a bit each. */
void attributes_enable(unsigned attributes);
