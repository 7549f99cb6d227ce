/* GL programs: the built-in ones in each variant that is asked for, and scenes' own. */
#pragma once

#include "exhibit/scene.h"

#include <GLES2/gl2.h>

/* The first are enum shading's. */
enum program_kind {
    PROGRAM_WIRE = SHADING_CUSTOM + 1,
    PROGRAM_INK,
    PROGRAM_FLOOR,
    PROGRAM_ENLARGE,
    PROGRAM_PLOT,
    PROGRAM_KINDS,
};

/* Each is a #define. Whatever a variant does not need costs it nothing. */
enum variant {
    VARIANT_PAINTED = 1,
    VARIANT_TEXTURED = 2,
    VARIANT_FALLOFF = 4,
    VARIANT_OUTLINE = 8,
    VARIANT_FINE_MESH = 16,
    VARIANT_UNTINTED = 32,
    VARIANT_SQUARING = 64, /* times n: the shininess is 2 to the power n */
};

enum attribute {
    A_POSITION,
    A_NORMAL,
    A_UV,
    A_COLOR,
    A_LIT_POSITION,
    ATTRIBUTE_COUNT
};

/* clang-format off */
#define UNIFORMS(X) \
    X(Sight, FLOAT_MAT4) X(Eye, FLOAT_VEC3) X(EyeToLight, FLOAT_VEC3) X(Color, FLOAT_VEC3) \
    X(LightColor, FLOAT_VEC3) X(Ambient, FLOAT) X(Diffuse, FLOAT) X(Specular, FLOAT) X(Shininess, FLOAT) \
    X(Attenuation, FLOAT) X(ToLamp, FLOAT_MAT3) X(Front, FLOAT_VEC3) X(Edge, FLOAT_VEC2) X(Pen, FLOAT_VEC4) \
    X(ModelViewProjection, FLOAT_MAT4) X(Model, FLOAT_MAT4) X(View, FLOAT_MAT4) \
    X(Projection, FLOAT_MAT4) X(NormalMatrix, FLOAT_MAT3) X(Light, FLOAT_VEC3) X(Phase, FLOAT)
/* clang-format on */

struct program {
    GLuint id;           /* 0 if it has never compiled */
    unsigned attributes; /* a bit for each that it reads */
#define X(name, type) GLint u##name;
    UNIFORMS(X)
#undef X
    enum {
        UNTRIED,
        DRAWS,
        DRAWS_NOTHING
    } trial;
    char *failure; /* "file:line: cause" of the last compilation, or NULL */
    /* A scene's own program only. */
    const char *paths[2];
    uint64_t stamp;
};

struct programs {
    bool gles3;
    bool software;        /* the CPU does the drawing */
    GHashTable *built_in; /* by kind and variant */
    GPtrArray *custom;
};

void programs_init(struct programs *programs);
void programs_finish(struct programs *programs);

struct program *programs_get(struct programs *programs, int kind, unsigned variant);
/* The paths are interned; `vertex` may be NULL. */
struct program *programs_get_custom(struct programs *programs, const char *vertex, const char *fragment);
/* Compiles again the scenes' programs whose files have changed, if any. One that fails keeps its last good
 * `id`. */
bool programs_refresh(struct programs *programs);

/* The location of a uniform of that name and type, else -1. Setting one as the wrong type is a GL error. */
GLint program_uniform(const struct program *program, const char *name, GLenum type);

/* "file:line: cause" if a shader file needs more than GLES 2.0 on a Pi 0-3 offers; else NULL. */
char *shader_beyond_gles2(const char *path, GError **error);
