#include "unit.h"

#include "input/virtual.h"

#include <linux/input.h>

struct desk {
    const struct exhibit *exhibit;
    struct input *input;
    struct state state;
    int actions, sightings;
};

static void on_action(void *data, const struct action *action)
{
    struct desk *desk = data;
    state_apply(&desk->state, action);
    desk->actions += action->type != ACTION_PRESENCE;
    desk->sightings += action->type == ACTION_PRESENCE;
}

static void desk_init(struct desk *desk, const char *text)
{
    static const struct input_listener listener = {.act = on_action};
    *desk = (struct desk){.exhibit = exhibit_of(text)};
    state_init(&desk->state, desk->exhibit);
    desk->input = input_create_virtual(desk->exhibit, &listener, desk);
    input_set_mode(desk->input, INPUT_GRABBED);
}

static void desk_finish(struct desk *desk)
{
    input_destroy(desk->input);
}

#define DESK(name, text)                                    \
    __attribute__((cleanup(desk_finish))) struct desk name; \
    desk_init(&name, text)

static const struct binding *wired(const struct desk *desk, enum control_kind control, unsigned number)
{
    return bindings_find(desk->exhibit->bindings, control, number,
                         control == CONTROL_ENCODER ? number + 1 : 0);
}

static void slide(struct desk *desk, unsigned channel, float position)
{
    virtual_slide(desk->input, wired(desk, CONTROL_ANALOG, channel), position);
}

static float value(const struct desk *desk, const char *name)
{
    return settings_number(&desk->state.settings, scene_find_setting(state_scene(&desk->state), name));
}

static const char *scene(const struct desk *desk)
{
    return state_scene(&desk->state)->name;
}

static void run_until(const int *count, int least)
{
    while (*count < least)
        g_main_context_iteration(NULL, true);
}

TEST(a_potentiometers_position_is_the_value_of_any_slider)
{
    DESK(desk, "[scene a]\nknobs = ambient, uniform.uRough\nuniform.uRough = 2, 4, 12\n[input]\n"
               "analog.0 = uniform.uRough\nanalog.1 = adjust\nanalog.2 = wireframe\nanalog.3 = shininess");
    g_assert_cmpint(desk.actions, ==, 0);
    slide(&desk, 1, 0.745f);
    assert_near(value(&desk, "ambient"), 0.75, 1e-4);
    slide(&desk, 0, 0.995f);
    assert_near(value(&desk, "uniform.uRough"), 12, 1e-6);
    slide(&desk, 1, 0.005f);
    assert_near(value(&desk, "uniform.uRough"), 2, 1e-6);
    slide(&desk, 2, 0.6f);
    assert_near(value(&desk, "wireframe"), 1, 1e-6);
    slide(&desk, 3, 0.01f + 0.98f / 3);
    assert_near(value(&desk, "shininess"), 8, 1e-3);
}

TEST(the_desk_works_each_scenes_own_sliders_and_light)
{
    DESK(desk, "scenes = spotlight, colors, a\n[scene a]\nknobs = ambient\n[input]\nanalog.2 = Slider-3\n"
               "analog.3 = light-x\nanalog.4 = light-y\nencoder.5.6 = slider-1");
    slide(&desk, 3, 1);
    slide(&desk, 4, 0);
    g_assert_true(value(&desk, "spot.aim") == 1 && value(&desk, "spot.tilt") == -1);
    press(&desk.state, "next");
    slide(&desk, 2, 0.255f);
    assert_near(value(&desk, "light3.power"), 0.25, 1e-4);
    slide(&desk, 3, 0);
    slide(&desk, 4, 1);
    g_assert_true(value(&desk, "light.yaw") == -120 && value(&desk, "light.pitch") == 80);

    press(&desk.state, "next");
    const struct state before = desk.state;
    slide(&desk, 2, 1);
    g_assert_true(state_equal(&desk.state, &before));
    virtual_turn(desk.input, wired(&desk, CONTROL_ENCODER, 5), 2);
    assert_near(value(&desk, "ambient"), 0.2, 1e-6);
}

TEST(a_potentiometer_chooses_a_scene_and_does_not_keep_starting_it)
{
    DESK(desk, "scenes = flat, gouraud, phong\n[input]\nanalog.0 = scenes");
    slide(&desk, 0, 1);
    g_assert_cmpstr(scene(&desk), ==, "phong");
    press(&desk.state, "set:shininess=3");
    slide(&desk, 0, 0.7f);
    assert_near(value(&desk, "shininess"), 3, 1e-6);
    slide(&desk, 0, 0.6f);
    g_assert_cmpstr(scene(&desk), ==, "gouraud");
}

TEST(a_stick_keeps_moving_its_setting_and_leaves_it_there)
{
    DESK(desk, "scenes = spotlight\n[input]\nanalog.0 = point-x\nanalog.0.spring = yes");
    const float before = value(&desk, "spot.aim");
    slide(&desk, 0, 0.56f);
    g_assert_cmpint(desk.actions, ==, 0);
    slide(&desk, 0, 0);
    /* A frame that takes a tenth of a second does not slow it down. */
    g_usleep(100 * MILLISECOND);
    run_until(&desk.actions, 2);
    const float reached = value(&desk, "spot.aim");
    g_assert_true(reached < before - 0.22f && reached > before - 0.6f);
    slide(&desk, 0, 0.5f);
    g_usleep(20 * MILLISECOND);
    g_main_context_iteration(NULL, false);
    assert_near(value(&desk, "spot.aim"), reached, 1e-6);
}

static gboolean release_button(void *data)
{
    struct desk *desk = data;
    virtual_press(desk->input, wired(desk, CONTROL_BUTTON, 17), false);
    return G_SOURCE_REMOVE;
}

TEST(a_slow_frame_does_not_make_a_tap_repeat_but_a_held_button_does)
{
    DESK(desk, "[input]\ngpio.17 = increase");
    virtual_press(desk.input, wired(&desk, CONTROL_BUTTON, 17), true);
    /* It waits in the loop as a device's event would. */
    g_idle_add_full(G_PRIORITY_DEFAULT, release_button, &desk, NULL);
    g_usleep(450 * MILLISECOND);
    for (int turn = 0; turn < 3; turn++)
        g_main_context_iteration(NULL, false);
    g_assert_cmpint(desk.actions, ==, 1);

    virtual_press(desk.input, wired(&desk, CONTROL_BUTTON, 17), true);
    run_until(&desk.actions, 4);
}

TEST(a_presence_sensor_says_so_for_as_long_as_it_is_on_and_is_no_control)
{
    DESK(desk, "sleep = 0.1\n[input]\ngpio.23 = presence\nled.22 = scene:flat");
    g_assert_false(input_attached(desk.input)->gpio);
    virtual_press(desk.input, wired(&desk, CONTROL_BUTTON, 23), true);
    input_set_mode(desk.input, INPUT_SHARED);
    run_until(&desk.sightings, 3);
    g_assert_cmpint(desk.actions, ==, 0);
}

TEST(a_presence_sensor_is_high_when_on_unless_its_pin_says_otherwise)
{
    DESK(desk, "[input]\ngpio.1 = presence\ngpio.2 = presence\ngpio.2.active = low\ngpio.3 = presence\n"
               "gpio.3.pull = none");
    const struct binding *usual = wired(&desk, CONTROL_BUTTON, 1), *mat = wired(&desk, CONTROL_BUTTON, 2);
    g_assert_true(!usual->active_low && usual->pull == PULL_DOWN);
    g_assert_true(mat->active_low && mat->pull == PULL_UP);
    g_assert_true(wired(&desk, CONTROL_BUTTON, 3)->pull == PULL_NONE);
}

TEST(buttons_encoders_and_leds_need_no_pins)
{
    DESK(desk,
         "[input]\ngpio.17 = next\nencoder.5.6 = scenes\nencoder.5.6.reverse = yes\nled.22 = scene:phong");
    g_assert_true(input_attached(desk.input)->gpio);
    virtual_press(desk.input, wired(&desk, CONTROL_BUTTON, 17), true);
    virtual_press(desk.input, wired(&desk, CONTROL_BUTTON, 17), false);
    g_assert_false(virtual_is_lit(desk.input, wired(&desk, CONTROL_LED, 22)));
    virtual_turn(desk.input, wired(&desk, CONTROL_ENCODER, 5), 1);
    input_show_scene(desk.input, scene(&desk));
    g_assert_true(virtual_is_lit(desk.input, wired(&desk, CONTROL_LED, 22)));
}

TEST(keys_gamepads_and_fingers_need_no_devices)
{
    DESK(desk, "");
    struct device *keys = virtual_plug(desk.input, VIRTUAL_KEYBOARD, "keys"),
                  *pad = virtual_plug(desk.input, VIRTUAL_GAMEPAD, "pad"),
                  *finger = virtual_plug(desk.input, VIRTUAL_TOUCH, "finger");
    const struct attached *attached = input_attached(desk.input);
    g_assert_true(attached->keys[KEY_C] && attached->absolute[ABS_RX] && attached->touch && !attached->mouse);

    for (int repeat = 0; repeat < 3; repeat++)
        virtual_key(keys, KEY_RIGHT, true);
    g_assert_cmpstr(scene(&desk), ==, "gouraud");
    virtual_release_keys(keys);
    virtual_key(keys, KEY_RIGHT, true);
    virtual_key(keys, KEY_CNT + 1, true);
    virtual_axis(pad, ABS_X, 1);
    g_assert_cmpstr(scene(&desk), ==, "blinn-phong");
    virtual_unplug(desk.input, pad);
    g_assert_false(attached->absolute[ABS_RX]);

    static const struct targets targets = {
        {0, 0, 200, 100}, .count = 1, .of = {{.area = {100, 0, 50, 50}, .tap.type = ACTION_RESET}}};
    input_set_targets(desk.input, &targets, 90);
    virtual_touch(finger, &VEC2(110, 10));
    virtual_touch(finger, NULL);
    g_assert_cmpstr(scene(&desk), ==, "flat");
    const float zoom = value(&desk, "camera.zoom");
    virtual_wheel(finger, REL_WHEEL, 1);
    virtual_wheel(finger, REL_WHEEL, 1);
    assert_near(value(&desk, "camera.zoom"), zoom + 0.2f, 1e-4);
}

TEST(readings_are_calibrated_and_then_reversed)
{
    DESK(desk, "[input]\nanalog.0 = spin\nanalog.0.range = 100, 900\nanalog.1 = spin\nanalog.1.reverse = On\n"
               "analog.2 = spin\nanalog.2.RANGE = 900 100");
    const float expected[] = {0.25f, 0.7f, 0.75f};
    for (unsigned i = 0; i < 3; i++)
        assert_near(binding_position(wired(&desk, CONTROL_ANALOG, i), 300, 0, 1000), expected[i], 1e-6);
    assert_near(binding_position(wired(&desk, CONTROL_ANALOG, 0), 1000, 0, 1000), 1, 1e-6);
}

TEST(slips_in_analog_lines_are_named)
{
    static const char *const cases[][2] = {
        {"analog.A0 = spin", "as in analog.0"},
        {"analogue.0 = spin", "did you mean \"analog\"?"},
        {"analog.chips = x", "did you mean \"analog.chip\"?"},
        {"analog.0 = next", "a dial takes"},
        {"analog.0 = spin\nanalog.0.range = 5, 5", "two whole readings"},
        {"analog.0 = spin\nanalog.0.range = 0-1023", "two whole readings"},
        {"analog.0 = spin\nanalog.0.range = 0, 3.3", "two whole readings"},
        {"analog.0 = spin\nanalog.0.range = 0, 26,400", "two whole readings"},
        {"analog.0 = spin\nanalog.0.reversed = yes", "did you mean \"reverse\"?"},
        {"analog.0 = spin\nanalog.0.spring = maybe", "spring takes"},
        {"gpio.4 = next\ngpio.4.range = 0, 1", "no option"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("[input]\n", cases[i][0], NULL);
        g_autoptr(GError) error = NULL;
        g_assert_null(try_exhibit(text, NULL, &error));
        if (!strstr(error->message, cases[i][1]))
            g_error("%s gave: %s", text, error->message);
    }
}
