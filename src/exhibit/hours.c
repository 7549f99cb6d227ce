/*
 * A line is a list of clauses: "9-17", "Mon-Fri 9-12, 13-17", "Sat, Sun closed", and at its end "closed Mon".
 * Each day follows the latest file that speaks of it, and there the clause that names the fewest days.
 */
#include "exhibit/hours.h"

#include "base/log.h"
#include "exhibit/value.h"

#define DASH "^ *(-|—|~|〜|(to|till?|until|through|thru)\\b) *"
#define DAYS_FIRST "put the days before their hours, as in Mon-Fri 09:00-17:00, Sat 10:00-16:00, Sun closed"

enum {
    WEEKEND = 1 << 0 | 1 << 6,
    EVERY_DAY = (1 << 7) - 1,
    HALF_DAY = DAY_MINUTES / 2,
    MAX_TEXT = 4000, /* bytes in all lines together */
};

static const char *const day_names[] = {"Sundays",   "Mondays", "Tuesdays", "Wednesdays",
                                        "Thursdays", "Fridays", "Saturdays"};

/* In minutes from midnight. It is empty on a day that is closed. */
struct span {
    int from, to;
};

struct time_of_day {
    int minutes;
    bool has_half;    /* am or pm */
    bool either_half; /* "5" and "5:30" are, but not "05:00" or "17" */
};

struct reader {
    struct hours *hours;
    int ranks[7]; /* of the clauses that decide each day so far */
    int layer;
    const char *at;
};

/* Moves past a pattern that starts with ^, and returns its groups; or NULL. */
static char **take_groups(const char **at, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, *at, 0, &match))
        return NULL;
    char **groups = g_match_info_fetch_all(match);
    *at += strlen(groups[0]);
    return groups;
}

static bool take(const char **at, const char *pattern)
{
    g_auto(GStrv) groups = take_groups(at, pattern);
    return groups;
}

/* A day's name, cut short anywhere after two letters; else -1. */
static int take_day(const char **at)
{
    const size_t length = strspn(*at, "abcdefghijklmnopqrstuvwxyz");
    for (int day = 0; day < 7 && length >= 2; day++) {
        if (g_ascii_strncasecmp(*at, day_names[day], length) == 0) {
            *at += length + ((*at)[length] == '.');
            return day;
        }
    }
    return -1;
}

/* A day, a range of them, or a word for several, as a set of bits. */
static unsigned take_days(const char **at)
{
    if (take(at, "^(daily|every ?day)\\b"))
        return EVERY_DAY;
    if (take(at, "^weekends?\\b"))
        return WEEKEND;
    if (take(at, "^weekdays?\\b"))
        return EVERY_DAY & ~WEEKEND;

    const char *start = *at;
    const int first = take_day(at);
    const int last = first >= 0 && take(at, DASH) ? take_day(at) : first;
    if (last < 0) {
        *at = start;
        return 0;
    }
    unsigned days = 1U << last;
    for (int day = first; day != last; day = (day + 1) % 7)
        days |= 1U << day;
    return days;
}

static bool take_time(const char **at, struct time_of_day *time)
{
    const bool noon = take(at, "^(12 *)?(noon|midday)\\b");
    if (noon || take(at, "^(12 *)?midnight\\b")) {
        *time = (struct time_of_day){.minutes = noon ? HALF_DAY : 0, .has_half = true};
        return true;
    }
    g_auto(GStrv) parts = take_groups(
        at, "^([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?(?::00)?(?![0-9]) *(?:([ap])\\.?m\\b\\.?|h\\b)?()");
    if (!parts)
        return false;
    const int hour = (int)g_ascii_strtoll(parts[1], NULL, 10);
    const bool of_twelve = hour >= 1 && hour <= 12, has_half = *parts[3];
    *time = (struct time_of_day){.minutes = 60 * hour + (int)g_ascii_strtoll(parts[2], NULL, 10),
                                 .has_half = has_half,
                                 .either_half = of_twelve && !has_half && *parts[1] != '0'};
    if (has_half)
        time->minutes = time->minutes % HALF_DAY + (*parts[3] == 'p' ? HALF_DAY : 0);
    return has_half ? of_twelve : time->minutes <= DAY_MINUTES;
}

/* The first time after `from` that a clock which goes round in `period` shows `minutes`. */
static int next_showing(int minutes, int from, int period)
{
    return from + 1 + (minutes - from - 1 + 2 * DAY_MINUTES) % period;
}

static bool lasts_long(struct time_of_day from, struct time_of_day to)
{
    return to.has_half && next_showing(to.minutes, from.minutes, DAY_MINUTES) - from.minutes > HALF_DAY;
}

/* Taken at their word, "9-5" would last all night, "1-5" would end before dawn, and "8-2am" start at 08:00.
 */
static bool is_ambiguous(struct time_of_day from, struct time_of_day to)
{
    const bool before_dawn = from.minutes < 6 * 60;
    if (from.has_half)
        return false;
    if (to.either_half)
        return (to.minutes <= from.minutes && from.minutes < 13 * 60) || (from.either_half && before_dawn);
    return from.either_half && lasts_long(from, to) && !before_dawn;
}

static bool take_span(const char **at, struct span *span, GError **error)
{
    const char *start = *at;
    *span = (struct span){0};
    if (take(at, "^(closed|off)\\b"))
        return true;
    span->to = DAY_MINUTES;
    if (take(at, "^(always|all day|24/7|24 ?h(ours|rs)?)\\b(?! *-)"))
        return true;

    struct time_of_day from, to;
    if (!take_time(at, &from) || !take(at, DASH) || !take_time(at, &to))
        return fail(error,
                    "expected English names of days, times such as 09:00-17:00, or closed, not \"%.40s\"",
                    start);
    if (is_ambiguous(from, to))
        return fail(error,
                    "\"%.*s\" could be morning or afternoon; add am and pm, or write as in 09:00-17:00",
                    (int)(*at - start), start);

    /* "1-5pm" starts in the afternoon, and "9am-5" ends in it. */
    if (from.either_half && lasts_long(from, to))
        from.minutes += HALF_DAY;
    span->from = from.minutes % DAY_MINUTES;
    span->to = next_showing(to.minutes, span->from, to.either_half && from.has_half ? HALF_DAY : DAY_MINUTES);
    return true;
}

static int rank_of(const struct reader *reader, int day_count)
{
    return 9 * reader->layer + 8 - day_count;
}

static bool apply(struct reader *reader, unsigned days, int rank, struct span span, GError **error)
{
    for (int day = 0; day < 7; day++) {
        bool *open = reader->hours->open[day];
        const size_t size = sizeof reader->hours->open[day];
        if (!(days >> day & 1) || rank < reader->ranks[day])
            continue;
        if (rank > reader->ranks[day])
            memset(open, false, size);
        else if ((memchr(open, true, size) != NULL) != (span.to > 0))
            return fail(error, "this has %s both open and closed", day_names[day]);
        memset(open + span.from, true, (size_t)(span.to - span.from));
        reader->ranks[day] = rank;
    }
    return true;
}

static void skip_filler(struct reader *reader)
{
    take(&reader->at, "^([ \\t,;:&+/]|(and|on|from|open)\\b)*");
}

static unsigned take_list_of_days(struct reader *reader)
{
    unsigned days = 0;
    skip_filler(reader);
    for (unsigned more; (more = take_days(&reader->at)); skip_filler(reader))
        days |= more;
    return days;
}

/* Sets *opens if any of them has a time at which it is open. */
static bool read_clauses(struct reader *reader, bool *opens, GError **error)
{
    unsigned days = EVERY_DAY;
    do {
        const unsigned named = take_list_of_days(reader);
        days = named ? named : days;
        struct span span;
        if (named && !*reader->at)
            return fail(error, DAYS_FIRST);
        if (!take_span(&reader->at, &span, error))
            return false;

        /* Days straight after hours that have none before them are meant to be theirs. */
        take(&reader->at, "^[ \\t:]*(on +)?");
        const char *ahead = reader->at;
        if (!named && take_days(&ahead)) {
            days = take_list_of_days(reader);
            if (*reader->at)
                return fail(error, DAYS_FIRST);
        }
        if (!apply(reader, days, rank_of(reader, __builtin_popcount(days)), span, error))
            return false;
        *opens |= span.to > 0;
        take(&reader->at, "^[ \\t,;.]*");
    } while (*reader->at);
    return true;
}

static bool read_line(struct reader *reader, const char *key, const char *value, GError **error)
{
    const char *days = key[strlen("hours")] ? key + strlen("hours.") : NULL;
    g_autofree char *line = g_strconcat(days ? days : "", " ", value, NULL);
    g_autofree char *folded = text_fold(line);
    reader->at = folded;
    if (days && !take_list_of_days(reader))
        return fail(error, "expected the English name of a day, as in hours.sunday, not \"%.40s\"", days);

    bool opens = false;
    reader->at = folded;
    if (!read_clauses(reader, &opens, error))
        return false;
    /* The days that it passes over are closed, unless it only says which are. */
    return days ||
           apply(reader, EVERY_DAY, rank_of(reader, 8), (struct span){0, opens ? 0 : DAY_MINUTES}, error);
}

/* A space before a semicolon starts a comment, which would quietly drop "; Sat 10-16". */
static bool check_comment(const struct entry *entry, GError **error)
{
    const char *rest = g_str_has_prefix(entry->text, entry->value) ? entry->text + strlen(entry->value) : "";
    g_autofree struct hours *scratch = g_new0(struct hours, 1);
    return rest[strspn(rest, " \t")] != ';' ||
           !read_line(&(struct reader){.hours = scratch, .layer = 1}, "hours", rest, NULL) ||
           fail(error, "\" ;\" starts a comment; put a comma between the hours, or # before the comment");
}

bool hours_is_key(const char *key)
{
    return g_str_equal(key, "hours") || g_str_has_prefix(key, "hours.");
}

void hours_read(struct hours *hours, struct document *document)
{
    struct reader reader = {.hours = hours};
    size_t length = 0;
    *hours = (struct hours){0};
    for (int day = 0; day < 7; day++)
        memset(hours->open[day], true, DAY_MINUTES);
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->section != SECTION_EXHIBIT || !hours_is_key(entry->key))
            continue;
        GError *error = NULL;
        hours->given = true;
        reader.layer = entry->layer;
        length += strlen(entry->key) + strlen(entry->text);
        if (length > MAX_TEXT)
            fail(&error, "the hours are longer than the limit of %d bytes", MAX_TEXT);
        if (error || !read_line(&reader, entry->key, entry->value, &error) || !check_comment(entry, &error))
            document_blame(document, entry->origin, error);
    }
}

bool hours_are_open(const struct hours *hours, time_t when)
{
    struct tm wall;
    if (!hours->given || !localtime_r(&when, &wall))
        return true;
    const int minute = 60 * wall.tm_hour + wall.tm_min;
    return hours->open[wall.tm_wday][minute] || hours->open[(wall.tm_wday + 6) % 7][DAY_MINUTES + minute];
}

/* Looking at each minute is right whatever daylight saving skips or repeats. It may skip one week's hours. */
time_t hours_next_change(const struct hours *hours, time_t when)
{
    const bool open = hours_are_open(hours, when);
    for (time_t minute = 1; hours->given && minute <= (time_t)15 * DAY_MINUTES; minute++)
        if (hours_are_open(hours, 60 * (when / 60 + minute)) != open)
            return 60 * (when / 60 + minute);
    return 0;
}
