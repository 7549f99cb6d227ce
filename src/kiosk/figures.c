#include "kiosk/figures.h"

#include "base/clock.h"
#include "base/keep.h"
#include "base/log.h"
#include "kiosk/ledger.h"

#include <unistd.h>

#define DAY (86400 * SECOND)

/* Each has the visits that lasted so long or longer, so no count ever has to be taken back. */
static const struct {
    const char *name;
    int seconds;
} lengths[] = {{"at least 10 s", 10},   {"at least 30 s", 30},   {"at least 1 min", 60},
               {"at least 2 min", 120}, {"at least 5 min", 300}, {"at least 10 min", 600}};

struct figures {
    char *folder, *path;
    struct ledger *fresh; /* counted since the last save began */
    struct alarm *alarm;
    int64_t delay;

    /* The visit in progress. */
    char day[32];
    int64_t seconds;
    GHashTable *seen; /* "kind name" */

    int undated; /* the number that stands in for the date */
    int64_t undated_until;

    GThread *saver;
    int saving; /* atomic */
    /* The saver's, until it is joined. */
    struct ledger *unsaved;
    bool complained;
};

/* The file is read each time, so whatever staff or a second kiosk have done to it stands. */
static bool add_to_file(struct figures *figures, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(Ledger) all = ledger_read(figures->path, &fault);
    if (!all) {
        g_autofree char *kept = keep_aside(figures->path, "kept", error);
        if (!kept)
            return false;
        say("%s; the file is now %s, and a new one begins", fault->message, kept);
        all = ledger_create();
    }
    ledger_merge(all, figures->unsaved);
    g_autofree char *csv = ledger_to_csv(all);
    return keep_bytes(figures->path, csv, strlen(csv), error);
}

static void *save(void *data)
{
    struct figures *figures = data;
    g_autoptr(GError) error = NULL;
    const int lock = keep_lock(figures->folder, &error);
    if (lock >= 0 && add_to_file(figures, &error)) {
        ledger_destroy(figures->unsaved);
        figures->unsaved = ledger_create();
    } else if (!figures->complained) {
        say("the figures are kept in memory only: %s", error->message);
    }
    figures->complained = error;
    if (lock >= 0)
        close(lock);
    g_atomic_int_set(&figures->saving, false);
    return NULL;
}

/* Returns whether there is anything to save. */
static bool collect(struct figures *figures)
{
    g_clear_pointer(&figures->saver, g_thread_join);
    ledger_merge(figures->unsaved, figures->fresh);
    ledger_destroy(figures->fresh);
    figures->fresh = ledger_create();
    return !ledger_is_empty(figures->unsaved);
}

/* A card can take seconds over a sync, which the picture must not wait for. */
static void start_saving(void *data)
{
    struct figures *figures = data;
    if (g_atomic_int_get(&figures->saving)) {
        alarm_set(figures->alarm, clock_now() + figures->delay);
    } else if (collect(figures)) {
        g_atomic_int_set(&figures->saving, true);
        figures->saver = g_thread_new("figures", save, figures);
    }
}

/* Without a date, a day is a time that the kiosk was on, of at most 24 hours. */
static int undated_day(struct figures *figures)
{
    if (clock_now() >= figures->undated_until) {
        g_autoptr(Ledger) saved = figures->undated ? NULL : ledger_read(figures->path, NULL);
        figures->undated = 1 + (saved ? ledger_last_undated(saved) : figures->undated);
        figures->undated_until = (clock_now() / DAY + 1) * DAY;
    }
    return figures->undated;
}

void figures_begin_visit(struct figures *figures, const time_t *now)
{
    struct tm wall;
    if (!now || !localtime_r(now, &wall) || !strftime(figures->day, sizeof figures->day, "%Y-%m-%d", &wall))
        g_snprintf(figures->day, sizeof figures->day, "undated %d", undated_day(figures));
    figures->seconds = 0;
    g_hash_table_remove_all(figures->seen);
    ledger_add(figures->fresh, figures->day, "total", "", 1, 0);
}

static void count_in(struct figures *figures, const char *kind, const char *name, int64_t seconds)
{
    const bool first = g_hash_table_add(figures->seen, g_strjoin(" ", kind, name, NULL));
    ledger_add(figures->fresh, figures->day, kind, name, first, seconds);
}

void figures_count(struct figures *figures, const struct visit_step *step, const struct state *state)
{
    if (step->seconds > 0) {
        const int64_t before = figures->seconds;
        figures->seconds += step->seconds;
        ledger_add(figures->fresh, figures->day, "total", "", 0, step->seconds);
        for (size_t i = 0; i < G_N_ELEMENTS(lengths) && figures->seconds >= lengths[i].seconds; i++)
            count_in(figures, "length", lengths[i].name,
                     before >= lengths[i].seconds ? step->seconds : figures->seconds);
        count_in(figures, "scene", step->scene, step->seconds);
        count_in(figures, "language", step->language, step->seconds);
    }
    count_in(figures, "scene", state_scene(state)->name, 0);
    count_in(figures, "language", state_language(state), 0);
    alarm_hasten(figures->alarm, clock_now() + figures->delay);
}

bool figures_describe(struct figures *figures, GString *out, GError **error)
{
    if (collect(figures))
        save(figures);
    g_autoptr(Ledger) all = ledger_read(figures->path, error);
    if (!all)
        return false;
    ledger_merge(all, figures->unsaved);
    g_autofree char *csv = ledger_to_csv(all);
    g_string_append(out, csv);
    return true;
}

struct figures *figures_create(const char *folder, int64_t delay)
{
    struct figures *figures = g_new(struct figures, 1);
    *figures = (struct figures){.folder = g_strdup(folder),
                                .path = g_build_filename(folder, LEDGER_FILE, NULL),
                                .fresh = ledger_create(),
                                .alarm = alarm_create(start_saving, figures),
                                .delay = delay,
                                .seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                .unsaved = ledger_create()};
    return figures;
}

void figures_destroy(struct figures *figures)
{
    if (!figures)
        return;
    if (collect(figures))
        save(figures);
    alarm_destroy(figures->alarm);
    ledger_destroy(figures->fresh);
    ledger_destroy(figures->unsaved);
    g_hash_table_unref(figures->seen);
    g_free(figures->path);
    g_free(figures->folder);
    g_free(figures);
}
