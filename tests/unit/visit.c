#include "unit.h"

#define FRAME (SECOND / 60)

static float number(const struct state *state, int id)
{
    return settings_number(&state->settings, id);
}

static void act(struct visit *visit, const char *text, int64_t when)
{
    struct action action = action_of(text);
    visit_act(visit, &action, when);
}

static struct action random_action(GRand *random, const struct state *state)
{
    const struct scene *scene = state_scene(state);
    struct action action = {.type =
                                (enum action_type)g_rand_int_range(random, ACTION_NONE, ACTION_PRESET + 1)};
    g_strlcpy(action.name,
              state->exhibit->scenes[g_rand_int_range(random, 0, state->exhibit->scene_count)].name,
              sizeof action.name);
    do
        action.id = g_rand_int_range(
            random, 0, action.type == ACTION_PRESET ? MAX_PRESETS : SETTING_COUNT + scene->uniform_count);
    while (action.type != ACTION_PRESET && !setting_is_knob(scene_setting(scene, action.id)));
    action.value.number = (float)g_rand_double_range(random, -3, 3);
    if (action.type == ACTION_SET)
        action.value.number = setting_at_position(scene_setting(scene, action.id), action.value.number);
    return action;
}

TEST(a_hundred_thousand_random_actions_keep_every_setting_in_range)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2027);
    struct visit visit;
    visit_init(
        &visit,
        exhibit_of("scenes = flat, spotlight, compare, arrows, own\n[scene own]\nuniform.uX = 2, 4, 12"), 0);
    for (int i = 0; i < 100000; i++) {
        struct action action = random_action(random, &visit.state);
        visit_act(&visit, &action, visit.now + g_rand_int_range(random, 0, i % 100 ? 100000 : 200000000));
        visit_advance(&visit, visit.now + (i % 50 ? 0 : g_rand_int_range(random, 0, 200000000)));
        const struct scene *scene = state_scene(&visit.state);
        g_assert_true(visit.state.knob < MAX(scene->knob_count, 1) &&
                      visit.state.preset < scene->preset_count);
        for (int id = 0; id < SETTING_COUNT + scene->uniform_count; id++) {
            const struct setting *setting = scene_setting(scene, id);
            float value = number(&visit.state, id);
            if (setting_is_knob(setting))
                g_assert_true(value >= setting->min && value <= setting->max &&
                              (!setting->whole || value == roundf(value)));
        }
    }
}

TEST(one_button_reaches_every_scene_and_preset)
{
    const struct exhibit *exhibit = exhibit_of("");
    struct state state;
    state_init(&state, exhibit);
    for (int scene = 0; scene < exhibit->scene_count; scene++) {
        for (int preset = -1; preset < exhibit->scenes[scene].preset_count; preset++) {
            g_assert_true(state.scene == scene && state.preset == preset);
            press(&state, "step");
        }
    }
    g_assert_cmpint(state.scene, ==, 0);
}

TEST(a_preset_replaces_the_last_one)
{
    struct state state;
    state_init(&state, exhibit_of("scenes = spotlight"));
    press(&state, "next-preset");
    assert_near(number(&state, SET_SPOT_EDGE), 0.0001, 1e-9);
    press(&state, "next-preset");
    assert_near(number(&state, SET_SPOT_EDGE), 0.0005, 1e-9);
    assert_near(number(&state, SET_SPOT_ANGLE), 7, 1e-6);
}

TEST(knobs_retrace_their_steps_exactly)
{
    static const int rungs[] = {1, 2, 3, 4, 6, 8, 11, 16, 23, 32};
    for (size_t i = 1; i < G_N_ELEMENTS(rungs); i++) {
        g_assert_cmpint((int)setting_stepped(&setting_table[SET_DETAIL], (float)rungs[i - 1], 1), ==,
                        rungs[i]);
        g_assert_cmpint((int)setting_stepped(&setting_table[SET_DETAIL], (float)rungs[i], -1), ==,
                        rungs[i - 1]);
    }
    float aim = 0;
    for (int i = 0; i < 14000; i++)
        aim = setting_stepped(&setting_table[SET_SPOT_AIM], aim, i % 14 < 7 ? 1 : -1);
    g_assert_true(aim == 0);
}

TEST(a_reload_keeps_what_the_edit_left_alone)
{
    struct state state;
    state_init(&state, exhibit_of("[scene a]\n[scene b]\nspot.aim = 0.5"));
    press(&state, "next");
    press(&state, "set:spot.aim=1");
    press(&state, "set:spot.angle=9");
    state_adopt(&state, exhibit_of("[scene b]\nspot.aim = -0.5\n[scene c]"));
    g_assert_cmpstr(state_scene(&state)->name, ==, "b");
    g_assert_true(number(&state, SET_SPOT_AIM) == -0.5f && number(&state, SET_SPOT_ANGLE) == 9);
}

TEST(left_alone_it_resets_and_tours_and_the_first_input_ends_that)
{
    struct visit visit;
    visit_init(&visit, exhibit_of(""), 0);
    act(&visit, "next-language", SECOND);
    act(&visit, "scene:plot", 11 * SECOND);
    act(&visit, "pause", 14 * SECOND);
    g_assert_cmpint(visit.deadline, ==, 59 * SECOND);
    visit_advance(&visit, visit.deadline - 1);
    g_assert_true(visit.phase == VISIT_AWAKE && !visit_is_moving(&visit));
    visit_advance(&visit, 59 * SECOND);
    g_assert_true(visit.phase == VISIT_TOURING && visit.state.scene == 0 && visit.state.language == 0 &&
                  !visit.state.paused);

    act(&visit, "next", (59 + 3 * 15 + 4) * SECOND);
    g_assert_true(visit.phase == VISIT_AWAKE && visit.state.scene == 4 && visit.visits == 2);
    g_assert_true(visit.time_in_scene[0] == 10 * SECOND && visit.time_in_scene[9] == 3 * SECOND &&
                  visit.time_in_scene[3] == 0);
}

TEST(the_tour_moves_light_and_knobs_smoothly_through_every_scene)
{
    struct visit visit;
    visit_init(&visit, exhibit_of("idle = 1"), 0);
    float swung[10] = {0};
    for (int64_t now = SECOND; now < 151 * SECOND; now += FRAME) {
        struct state before = visit.gate.shown;
        visit_advance(&visit, now);
        const struct state *after = &visit.gate.shown;
        for (int id = 0; after->scene == before.scene && id < SETTING_COUNT; id++) {
            if (setting_is_knob(&setting_table[id]) && setting_table[id].type == TYPE_NUMBER) {
                float step = fabsf(number(after, id) - number(&before, id)) /
                             (setting_table[id].max - setting_table[id].min);
                g_assert_cmpfloat(step, <, 0.01);
                swung[after->scene] += step;
            }
        }
    }
    for (size_t scene = 0; scene < G_N_ELEMENTS(swung); scene++)
        g_assert_cmpfloat(swung[scene], >, 0.3);
}

TEST(sleep_and_opening_hours)
{
    struct visit visit;
    visit_init(&visit, exhibit_of("sleep = 600"), 0);
    visit_advance(&visit, 600 * SECOND);
    g_assert_true(visit.phase == VISIT_ASLEEP && visit.deadline == NEVER && !visit_is_moving(&visit));
    act(&visit, "next", 700 * SECOND);
    g_assert_true(visit.phase == VISIT_AWAKE && visit.state.scene == 0);

    /* After closing time a cleaner's touch wakes it only until it is left alone again. */
    visit_set_open(&visit, false, 710 * SECOND);
    act(&visit, "next", 720 * SECOND);
    visit_advance(&visit, 765 * SECOND);
    g_assert_cmpint(visit.phase, ==, VISIT_ASLEEP);
    visit_set_open(&visit, true, 9000 * SECOND);
    visit_advance(&visit, 9045 * SECOND);
    g_assert_cmpint(visit.phase, ==, VISIT_TOURING);
}

TEST(no_hammering_makes_more_than_three_cuts_a_second)
{
    static const char *const pairs[][2] = {{"next", "previous"},
                                           {"next-mesh", "next-mesh"},
                                           {"set:wireframe=yes", "set:wireframe=no"},
                                           {"set:ambient=0", "set:ambient=1"}};
    for (size_t pair = 0; pair < G_N_ELEMENTS(pairs); pair++) {
        struct visit visit;
        visit_init(&visit, exhibit_of(""), 0);
        int64_t cuts[400];
        int count = 0;
        for (int i = 0; i < 400; i++) {
            struct state before = visit.gate.shown;
            act(&visit, pairs[pair][i % 2], i * 23 * MILLISECOND);
            if (i > 1 && !state_equal(&before, &visit.gate.shown))
                cuts[count++] = visit.now;
        }
        g_assert_cmpint(count, >, 15);
        for (int i = 3; i < count; i++)
            g_assert_cmpint(cuts[i] - cuts[i - 3], >, SECOND);
        visit_advance(&visit, MIN(visit.deadline, visit.now + 2 * SECOND));
        g_assert_true(visit.actions == 400 && visit.gate.shown.scene == visit.state.scene &&
                      visit.gate.shown.mesh_steps == visit.state.mesh_steps);
    }
}

TEST(a_knob_turned_one_way_is_never_held_back)
{
    struct visit visit;
    visit_init(&visit, exhibit_of("scenes = spotlight"), 0);
    for (int i = 0; i < 20; i++) {
        act(&visit, "increase", i * MILLISECOND);
        g_assert_true(number(&visit.gate.shown, SET_SPOT_ANGLE) == number(&visit.state, SET_SPOT_ANGLE));
    }
}

TEST(after_a_year_every_frame_turns_by_the_same_angle)
{
    struct visit visit;
    visit_init(&visit, exhibit_of("idle = 0"), 0);
    visit_advance(&visit, INT64_C(365) * 86400 * SECOND + 12345);
    for (int i = 0; i < 600; i++) {
        float before = (float)visit.turn;
        visit_advance(&visit, visit.now + FRAME);
        assert_near(remainderf((float)visit.turn - before, 360), 0.25, 1e-4);
    }
}

TEST(a_source_that_never_pauses_is_ignored_until_it_does)
{
    const struct exhibit *exhibit = exhibit_of("");
    struct chatter chatter = {0};
    for (int64_t now = SECOND; now < 400 * SECOND; now += SECOND)
        g_assert_true(chatter_detect(&chatter, exhibit, now) == (now > 181 * SECOND));
    g_assert_false(chatter_detect(&chatter, exhibit, 403 * SECOND));
}
