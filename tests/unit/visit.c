#include "unit.h"

#include <linux/input-event-codes.h>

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
    /* The five shadings come first, one a press. Their examples wait for the second time round. */
    for (int shading = 0; shading < SHADING_COUNT; shading++, press(&state, "step"))
        g_assert_true(state.scene == shading && (int)state_shading(&state) == shading && state.preset < 0);
    while (state.scene > 0)
        press(&state, "step");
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
    state_init(&state, exhibit_of("[scene a]\npresets = pin, wide"));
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
    g_assert_true(visit.time_in_scene[0] == 10 * SECOND && visit.time_in_scene[11] == 3 * SECOND &&
                  visit.time_in_scene[3] == 0);
}

TEST(the_tour_moves_light_and_knobs_smoothly_through_every_scene)
{
    struct visit visit;
    visit_init(&visit, exhibit_of("idle = 1"), 0);
    float swung[12] = {0};
    for (int64_t now = SECOND; now < 181 * SECOND; now += FRAME) {
        struct state before = *visit_shown(&visit);
        visit_advance(&visit, now);
        const struct state *after = visit_shown(&visit);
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
        g_assert_cmpfloat(swung[scene], >, 0.15);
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
            struct state before = visit.limiter.allowed;
            act(&visit, pairs[pair][i % 2], i * 23 * MILLISECOND);
            if (i > 1 && !state_equal(&before, &visit.limiter.allowed))
                cuts[count++] = visit.now;
        }
        g_assert_cmpint(count, >, 15);
        for (int i = 3; i < count; i++)
            g_assert_cmpint(cuts[i] - cuts[i - 3], >, SECOND);
        visit_advance(&visit, MIN(visit.deadline, visit.now + 2 * SECOND));
        g_assert_true(visit.actions == 400 && visit_shown(&visit)->scene == visit.state.scene &&
                      visit_shown(&visit)->mesh_steps == visit.state.mesh_steps);
    }
}

TEST(a_knob_turned_one_way_is_never_held_back)
{
    struct visit visit;
    visit_init(&visit, exhibit_of("scenes = spotlight"), 0);
    for (int i = 0; i < 20; i++) {
        act(&visit, "increase", i * MILLISECOND);
        g_assert_true(number(&visit.limiter.allowed, SET_SPOT_ANGLE) == number(&visit.state, SET_SPOT_ANGLE));
    }
}

TEST(a_change_of_example_glides_and_starts_with_the_next_frame)
{
    struct visit visit;
    visit_init(
        &visit,
        exhibit_of(
            "[scene a]\nspeed = 0\nspot.aim = -1\npresets = b\n[preset b]\nspot.aim = 1\ncolor = 0,0,0"),
        0);
    act(&visit, "next-preset", 5 * SECOND);
    int frames = 0;
    for (float last = -1; visit_is_moving(&visit); visit_advance(&visit, visit.now + FRAME), frames++) {
        const float aim = number(visit_shown(&visit), SET_SPOT_AIM);
        g_assert_true(aim > last && aim - last < 0.1f && !visit_is_settled(&visit));
        last = aim;
        if (frames == 20)
            assert_near(visit_shown(&visit)->settings.of[SET_COLOR].vector.x, 0.45, 0.05);
    }
    g_assert_true(frames > 30 && frames < 60 && state_equal(visit_shown(&visit), &visit.state));
}

TEST(a_demo_moves_its_knobs_until_the_visitor_takes_one_over)
{
    struct visit visit;
    visit_init(&visit, exhibit_of("scenes = spotlight"), 0);
    const float home = number(&visit.state, SET_SPOT_ANGLE);
    while (visit.now < 7 * SECOND)
        visit_advance(&visit, visit.now + FRAME);
    const float seen = number(visit_shown(&visit), SET_SPOT_ANGLE);
    g_assert_cmpfloat(fabsf(seen - home), >, 4);
    act(&visit, "increase", visit.now);
    while (visit.now < 12 * SECOND)
        visit_advance(&visit, visit.now + FRAME);
    assert_near(number(visit_shown(&visit), SET_SPOT_ANGLE), seen + 1, 1e-3);
}

TEST(the_right_stick_points_a_spotlight_and_otherwise_orbits)
{
    const struct exhibit *exhibit = exhibit_of("scenes = spotlight, phong");
    const struct binding *up = bindings_find(exhibit->bindings, CONTROL_AXIS, ABS_RY, EV_ABS);
    struct state state;
    state_init(&state, exhibit);
    for (int scene = 0; scene < 2; scene++, press(&state, "next")) {
        const float pitch = number(&state, SET_CAMERA_PITCH);
        state_apply(&state, &up->action);
        g_assert_true((number(&state, SET_SPOT_TILT) > 0) == (scene == 0));
        g_assert_true((number(&state, SET_CAMERA_PITCH) > pitch) == (scene == 1));
    }
}

TEST(an_example_shows_its_own_caption_unless_only_the_scenes_is_translated)
{
    struct state state;
    state_init(&state, exhibit_of("[scene a]\ncaption = Scene\ncaption.fr = Scène\npresets = b, c\n[preset "
                                  "b]\ncaption = Example\n[preset c]"));
    press(&state, "next-preset");
    g_assert_cmpstr(state_lesson(&state, "caption"), ==, "Example");
    press(&state, "next-language");
    g_assert_cmpstr(state_lesson(&state, "caption"), ==, "Scène");
    press(&state, "next-language");
    press(&state, "next-preset");
    g_assert_cmpstr(state_lesson(&state, "caption"), ==, "Scene");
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

TEST(a_shader_is_given_the_scenes_own_seconds)
{
    struct visit visit;
    visit_init(&visit, exhibit_of("idle = 0"), 0);
    act(&visit, "next", 100 * SECOND);
    act(&visit, "pause", 103 * SECOND);
    act(&visit, "pause", 200 * SECOND);
    visit_advance(&visit, 202 * SECOND);
    assert_near(visit.seconds, 5, 1e-6);
    visit_advance(&visit, visit.now + 3600 * SECOND);
    assert_near(visit.seconds, 5, 1e-6);
}
