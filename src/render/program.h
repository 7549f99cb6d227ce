/* One linked GL program, and the places of what the renderer gives it. */
#pragma once

#include "base/maths.h"
#include "exhibit/shading.h"
#include "render/source.h"
#include "render/supplies.h"

#include <GLES2/gl2.h>

enum attribute {
    A_POSITION,
    A_NORMAL, /* also a beam's aEntry */
    A_UV,
    A_COLOR,
    A_SHIFT,
    A_CORNER,
    A_CORNER_NORMAL,
    A_TRIAL,
    ATTRIBUTE_COUNT,
    A_TANGENT = A_CORNER, /* vc4 has no ninth */
};

/* Texture units. A sampler that the renderer does not know of reads the first. */
enum {
    UNIT_TEXTURE,
    UNIT_SHADOW_MAPS,
    UNIT_OPACITY = UNIT_SHADOW_MAPS + MAX_LIGHTS,
    UNIT_NAMED_TEXTURES,
};

/* clang-format off */
#define UNIFORMS(X) \
    X(ModelViewProjection, FLOAT_MAT4) X(Model, FLOAT_MAT4) X(View, FLOAT_MAT4) X(Projection, FLOAT_MAT4) \
    X(NormalMatrix, FLOAT_MAT3) X(Eye, FLOAT_VEC3) X(Light, FLOAT_VEC3) X(LightColor, FLOAT_VEC3) \
    X(AmbientColor, FLOAT_VEC3) X(Color, FLOAT_VEC3) X(Background, FLOAT_VEC3) X(Ambient, FLOAT) X(Spill, FLOAT) \
    X(Diffuse, FLOAT) X(Specular, FLOAT) X(Shininess, FLOAT) X(Attenuation, FLOAT) X(ShadowLift, FLOAT) \
    X(Phase, FLOAT) X(Pen, FLOAT_VEC4) \
    X(FinishSize, FLOAT_VEC2) X(FinishShift, FLOAT_MAT4) X(FinishDistance, FLOAT_VEC2) X(FinishClipToShadow, FLOAT_MAT4) \
    X(FinishNormalToShadow, FLOAT_MAT4) X(FinishLamp, FLOAT_VEC3) X(FinishTerms, FLOAT_VEC2) X(FinishCut, FLOAT_VEC2)
#define LIGHT_FIELDS(X) \
    X(position, FLOAT_VEC3) X(color, FLOAT_VEC3) X(axis, FLOAT_VEC3) X(narrowness, FLOAT) X(sharpness, FLOAT) \
    X(toShadowMap, FLOAT_MAT4)
/* clang-format on */

/* An active uniform that is none of the above. */
struct extra {
    const char *name; /* interned */
    GLint location;
    GLenum type;
    const struct supply *supply; /* NULL if it is for the scene to set */
};

struct program {
    GLuint id;
    unsigned variant;
    unsigned attributes; /* a bit for each that it reads */
    bool reads_tangents;
    GArray *extras;
#define X(name, type) GLint u##name;
    UNIFORMS(X)
#undef X
    struct light_locations {
#define X(name, type) GLint name;
        LIGHT_FIELDS(X)
#undef X
    } lights[MAX_LIGHTS];
};

/* A pair of shaders as they are written, by enum shader_stage. */
struct shader_pair {
    const char *names[2], *texts[2];
    unsigned manner; /* as source_manner() gives it */
};

/* NULL on failure, and then *failure is a "file:line: cause" to free. */
struct program *program_build(const struct shader_pair *pair, unsigned variant, char **failure);
void program_destroy(struct program *program);

/* Where it keeps the location of one of UNIFORMS or of a light's field, and that one's type; else NULL. */
const GLint *program_own_uniform(const struct program *program, const char *name, GLenum *type);

/* Its extra of that name, or NULL. */
const struct extra *program_extra(const struct program *program, const char *name);

/* How many floats it holds: 0 for a sampler or an int. */
int extra_size(const struct extra *extra);

/* For a `vec2 NAMEResolution`, as The Book of Shaders has them: the sampler NAME. Else NULL. */
const struct extra *extra_measured_sampler(const struct program *program, const struct extra *extra);

/* Whether what it draws changes with time alone. */
bool program_is_animated(const struct program *program);

/* Enables just these vertex attributes, a bit each. */
void attributes_enable(unsigned attributes);

static inline void uniform_vec3(GLint location, vec3s value)
{
    glUniform3fv(location, 1, value.raw);
}

static inline void uniform_mat4(GLint location, mat4s value)
{
    glUniformMatrix4fv(location, 1, false, value.raw[0]);
}
