/* The built-in translations that are off unless an exhibit offers their language: translation-CODE.ini. */
#pragma once

#include "exhibit/exhibit.h"

/* Their codes. Ends with NULL. */
extern const char *const phrasebook_languages[];

/* One of those files, or NULL. */
const char *phrasebook_text(const char *language);

/* Gives each language its own name, and translates each text that still has its built-in wording, and that
 * the user has not translated. */
void phrasebook_apply(struct exhibit *exhibit, const struct document *document);
