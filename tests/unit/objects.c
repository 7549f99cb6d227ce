#include "unit.h"

#include "easel.h"

static const char museum[] =
    "[object Vase]\nmesh = torus\ncolor = 1,0,0\nup = z\ntitle = A vase\ncredit = Lent\n"
    "[object mask]\nmesh = knot\ntitle = A mask\n"
    "[object coin]\nmesh = cube\nspin = 40\n";

static const char *object_name(const struct state *state)
{
    return state_object(state) ? state_object(state)->name : "";
}

TEST(objects_take_turns_under_any_scene_and_bring_their_own_settings)
{
    struct state state;
    state_init(&state, exhibit_of(museum));
    for (int scene = 0; scene < state.exhibit->scene_count; scene++, press(&state, "next")) {
        /* Their captions are about a ball. */
        if (g_strv_contains((const char *const[]){"arrows", "plot", NULL}, state_scene(&state)->name)) {
            g_assert_true(g_str_equal(state_mesh(&state), "sphere") && !state_object(&state) &&
                          state_keeps_object(&state));
            continue;
        }
        g_assert_cmpstr(state_mesh(&state), ==, "torus");
        g_assert_true(settings_is(&state.settings, SET_UP, "z"));
        press(&state, "set:ambient=0.7");
        press(&state, "next-mesh");
        g_assert_cmpstr(object_name(&state), ==, "mask");
        g_assert_true(settings_is(&state.settings, SET_UP, "auto") &&
                      settings_number(&state.settings, SET_AMBIENT) == 0.7f);
        g_assert_true(
            value_equal(&state.settings.of[SET_COLOR], &state_scene(&state)->settings.of[SET_COLOR]));
        press(&state, "next-mesh");
        press(&state, "next-mesh");
    }
}

TEST(no_objects_text_ever_stands_beside_another_mesh)
{
    static const char *const actions[] = {"next",      "previous",  "step",          "next-preset",
                                          "next-mesh", "next-mesh", "set:mesh=tile", "reset"};
    g_autofree char *text = g_strconcat(museum, "[scene shadow]\nmesh = sphere\ncaption = A ball", NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    struct state state;
    state_init(&state, exhibit_of(text));
    int with = 0, without = 0;
    for (int i = 0; i < 3000; i++) {
        press(&state, actions[g_rand_int_range(random, 0, G_N_ELEMENTS(actions))]);
        const char *mesh = state_mesh(&state);
        g_assert_cmpstr(object_name(&state), ==,
                        g_str_equal(mesh, "torus")  ? "vase"
                        : g_str_equal(mesh, "knot") ? "mask"
                        : g_str_equal(mesh, "cube") ? "coin"
                                                    : "");
        if (g_str_equal(state_lesson(&state, "caption"), "A ball"))
            g_assert_true(g_str_equal(mesh, "sphere") || g_str_equal(mesh, "tile"));
        *(state_object(&state) ? &with : &without) += 1;
    }
    g_assert_true(with > 1000 && without > 100);
}

TEST(one_button_and_the_tour_come_round_to_every_object)
{
    g_autofree char *text = g_strconcat("scenes = flat, phong, shadow\n", museum, NULL);
    struct state stepped, toured;
    state_init(&stepped, exhibit_of(text));
    toured = stepped;
    unsigned by_step = 0, by_tour = 0;
    for (unsigned i = 0; i < 60; i++) {
        press(&stepped, "step");
        state_tour(&toured, i);
        by_step |= 1u << (3 * (unsigned)stepped.scene + stepped.mesh_steps % 3);
        by_tour |= i < 9 ? 1u << (3 * (unsigned)toured.scene + toured.mesh_steps % 3) : 0;
    }
    g_assert_true(by_step == 0777 && by_tour == 0777);
}

TEST(a_reload_keeps_the_object_by_its_name)
{
    g_autofree char *more = g_strconcat("[object new]\nmesh = sphere\n", museum, NULL);
    struct state state;
    state_init(&state, exhibit_of(museum));
    press(&state, "next-mesh");
    state_adopt(&state, exhibit_of(more));
    g_assert_true(g_str_equal(object_name(&state), "mask") && g_str_equal(state_mesh(&state), "knot"));
}

TEST(a_credit_holds_its_model_in_place_and_leaves_with_it)
{
    struct state state;
    state_init(&state, exhibit_of("mesh = vase.glb\ncredit = Lent\nscenes = blinn-phong"));
    press(&state, "next-mesh");
    g_assert_true(g_str_has_suffix(state_mesh(&state), "vase.glb") &&
                  g_str_equal(state_credit(&state), "Lent"));
    press(&state, "next-preset");
    g_assert_true(g_str_equal(state_mesh(&state), "sphere") && !*state_credit(&state));
}

TEST(nothing_stands_in_for_a_model_that_has_a_text)
{
    struct composer *composer = composer_for_test();
    struct state state;
    state_init(&state,
               exhibit_of("[object a]\nmesh = cube\ntitle = A\n[object b]\nmesh = lost.glb\ntitle = B"));
    const struct moment moment = {&state, .width = 320, .height = 240};
    composer_describe_complete(composer, &moment);
    g_assert_cmpint(composer_describe(composer, &moment)->view_count, ==, 1);
    press(&state, "next-mesh");
    g_assert_cmpint(composer_describe(composer, &moment)->view_count, ==, 0);
    composer_describe_complete(composer, &moment);
    g_assert_true(composer_describe(composer, &moment)->view_count == 0 && composer->failure);
}

TEST(faulty_objects_are_named)
{
    static const char *const cases[][2] = {
        {"\n[object a]\ntitle = A", "a.ini:2: [object a] needs a line mesh"},
        {"[object a]\nmesh = cube\ntitel = A", "did you mean \"title\""},
        {"[object a]\nmesh = /", "not a folder"},
        {"[object a]\nmesh = cube\nrotate = 90", "belongs under [display]"},
        {"[object]", "needs a name"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(try_exhibit(cases[i][0], NULL, &error));
        if (!strstr(error->message, cases[i][1]))
            g_error("%s", error->message);
    }
}
