#include "exhibit/objects.h"

#include "base/log.h"

/* The object of that line's section, which is added if it is new. NULL if there is no room. */
static struct preset *object_of(GArray *objects, const struct entry *entry)
{
    for (guint i = 0; i < objects->len; i++)
        if (g_str_equal(g_array_index(objects, struct preset, i).name, entry->owner))
            return &g_array_index(objects, struct preset, i);
    if (objects->len == MAX_OBJECTS)
        return NULL;
    struct preset *object =
        &g_array_index(g_array_set_size(objects, objects->len + 1), struct preset, objects->len - 1);
    g_strlcpy(object->name, entry->owner, sizeof object->name);
    g_snprintf(object->owner, sizeof object->owner, "object %s", entry->owner);
    settings_init(&object->settings);
    object->origins[SET_MESH] = entry->origin;
    return object;
}

static bool read_line(struct exhibit *exhibit, const struct entry *entry, GError **error)
{
    /* An object goes with every scene, so it knows no scene's uniforms. */
    static const struct scene any = {0};
    struct preset *object = object_of(exhibit->objects, entry);
    if (!object)
        return *entry->key || fail(error, "an exhibit has at most %d objects", MAX_OBJECTS);
    if (!*entry->key)
        return true;
    if (words_key_is(entry->key, "formula") || setting_find(entry->key) == SET_SPOT_ANGLE)
        return fail(error, "%s belongs to a scene, not to an object", entry->key);
    if (words_text_named(entry->key))
        return words_put_text(&exhibit->words, object->owner, entry, error);
    if (!scene_assign(&any, entry, &object->settings, object->origins, error))
        return false;
    return setting_find(entry->key) != SET_MESH ||
           !g_file_test(object->settings.of[SET_MESH].text, G_FILE_TEST_IS_DIR) ||
           !g_path_is_absolute(object->settings.of[SET_MESH].text) ||
           fail(error, "an object's mesh is one model, not a folder");
}

void objects_read(struct exhibit *exhibit, struct document *document)
{
    GError *error = NULL;
    const guint faults = document->faults->len;
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->section == SECTION_OBJECT && !read_line(exhibit, entry, &error))
            document_blame(document, entry->origin, g_steal_pointer(&error));
    }
    for (guint i = 0; i < exhibit->objects->len && document->faults->len == faults; i++) {
        struct preset *object = &g_array_index(exhibit->objects, struct preset, i);
        /* The built-in scenes keep a model's own colors whatever `color` is, but this one is meant for it. */
        if (object->settings.given[SET_COLOR] && !object->settings.given[SET_PAINT])
            settings_put(&object->settings, SET_PAINT, object->settings.of[SET_PAINT]);
        if (!object->settings.given[SET_MESH] &&
            !fail(&error, "[%s] needs a line mesh = FILE", object->owner))
            document_blame(document, object->origins[SET_MESH], g_steal_pointer(&error));
    }
}
