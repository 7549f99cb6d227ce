/*
 * The textures that a model's materials ask for. They are decoded last, once the memory that the geometry
 * needed is free again.
 */
#pragma once

#include "import/picture.h"

struct texture {
    const char *name; /* for messages */
    GBytes *file;     /* its colors; NULL for white */
    GBytes *mask;     /* its alpha, which in a file other than `file` may be a grey picture; NULL for none */
    bool ramp;        /* with neither file: alpha rises with u, which is how a vertex carries its own */
    enum opacity opacity;
    float alpha, cutoff; /* a factor; and for a cut-out, the product under which there is a hole */
    uint8_t wrap[2];
    bool blocky;
    int width, height; /* filled in by textures_add() */
};

void texture_clear(void *texture);

/* An image file that the model refers to. NULL if `reference` is, or with a warning. */
GBytes *textures_read_file(struct job *job, const char *folder, const char *reference);

/* Returns a vertex's material for it: 1 + its index, or 0 if it comes to plain white or cannot be used. */
uint8_t textures_add(struct job *job, struct texture texture);

static inline const struct texture *textures_get(const struct job *job, uint8_t material)
{
    material &= MATERIAL_TEXTURE;
    return material ? &g_array_index(job->textures, struct texture, material - 1) : NULL;
}

static inline bool textures_has_picture(const struct job *job, uint8_t material)
{
    return textures_get(job, material) && textures_get(job, material)->file;
}

/* The size to which each of the job's textures is reduced for the GPU. */
struct fit textures_fit(const struct job *job);
/* Decodes one, with its alpha as model.h has it. A damaged one comes out white, with a warning. */
struct picture texture_decode(struct job *job, const struct texture *texture, struct fit fit);

/* Packs all the job's textures, in order. */
void textures_pack(struct job *job);
/* Packs the job's own file as a lone image. */
void textures_pack_main(struct job *job);
/* The same, at the size at which it fits a box of "WIDTHxHEIGHT" pixels. */
void textures_pack_logo(struct job *job, const char *box);
