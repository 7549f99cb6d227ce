/* All text that visitors read, by language. */
#pragma once

#include "exhibit/document.h"

struct phrase {
    char *text;
    char language[20]; /* "" for the text that every language falls back on */
    struct origin origin;
    bool built_in;
};

/* Phrases by owner and name. The owner is a scene, a preset, an object, a control, or "" for interface words.
 */
struct words {
    GHashTable *phrases;
};

void words_init(struct words *words);
void words_finish(struct words *words);

/* Whether `key` is `name`, or `name` and a suffix: "title", "title.zh". */
bool words_key_is(const char *key, const char *name);

/* Stores an entry's text, `key` being `name` or `name.LANGUAGE`. Fails on a suffix that is no language. */
bool words_put(struct words *words, const char *owner, const char *name, const char *key,
               const struct entry *entry, GError **error);

/* What a scene, a preset or an object can say. Ends with NULL. */
extern const char *const text_names[];
/* The one of those that the key is, in some language; else NULL. */
const char *words_text_named(const char *key);
/* Stores a line with such a key. */
bool words_put_text(struct words *words, const char *owner, const struct entry *entry, GError **error);

/* The text in that language, else in its parent ("zh" for "zh-tw"), else the plain one, else NULL. */
const struct phrase *words_find(const struct words *words, const char *owner, const char *name,
                                const char *language);
const char *words_get(const struct words *words, const char *owner, const char *name, const char *language);
/* The phrase that words_get() took this very string from, or NULL. */
const struct phrase *words_phrase_of(const struct words *words, const char *text);

/* Whether this very key, such as "title.zh", was stored. */
bool words_has(const struct words *words, const char *owner, const char *key);

/* The names of the interface's words, sorted. */
GPtrArray *words_of_interface(const struct words *words);
