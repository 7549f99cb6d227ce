/* An exhibit: the built-in one with the user's files and --set options laid over it. It never changes. */
#pragma once

#include "exhibit/binding.h"
#include "exhibit/hours.h"
#include "exhibit/scene.h"

enum {
    MAX_SCENES = 64,
    MAX_OBJECTS = 100,
    MAX_LANGUAGES = 32,
    MAX_FOLDER_MODELS = 1000,
};

struct exhibit_sources {
    const char *const *files;     /* NULL-terminated, or NULL */
    const char *const *overrides; /* KEY=VALUE, likewise */
    bool bare;                    /* one scene of defaults, with nothing but the object on black */
};

struct exhibit {
    bool bare;
    struct settings settings; /* those that belong to no scene */
    struct origin origins[SETTING_COUNT];
    struct scene scenes[MAX_SCENES];
    int scene_count;
    GArray *objects;                      /* struct preset */
    const char *languages[MAX_LANGUAGES]; /* interned; visits start in the first */
    int language_count;
    struct hours hours;
    GArray *bindings;
    struct words words;
    GHashTable *folders; /* a folder given as `mesh`, to a GPtrArray of its models' interned paths */
    GPtrArray *left_out; /* the interned names of the scenes, built-in ones too, that it does not show */
    GPtrArray *warnings; /* "file:line: warning: cause", of lines that have no effect */
};

/* NULL on any fault; the message then has a "file:line: cause" line for each. */
struct exhibit *exhibit_load(const struct exhibit_sources *sources, GError **error);
void exhibit_destroy(struct exhibit *exhibit);

/* For use while it loads. */
G_GNUC_PRINTF(3, 4) void exhibit_warn(struct exhibit *exhibit, struct origin origin, const char *format, ...);

static inline const struct preset *exhibit_object(const struct exhibit *exhibit, guint index)
{
    return &g_array_index(exhibit->objects, struct preset, index);
}

/* The scene's index, or -1. */
int exhibit_find_scene(const struct exhibit *exhibit, const char *name);

/* Fails if no scene has it. */
bool exhibit_has_uniform(const struct exhibit *exhibit, const char *name, GError **error);

/* Fails if the action names a scene or a uniform that the exhibit lacks, or a value beyond the uniform's
 * range. */
bool exhibit_accepts(const struct exhibit *exhibit, const struct action *action, GError **error);

/* Calls `visit` for each path that any line sets, with the setting's id: SET_TEXTURE for any texture. */
typedef void (*path_visitor)(void *data, int id, const char *path, struct origin origin);
void exhibit_each_path(const struct exhibit *exhibit, path_visitor visit, void *data);
