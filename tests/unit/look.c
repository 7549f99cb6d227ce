#include "unit.h"

#include "easel.h"
#include "overlay/prose.h"

/* Worked out apart from the product's own. */
static double contrast(uint32_t a, uint32_t b)
{
    double sums[2] = {0.05, 0.05};
    for (int i = 0; i < 6; i++) {
        const double c = ((i < 3 ? a : b) >> (24 - 8 * (i % 3)) & 255) / 255.0;
        sums[i / 3] += (double[]){0.2126, 0.7152, 0.0722}[i % 3] *
                       (c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4));
    }
    return fmax(sums[0] / sums[1], sums[1] / sums[0]);
}

static vec3s any_color(GRand *random)
{
    vec3s color;
    for (int i = 0; i < 3; i++)
        color.raw[i] = (float)g_rand_int_range(random, 0, 256) / 255;
    return color;
}

TEST(all_text_has_its_contrast_whatever_the_three_colors_are)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(45);
    struct settings settings;
    settings_init(&settings);
    for (int i = 0; i < 1500; i++) {
        settings_put(&settings, SET_ACCENT, (struct value){.vector = any_color(random)});
        settings_put(&settings, SET_TEXT_COLOR, (struct value){.vector = any_color(random)});
        settings.given[SET_ACCENT] = i & 1;
        settings.given[SET_TEXT_COLOR] = i & 2;
        const struct theme t =
            theme_derive(&settings, i < 256 ? glms_vec3_broadcast((float)i / 255) : any_color(random));
        const uint32_t texts[] = {t.text,      t.muted,       t.accent_text, t.formula,   t.code.keyword,
                                  t.code.type, t.code.number, t.code.call,   t.arrows[0], t.arrows[1],
                                  t.arrows[2], t.arrows[3],   t.arrows[4]};
        for (size_t n = 0; n < G_N_ELEMENTS(texts); n++)
            g_assert_cmpfloat(fmin(contrast(texts[n], t.ground), contrast(texts[n], t.chip)), >=, 4.4999);
        g_assert_cmpfloat(contrast(t.accent, t.on_accent), >=, 4.4999);
        const uint32_t wanted = color_pack(settings.of[SET_TEXT_COLOR].vector, 1);
        if (settings.given[SET_TEXT_COLOR] && contrast(wanted, t.ground) > 4.501)
            g_assert_cmphex(t.text, ==, wanted);
    }
}

/* The text as it is set, with italics between brackets and ¶ for a new paragraph. */
static char *as_set(const char *typed)
{
    GString *text = g_string_new("");
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    prose_append(text, typed, attributes);
    GSList *all = g_slist_reverse(pango_attr_list_get_attributes(attributes));
    for (const GSList *each = all; each; each = each->next) {
        const PangoAttribute *attribute = each->data;
        if (attribute->klass->type == PANGO_ATTR_STYLE)
            g_string_insert_c(g_string_insert_c(text, (gssize)attribute->end_index, ']'),
                              (gssize)attribute->start_index, '[');
    }
    g_slist_free_full(all, (GDestroyNotify)pango_attribute_destroy);
    g_string_replace(text, "\u2028\u00a0\u2028", "¶", 0);
    return g_string_free(text, false);
}

TEST(only_hugging_asterisks_and_lone_slashes_mean_anything)
{
    static const char *const cases[][2] = {
        {"*T. rex*, (*Homo sapiens*) and *Été*.", "[T. rex], ([Homo sapiens]) and [Été]."},
        {"l’*Ara macao*", "l’[Ara macao]"},
        {"学名は*Vulpes*です", "学名は[Vulpes]です"},
        {"One. // Two *b*. //\u00a0Three", "One.¶Two [b].¶Three"},
        {"a * b * c"},
        {"2*x*y and (a)*b*(c)"},
        {"**bold** or * alone*"},
        {"born *1950, seen* twice*2", "born [1950, seen] twice*2"},
        {"https://example.org/a//b"},
        {"<i>a</i> &amp; %s %n \\n _b_"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *set = as_set(cases[i][0]);
        g_assert_cmpstr(set, ==, cases[i][1] ? cases[i][1] : cases[i][0]);
    }
}

static int count_glyphs(struct composer *composer, const char *head, const char *credit, int width,
                        int height)
{
    g_autoptr(GString) text = g_string_new(head);
    for (int i = 0; i < 600; i++)
        g_string_append(text, i % 40 ? " light" : " //");
    g_string_append_printf(text, "\ncredit = %s", credit);
    struct state state;
    state_init(&state, exhibit_of(text->str));
    overlay_forget(composer->overlay);
    composer_describe_complete(composer, &(struct moment){&state, .width = width, .height = height});

    /* Here only the credit is in the muted color. */
    const struct overlay *overlay = composer->overlay;
    int count = 0;
    for (const struct canvas_vertex *vertex = overlay->canvas.vertices;
         vertex < overlay->canvas.vertices + overlay->canvas.count; vertex++)
        count += vertex->color[0] == overlay->panel_theme.muted >> 24 &&
                 rect_contains(overlay->targets.screen, vertex->position);
    return count / 6;
}

TEST(a_credit_is_shown_whole_however_little_room_there_is)
{
    static const char *const heads[] = {"[scene a]\ncaption =", "[scene a]\ncode = yes\ncaption =",
                                        "[scene a]\n[object b]\nmesh = cube\ncaption ="};
    static const int sizes[][2] = {{320, 240}, {240, 320}, {800, 480}, {1080, 1920}};
    struct composer *composer = composer_for_test();
    g_autoptr(GString) credit = g_string_new("");
    for (int i = 0; i < 50; i++)
        g_string_append(credit, "Scans ");
    for (size_t i = 0; i < G_N_ELEMENTS(heads); i++)
        for (size_t n = 0; n < G_N_ELEMENTS(sizes); n++)
            g_assert_cmpint(count_glyphs(composer, heads[i], credit->str, sizes[n][0], sizes[n][1]), ==, 250);
    g_string_prepend(credit, "[scene a]\ncredit = Longer ");
    g_assert_null(try_exhibit(credit->str, NULL, NULL));
}

TEST(colors_and_files_are_taken_as_a_style_guide_and_a_word_processor_give_them)
{
    const struct settings *settings =
        &exhibit_of("[display]\naccent = 00695C\ntext-color = White\nlogo = “l’été.svg”")->settings;
    g_assert_cmphex(color_pack(settings->of[SET_ACCENT].vector, 1), ==, 0x00695cff);
    g_assert_cmphex(color_pack(settings->of[SET_TEXT_COLOR].vector, 1), ==, 0xffffffff);
    g_assert_true(g_str_has_suffix(settings->of[SET_LOGO].text, "/l’été.svg"));
    static const char *const cases[][2] = {{"background = 247, 243, 234", "#f7f3ea"},
                                           {"background = RGB(0,105,92)", "#00695c"},
                                           {"model = a.stl", "\"mesh\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_true(!try_exhibit(cases[i][0], NULL, &error) && strstr(error->message, cases[i][1]));
    }
}

static int count_descriptors(void)
{
    g_autoptr(GDir) dir = g_dir_open("/proc/self/fd", 0, NULL);
    int count = 0;
    while (g_dir_read_name(dir))
        count++;
    return count;
}

TEST(a_font_that_is_saved_again_costs_nothing_and_a_broken_one_leaves_the_last)
{
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents("/usr/share/fonts/opentype/inter/Inter-Bold.otf", &bytes, &size, NULL)) {
        g_test_skip("fonts-inter is not installed where Debian puts it");
        return;
    }
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *file = g_build_filename(folder, "a.otf", NULL);
    const char *path = g_intern_string(file);
    int first = 0;
    for (int i = 0; i < 4; i++) {
        g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
        const struct face face = face_find(path);
        g_assert_true(!face.failure && face.weight == 700);
        first = i ? first : count_descriptors();
        g_assert_cmpint(count_descriptors(), ==, first);
    }
    g_assert_true(g_file_set_contents(path, "", 0, NULL));
    g_assert_true(face_find(path).failure && face_find(path).weight == 700);
    g_assert_true(unlink(path) == 0 && rmdir(folder) == 0);
    /* This leaves fontconfig as the other tests expect it. */
    g_assert_cmpint(face_find(g_intern_static_string("/none.otf")).weight, ==, 400);
}
