#include "exhibit/phrasebook.h"

#include "base/embedded.h"

const char *const phrasebook_languages[] = {"fr", "de", "es", "ja", NULL};

const char *phrasebook_text(const char *language)
{
    g_autofree char *name = g_strdup_printf("translation-%s.ini", language);
    return g_strv_contains(phrasebook_languages, language) ? embedded_text(name) : NULL;
}

/* What the built-in line that `entry` translates says, or NULL if there is none, as for a knob's name. */
static const char *original_of(const struct document *document, const struct entry *entry, const char *stem)
{
    for (const struct entry *line = document_entry(document, 0);
         line < document_entry(document, document->entries->len) && line->layer < FIRST_USER_LAYER; line++)
        if (line->section == entry->section && g_str_equal(line->key, stem) &&
            g_str_equal(line->owner, entry->owner))
            return line->text;
    return NULL;
}

static void translate(struct words *words, const char *owner, const char *name, const char *original,
                      const struct entry *entry)
{
    const char *language = strrchr(entry->key, '.') + 1;
    const struct phrase *shown = words_find(words, owner, name, language);
    g_autofree char *key = g_strconcat(name, ".", language, NULL);
    if (shown ? !*shown->language && g_strcmp0(shown->text, original) == 0 : !original)
        words_put(words, owner, name, key, entry, NULL);
}

static void apply_line(struct exhibit *exhibit, const struct document *document, const struct entry *entry)
{
    g_autofree char *stem = g_strndup(entry->key, (gsize)(strrchr(entry->key, '.') - entry->key));
    g_autofree char *owner = g_strconcat(section_names[entry->section], " ", entry->owner, NULL);
    const char *original = original_of(document, entry, stem);
    if (entry->section == SECTION_WORDS)
        translate(&exhibit->words, "", stem, original, entry);
    else if (entry->section != SECTION_INPUT)
        translate(&exhibit->words, owner, g_str_has_prefix(stem, "label.") ? stem + strlen("label.") : stem,
                  original, entry);
    for (guint i = 0; entry->section == SECTION_INPUT && original && i < exhibit->bindings->len; i++)
        translate(&exhibit->words, g_array_index(exhibit->bindings, struct binding, i).name, "label",
                  original, entry);
}

static void name_language(struct words *words, const char *language)
{
    static const char *const names[][2] = {
#include "exhibit/endonyms.def"
    };
    g_autofree char *key = g_strconcat("this-language.", language, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(names[i][0], language) && !words_has(words, "", key))
            words_put(words, "", "this-language", key, &(struct entry){.text = names[i][1]}, NULL);
}

void phrasebook_apply(struct exhibit *exhibit, const struct document *document)
{
    for (int i = 0; i < exhibit->language_count; i++) {
        g_autofree char *language = g_strndup(exhibit->languages[i], strcspn(exhibit->languages[i], "-"));
        name_language(&exhibit->words, language);
        if (!phrasebook_text(language))
            continue;
        struct document book;
        document_init(&book);
        document_add_text(&book, "built-in translation", NULL, phrasebook_text(language));
        for (guint n = 0; n < book.entries->len; n++)
            if (*document_entry(&book, n)->key)
                apply_line(exhibit, document, document_entry(&book, n));
        document_finish(&book);
    }
}
