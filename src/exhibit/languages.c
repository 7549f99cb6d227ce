#include "exhibit/languages.h"

#include "base/log.h"
#include "exhibit/value.h"

/* The interned language of a line such as `title.fr` if a scene or an object shows it, else NULL. */
static const char *language_of(const struct exhibit *exhibit, const struct entry *entry)
{
    const char *dot = strchr(entry->key, '.');
    if (!dot || !(words_key_is(entry->key, "title") || words_key_is(entry->key, "caption")))
        return NULL;
    const int scene = entry->section == SECTION_SCENE ? exhibit_find_scene(exhibit, entry->owner) : -1;
    if (entry->section != SECTION_OBJECT &&
        (scene < 0 || !words_has(&exhibit->words, exhibit->scenes[scene].owner, entry->key)))
        return NULL;
    g_autofree char *language = g_strdelimit(g_strdup(dot + 1), "_", '-');
    return g_intern_string(language);
}

/* The language whose texts a visit starts with: "zh" for "zh-cn", unless some are written in that. */
static const char *first_written(const struct exhibit *exhibit, const struct document *document)
{
    const char *first = exhibit->languages[0];
    for (guint i = 0; i < document->entries->len; i++)
        if (language_of(exhibit, document_entry(document, i)) == first)
            return first;
    g_autofree char *parent = g_strndup(first, strcspn(first, "-"));
    return g_intern_string(parent);
}

static void add(GPtrArray *languages, const char *language)
{
    if (!g_ptr_array_find(languages, language, NULL))
        g_ptr_array_add(languages, (void *)language);
}

static void list_written(struct exhibit *exhibit, const struct document *document)
{
    exhibit->languages[0] = exhibit->settings.of[SET_LANGUAGE].text;
    const char *first = first_written(exhibit, document);
    g_autoptr(GPtrArray) languages = g_ptr_array_new();
    add(languages, first);
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        const char *language = language_of(exhibit, entry);
        const guint known = languages->len;
        if (!language)
            continue;
        /* Text without a code is in the starting language, unless that has texts of its own. */
        if ((language == first || entry->layer < FIRST_USER_LAYER) && !g_str_has_prefix(first, "en-"))
            add(languages, g_intern_static_string("en"));
        add(languages, language);
        if (languages->len > MAX(known, MAX_LANGUAGES))
            exhibit_warn(exhibit, entry->origin, "%s is left out; an exhibit has at most %d languages",
                         (const char *)languages->pdata[languages->len - 1], MAX_LANGUAGES);
    }
    exhibit->language_count = (int)MIN(languages->len, MAX_LANGUAGES);
    for (int i = 1; i < exhibit->language_count; i++)
        exhibit->languages[i] = languages->pdata[i];
}

static bool read_list(const char *text, GPtrArray *languages, GError **error)
{
    g_autofree char *plain = text_plain(text);
    g_auto(GStrv) codes = text_split_list(g_strdelimit(plain, " \t;", ','));
    for (char **code = codes; *code; code++) {
        struct value value;
        if (!value_parse(&setting_table[SET_LANGUAGE], *code, NULL, &value, NULL))
            return fail(error, "languages takes codes such as en, fr, not \"%.80s\"", *code);
        add(languages, value.text);
    }
    return (languages->len > 0 && languages->len <= MAX_LANGUAGES) ||
           fail(error, "languages takes from 1 to %d codes", MAX_LANGUAGES);
}

/* They keep their order, but the round starts at `language` if that is set. */
static bool list_chosen(struct exhibit *exhibit, GError **error)
{
    const struct settings *settings = &exhibit->settings;
    g_autoptr(GPtrArray) languages = g_ptr_array_new();
    guint first = 0;
    if (!read_list(settings->of[SET_LANGUAGES].text, languages, error))
        return false;
    if (settings->given[SET_LANGUAGE] &&
        !g_ptr_array_find(languages, settings->of[SET_LANGUAGE].text, &first))
        return fail(error, "language = %s is not among the languages", settings->of[SET_LANGUAGE].text);
    exhibit->language_count = (int)languages->len;
    for (guint i = 0; i < languages->len; i++)
        exhibit->languages[i] = languages->pdata[(first + i) % languages->len];
    return true;
}

void languages_list(struct exhibit *exhibit, struct document *document)
{
    GError *error = NULL;
    if (!settings_text(&exhibit->settings, SET_LANGUAGES))
        list_written(exhibit, document);
    else if (!list_chosen(exhibit, &error))
        document_blame(document, exhibit->origins[SET_LANGUAGES], error);
}
