/* One stop of the exhibit: its settings, knobs and presets. */
#pragma once

#include "exhibit/action.h"
#include "exhibit/sweep.h"
#include "exhibit/words.h"

enum {
    MAX_KNOBS = 8,
    MAX_PRESETS = 12,
};

/* Texts and settings that are laid over a scene's: an example, or one of the exhibit's objects. */
struct preset {
    char name[MAX_NAME + 1];
    char owner[MAX_NAME + sizeof "preset "]; /* of its texts */
    struct settings settings;                /* what is `given` in here is laid over the scene's */
    struct origin origins[VALUE_COUNT];
    struct sweeps sweeps;
};

struct scene {
    char name[MAX_NAME + 1];
    char owner[MAX_NAME + sizeof "scene "]; /* of its texts, and of its own names for knobs */
    struct settings settings;
    struct origin origins[VALUE_COUNT];
    struct setting uniforms[MAX_UNIFORMS];
    int knobs[MAX_KNOBS]; /* setting ids */
    struct sweeps sweeps;
    struct setting spot_angle; /* with the range that suits the scene's lamp */
    struct preset *presets;
    bool names_object;  /* `mesh` comes from its own section */
    bool takes_objects; /* it has no `mesh`, or only that of a file's [exhibit] */
    int uniform_count, knob_count, preset_count;
};

/*
 * Builds a scene from the [exhibit] and [scene NAME] lines of layer `first_layer` and later ones, on top of
 * `base`. Its text goes into `words`, and faults into the document.
 */
void scene_init(struct scene *scene, const char *name, const struct settings *base, struct document *document,
                int first_layer, struct words *words);
void scene_finish(struct scene *scene);

/* The table's settings and the scene's uniforms alike. scene_find_setting() gives -1 for an unknown name. */
const struct setting *scene_setting(const struct scene *scene, int id);
int scene_find_setting(const struct scene *scene, const char *name);
bool scene_has_knob(const struct scene *scene, int id);

/* Reads a line that gives one of the scene's settings a value, into `settings` and `origins`. */
bool scene_assign(const struct scene *scene, const struct entry *entry, struct settings *settings,
                  struct origin *origins, GError **error);

/* Fails if no scene could have a line with this key. */
bool scene_check_key(const char *key, GError **error);

/* Fails, saying which section the setting belongs in. */
bool fail_misplaced(GError **error, const struct setting *setting);
