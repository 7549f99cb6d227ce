/* Values as people type them, and as they are shown. */
#pragma once

#include "exhibit/settings.h"

extern const char *const font_extensions[];

/* Reads a value. Paths are taken from `folder`; NULL is the working directory. */
bool value_parse(const struct setting *setting, const char *text, const char *folder, struct value *value,
                 GError **error);

/* Reads up to `most` finite numbers, between commas or spaces. Returns how many, or -1. */
int numbers_parse(const char *text, float *numbers, int most);

/* The end of a message about numbers that were not understood: what to do about their commas, or "". */
const char *numbers_advice(const char *text);

/* A value in a form that value_parse() reads back. The caller frees it. */
char *value_to_string(const struct setting *setting, const struct value *value);

/* What the setting accepts, in words. The caller frees it. */
char *value_describe_range(const struct setting *setting);

/* Removes white space of every script from both ends, in place. `text` is valid UTF-8. */
char *text_trim(char *text);

/* The text with a plain keyboard's spaces, signs and digits in place of typographic and full-width ones. */
char *text_plain(const char *text);

/* That in lower case: the form in which names are compared. The caller frees both. */
char *text_fold(const char *text);

/* Removes straight quotes that enclose all of the text, in place. */
char *text_unquote(char *text);

/* Splits a list at its commas, trimming the items and dropping empty ones. */
char **text_split_list(const char *text);

/* Whether `text` has the form of a lower-case language tag: "fr", "zh-tw". */
bool text_is_language(const char *text);

/* Whether it starts as a color or a vector does: "#ff8800", "(1, 0)", "vec3(1, 0, 0)". */
bool text_is_vector(const char *text);
