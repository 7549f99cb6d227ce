#include "overlay/coverage.h"

#include "exhibit/value.h"
#include "overlay/text.h"

static const char *package_for(gunichar c)
{
    switch (g_unichar_get_script(c)) {
    case G_UNICODE_SCRIPT_HAN:
    case G_UNICODE_SCRIPT_BOPOMOFO:
        return "fonts-wqy-microhei (or fonts-noto-cjk, which is complete)";
    case G_UNICODE_SCRIPT_HIRAGANA:
    case G_UNICODE_SCRIPT_KATAKANA:
        return "fonts-motoya-l-cedar (or fonts-noto-cjk, which is complete)";
    case G_UNICODE_SCRIPT_HANGUL:
        return "fonts-noto-cjk";
    case G_UNICODE_SCRIPT_LATIN:
    case G_UNICODE_SCRIPT_GREEK:
    case G_UNICODE_SCRIPT_CYRILLIC:
        return "fonts-inter";
    default:
        return c >= 0x1f300 && c < 0x1fb00 ? "fonts-symbola"
               : g_unichar_iswide(c)       ? "fonts-wqy-microhei"
                                           : "fonts-noto-core";
    }
}

static bool is_offered(const struct exhibit *exhibit, const char *language)
{
    for (int i = 0; i < exhibit->language_count; i++)
        if (g_str_has_prefix(exhibit->languages[i], language))
            return true;
    return false;
}

/* `font` may list several families. */
static bool is_installed(const struct typesetter *typesetter, const char *font)
{
    g_autofree char *wanted = text_fold(font);
    g_auto(GStrv) names = text_split_list(wanted);
    g_autofree PangoFontFamily **families = NULL;
    int count;
    pango_context_list_families(typesetter->context, &families, &count);
    bool found = g_strv_contains((const char *const *)names, "sans-serif");
    for (int i = 0; i < count && !found; i++) {
        g_autofree char *name = text_fold(pango_font_family_get_name(families[i]));
        found = g_strv_contains((const char *const *)names, name);
    }
    return found;
}

static char *describe_font(const struct exhibit *exhibit)
{
    if (!exhibit->settings.given[SET_FONT])
        return g_strdup("warning: the font Inter is not installed; install the package fonts-inter");
    g_autofree char *cause = g_strdup_printf(
        "the font \"%s\" is not installed, so another would stand in; fc-list : family lists them",
        exhibit->settings.of[SET_FONT].text);
    return origin_describe(exhibit->origins[SET_FONT], cause);
}

/* Looks at the user's texts, or at the built-in ones. Returns whether any has a character that would not
 * show. */
static bool report_glyphs(struct typesetter *typesetter, const struct exhibit *exhibit, bool built_in,
                          GHashTable *named, GPtrArray *reports)
{
    bool any = false;
    GHashTableIter phrases;
    g_hash_table_iter_init(&phrases, exhibit->words.phrases);
    for (void *value; g_hash_table_iter_next(&phrases, NULL, &value);) {
        const struct phrase *phrase = value;
        const gunichar c = phrase->built_in == built_in && is_offered(exhibit, phrase->language)
                               ? text_missing_glyph(typesetter, phrase->text)
                               : 0;
        any |= c != 0;
        if (!c || !g_hash_table_add(named, (void *)package_for(c)))
            continue;
        char letter[8] = "";
        g_unichar_to_utf8(c, letter);
        g_autofree char *cause = g_strdup_printf(
            "no installed font has \"%s\" (U+%04X); install the package %s", letter, c, package_for(c));
        g_ptr_array_add(reports, origin_describe(phrase->origin, cause));
    }
    return any;
}

GPtrArray *coverage_gaps(const struct exhibit *exhibit, bool *users)
{
    struct typesetter typesetter;
    typesetter_init(&typesetter, NULL);
    typesetter_set_font(&typesetter, exhibit->settings.of[SET_FONT].text);
    typesetter.language = exhibit->languages[0];

    GPtrArray *reports = g_ptr_array_new_with_free_func(g_free);
    bool at_fault = false;
    if (typesetter.face.failure) {
        g_ptr_array_add(reports, origin_describe(exhibit->origins[SET_FONT], typesetter.face.failure));
        at_fault = true;
    } else if (!is_installed(&typesetter, typesetter.face.family)) {
        g_ptr_array_add(reports, describe_font(exhibit));
        at_fault = exhibit->settings.given[SET_FONT];
    }
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL); /* one report a package */
    at_fault |= report_glyphs(&typesetter, exhibit, false, named, reports);
    report_glyphs(&typesetter, exhibit, true, named, reports);
    typesetter_finish(&typesetter);
    if (users)
        *users = at_fault;
    return reports;
}
