/* The rows of figures.csv, whose format docs/running.md describes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define LEDGER_FILE "figures.csv"

typedef struct ledger Ledger; /* for g_autoptr() */

struct ledger *ledger_create(void);
void ledger_destroy(struct ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_destroy)

/* Adds to a row, which goes at the end if it is new. `name` may be any text of a user's. */
void ledger_add(struct ledger *ledger, const char *day, const char *kind, const char *name, int64_t visits,
                int64_t seconds);
void ledger_merge(struct ledger *ledger, const struct ledger *other);

bool ledger_is_empty(const struct ledger *ledger);
/* Whether it has all that `other` has counted. */
bool ledger_covers(const struct ledger *ledger, const struct ledger *other);
/* The highest N among its days named "undated N", or 0. */
int ledger_last_undated(const struct ledger *ledger);

/* NULL unless every line is understood, so that writing the result back would lose nothing. */
struct ledger *ledger_parse(const char *name, const char *text, GError **error);
/* Likewise. A file that does not exist has no rows. */
struct ledger *ledger_read(const char *path, GError **error);
/* The caller frees it. */
char *ledger_to_csv(const struct ledger *ledger);
