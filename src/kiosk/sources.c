#include "kiosk/sources.h"

#include "base/file.h"
#include "base/keep.h"
#include "stick/store.h"

/* The boot partition is /boot/firmware on Raspberry Pi OS, and /boot on many other boards. */
const char *const service_files[] = {"/etc/kmslight/exhibit.ini", "/boot/kmslight/exhibit.ini",
                                     "/boot/firmware/kmslight/exhibit.ini", NULL};

void sources_init(struct sources *sources, const char *const *files, const char *const *overrides,
                  bool service, void (*touched)(void *data), void *data)
{
    *sources = (struct sources){.files = g_ptr_array_new_with_free_func(g_free),
                                .overrides = g_ptr_array_new_null_terminated(1, g_free, true),
                                .keep = keep_folder(service),
                                .watcher = watcher_create(touched, data)};
    for (; service && service_files[sources->optional]; sources->optional++)
        g_ptr_array_add(sources->files, g_strdup(service_files[sources->optional]));
    for (; files && *files; files++)
        g_ptr_array_add(sources->files, g_canonicalize_filename(*files, NULL));
    for (; overrides && *overrides; overrides++)
        g_ptr_array_add(sources->overrides, g_strdup(*overrides));
}

void sources_finish(struct sources *sources)
{
    g_ptr_array_unref(sources->files);
    g_ptr_array_unref(sources->overrides);
    watcher_destroy(sources->watcher);
}

static bool is_wanted(const struct sources *sources, guint index)
{
    return index >= sources->optional || file_stamp(sources->files->pdata[index]) != 0;
}

static struct exhibit *load(const GPtrArray *files, const GPtrArray *overrides, GError **error)
{
    return exhibit_load(&(struct exhibit_sources){(const char *const *)files->pdata,
                                                  overrides ? (const char *const *)overrides->pdata : NULL,
                                                  false},
                        error);
}

static struct exhibit *load_with_stick(const struct sources *sources, GPtrArray *files,
                                       const GPtrArray *overrides, GError **error)
{
    struct exhibit *own = load(files, overrides, error);
    g_autofree char *content =
        own && settings_int(&own->settings, SET_STICK) ? store_current(sources->keep) : NULL;
    if (!content)
        return own;
    exhibit_destroy(own);
    g_autofree char *file = file_locate(content, STORE_EXHIBIT);
    g_ptr_array_add(files, file);
    struct exhibit *exhibit = load(files, overrides, error);
    g_ptr_array_remove_index(files, files->len - 1);
    return exhibit;
}

GPtrArray *sources_list(const struct sources *sources)
{
    GPtrArray *files = g_ptr_array_new_null_terminated(1, NULL, true);
    for (guint i = 0; i < sources->files->len; i++)
        if (is_wanted(sources, i))
            g_ptr_array_add(files, sources->files->pdata[i]);
    return files;
}

struct exhibit *sources_load(struct sources *sources, const char *override, GError **error)
{
    g_autoptr(GPtrArray) files = sources_list(sources);
    g_autoptr(GPtrArray) overrides = g_ptr_array_new_null_terminated(1, g_free, true);
    for (guint i = 0; i < sources->overrides->len; i++)
        if (!override ||
            g_ascii_strncasecmp(override, sources->overrides->pdata[i], strcspn(override, "=") + 1) != 0)
            g_ptr_array_add(overrides, g_strdup(sources->overrides->pdata[i]));
    if (override)
        g_ptr_array_add(overrides, g_strdup(override));

    struct exhibit *exhibit = load_with_stick(sources, files, overrides, error);
    if (exhibit) {
        g_ptr_array_unref(sources->overrides);
        sources->overrides = g_steal_pointer(&overrides);
    }
    return exhibit;
}

static GPtrArray *list_sound(const struct sources *sources)
{
    /* A slip in the captions on the boot partition should not also cost the wiring in /etc. */
    GPtrArray *files = g_ptr_array_new_null_terminated(1, NULL, true);
    for (guint i = 0; i < sources->files->len; i++) {
        g_ptr_array_add(files, sources->files->pdata[i]);
        struct exhibit *trial = load(files, NULL, NULL);
        if (!trial)
            g_ptr_array_remove_index(files, files->len - 1);
        exhibit_destroy(trial);
    }
    return files;
}

struct exhibit *sources_salvage(const struct sources *sources)
{
    g_autoptr(GPtrArray) files = list_sound(sources);
    struct exhibit *exhibit = load_with_stick(sources, files, sources->overrides, NULL);
    if (!exhibit)
        exhibit = load(files, sources->overrides, NULL);
    return exhibit ? exhibit : load(files, NULL, NULL);
}

char *sources_find_lookalike(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_regex_match_simple("^exhibit( *\\([0-9]+\\))?(\\.(ini|txt|rtf))+$", name,
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return g_build_filename(folder, name, NULL);
    return NULL;
}

/* A file with an extension that the editor added and hid, or one that missed its folder. */
static char *find_stray(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *above = g_path_get_dirname(folder);
    char *stray = sources_find_lookalike(folder);
    return stray ? stray : sources_find_lookalike(above);
}

char *sources_describe_stray(const struct sources *sources)
{
    for (guint i = 0; i < sources->optional; i++) {
        const char *path = sources->files->pdata[i];
        g_autofree char *stray = is_wanted(sources, i) ? NULL : find_stray(path);
        if (stray && !g_ptr_array_find_with_equal_func(sources->files, stray, g_str_equal, NULL))
            return g_strdup_printf("%s is not read; rename it to %s", stray, path);
    }
    return NULL;
}

struct survey {
    struct watcher *watcher;
    uint64_t stamp;
};

static void survey_path(void *data, int id, const char *path, struct origin origin)
{
    struct survey *survey = data;
    watcher_add(survey->watcher, path);
    /* A model or a shader reloads by itself, but the font and a folder's list of models are part of the
     * exhibit. */
    g_autoptr(GDir) dir = id == SET_MESH ? g_dir_open(path, 0, NULL) : NULL;
    if (id < 0 || id == SET_FONT || dir)
        survey->stamp = 31 * survey->stamp + file_stamp(path);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (g_file_test(child, G_FILE_TEST_IS_DIR))
            survey_path(survey, -1, child, origin);
    }
}

bool sources_watch(struct sources *sources, const struct exhibit *exhibit)
{
    struct survey survey = {.watcher = sources->watcher};
    watcher_begin(sources->watcher);
    for (guint i = 0; i < sources->files->len; i++)
        survey_path(&survey, -1, sources->files->pdata[i], (struct origin){0});
    if (settings_int(&exhibit->settings, SET_STICK)) {
        g_autofree char *link = store_link(sources->keep);
        survey_path(&survey, -1, link, (struct origin){0});
    }
    exhibit_each_path(exhibit, survey_path, &survey);
    g_autofree char *stray = sources_describe_stray(sources);
    survey.stamp += stray ? g_str_hash(stray) : 0;
    watcher_end(sources->watcher);

    bool changed = survey.stamp != sources->stamp;
    sources->stamp = survey.stamp;
    return changed;
}
