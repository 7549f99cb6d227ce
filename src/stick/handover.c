#include "stick/handover.h"

#include "base/file.h"
#include "base/keep.h"
#include "base/log.h"
#include "kiosk/ledger.h"
#include "stick/content.h"

/* One stick goes round many boards, which may all have been written from one image with one host name. */
static char *board_name(const char *keep)
{
    g_autofree char *path = g_build_filename(keep, "name", NULL);
    g_autofree char *kept = file_read_text(path, 1024, NULL);
    g_autofree char *name = kept && *g_strstrip(kept)
                                ? g_steal_pointer(&kept)
                                : g_strdup_printf("%s-%04x", g_get_host_name(), g_random_int() & 0xffff);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && !keep_bytes(path, name, strlen(name), NULL))
        return g_strdup(g_get_host_name());
    return g_strdelimit(g_steal_pointer(&name), "/\\:*?\"<>|.\n", '-');
}

char *handover_folder(const char *stick, const char *keep, GError **error)
{
    g_autofree char *name = board_name(keep);
    g_autofree char *folder = g_build_filename(stick, CONTENT_REPORTS, name, NULL);
    return g_mkdir_with_parents(folder, 0755) == 0 || fail_for_file(error, folder) ? g_steal_pointer(&folder)
                                                                                   : NULL;
}

static bool is_outdated_by(const char *path, const char *csv)
{
    g_autoptr(Ledger) old = ledger_read(path, NULL);
    g_autoptr(Ledger) latest = ledger_parse(path, csv, NULL);
    return old && latest && ledger_covers(latest, old);
}

/* Staff may have worked on the stick's file, or the board may have lost what that still has. */
static bool hand_over(const char *folder, const char *name, const char *bytes, size_t length, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *there = NULL;
    gsize its_length;
    if (g_file_get_contents(path, &there, &its_length, NULL) && its_length == length &&
        memcmp(there, bytes, length) == 0)
        return true;
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !(g_utf8_validate_len(bytes, length, NULL) && is_outdated_by(path, bytes))) {
        g_autofree char *earlier = keep_aside(path, "earlier", error);
        if (!earlier)
            return false;
    }
    return keep_bytes(path, bytes, length, error);
}

bool handover_figures(const char *folder, const char *keep, const char *latest, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(keep, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!g_pattern_match_simple("figures*.csv", name) || (latest && g_str_equal(name, LEDGER_FILE)))
            continue;
        g_autofree char *path = g_build_filename(keep, name, NULL);
        g_autofree char *bytes = NULL;
        gsize length;
        if (g_file_get_contents(path, &bytes, &length, NULL) &&
            !hand_over(folder, name, bytes, length, error))
            return false;
    }
    return !latest || hand_over(folder, LEDGER_FILE, latest, strlen(latest), error);
}
