#include "unit.h"

#include "kiosk/figures.h"
#include "kiosk/ledger.h"

#include <glib/gstdio.h>

#define HEADING "\ufeffday,kind,name,visits,seconds\r\n"

static const time_t noon = 1799064000; /* 2027-01-04 12:00 UTC */

struct desk {
    char *folder, *path;
    struct figures *figures;
    struct visit visit;
};

static void desk_init(struct desk *desk, const char *exhibit, int64_t delay)
{
    g_setenv("TZ", "UTC0", true);
    tzset();
    desk->folder = g_dir_make_tmp(NULL, NULL);
    desk->path = g_build_filename(desk->folder, LEDGER_FILE, NULL);
    desk->figures = figures_create(desk->folder, delay);
    visit_init(&desk->visit, exhibit_of(exhibit), 0);
}

static void desk_finish(struct desk *desk)
{
    figures_destroy(desk->figures);
    g_unlink(desk->path);
    g_assert_no_errno(g_rmdir(desk->folder));
    g_free(desk->path);
    g_free(desk->folder);
}

static void act_at(struct desk *desk, struct action action, int64_t when, const time_t *date)
{
    const struct visit_step step = visit_act(&desk->visit, &action, when);
    if (step.first)
        figures_begin_visit(desk->figures, date);
    figures_count(desk->figures, &step, &desk->visit.state);
}

static void act(struct desk *desk, const char *action, int seconds)
{
    act_at(desk, action_of(action), seconds * SECOND, &noon);
}

static char *saved(struct desk *desk)
{
    g_autoptr(GString) described = g_string_new("");
    char *text;
    g_assert_true(figures_describe(desk->figures, described, NULL));
    g_assert_true(g_file_get_contents(desk->path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, described->str);
    return text;
}

TEST(visits_are_counted_by_length_scene_and_language)
{
    struct desk desk;
    desk_init(&desk, "idle = 45\ntour = 0", 300 * SECOND);
    act(&desk, "next", 1);
    act(&desk, "next-language", 13);
    g_free(saved(&desk));
    act(&desk, "next", 33);
    act(&desk, "previous", 38);
    act(&desk, "pause", 500);
    g_autofree char *text = saved(&desk);
    g_assert_cmpstr(text, ==,
                    HEADING "2027-01-04,total,,2,37\r\n"
                            "2027-01-04,scene,gouraud,1,32\r\n"
                            "2027-01-04,language,en,2,12\r\n"
                            "2027-01-04,length,at least 10 s,1,37\r\n"
                            "2027-01-04,language,zh,1,25\r\n"
                            "2027-01-04,length,at least 30 s,1,37\r\n"
                            "2027-01-04,scene,phong,1,5\r\n"
                            "2027-01-04,scene,flat,1,0\r\n");
    desk_finish(&desk);
}

static int64_t sum(const char *csv, const char *kind, int column)
{
    g_auto(GStrv) lines = g_strsplit(csv, "\r\n", -1);
    int64_t total = 0;
    for (char **line = lines; **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
        total += g_str_equal(cells[1], kind) ? g_ascii_strtoll(cells[column], NULL, 10) : 0;
    }
    return total;
}

TEST(the_seconds_of_scenes_and_of_languages_add_up_to_the_total)
{
    static const char *const actions[] = {"next", "previous", "next-language", "increase", "reset"};
    g_autoptr(GRand) random = g_rand_new_with_seed(2027);
    struct desk desk;
    desk_init(&desk, "idle = 0", 300 * SECOND);
    int64_t attended = 0, visits = 1;
    for (int i = 0; i < 3000; i++) {
        const int64_t pause = i == 0 ? 0 : g_rand_int_range(random, 0, i % 20 ? 700000 : 240000000);
        const time_t date = noon + (time_t)i * 100;
        attended += pause < 120 * SECOND ? pause : 0;
        visits += pause >= 120 * SECOND;
        act_at(&desk, action_of(actions[g_rand_int_range(random, 0, 5)]), desk.visit.now + pause, &date);
        if (i % 700 == 0)
            g_free(saved(&desk));
    }
    g_autofree char *text = saved(&desk);
    g_assert_cmpint(sum(text, "total", 3), ==, visits);
    assert_near(sum(text, "total", 4), clock_seconds(attended), 15);
    g_assert_cmpint(sum(text, "scene", 4), ==, sum(text, "total", 4));
    g_assert_cmpint(sum(text, "language", 4), ==, sum(text, "total", 4));
    desk_finish(&desk);
}

TEST(figures_are_saved_unasked_but_not_at_each_press)
{
    struct desk soon, late;
    desk_init(&soon, "", 10 * MILLISECOND);
    desk_init(&late, "", 300 * SECOND);
    act(&late, "next", 1);
    act(&soon, "next", 1);
    while (!g_file_test(soon.path, G_FILE_TEST_EXISTS))
        if (!g_main_context_iteration(NULL, false))
            g_usleep(1000);
    g_assert_false(g_file_test(late.path, G_FILE_TEST_EXISTS));
    desk_finish(&soon);
    desk_finish(&late);
}

TEST(without_a_date_each_run_is_a_day_of_its_own)
{
    struct desk desk;
    desk_init(&desk, "", 300 * SECOND);
    act_at(&desk, action_of("next"), SECOND, NULL);
    figures_destroy(desk.figures);
    desk.figures = figures_create(desk.folder, 300 * SECOND);
    act_at(&desk, action_of("next"), 1000 * SECOND, NULL);
    g_autofree char *text = saved(&desk);
    g_assert_true(strstr(text, "\nundated 1,total,,1,0\r") && strstr(text, "\nundated 2,total,,1,0\r"));
    desk_finish(&desk);
}

TEST(no_name_becomes_a_formula_or_a_date)
{
    static const char *const cases[][2] = {{"=1+1", "'=1+1"}, {"+a", "'+a"},       {"-a", "'-a"},
                                           {"@a", "'@a"},     {"1-2", "'1-2"},     {"a;=b", "a_=b"},
                                           {"a\t=b", "a_=b"}, {"\"=a\"", "'_=a_"}, {"茶壶", "茶壶"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Ledger) ledger = ledger_create();
        ledger_add(ledger, "2027-01-04", "scene", cases[i][0], 1, 2);
        g_autofree char *csv = ledger_to_csv(ledger);
        g_autofree char *expected = g_strconcat(HEADING "2027-01-04,scene,", cases[i][1], ",1,2\r\n", NULL);
        g_assert_cmpstr(csv, ==, expected);
        g_autoptr(Ledger) again = ledger_parse("", csv, NULL);
        g_assert_true(again && ledger_covers(again, ledger) && ledger_covers(ledger, again));
    }
}

TEST(the_stored_figures_of_version_1_open_whole)
{
    g_autofree char *stored = NULL;
    g_assert_true(g_file_get_contents("tests/stored/figures-1.csv", &stored, NULL, NULL));
    g_autoptr(Ledger) ledger = ledger_read("tests/stored/figures-1.csv", NULL);
    g_assert_nonnull(ledger);
    g_autofree char *csv = ledger_to_csv(ledger);
    g_assert_cmpstr(csv, ==, stored);
}

TEST(a_file_that_was_only_saved_again_is_carried_on)
{
    struct desk desk;
    desk_init(&desk, "", 300 * SECOND);
    g_assert_true(g_file_set_contents(
        desk.path,
        "\"Day\",\"Kind\",\"Name\",\"Visits\",\"Seconds\"\n\n2027-01-04,\"total\",\"\", 7,90\n,,,,", -1,
        NULL));
    act(&desk, "next", 1);
    g_autofree char *text = saved(&desk);
    g_assert_true(g_str_has_prefix(text, HEADING "2027-01-04,total,,8,90\r\n"));
    desk_finish(&desk);
}

TEST(a_file_that_is_changed_or_damaged_is_kept_as_it_is)
{
    static const char files[][100] = {"day;kind;name;visits;seconds\r\n2027-01-03;total;;7;90\r\n",
                                      HEADING "1/3/2027,total,,7,90\r\n",
                                      HEADING "2027-01-03,total,,7,90,school trip\r\n",
                                      HEADING "2027-01-03,total,,\"1,200\",90\r\n",
                                      HEADING "2027-01-03,total,,7",
                                      HEADING "2027-01-03,scene,caf\xe9,7,90\r\n",
                                      "2027-01-03,total,,7,90\r\n",
                                      ""};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const size_t length = *files[i] ? strlen(files[i]) : sizeof files[i]; /* the last is all zeros */
        struct desk desk;
        desk_init(&desk, "", 300 * SECOND);
        g_assert_true(g_file_set_contents(desk.path, files[i], (gssize)length, NULL));
        act(&desk, "next", 1);
        g_autofree char *text = saved(&desk);
        g_assert_true(g_str_has_prefix(text, HEADING "2027-01-04,total,,1,0\r\n"));

        g_autofree char *aside = g_build_filename(desk.folder, "figures-kept-1.csv", NULL);
        g_autofree char *kept = NULL;
        gsize kept_length;
        g_assert_true(g_file_get_contents(aside, &kept, &kept_length, NULL));
        g_assert_true(kept_length == length && memcmp(kept, files[i], length) == 0);
        g_unlink(aside);
        desk_finish(&desk);
    }
}
