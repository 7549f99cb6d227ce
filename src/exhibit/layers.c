#include "exhibit/layers.h"

#include "exhibit/uniform.h"
#include "exhibit/value.h"
#include "exhibit/words.h"

/* What the sections of one name hold. */
struct contents {
    bool built_in, users;
    bool setting; /* in any of the user's */
    bool whole;   /* one of the user's has a title, and says what kind of scene it is */
};

static struct contents survey(const struct document *document, enum section section, const char *name)
{
    static const char *const kinds[] = {"shading", "layout", "probe", "fragment", NULL};
    struct contents contents = {0};
    bool title = false, kind = false;
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->section != section || !g_str_equal(entry->owner, name))
            continue;
        if (entry->layer < FIRST_USER_LAYER) {
            contents.built_in = true;
            continue;
        }
        contents.users = true;
        title = *entry->key && (title || words_key_is(entry->key, "title"));
        kind = *entry->key && (kind || g_strv_contains(kinds, entry->key));
        contents.whole |= title && kind;
        contents.setting |= setting_find(entry->key) >= 0 || uniform_is_key(entry->key);
    }
    return contents;
}

bool layers_list_preset(const struct document *document, const char *preset, int first_layer)
{
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->layer < first_layer || !g_str_equal(entry->key, "presets"))
            continue;
        g_autofree char *list = text_fold(entry->value);
        g_auto(GStrv) names = text_split_list(list);
        if (g_strv_contains((const char *const *)names, preset) &&
            (entry->section != SECTION_SCENE ||
             layers_first(document, SECTION_SCENE, entry->owner) >= first_layer))
            return true;
    }
    return false;
}

int layers_first(const struct document *document, enum section section, const char *name)
{
    const struct contents contents = survey(document, section, name);
    if (!contents.built_in)
        return contents.users ? FIRST_USER_LAYER : -1;
    const bool own = section == SECTION_SCENE
                         ? contents.whole
                         : contents.setting && layers_list_preset(document, name, FIRST_USER_LAYER);
    return own ? FIRST_USER_LAYER : 0;
}

bool layers_have_own_scene(const struct document *document)
{
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->section == SECTION_SCENE && !*entry->key && entry->layer >= FIRST_USER_LAYER &&
            layers_first(document, SECTION_SCENE, entry->owner) > 0)
            return true;
    }
    return false;
}

void layers_consider_names(const struct document *document, enum section section, struct spelling *spelling)
{
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->section == section && !*entry->key)
            spelling_consider(spelling, entry->owner);
    }
}
