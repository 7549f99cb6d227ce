/* What Shadertoy's page gives a shader without its asking. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Appends the declarations that `code`, which has no comments, uses and does not make itself. */
void toy_declare(GString *out, const char *code, bool as_300);
