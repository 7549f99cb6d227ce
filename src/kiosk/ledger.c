#include "kiosk/ledger.h"

#include "base/file.h"
#include "base/log.h"
#include "exhibit/value.h"

#include <errno.h>
#include <unistd.h>

/* The heading stands for the format's version, which is 1. */
#define HEADING "day,kind,name,visits,seconds"

enum {
    MAX_FILE = 32 << 20
};

enum column {
    DAY,
    KIND,
    NAME,
    VISITS,
    SECONDS,
    COLUMN_COUNT
};

struct row {
    int64_t visits, seconds;
    char key[]; /* the first three cells, as they are written */
};

struct ledger {
    GPtrArray *rows;
    GHashTable *by_key;
};

struct ledger *ledger_create(void)
{
    struct ledger *ledger = g_new(struct ledger, 1);
    *ledger =
        (struct ledger){g_ptr_array_new_with_free_func(g_free), g_hash_table_new(g_str_hash, g_str_equal)};
    return ledger;
}

void ledger_destroy(struct ledger *ledger)
{
    if (!ledger)
        return;
    g_hash_table_unref(ledger->by_key);
    g_ptr_array_unref(ledger->rows);
    g_free(ledger);
}

static void add_by_key(struct ledger *ledger, const char *key, int64_t visits, int64_t seconds)
{
    struct row *row = g_hash_table_lookup(ledger->by_key, key);
    if (!row) {
        row = g_malloc0(sizeof *row + strlen(key) + 1);
        memcpy(row->key, key, strlen(key) + 1);
        g_ptr_array_add(ledger->rows, row);
        g_hash_table_insert(ledger->by_key, row->key, row);
    }
    row->visits += visits;
    row->seconds += seconds;
}

/*
 * A spreadsheet runs "=1+1" and makes a date of "1-2", but leaves both alone after an apostrophe. In many
 * countries it also starts a cell at a semicolon, whatever quotes are round it.
 */
static char *as_inert_cell(const char *name)
{
    const bool safe = !*name || *name == '\'' || g_unichar_isalpha(g_utf8_get_char(name));
    char *cell = g_strconcat(safe ? "" : "'", name, NULL);
    for (char *c = cell; *c; c++)
        if (g_ascii_iscntrl(*c) || strchr(",;\"", *c))
            *c = '_';
    return cell;
}

void ledger_add(struct ledger *ledger, const char *day, const char *kind, const char *name, int64_t visits,
                int64_t seconds)
{
    g_autofree char *cell = as_inert_cell(name);
    g_autofree char *key = g_strjoin(",", day, kind, cell, NULL);
    add_by_key(ledger, key, visits, seconds);
}

void ledger_merge(struct ledger *ledger, const struct ledger *other)
{
    for (guint i = 0; i < other->rows->len; i++) {
        const struct row *row = other->rows->pdata[i];
        add_by_key(ledger, row->key, row->visits, row->seconds);
    }
}

bool ledger_is_empty(const struct ledger *ledger)
{
    return ledger->rows->len == 0;
}

bool ledger_covers(const struct ledger *ledger, const struct ledger *other)
{
    for (guint i = 0; i < other->rows->len; i++) {
        const struct row *theirs = other->rows->pdata[i];
        const struct row *ours = g_hash_table_lookup(ledger->by_key, theirs->key);
        if (!ours || ours->visits < theirs->visits || ours->seconds < theirs->seconds)
            return false;
    }
    return true;
}

int ledger_last_undated(const struct ledger *ledger)
{
    int last = 0;
    for (guint i = 0; i < ledger->rows->len; i++) {
        const struct row *row = ledger->rows->pdata[i];
        if (g_str_has_prefix(row->key, "undated "))
            last = MAX(last, (int)g_ascii_strtoll(row->key + strlen("undated "), NULL, 10));
    }
    return last;
}

/* No cell of ours holds a comma or a quote, so a line that has one in a cell is simply not understood. */
static char **split_cells(const char *line)
{
    char **cells = g_strsplit(line, ",", COLUMN_COUNT + 1);
    for (char **cell = cells; *cell; cell++)
        text_trim(*text_trim(*cell) == '"' ? text_unquote(*cell) : *cell);
    return cells;
}

static bool parse_count(const char *cell, gint64 *count)
{
    return g_ascii_string_to_signed(cell, 10, 0, INT32_MAX, count, NULL);
}

static bool add_row(struct ledger *ledger, char **cells, const GRegex *days)
{
    static const char *const kinds[] = {"total", "length", "scene", "language", NULL};
    gint64 visits, seconds;
    if (g_strv_length(cells) != COLUMN_COUNT || !g_regex_match(days, cells[DAY], 0, NULL) ||
        !g_strv_contains(kinds, cells[KIND]) || strchr(cells[NAME], '"') ||
        !parse_count(cells[VISITS], &visits) || !parse_count(cells[SECONDS], &seconds))
        return false;
    ledger_add(ledger, cells[DAY], cells[KIND], cells[NAME], visits, seconds);
    return true;
}

struct ledger *ledger_parse(const char *name, const char *text, GError **error)
{
    g_autoptr(Ledger) ledger = ledger_create();
    g_autoptr(GRegex) days = g_regex_new("^([0-9]{4}-[0-9]{2}-[0-9]{2}|undated [0-9]{1,8})$", 0, 0, NULL);
    g_auto(GStrv) lines = g_strsplit_set(text + (g_str_has_prefix(text, "\ufeff") ? 3 : 0), "\n", -1);
    bool headed = false;
    for (int i = 0; lines[i]; i++) {
        if (!lines[i][strspn(lines[i], ", \t\r")])
            continue;
        g_auto(GStrv) cells = split_cells(lines[i]);
        g_autofree char *plain = g_strjoinv(",", cells);
        if (headed ? !add_row(ledger, cells, days) : g_ascii_strcasecmp(plain, HEADING) != 0) {
            fail(error, "%s:%d: expected %s", name, i + 1,
                 headed ? "a row such as 2027-03-14,scene,phong,12,340" : "the heading " HEADING);
            return NULL;
        }
        headed = true;
    }
    return g_steal_pointer(&ledger);
}

struct ledger *ledger_read(const char *path, GError **error)
{
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return ledger_create();
    g_autofree char *text = file_read_text(path, MAX_FILE, error);
    return text ? ledger_parse(path, text, error) : NULL;
}

char *ledger_to_csv(const struct ledger *ledger)
{
    /* Without the byte order mark, Excel takes UTF-8 for the local code page. */
    GString *csv = g_string_new("\ufeff" HEADING "\r\n");
    for (guint i = 0; i < ledger->rows->len; i++) {
        const struct row *row = ledger->rows->pdata[i];
        g_string_append_printf(csv, "%s,%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT "\r\n", row->key, row->visits,
                               row->seconds);
    }
    return g_string_free(csv, false);
}
