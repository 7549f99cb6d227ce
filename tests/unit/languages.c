#include "unit.h"

static void assert_languages(const char *text, const char *expected)
{
    const struct exhibit *exhibit = exhibit_of(text);
    g_autoptr(GString) list = g_string_new("");
    for (int i = 0; i < exhibit->language_count; i++)
        g_string_append_printf(list, "%s%s", i ? " " : "", exhibit->languages[i]);
    g_assert_cmpstr(list->str, ==, expected);
}

static const char *title_in(const char *text, const char *language)
{
    return words_get(&exhibit_of(text)->words, "scene flat", "title", language);
}

TEST(languages_picks_and_orders_them)
{
    assert_languages("", "en zh");
    assert_languages("languages = en", "en");
    assert_languages("languages = JA，fr en_GB, fr,", "ja fr en-gb");
    assert_languages("languages = en, fr, de\nlanguage = fr", "fr de en");
    g_assert_null(try_exhibit("languages = en, French", NULL, NULL));
    g_assert_null(try_exhibit("languages = en, fr\nlanguage = de", NULL, NULL));
}

TEST(a_built_in_translation_is_off_until_its_language_is_offered)
{
    g_assert_cmpstr(title_in("", "fr"), ==, "Flat shading");
    g_assert_cmpstr(title_in("languages = fr-ca", "fr-ca"), ==, "Ombrage plat");
    g_assert_cmpstr(title_in("language = fr", "fr"), ==, "Ombrage plat");
}

TEST(a_built_in_translation_never_hides_the_users_own_words)
{
    g_assert_cmpstr(title_in("language = fr\n[scene flat]\ntitle = Facettes", "fr"), ==, "Facettes");
    g_assert_cmpstr(title_in("languages = fr\n[scene flat]\ntitle.fr = Plat", "fr"), ==, "Plat");
    g_assert_cmpstr(title_in("languages = fr\n[scene flat]\ntitle = Flat shading\nshading = flat", "fr"), ==,
                    "Ombrage plat");
}

TEST(each_language_has_its_own_name)
{
    const struct words *words =
        &exhibit_of("languages = de, ja, pt-br, cy\n[words]\nthis-language.cy = Cymru")->words;
    static const char *const names[][2] = {
        {"de", "Deutsch"}, {"ja", "日本語"}, {"pt-br", "Português"}, {"cy", "Cymru"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_cmpstr(words_get(words, "", "this-language", names[i][0]), ==, names[i][1]);
}

TEST(slips_with_languages_and_titles_are_warned_of)
{
    static const char *const cases[][2] = {{"languages = en, jp", "write ja"},
                                           {"[scene flat]\ntitle.eng = A", "write en"},
                                           {"languages = de ; en", "is a comment"},
                                           {"title = Our hall", "every scene"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const GPtrArray *warnings = exhibit_of(cases[i][0])->warnings;
        g_assert_true(warnings->len == 1 && strstr(warnings->pdata[0], cases[i][1]));
    }
    g_assert_cmpint(exhibit_of("languages = de ; no English here")->warnings->len, ==, 0);
}
