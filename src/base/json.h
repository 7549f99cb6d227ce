/* Two conveniences over Jansson. */
#pragma once

#include <jansson.h>

/* A string that may not be valid UTF-8, as a path may not; null for NULL. */
json_t *json_text(const char *text);

/* The value as indented text with a final newline. Frees the value; the caller frees the text. */
char *json_finish(json_t *value);
