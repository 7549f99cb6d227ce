/* The built-in shaders and scenes' own, each compiled in the variants that are asked for. */
#pragma once

#include "render/gate.h"
#include "render/program.h"

/* The first are enum shading's. */
enum shader_kind {
    SHADER_PLAIN = SHADING_COUNT, /* for the wireframe and the shadow maps */
    SHADER_FIXTURE,
    SHADER_EVEN_ROOM,
    SHADER_PATTERNED_ROOM,
    SHADER_BEAM,
    SHADER_INK,
    SHADER_PLOT,
    SHADER_FILL,
    SHADER_LOGO,
    SHADER_KINDS,
};

struct shader {
    struct shader_pair pair; /* the last that compiled; its texts are NULL if none ever has */
    GHashTable *variants;
    unsigned serial; /* of `pair`: no other texts have had it */

    /* A scene's own only. */
    const char *paths[2]; /* interned; the first may be NULL */
    enum shading shading; /* whose vertex shader then goes with it */
    char *files[2];
    char *attempt;      /* what was last read, and the verdict on it */
    char *failure;      /* "file:line: cause" of the last compilation, or NULL */
    char *not_100;      /* likewise: why one from Shadertoy had to be compiled as GLSL ES 3.00 */
    GPtrArray *vectors; /* the names of the vector uniforms that are for the scene to set */
    bool unused;        /* since the last sweep */
    bool uses_library, reads_shadow_maps, takes_derivatives;
};

struct programs {
    struct shader built_in[SHADER_KINDS];
    GPtrArray *custom;
    struct shader_gate gate;
};

void programs_init(struct programs *programs);
void programs_finish(struct programs *programs);

/* A scene's own shader, read and compiled if it is new. */
struct shader *programs_custom(struct programs *programs, const char *vertex, const char *fragment,
                               enum shading shading);
/* Reads again the scenes' shaders whose files or verdicts have changed, and says whether there were any. */
bool programs_refresh(struct programs *programs);

/* Drops the scenes' shaders that have not been asked for since the last call. */
void programs_sweep(struct programs *programs);

/* NULL only for a scene's own shader that has never compiled. The result may lack some of the variant. */
const struct program *shader_program(struct shader *shader, unsigned variant);

/* "file:line: cause" if a shader file needs more than GLES 2.0 on a Pi 0-3 offers; else NULL. */
char *shader_beyond_gles2(const char *path, GError **error);
