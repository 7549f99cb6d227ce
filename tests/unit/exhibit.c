#include "unit.h"

#include "exhibit/value.h"

#include <linux/input-event-codes.h>

static const struct settings *scene_settings(const struct exhibit *exhibit, const char *name)
{
    g_assert_cmpint(exhibit_find_scene(exhibit, name), >=, 0);
    return &exhibit->scenes[exhibit_find_scene(exhibit, name)].settings;
}

TEST(values_are_read_as_people_type_them)
{
    static const char *const cases[][3] = {{"shading", "Blinn-Phong", "blinn-phong"},
                                           {"shading", "\"flat\"", "flat"},
                                           {"wireframe", "ON", "yes"},
                                           {"wireframe", "False", "no"},
                                           {"color", "#FF0000", "1,0,0"},
                                           {"color", "1 0.5 0", "1,0.5,0"},
                                           {"color", "1 , .5 , 0", "1,0.5,0"},
                                           {"color", "1，0，0", "1,0,0"},
                                           {"spin", "200", "-160"},
                                           {"spot.angle", "5°", "5"},
                                           {"divider", "25 %", "25"},
                                           {"spot.edge", "1e-3", "0.001"},
                                           {"mesh", "Knot", "knot"},
                                           {"mode", "1280 X 720 @ 59.94", "1280,720,59.94"},
                                           {"language", "zh_TW", "zh-tw"},
                                           {"detail", "+8.0", "8"},
                                           {"spot.edge", "50%", "0.0005"},
                                           {"light.yaw", "−40", "-40"},
                                           {"shading", "“flat”", "flat"},
                                           {"wireframe", "ｙｅｓ", "yes"},
                                           {"mode", "1280×720", "1280,720,0"},
                                           {"language", "zh_CN.UTF-8", "zh-cn"},
                                           {"camera.distance", "4.125", "4.125"},
                                           {"idle", "1.5", "1.5"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const struct setting *setting = &setting_table[setting_find(cases[i][0])];
        struct value value;
        GError *error = NULL;
        value_parse(setting, cases[i][1], NULL, &value, &error);
        g_assert_no_error(error);
        g_autofree char *shown = value_to_string(setting, &value);
        g_assert_cmpstr(shown, ==, cases[i][2]);
    }
}

TEST(each_fault_names_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {"[scene a]\n\nshadng = flat", "a.ini:3: unknown setting \"shadng\"; did you mean \"shading\"?"},
        {"shading = guoraud", "did you mean \"gouraud\"?"},
        {"mesh = teapt", "did you mean \"teapot\"?"},
        {"[dispaly]\nrotate = 90", "a.ini:1: unknown section [dispaly]; did you mean \"display\"?"},
        {"[scene a]\nrotate = 90", "a.ini:2: rotate belongs under [display]"},
        {"[display]\nmesh = cube", "a.ini:2: mesh belongs under [exhibit]"},
        {"spot.angle = 2,5", "write decimals with a point"},
        {"spot.angle = 41", "from 0 to 40"},
        {"spot.angle = nan", "from 0 to 40"},
        {"triangles = 100.000", "could mean 100000 or 100"},
        {"sleep = 1.800", "could mean 1800 or 1.8"},
        {"triangles = 100,000", "thousands with no separator"},
        {"triangles = 1.000.000", "thousands with no separator"},
        {"color = 0,5, 0,5, 0,5", "write decimals with a point"},
        {"[scene a]\nuniform.uBands = 0, 0,5, 1", "could be three numbers or four"},
        {"[scene a]\nuniform.uBands = 0,1, 0,5, 1", "write decimals with a point"},
        {"[scene a]\nsweep.crease = 10, 50", "crease cannot sweep"},
        {"[input]\ngpio.4 = set:background=2,1,1", "from 0 to 1"},
        {"[scene a]\nuniform.uX = 2, 4, 12\n[input]\ngpio.4 = set:uniform.uX=13", "from 2 to 12"},
        {"[input]\nencoder.5.6 = uniform.uNone", "there is no \"uniform.uNone\""},
        {"detail = 2.5", "whole number"},
        {"color = 0,5 0,5 0,5", "color takes"},
        {"color = 255,0,0", "color takes"},
        {"background = #fffff", "#RRGGBB"},
        {"detail = 2\r\nDETAIL = 3", "a.ini:2: \"detail\" is given twice, here and on line 1"},
        {"[scene a]\n[Scene A]", "a.ini:2: \"a\" is given twice"},
        {"[scene a]\ncaption = one\n  two", "a.ini:3: expected"},
        {"[scene]", "needs a name"},
        {"[scene a", "lacks its ]"},
        {"\n\ntitle = caf\xe9", "a.ini:3: this is not UTF-8"},
        {"[scene a]\ntitle.chinese = x", "not a language code"},
        {"[scene a]\nknobs = color", "cannot be a knob"},
        {"[scene a]\npresets = pinn", "did you mean \"pin\"?"},
        {"[preset unused]\ndetial = 3", "a.ini:2: unknown setting"},
        {"scenes = flat, fong", "no scene \"fong\""},
        {"[scene a]\nuniform.uX = 3, 2, 1", "rising order"},
        {"uniform.uNone = 3", "there is no \"uniform.uNone\""},
        {"[input]\ngpio.17 = nxet", "did you mean \"next\"?"},
        {"[input]\ngpio.17 = scene:falt", "did you mean \"flat\"?"},
        {"[input]\nkey.F1 = next", "did you mean \"KEY_F1\"?"},
        {"[input]\ngpio.5 = next\nencoder.5.6 = adjust", "shares a line"},
        {"[input]\ngpio.5.pull = down", "has no action"},
        {"[input]\ngpio.debonce = 5", "did you mean \"gpio.debounce\"?"},
        {"[input]\nled.5 = next", "an LED takes"},
        {"[words]\ninvitaton.fr = x", "did you mean \"invitation\"?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        if (try_exhibit(cases[i][0], NULL, &error) || !strstr(error->message, cases[i][1]))
            g_error("\"%s\" gave: %s", cases[i][0], error ? error->message : "no fault");
    }
}

TEST(a_file_saved_on_windows_reads_like_a_clean_one)
{
    const struct exhibit *exhibit =
        exhibit_of("\ufeff[ Scene\tCone ] ; a note\r\n\r\n  Shading\u00a0=\u3000SPOTLIGHT ; why\r"
                   "\tColor = #0000FF # blue\r\nCaption = One; two # <b>%s</b> \r\n");
    g_assert_cmpint(exhibit->scene_count, ==, 1);
    g_assert_cmpint(settings_int(scene_settings(exhibit, "cone"), SET_SHADING), ==, SHADING_SPOTLIGHT);
    g_assert_true(glms_vec3_eqv(scene_settings(exhibit, "cone")->of[SET_COLOR].vector, VEC3(0, 0, 1)));
    g_assert_cmpstr(words_get(&exhibit->words, "scene cone", "caption", "en"), ==, "One; two # <b>%s</b>");
}

TEST(quotes_round_a_whole_value_are_dropped)
{
    const struct exhibit *exhibit = exhibit_of("scenes = \"a, flat\"\n[scene a]\nknobs = 'spin', "
                                               "'detail'\ntitle = \"Hi\"\ncaption = \"A\" or \"B\"");
    g_assert_true(exhibit->scene_count == 2 && exhibit->scenes[0].knob_count == 2);
    g_assert_cmpstr(words_get(&exhibit->words, "scene a", "title", "en"), ==, "Hi");
    g_assert_cmpstr(words_get(&exhibit->words, "scene a", "caption", "en"), ==, "\"A\" or \"B\"");
}

TEST(a_long_caption_is_kept_whole)
{
    g_autofree char *caption = g_strnfill(7000, 'x');
    g_autofree char *text = g_strconcat("[scene a]\ncaption = ", caption, NULL);
    g_assert_cmpstr(words_get(&exhibit_of(text)->words, "scene a", "caption", "en"), ==, caption);
}

TEST(a_file_without_scenes_changes_the_built_in_ones)
{
    const struct exhibit *exhibit = exhibit_of("mesh = cube");
    g_assert_cmpint(exhibit->scene_count, ==, 12);
    g_assert_cmpstr(scene_settings(exhibit, "plot")->of[SET_MESH].text, ==, "cube");
}

TEST(later_files_win_and_within_one_the_scene_does)
{
    struct exhibit *exhibit = try_exhibit("[scene a]\ndetail = 2\nspin = 5\n[scene b]\n[exhibit]\ndetail = 3",
                                          "spin = 7\n[scene b]\nspeed = 1\n[scene c]", NULL);
    g_assert_cmpint(exhibit->scene_count, ==, 3);
    g_assert_cmpint(settings_int(scene_settings(exhibit, "a"), SET_DETAIL), ==, 2);
    g_assert_cmpint(settings_int(scene_settings(exhibit, "a"), SET_SPIN), ==, 7);
    g_assert_cmpint(settings_int(scene_settings(exhibit, "b"), SET_SPEED), ==, 1);
    g_assert_cmpint(settings_int(scene_settings(exhibit, "c"), SET_DETAIL), ==, 3);
    exhibit_destroy(exhibit);
}

TEST(defaults_follow_the_shading_but_not_side_by_side)
{
    const struct exhibit *exhibit =
        exhibit_of("[scene a]\nshading = blinn-phong\n[scene b]\nshading = blinn-phong\nlayout = split");
    assert_near(settings_number(scene_settings(exhibit, "a"), SET_SPECULAR), 2, 1e-6);
    assert_near(settings_number(scene_settings(exhibit, "b"), SET_SPECULAR), 0.5, 1e-6);
}

TEST(languages_are_those_that_scenes_are_written_in)
{
    g_assert_cmpint(exhibit_of("")->language_count, ==, 2);
    g_assert_cmpstr(exhibit_of("language = zh")->languages[1], ==, "en");
    g_assert_cmpint(exhibit_of("[scene flat]\ntitle = Mine\nshading = flat")->language_count, ==, 1);
    g_assert_cmpint(exhibit_of("language = fr\n[scene a]\ntitle = Bonjour")->language_count, ==, 1);

    struct state state;
    state_init(&state, exhibit_of("[scene a]\ntitle = Light\ntitle.ar = ضوء\n[words]\nnext.ar = التالي"));
    press(&state, "next-language");
    g_assert_cmpstr(state_text(&state, "scene a", "title", ""), ==, "ضوء");
    g_assert_cmpstr(state_word(&state, "next"), ==, "التالي");
    g_assert_cmpstr(state_word(&state, "adjust"), ==, "Adjust");
}

TEST(a_section_of_translations_adds_to_the_built_in_one)
{
    struct state state;
    state_init(&state, exhibit_of("[scene flat]\ntitle.fr = Plat\n[preset many]\ntitle.fr = Fin"));
    g_assert_true(state.exhibit->scene_count == 12 && state_shading(&state) == SHADING_FLAT);
    press(&state, "next-language");
    press(&state, "next-language");
    g_assert_cmpstr(state_text(&state, "scene flat", "title", ""), ==, "Plat");
    g_assert_cmpstr(state_text(&state, "preset many", "title", ""), ==, "Fin");
    g_assert_true(state_scene(&state)->presets[2].settings.given[SET_DETAIL]);
}

TEST(every_knob_and_scene_has_its_chinese)
{
    const struct exhibit *exhibit = exhibit_of("");
    for (const struct setting *setting = setting_table; setting < setting_table + SETTING_COUNT; setting++)
        g_assert_true(!setting_is_knob(setting) ||
                      (*setting->label && words_get(&exhibit->words, "", setting->name, "zh")));
    for (const struct scene *scene = exhibit->scenes; scene < exhibit->scenes + exhibit->scene_count;
         scene++) {
        g_assert_true(words_has(&exhibit->words, scene->owner, "title.zh") &&
                      words_has(&exhibit->words, scene->owner, "caption.zh"));
        for (int i = 0; i < scene->preset_count; i++)
            g_assert_true(words_has(&exhibit->words, scene->presets[i].owner, "title.zh"));
    }
}

TEST(bindings_override_the_defaults_and_take_options_in_any_order)
{
    const GArray *bindings =
        exhibit_of("[input]\ngpio.4.active = high\ngpio.4 = next\ngpio.5 = pause\ngpio.debounce = 30\n"
                   "key.key_right = reset\nkey.288 = none")
            ->bindings;
    const struct binding *four = bindings_find(bindings, CONTROL_BUTTON, 4, 0),
                         *five = bindings_find(bindings, CONTROL_BUTTON, 5, 0);
    g_assert_true(!four->active_low && five->active_low && five->pull == PULL_UP && four->debounce_ms == 30);
    g_assert_cmpint(bindings_find(bindings, CONTROL_KEY, 106, 0)->action.type, ==, ACTION_RESET);
    g_assert_cmpint(bindings_find(bindings, CONTROL_KEY, 288, 0)->action.type, ==, ACTION_NONE);
}

TEST(names_are_the_same_on_any_keyboard)
{
    const struct exhibit *exhibit =
        exhibit_of("scenes = 光照（一），ÉTÉ\n［scene 光照（一）］\ntitle＝光照（一）\npresets = Élan\n"
                   "[scene\u00a0e\u0301te\u0301]\ndetail\u00a0=\u00a03\u00a0; few\n[preset élan]\nspin = 5\n"
                   "[input]\ngpio.4 = scene:Été");
    g_assert_cmpint(exhibit->scene_count, ==, 2);
    g_assert_cmpstr(words_get(&exhibit->words, exhibit->scenes[0].owner, "title", "en"), ==, "光照（一）");
    g_assert_cmpint(settings_int(&exhibit->scenes[0].presets[0].settings, SET_SPIN), ==, 5);
    g_assert_cmpint(settings_int(scene_settings(exhibit, "été"), SET_DETAIL), ==, 3);
}

TEST(so_are_actions_and_dials)
{
    static const char *const cases[][2] = {
        {"gpio.4 = ＮＥＸＴ", "next"},
        {"gpio.4 = scene：flat", "scene:flat"},
        {"gpio.4 = ｓｅｔ：ａｍｂｉｅｎｔ＝０．５", "set:ambient=0.5"},
        {"gpio.4 = set：mesh＝/a：b＝（１）.obj", "set:mesh=/a：b＝（１）.obj"},
        {"led.4 = scene：flat", "scene:flat"},
        {"encoder.4.5 = ｌｉｇｈｔ．ｙａｗ", "light.yaw by 1"},
        {"analog.4 = slider–2", "slider-2 by 1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("[input]\n", cases[i][0], NULL);
        const struct binding *binding = (void *)exhibit_of(text)->bindings->data;
        while (!binding->written)
            binding++;
        g_autofree char *action = action_to_string(&binding->action);
        g_assert_cmpstr(action, ==, cases[i][1]);
    }
}

static char *languages_of(const char *text)
{
    const struct exhibit *exhibit = exhibit_of(text);
    GString *list = g_string_new("");
    for (int i = 0; i < exhibit->language_count; i++)
        g_string_append_printf(list, "%s ", exhibit->languages[i]);
    return g_strchomp(g_string_free(list, false));
}

TEST(a_language_with_a_region_comes_round_once)
{
    static const char *const cases[][2] = {
        {"language = zh_CN", "zh-cn en"},
        {"language = en_GB", "en-gb zh"},
        {"language = zh-tw\n[scene flat]\ntitle.zh_TW = 平面著色", "zh-tw en zh"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *languages = languages_of(cases[i][0]);
        g_assert_cmpstr(languages, ==, cases[i][1]);
    }
}

TEST(a_language_too_many_is_named)
{
    g_autoptr(GString) text = g_string_new("[scene a]\n");
    for (int i = 1; i <= MAX_LANGUAGES; i++)
        g_string_append_printf(text, "title.fr-%d = x\n", i);
    const struct exhibit *exhibit = exhibit_of(text->str);
    g_assert_true(exhibit->language_count == MAX_LANGUAGES && exhibit->warnings->len == 1);
    g_assert_nonnull(strstr(exhibit->warnings->pdata[0], "a.ini:33: warning: fr-32 is left out"));
}

TEST(a_dial_drives_a_uniform_in_the_scenes_that_have_it)
{
    const struct exhibit *exhibit =
        exhibit_of("[scene a]\n[scene b]\nuniform.uRough = 2, 4, 12\n[input]\nencoder.5.6 = uniform.uRough");
    const struct binding *dial = bindings_find(exhibit->bindings, CONTROL_ENCODER, 5, 6);
    struct state state;
    state_init(&state, exhibit);
    const struct state before = state;
    state_apply(&state, &dial->action);
    g_assert_true(state_equal(&state, &before));
    press(&state, "next");
    state_apply(&state, &dial->reverse);
    g_assert_cmpint(settings_int(&state.settings, SETTING_COUNT), ==, 3);
}

TEST(the_tour_leaves_crease_alone)
{
    struct sweeps sweeps = {0};
    sweeps_invent(&sweeps, exhibit_of("[scene a]\nknobs = crease, shininess")->scenes);
    g_assert_true(sweeps.count == 2 && sweeps.of[0].id == SET_LIGHT_YAW && sweeps.of[1].id == SET_SHININESS);
}

TEST(a_caption_keeps_the_object_that_it_is_about)
{
    struct state state;
    state_init(&state, exhibit_of("[scene any]\npresets = ring\n[preset ring]\nmesh = torus\n"
                                  "[scene vase]\ntitle = A vase\nmesh = /vase.glb"));
    press(&state, "next-mesh");
    const char *chosen = state_mesh(&state);
    g_assert_cmpstr(chosen, !=, "teapot");
    press(&state, "next-preset");
    g_assert_cmpstr(state_mesh(&state), ==, "torus");
    press(&state, "next");
    g_assert_cmpstr(state_mesh(&state), ==, "/vase.glb");
    press(&state, "next-mesh");
    g_assert_cmpstr(state_mesh(&state), ==, "/vase.glb");
    press(&state, "next");
    g_assert_cmpstr(state_mesh(&state), ==, chosen);
}

TEST(a_control_is_the_users_once_its_action_or_its_label_is)
{
    const GArray *bindings = exhibit_of("[input]\nkey.KEY_LEFT = previous\nkey.KEY_LEFT.label = ←\n"
                                        "key.KEY_R.label = Red\nkey.KEY_UP = reset")
                                 ->bindings;
    g_assert_true(bindings_find(bindings, CONTROL_KEY, KEY_LEFT, 0)->built_in);
    g_assert_false(bindings_find(bindings, CONTROL_KEY, KEY_R, 0)->built_in);
    g_assert_false(bindings_find(bindings, CONTROL_KEY, KEY_UP, 0)->built_in);
}

TEST(an_edit_to_the_example_on_show_applies_at_once)
{
    struct state state;
    state_init(&state, exhibit_of("[scene a]\npresets = b\n[preset b]\nspin = 10\nspeed = 5"));
    press(&state, "next-preset");
    press(&state, "set:shininess=9");
    state_adopt(&state, exhibit_of("[scene a]\npresets = pin, b\n[preset b]\nspin = 20"));
    g_assert_cmpint(state.preset, ==, 1);
    g_assert_cmpint(settings_int(&state.settings, SET_SPIN), ==, 20);
    g_assert_cmpint(settings_int(&state.settings, SET_SPEED), ==, 15);
    g_assert_cmpint(settings_int(&state.settings, SET_SHININESS), ==, 9);
}
