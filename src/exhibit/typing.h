/* Words, lists and numbers as people type them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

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

/* Reads up to `most` finite numbers, between commas or spaces. Returns how many, or -1. */
int numbers_parse(const char *text, float *numbers, int most);

/* The end of a message about numbers that were not understood: what to do about their commas, or "". */
const char *numbers_advice(const char *text);
