/* The languages that `next-language` goes through. */
#pragma once

#include "exhibit/exhibit.h"

/* Lists those of `languages`; else the starting one, and then those that the scenes are written in. */
void languages_list(struct exhibit *exhibit, struct document *document);
