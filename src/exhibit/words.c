#include "exhibit/words.h"

#include "base/file.h"
#include "base/log.h"
#include "exhibit/value.h"

#define KEY_FORMAT "%s\n%s\n%.*s"

enum {
    MAX_CREDIT = 300
};

const char *const text_names[] = {"title", "caption", "formula", "credit", NULL};

static void free_phrase(void *data)
{
    struct phrase *phrase = data;
    g_free(phrase->text);
    g_free(phrase);
}

void words_init(struct words *words)
{
    words->phrases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_phrase);
}

void words_finish(struct words *words)
{
    g_clear_pointer(&words->phrases, g_hash_table_unref);
}

bool words_key_is(const char *key, const char *name)
{
    size_t length = strlen(name);
    return strncmp(key, name, length) == 0 && (key[length] == '\0' || key[length] == '.');
}

bool words_put(struct words *words, const char *owner, const char *name, const char *key,
               const struct entry *entry, GError **error)
{
    const char *suffix = key + strlen(name);
    g_autofree char *language = g_strdelimit(g_ascii_strdown(*suffix ? suffix + 1 : "", -1), "_", '-');
    if (*suffix && !text_is_language(language))
        return fail(error, "\"%.80s\" is not a language code such as fr or zh-tw", language);

    struct phrase *phrase = g_new(struct phrase, 1);
    *phrase = (struct phrase){
        .text = g_strdup(entry->text), .origin = entry->origin, .built_in = entry->layer < FIRST_USER_LAYER};
    g_strlcpy(phrase->language, language, sizeof phrase->language);
    g_hash_table_insert(words->phrases,
                        g_strdup_printf(KEY_FORMAT, owner, name, (int)strlen(language), language), phrase);
    return true;
}

const char *words_text_named(const char *key)
{
    for (const char *const *name = text_names; *name; name++)
        if (words_key_is(key, *name))
            return *name;
    return NULL;
}

bool words_put_text(struct words *words, const char *owner, const struct entry *entry, GError **error)
{
    if (words_key_is(entry->key, "credit") && g_utf8_strlen(entry->text, -1) > MAX_CREDIT)
        return fail(error, "a credit is always shown whole, and so has at most %d characters", MAX_CREDIT);
    return words_put(words, owner, words_text_named(entry->key), entry->key, entry, error);
}

const struct phrase *words_find(const struct words *words, const char *owner, const char *name,
                                const char *language)
{
    const size_t lengths[] = {strlen(language), strcspn(language, "-"), 0};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        char key[160];
        g_snprintf(key, sizeof key, KEY_FORMAT, owner, name, (int)lengths[i], language);
        const struct phrase *phrase = g_hash_table_lookup(words->phrases, key);
        if (phrase)
            return phrase;
    }
    return NULL;
}

const char *words_get(const struct words *words, const char *owner, const char *name, const char *language)
{
    const struct phrase *phrase = words_find(words, owner, name, language);
    return phrase ? phrase->text : NULL;
}

static gboolean holds_text(void *key, void *phrase, void *text)
{
    return ((const struct phrase *)phrase)->text == text;
}

const struct phrase *words_phrase_of(const struct words *words, const char *text)
{
    return g_hash_table_find(words->phrases, holds_text, (void *)text);
}

bool words_has(const struct words *words, const char *owner, const char *key)
{
    g_autofree char *name = g_strdelimit(g_strdelimit(g_strdup(key), ".", '\n'), "_", '-');
    g_autofree char *full = g_strconcat(owner, "\n", name, NULL);
    return g_hash_table_contains(words->phrases, full);
}

GPtrArray *words_of_interface(const struct words *words)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter keys;
    g_hash_table_iter_init(&keys, words->phrases);
    for (char *key; g_hash_table_iter_next(&keys, (void **)&key, NULL);)
        if (g_str_has_prefix(key, "\n") && g_str_has_suffix(key, "\n"))
            g_ptr_array_add(names, g_strstrip(g_strdup(key)));
    g_ptr_array_sort(names, file_compare_names);
    return names;
}
