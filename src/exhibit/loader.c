/* Builds an exhibit from the lines of its files. */
#include "exhibit/exhibit.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/log.h"
#include "exhibit/guest.h"
#include "exhibit/languages.h"
#include "exhibit/layers.h"
#include "exhibit/objects.h"
#include "exhibit/oversights.h"
#include "exhibit/phrasebook.h"
#include "exhibit/value.h"

struct loader {
    struct exhibit *exhibit;
    struct document document;
};

/* The settings that belong to no scene. */
static bool read_setting(struct exhibit *exhibit, const struct entry *entry, GError **error)
{
    int id = setting_find(entry->key);
    if (id < 0)
        return entry->section != SECTION_DISPLAY || fail_unknown_setting(error, entry->key, NULL);
    const struct setting *setting = &setting_table[id];
    if (setting->section == SECTION_SCENE && entry->section == SECTION_EXHIBIT)
        return true;
    if (setting->section != entry->section && !(id == SET_BACKGROUND && entry->section == SECTION_DISPLAY))
        return fail_misplaced(error, setting);
    struct value value;
    if (!value_parse(setting, entry->value, entry->folder, &value, error))
        return false;
    settings_put(&exhibit->settings, id, value);
    exhibit->origins[id] = entry->origin;
    return true;
}

/* A line of [words]: a built-in word, or the name of a knob, perhaps with a language after it. */
static bool read_word(struct loader *loader, const struct entry *entry, GError **error)
{
    struct words *words = &loader->exhibit->words;
    g_autofree char *stem = g_strdup(entry->key);
    struct spelling spelling = {.typed = stem};
    for (char *dot = stem + strlen(stem); dot; dot = strrchr(stem, '.')) {
        *dot = '\0';
        bool uniform = g_str_has_prefix(stem, "uniform.") && !strchr(stem + strlen("uniform."), '.');
        if (uniform || setting_find(stem) >= 0 || words_get(words, "", stem, ""))
            return words_put(words, "", stem, entry->key, entry, error);
        for (guint i = 0; entry->layer > 0 && document_entry(&loader->document, i)->layer == 0; i++)
            spelling_consider(&spelling, document_entry(&loader->document, i)->key);
        if (entry->layer == 0 && !g_str_has_suffix(stem, ".zh"))
            return words_put(words, "", stem, entry->key, entry, error);
    }
    return fail(error, "unknown word \"%.80s\" (kmslight example words lists them)%s", entry->key,
                spelling_advice(&spelling));
}

static void read_general_lines(struct loader *loader)
{
    for (guint i = 0; i < loader->document.entries->len; i++) {
        const struct entry *entry = document_entry(&loader->document, i);
        GError *error = NULL;
        if (!*entry->key || entry->section == SECTION_SCENE || entry->section == SECTION_PRESET ||
            entry->section == SECTION_OBJECT)
            continue;
        if (entry->section == SECTION_WORDS ? !read_word(loader, entry, &error)
                                            : !read_setting(loader->exhibit, entry, &error))
            document_blame(&loader->document, entry->origin, error);
    }
}

static bool add_scene(struct loader *loader, const char *typed, GError **error)
{
    struct exhibit *exhibit = loader->exhibit;
    g_autofree char *name = text_fold(typed);
    if (exhibit_find_scene(exhibit, name) >= 0)
        return true;
    if (exhibit->scene_count == MAX_SCENES)
        return fail(error, "an exhibit has at most %d scenes", MAX_SCENES);

    const int first_layer = layers_first(&loader->document, SECTION_SCENE, name);
    if (first_layer < 0) {
        struct spelling spelling = {.typed = name};
        layers_consider_names(&loader->document, SECTION_SCENE, &spelling);
        return fail(error, "there is no scene \"%.80s\"%s", typed, spelling_advice(&spelling));
    }
    scene_init(&exhibit->scenes[exhibit->scene_count++], name, &exhibit->settings, &loader->document,
               first_layer, &exhibit->words);
    return true;
}

/* Those that `scenes` lists; else those in the user's files, if any is their own; else the built-in ones. */
static void add_scenes(struct loader *loader)
{
    struct document *document = &loader->document;
    const struct entry *list = NULL;
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->section == SECTION_EXHIBIT && g_str_equal(entry->key, "scenes"))
            list = entry;
    }

    GError *error = NULL;
    if (list) {
        g_auto(GStrv) names = text_split_list(list->value);
        for (char **name = names; *name && add_scene(loader, *name, &error);)
            name++;
        if (error || (!*names && !fail(&error, "scenes needs at least one name")))
            document_blame(document, list->origin, error);
        return;
    }
    const int first_layer = layers_have_own_scene(document) ? FIRST_USER_LAYER : 0;
    for (guint i = 0; i < document->entries->len && !error; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->section == SECTION_SCENE && !*entry->key && entry->layer >= first_layer &&
            !add_scene(loader, entry->owner, &error))
            document_blame(document, entry->origin, error);
    }
}

/* Lines that name a scene or a uniform, which can be checked only once all scenes stand. */
static void check_references(struct loader *loader)
{
    GError *error = NULL;
    for (guint i = 0; i < loader->exhibit->bindings->len; i++) {
        const struct binding *binding = &g_array_index(loader->exhibit->bindings, struct binding, i);
        if (!exhibit_accepts(loader->exhibit, &binding->action, &error))
            document_blame(&loader->document, binding->origin, g_steal_pointer(&error));
    }
    for (guint i = 0; i < loader->document.entries->len; i++) {
        const struct entry *entry = document_entry(&loader->document, i);
        /* A scene or preset that nothing lists has not been read, but a slip in it should not wait to be
         * found. */
        if ((entry->section == SECTION_PRESET || entry->section == SECTION_SCENE) && *entry->key &&
            !scene_check_key(entry->key, &error))
            document_blame(&loader->document, entry->origin, g_steal_pointer(&error));
        if (entry->section == SECTION_EXHIBIT && g_str_has_prefix(entry->key, "uniform.") &&
            !exhibit_has_uniform(loader->exhibit, entry->key, &error))
            document_blame(&loader->document, entry->origin, g_steal_pointer(&error));
    }
}

static void list_folder(void *data, int id, const char *path, struct origin origin)
{
    struct loader *loader = data;
    if (id != SET_MESH || g_hash_table_contains(loader->exhibit->folders, path))
        return;
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    if (!dir)
        return;

    /* A model with side files usually has a folder of its own, so look one level down too. */
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    for (const char *name; (name = g_dir_read_name(dir)) && models->len <= MAX_FOLDER_MODELS;) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        g_autoptr(GDir) inner = g_dir_open(child, 0, NULL);
        if (name[0] == '.')
            continue;
        if (!inner && file_has_extension(name, model_extensions))
            g_ptr_array_add(models, (void *)g_intern_string(child));
        while (inner && (name = g_dir_read_name(inner)) && models->len <= MAX_FOLDER_MODELS) {
            g_autofree char *grandchild = g_build_filename(child, name, NULL);
            if (name[0] != '.' && file_has_extension(name, model_extensions))
                g_ptr_array_add(models, (void *)g_intern_string(grandchild));
        }
    }
    g_ptr_array_sort(models, file_compare_names);

    GError *error = NULL;
    if (models->len > MAX_FOLDER_MODELS &&
        !fail(&error, "%s holds more than %d models", path, MAX_FOLDER_MODELS))
        document_blame(&loader->document, origin, error);
    else if (models->len > 0)
        g_hash_table_insert(loader->exhibit->folders, (void *)path, g_steal_pointer(&models));
}

struct exhibit *exhibit_load(const struct exhibit_sources *sources, GError **error)
{
    static const char bare[] = "[display]\nantialias = no\n"
                               "[scene bare]\nbackground = 0,0,0\nsimplify = no\nroom = no\nshadows = no";

    struct exhibit *exhibit = g_new0(struct exhibit, 1);
    exhibit->bare = sources->bare;
    exhibit->folders = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    exhibit->objects = g_array_new(false, true, sizeof(struct preset));
    exhibit->left_out = g_ptr_array_new();
    exhibit->warnings = g_ptr_array_new_with_free_func(g_free);
    settings_init(&exhibit->settings);
    words_init(&exhibit->words);

    struct loader loader = {.exhibit = exhibit};
    struct document *document = &loader.document;
    document_init(document);
    document_add_text(document, "built-in words", NULL, embedded_text("words.ini"));
    document_add_text(document, "built-in controls", NULL, embedded_text("controls.ini"));
    document_add_text(document, "built-in exhibit", NULL,
                      sources->bare ? bare : embedded_text("exhibit.ini"));
    for (const char *const *file = sources->files; file && *file; file++)
        document_add_file(document, *file);
    for (const char *const *override = sources->overrides; override && *override; override++)
        document_add_override(document, *override);

    read_general_lines(&loader);
    hours_read(&exhibit->hours, document);
    add_scenes(&loader);
    objects_read(exhibit, document);
    exhibit->bindings = bindings_build(document, &exhibit->settings, &exhibit->words);
    check_references(&loader);
    languages_list(exhibit, document);
    phrasebook_apply(exhibit, document);
    oversights_find(exhibit, document);
    exhibit_each_path(exhibit, guest_check_path, document);
    exhibit_each_path(exhibit, list_folder, &loader);

    if (document->faults->len > 0) {
        g_ptr_array_sort(document->faults, file_compare_names);
        g_ptr_array_add(document->faults, NULL);
        g_autofree char *faults = g_strjoinv("\n", (char **)document->faults->pdata);
        fail(error, "%s", faults);
        g_clear_pointer(&exhibit, exhibit_destroy);
    }
    document_finish(document);
    return exhibit;
}
