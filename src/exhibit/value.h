/* Values as people type them, and as they are shown. */
#pragma once

#include "exhibit/settings.h"
#include "exhibit/typing.h"

extern const char *const font_extensions[];

/* Reads a value. Paths are taken from `folder`; NULL is the working directory. */
bool value_parse(const struct setting *setting, const char *text, const char *folder, struct value *value,
                 GError **error);

/* A value in a form that value_parse() reads back. The caller frees it. */
char *value_to_string(const struct setting *setting, const struct value *value);

/* What the setting accepts, in words. The caller frees it. */
char *value_describe_range(const struct setting *setting);

/* Whether it starts as a color or a vector does: "#ff8800", "(1, 0)", "vec3(1, 0, 0)". */
bool text_is_vector(const char *text);
