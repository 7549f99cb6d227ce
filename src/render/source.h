/* Makes the text that the compiler is given from a shader as it is written. No GL. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each is a constant that shaders_gles/ describes. Whatever a variant does not need costs it nothing. */
enum variant {
    VARIANT_MORE_LIGHTS = 3, /* these bits count the lights after the first */
    VARIANT_PAINTED = 1 << 2,
    VARIANT_TEXTURED = 1 << 3,
    VARIANT_WRAPPED = 1 << 4,
    VARIANT_FALLOFF = 1 << 5,
    VARIANT_SHADOWS = 1 << 6,
    VARIANT_SPOTLIGHT = 1 << 7,
    /* Any of these adds finish.vert and finish.frag. */
    VARIANT_SMOOTH = 1 << 8,
    VARIANT_SEE_THROUGH = 1 << 9,
    VARIANT_DARKEN = 1 << 10,
    VARIANT_CAST = 1 << 11,
    /* It draws something whatever its uniforms are, unless the GPU refuses it. */
    VARIANT_TRIAL = 1 << 12,
    /* The other stage has its own uses for names that the libraries declare. */
    VARIANT_PRIVATE = 1 << 13,
    /* How a fragment shader is written. These are the same in all its variants. */
    VARIANT_300 = 1 << 14,     /* GLSL ES 3.00, as which its vertex shader is then compiled too */
    VARIANT_PICTURE = 1 << 15, /* it goes with picture.vert */
    VARIANT_TOY = 1 << 16,     /* and has Shadertoy's mainImage() */
    VARIANTS_FINISHED = VARIANT_SMOOTH | VARIANT_SEE_THROUGH | VARIANT_DARKEN | VARIANT_CAST,
};

enum shader_stage {
    STAGE_VERTEX,
    STAGE_FRAGMENT,
};

/*
 * Fills in `#include "NAME"` from shaders_gles/, and gives every float high precision. The compiler's line
 * numbers for source 0 are those of `text`.
 */
char *source_assemble(const char *text, enum shader_stage stage, unsigned variant);

/* Whether the regular expression matches outside comments. Returns the first such line, or 0. */
int source_find(const char *text, const char *pattern);

/* Which of VARIANT_300, VARIANT_PICTURE and VARIANT_TOY a fragment shader shows by its text. */
unsigned source_manner(const char *fragment);
