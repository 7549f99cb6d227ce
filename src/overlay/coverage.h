/* Whether the installed fonts can show an exhibit. */
#pragma once

#include "exhibit/exhibit.h"

/* A "file:line: warning: cause" for each font package that is missing. */
GPtrArray *coverage_gaps(const struct exhibit *exhibit);
