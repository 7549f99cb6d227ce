#include "unit.h"

#define MONDAY ((time_t)1799020800) /* 2027-01-04 00:00 UTC */
#define DAY ((time_t)86400)

static void use_zone(const char *zone)
{
    g_setenv("TZ", zone, true);
    tzset();
}

/* Each opening of the week from Monday, as "Mo 0900-1700". */
static char *week_of(const struct hours *hours)
{
    GString *week = g_string_new("");
    use_zone("UTC0");
    if (!hours_next_change(hours, MONDAY))
        g_string_append(week, hours_are_open(hours, MONDAY) ? "always" : "never");
    for (time_t at = MONDAY - 1; (at = hours_next_change(hours, at)) && at < MONDAY + 7 * DAY;) {
        if (!hours_are_open(hours, at))
            continue;
        const time_t end = hours_next_change(hours, at);
        char day[8], from[8], to[8];
        struct tm wall;
        strftime(day, sizeof day, "%a", gmtime_r(&at, &wall));
        strftime(from, sizeof from, "%H%M", &wall);
        strftime(to, sizeof to, "%H%M", gmtime_r(&end, &wall));
        g_string_append_printf(week, "%s%.2s %s-%s", week->len ? " " : "", day, from, to);
    }
    return g_string_free(week, false);
}

static void assert_week(const char *first, const char *second, const char *expected)
{
    g_autoptr(GError) error = NULL;
    struct exhibit *exhibit = try_exhibit(first, second, &error);
    g_test_message("%s", first);
    g_assert_no_error(error);
    g_autofree char *week = week_of(&exhibit->hours);
    g_assert_cmpstr(week, ==, expected);
    exhibit_destroy(exhibit);
}

TEST(times_are_read_as_people_type_them)
{
    static const char *const cases[][2] = {{"09:00-17:00", "0900-1700"},
                                           {"9-17", "0900-1700"},
                                           {"9:00 – 17:00", "0900-1700"},
                                           {"9.30 to 17.30", "0930-1730"},
                                           {"9h30-17h", "0930-1700"},
                                           {"0900-1700", "0900-1700"},
                                           {"９：００〜１７：００", "0900-1700"},
                                           {"9 A.M. — 5 P.M.", "0900-1700"},
                                           {"9-5pm", "0900-1700"},
                                           {"9am-5", "0900-1700"},
                                           {"1-5pm", "1300-1700"},
                                           {"12pm-12am", "1200-0000"},
                                           {"noon until midnight", "1200-0000"},
                                           {"10-12", "1000-1200"},
                                           {"18:00-24:00", "1800-0000"},
                                           {"18:00-02:00", "1800-0200"},
                                           {"10:00-02:00", "1000-0200"},
                                           {"8pm-2", "2000-0200"},
                                           {"09:00:00-17:00:00", "0900-1700"},
                                           {"all day", "0000-0000"},
                                           {"9-17 ; winter", "0900-1700"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strconcat("hours = Wed ", cases[i][0], NULL);
        g_autofree char *week = g_strconcat("We ", cases[i][1], NULL);
        assert_week(line, NULL, week);
    }
}

TEST(days_are_read_as_people_type_them)
{
    static const char *const same[] = {"hours = Thu-Fri 9-17, Sat-Sun 10-16",
                                       "HOURS = Thursday to Friday: 9am-5pm; Saturdays & Sundays: 10am-4pm",
                                       "hours = Th,Fr 09:00-17:00; Sa,Su 10:00-16:00; Mo-We off",
                                       "hours = Thurs. and Fri. from 9 to 17, weekends 10-16.",
                                       "hours = 9-17, weekend 10-16, closed on Mon, Tues and Wed",
                                       "hours = Mon-Wed closed, Sat/Sun 10-16, daily 9-17",
                                       "hours = Thu-Sun 9-17 Sat Sun 10-16",
                                       "hours.weekend = 10-16\nhours.mon-wed = closed\nhours = 9-17",
                                       "hours = 9-17 Thu, Fri\nhours.Saturday = 10-16\nhours.sun = 10-16"};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
        assert_week(same[i], NULL, "Th 0900-1700 Fr 0900-1700 Sa 1000-1600 Su 1000-1600");
    assert_week("hours = Tue 9-12, 13-17", NULL, "Tu 0900-1200 Tu 1300-1700");
    assert_week("hours = Sun-Mon 20-03", NULL, "Mo 2000-0300 Su 2000-0300");
    assert_week("hours = Tue closed", NULL, "We 0000-0000");
    assert_week("hours.tue = closed", NULL, "We 0000-0000");
    assert_week("", NULL, "always");
    assert_week("hours = 24/7", NULL, "always");
    assert_week("hours = 00:00-24:00", NULL, "always");
    assert_week("hours = closed", NULL, "never");
}

TEST(a_later_file_replaces_the_hours_or_one_day_of_them)
{
    assert_week("hours = Mon 9-17\nhours.tue = 9-12", "hours = Fri 10-11", "Fr 1000-1100");
    assert_week("hours = Mon-Tue 9-17", "hours.tue = 9-12", "Mo 0900-1700 Tu 0900-1200");
    assert_week("hours = Mon 9-17", "hours = always", "always");
}

TEST(hours_that_could_mean_two_things_are_refused)
{
    static const char *const cases[][2] = {{"hours = 9-5", "morning or afternoon"},
                                           {"hours = 09:00-5:00", "morning or afternoon"},
                                           {"hours = 9-12, 1-5", "\"1-5\" could be"},
                                           {"hours = 9-10pm", "morning or afternoon"},
                                           {"hours = 10:00-midnight", "morning or afternoon"},
                                           {"hours = 9-17 Mon-Fri, Sat 10-16", "days before their hours"},
                                           {"hours = closed Mon, Tue-Sun 9-17", "days before their hours"},
                                           {"hours = Mon-Fri", "days before their hours"},
                                           {"hours = Mon-Fri 9-17 ; Sat 10-16", "starts a comment"},
                                           {"hours = Mon 9-17, Mon closed", "Mondays both open and closed"},
                                           {"hours = Di-So 9-17", "English names of days"},
                                           {"hours.dimanche = 9-17", "name of a day"},
                                           {"hours = 9:60-17", "not \"9:60-17\""},
                                           {"hours = 9-25", "not \"9-25\""},
                                           {"hours = 9-17pm", "not \"9-17pm\""},
                                           {"hours.sat =", "hours"},
                                           {"hours =", "expected"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_test_message("%s", cases[i][0]);
        g_assert_null(try_exhibit(cases[i][0], NULL, &error));
        g_test_message("%s", error->message);
        g_assert_true(strstr(error->message, "a.ini:1: ") && strstr(error->message, cases[i][1]));
    }
}

TEST(hours_follow_the_wall_through_daylight_saving)
{
    const time_t spring = MONDAY + 83 * DAY, autumn = MONDAY + 300 * DAY; /* the two Sundays of 2027 */
    use_zone("CET-1CEST,M3.5.0,M10.5.0/3");
    const struct hours *daily = &exhibit_of("hours = 09:00-17:00")->hours;
    g_assert_cmpint(hours_next_change(daily, spring - DAY), ==, spring - DAY + 8 * 3600L);
    g_assert_cmpint(hours_next_change(daily, spring), ==, spring + 7 * 3600L);
    g_assert_cmpint(hours_next_change(daily, autumn), ==, autumn + 8 * 3600L);
    /* 02:30 never comes on that night. */
    const struct hours *late = &exhibit_of("hours = Sat 20:00-02:30")->hours;
    g_assert_cmpint(hours_next_change(late, spring), ==, spring + 3600);
    use_zone("UTC0");
}

TEST(closing_time_lets_a_visitor_finish_even_if_the_exhibit_never_resets)
{
    const struct action next = action_of("next");
    struct visit visit;
    visit_init(&visit, exhibit_of("idle = 0"), 0);
    visit_act(&visit, &next, 10 * SECOND);
    visit_keep_hours(&visit, false, 20 * SECOND);
    g_assert_true(visit.phase == VISIT_AWAKE && visit.state.scene == 1 && visit.deadline == 130 * SECOND);
    visit_advance(&visit, visit.deadline);
    g_assert_cmpint(visit.phase, ==, VISIT_ASLEEP);

    visit_keep_awake(&visit, 300 * SECOND, 1000 * SECOND);
    g_assert_true(visit.phase == VISIT_AWAKE && visit.deadline == 1300 * SECOND && visit.visits == 1);
    visit_keep_hours(&visit, false, 1001 * SECOND);
    g_assert_cmpint(visit.phase, ==, VISIT_ASLEEP);
}

TEST(presence_wakes_in_opening_hours_and_is_no_visit)
{
    const struct action presence = {.type = ACTION_PRESENCE};
    struct visit visit;
    visit_init(&visit, exhibit_of("sleep = 600"), 0);
    visit_act(&visit, &presence, 500 * SECOND);
    visit_advance(&visit, 1099 * SECOND);
    g_assert_cmpint(visit.phase, ==, VISIT_TOURING);
    visit_advance(&visit, 1100 * SECOND);
    g_assert_cmpint(visit.phase, ==, VISIT_ASLEEP);
    g_assert_false(visit_act(&visit, &presence, 2000 * SECOND).counts);
    g_assert_true(visit.phase == VISIT_AWAKE && visit.visits == 0 && visit.actions == 0);

    visit_keep_hours(&visit, false, 2001 * SECOND);
    visit_act(&visit, &presence, 2002 * SECOND);
    g_assert_cmpint(visit.phase, ==, VISIT_ASLEEP);
}
