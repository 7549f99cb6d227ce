/* What Shadertoy's page, and the browser under it, give a shader without its asking. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Appends the declarations that `code`, which has no comments, uses and does not make itself. */
void toy_declare(GString *out, const char *code, bool as_300);

/*
 * A browser starts every variable at zero, and short shaders count on it. Returns the code with that written
 * out, and with its lines where they were.
 */
char *toy_with_zeroes(const char *code);
