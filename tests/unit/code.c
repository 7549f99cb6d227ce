#include "unit.h"

#include "base/embedded.h"
#include "easel.h"
#include "overlay/code.h"

/* Stands where the renderer would, so that no GL is needed. `own` is the text of any scene's own shader. */
static struct running_shader find(void *own, const struct material *material)
{
    const struct shading_traits *traits = &shading_table[own ? SHADING_PHONG : material->shading];
    return (struct running_shader){
        {traits->vertex, own ? "/own.frag" : traits->fragment},
        {embedded_text(traits->vertex), own ? own : embedded_text(traits->fragment)},
        .serial = own ? g_str_hash(own) | 64 : material->shading + 1};
}

static const struct code_view *show(struct composer *composer, const struct state *state, int width,
                                    int height, const char *own)
{
    static struct attached keyboard;
    memset(keyboard.keys, true, KEY_COMPOSE);
    composer_describe_complete(composer, &(struct moment){state, .width = width, .height = height,
                                                          .shaders = {find, (void *)own},
                                                          .status.attached = &keyboard});
    /* Nothing runs over the panel's right edge. The marks on the stage are far from there. */
    const struct overlay *overlay = composer->overlay;
    for (int i = 0; width > height && i < overlay->canvas.count; i++)
        g_assert_cmpfloat(overlay->canvas.vertices[i].position.x, <=,
                          overlay->panel.x + overlay->panel.width + 4);
    return overlay->code;
}

/* The lines on show, without their spaces: all of them, or those that are marked. */
static char *lines_of(const struct code_view *view, bool marked)
{
    GString *text = g_string_new("");
    int rows = 0;
    for (guint i = 0; i < view->shown->len; i++) {
        const struct line *line = listing_line(&view->listing, g_array_index(view->shown, guint, i));
        rows += code_rows_of(view, line);
        for (guint n = 0; n < line->count && (!marked || code_is_marked(view, line)); n++)
            g_string_append(text, listing_tokens(&view->listing, line)[n].text);
    }
    g_assert_true(rows < view->key.rows || view->shown->len == 1);
    return g_string_free(text, false);
}

TEST(the_selected_knobs_line_is_on_show_and_marked_in_every_scene)
{
    static const int sizes[][2] = {{800, 480}, {480, 800}, {1920, 1080}};
    static const struct {
        int id;
        const char *uniform;
    } driven[] = {{SET_SHININESS, "uShininess"},   {SET_LIGHT_YAW, ".position"}, {SET_LIGHT2_POWER, ".color"},
                  {SET_SPOT_ANGLE, ".narrowness"}, {SET_SPOT_AIM, ".axis"},      {SET_AMBIENT_ON, "uAmbient"},
                  {SET_SPECULAR, "uSpecular"}};
    struct composer *composer = composer_for_test();
    struct state state;
    state_init(&state, exhibit_of("[every scene]\ndetail = 1"));
    press(&state, "code");
    int found = 0;
    for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++) {
        for (int scene = 0; scene < state.exhibit->scene_count; scene++, press(&state, "next")) {
            for (int knob = 0; knob < state_scene(&state)->knob_count;
                 knob++, press(&state, "next-setting")) {
                const struct code_view *view = show(composer, &state, sizes[size][0], sizes[size][1], NULL);
                g_autofree char *marked = lines_of(view, true);
                g_assert_true(view->key.columns >= 48 && view->key.rows >= 16);
                for (size_t i = 0; i < G_N_ELEMENTS(driven); i++) {
                    if (driven[i].id == state_scene(&state)->knobs[knob] &&
                        !strstr(marked, driven[i].uniform))
                        g_error("%s marks \"%s\" for %s", state_scene(&state)->name, marked,
                                driven[i].uniform);
                    found += driven[i].id == state_scene(&state)->knobs[knob];
                }
            }
        }
    }
    g_assert_cmpint(found, >, 30);
}

TEST(only_what_runs_is_listed_with_the_value_that_it_is_given)
{
    struct composer *composer = composer_for_test();
    struct state state;
    state_init(&state, exhibit_of("[scene a]\ncode = yes\nknobs = shininess"));
    press(&state, "set:shininess=77");
    const struct code_view *view = show(composer, &state, 1080, 1920, NULL);
    g_autofree char *phong = lines_of(view, false);
    g_assert_true(strstr(phong, "dot(R,V)") && !strstr(phong, "dot(N,H)") &&
                  view->readings.of[0].value.x == 77);
    press(&state, "set:shading=blinn-phong");
    g_autofree char *blinn = lines_of(show(composer, &state, 1080, 1920, NULL), false);
    g_assert_true(!strstr(blinn, "dot(R,V)") && strstr(blinn, "dot(N,H)"));
    press(&state, "code");
    g_assert_false(state_shows_code(&state));
}

TEST(a_users_line_is_found_deep_in_a_long_shader)
{
    g_autoptr(GString) own =
        g_string_new("uniform float uK;\n/* uK\nuK */ float unused() { return uK; }\nvoid main() {\n");
    for (int i = 0; i < 2000; i++)
        g_string_append(own, i == 700 ? "\ts *= uK; // 倍率\n" : "\ts += 1.0e-3; // uK\n");
    g_string_append(own, "gl_FragColor = vec4(s);\n}");
    struct state state;
    state_init(&state, exhibit_of("[scene a]\ncode = yes\nfragment = own.frag\nuniform.uK = 0, 1, 2"));
    const struct code_view *view = show(composer_for_test(), &state, 800, 480, own->str);
    g_autofree char *marked = lines_of(view, true), *all = lines_of(view, false);
    g_assert_cmpstr(marked, ==, "s*=uK;//倍率");
    g_assert_true(strstr(all, "gl_FragColor") &&
                  listing_line(&view->listing, g_array_index(view->shown, guint, 1))->number == 705);
}

TEST(any_text_at_all_can_be_listed)
{
    static const char *const pieces[] = {
        "{",        "}",
        "\n",       "\n",
        " ",        "void main(",
        ")",        ";",
        "/*",       "*/",
        "//",       "uK",
        ".",        "1e-",
        "#",        "é光",
        "float f(", "\f",
        "\r",       "\v",
        "\t",       "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"};
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    struct composer *composer = composer_for_test();
    struct state state;
    state_init(&state,
               exhibit_of("[scene a]\ncode = yes\nroom = no\nfragment = own.frag\nuniform.uK = 0, 1, 2"));
    for (int i = 0; i < 200; i++) {
        g_autoptr(GString) own = g_string_new("");
        for (int n = 0; n < i; n++)
            g_string_append(own, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_free(lines_of(show(composer, &state, i % 2 ? 800 : 320, i % 2 ? 480 : 240, own->str), false));
    }
}

TEST(the_terms_scene_shows_the_values_of_the_sum)
{
    struct state state;
    state_init(&state,
               exhibit_of("[scene a]\nlayout = terms\ncode = yes\nambient = 0.3\nknobs = ambient.on"));
    g_assert_cmpfloat(show(composer_for_test(), &state, 800, 480, NULL)->readings.of[0].value.x, ==, 0.3f);
}
