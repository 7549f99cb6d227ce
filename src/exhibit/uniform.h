/* The lines that give a scene's own shaders a slider, a color, a vector or a texture. */
#pragma once

#include "exhibit/scene.h"

/* Whether it is `uniform.NAME` or `texture.NAME`. */
bool uniform_is_key(const char *key);

/* The name in GLSL. */
static inline const char *uniform_name(const struct setting *setting)
{
    return strchr(setting->name, '.') + 1;
}

/* How many numbers it has; 0 for a texture. */
static inline int uniform_size(const struct setting *setting)
{
    return setting_is_slider(setting) ? 1 : setting->size;
}

/* Whether such a line says what the uniform is, and does not only move a slider that another line has made.
 */
bool uniform_is_declared_by(const struct entry *entry);

/* Adds it to the scene, in place of any other of its name. */
bool uniform_declare(struct scene *scene, const struct entry *entry, GError **error);
