#include "exhibit/scene.h"

#include "base/log.h"
#include "exhibit/hours.h"
#include "exhibit/layers.h"
#include "exhibit/uniform.h"
#include "exhibit/value.h"

static const char *const other_keys[] = {"title",   "caption", "formula", "credit", "knobs",
                                         "presets", "scenes",  "sweep",   "label",  NULL};

struct builder {
    struct scene *scene;
    struct document *document;
    struct words *words;
    int first_layer;
    /* Read last, since they may name what comes later. */
    const struct entry *knobs, *presets;
    GPtrArray *of_knobs; /* label.* and sweep.* */
};

const struct setting *scene_setting(const struct scene *scene, int id)
{
    if (id == SET_SPOT_ANGLE)
        return &scene->spot_angle;
    return id < SETTING_COUNT ? &setting_table[id] : &scene->uniforms[id - SETTING_COUNT];
}

int scene_find_setting(const struct scene *scene, const char *name)
{
    for (int i = 0; i < scene->uniform_count; i++)
        if (g_ascii_strcasecmp(scene->uniforms[i].name, name) == 0)
            return SETTING_COUNT + i;
    return setting_find(name);
}

bool scene_has_knob(const struct scene *scene, int id)
{
    for (int i = 0; i < scene->knob_count; i++)
        if (scene->knobs[i] == id)
            return true;
    return false;
}

bool fail_misplaced(GError **error, const struct setting *setting)
{
    return fail(error, "%s belongs under [%s]", setting->name,
                setting->section == SECTION_SCENE ? "exhibit] or [scene NAME"
                                                  : section_names[setting->section]);
}

bool scene_check_key(const char *key, GError **error)
{
    for (const char *const *name = other_keys; *name; name++)
        if (words_key_is(key, *name))
            return true;
    return setting_find(key) >= 0 || uniform_is_key(key) || fail_unknown_setting(error, key, other_keys);
}

bool scene_assign(const struct scene *scene, const struct entry *entry, struct settings *settings,
                  struct origin *origins, GError **error)
{
    int id = scene_find_setting(scene, entry->key);
    if (id < 0)
        return fail_unknown_setting(error, entry->key, other_keys);
    const struct setting *setting = scene_setting(scene, id);
    if (setting->section != SECTION_SCENE)
        return fail_misplaced(error, setting);

    struct value value;
    if (!value_parse(setting, entry->value, entry->folder, &value, error))
        return false;
    settings_put(settings, id, value);
    origins[id] = entry->origin;
    return true;
}

/* A line `label.KNOB` or `label.KNOB.LANGUAGE`. */
static bool name_knob(struct builder *builder, const struct entry *entry, GError **error)
{
    const char *key = entry->key + strlen("label.");
    g_autofree char *stem = g_strdup(key);
    if (scene_find_setting(builder->scene, stem) < 0 && strchr(stem, '.'))
        *strrchr(stem, '.') = '\0';
    const int id = scene_find_setting(builder->scene, stem);
    if (id < 0)
        return fail_unknown_setting(error, key, NULL);
    return words_put(builder->words, builder->scene->owner, scene_setting(builder->scene, id)->name, key,
                     entry, error);
}

static bool apply(struct builder *builder, const struct entry *entry, GError **error)
{
    struct scene *scene = builder->scene;
    bool general = entry->section != SECTION_SCENE;
    int id = scene_find_setting(scene, entry->key);

    if (words_text_named(entry->key))
        return words_put_text(builder->words, scene->owner, entry, error);
    if (g_str_has_prefix(entry->key, "label.") || g_str_has_prefix(entry->key, "sweep.")) {
        g_ptr_array_add(builder->of_knobs, (void *)entry);
        return true;
    }

    if (id == SET_MESH) {
        scene->names_object = !general;
        scene->takes_objects = general && !*entry->owner && !origin_is_option(entry->origin);
    }
    if (g_str_equal(entry->key, "knobs"))
        builder->knobs = entry;
    else if (g_str_equal(entry->key, "presets"))
        builder->presets = entry;
    else if (g_str_equal(entry->key, "scenes"))
        return general || fail(error, "scenes belongs under [exhibit]");
    else if (hours_is_key(entry->key))
        return general || fail(error, "hours belongs under [exhibit]");
    else if (uniform_is_key(entry->key) && (uniform_is_declared_by(entry) || (id < 0 && !general)))
        return uniform_declare(scene, entry, error);
    else if (general && id < 0 && g_str_has_prefix(entry->key, "uniform."))
        return true; /* a value for another scene's uniform */
    else if (!general || id < 0 || scene_setting(scene, id)->section == SECTION_SCENE)
        return scene_assign(scene, entry, &scene->settings, scene->origins, error);
    return true;
}

static bool add_knob(struct scene *scene, int id, GError **error)
{
    if (scene_has_knob(scene, id))
        return true;
    if (!setting_is_knob(scene_setting(scene, id)))
        return fail(error, "%s cannot be a knob; a scene's numbers, switches and choices can",
                    scene_setting(scene, id)->name);
    if (scene->knob_count == MAX_KNOBS)
        return fail(error, "a scene has at most %d knobs, its uniforms' sliders included", MAX_KNOBS);
    scene->knobs[scene->knob_count++] = id;
    return true;
}

static bool build_knobs(struct scene *scene, const char *list, GError **error)
{
    g_auto(GStrv) names = text_split_list(list);
    for (char **name = names; *name; name++) {
        int id = scene_find_setting(scene, *name);
        if (id < 0 ? !fail_unknown_setting(error, *name, NULL) : !add_knob(scene, id, error))
            return false;
    }
    for (int i = 0; i < scene->uniform_count; i++)
        if (setting_is_slider(&scene->uniforms[i]) && !add_knob(scene, SETTING_COUNT + i, error))
            return false;
    /* A knob on `detail` must do what it shows, on a model too. */
    scene->settings.given[SET_DETAIL] |= scene_has_knob(scene, SET_DETAIL);
    return true;
}

static bool apply_to_preset(struct builder *builder, struct preset *preset, const struct entry *entry,
                            GError **error)
{
    if (words_text_named(entry->key))
        return words_put_text(builder->words, preset->owner, entry, error);
    if (g_str_has_prefix(entry->key, "sweep."))
        return sweeps_add(&preset->sweeps, builder->scene, entry->key + strlen("sweep."), entry->value,
                          error);
    return scene_assign(builder->scene, entry, &preset->settings, preset->origins, error);
}

static bool build_preset(struct builder *builder, const char *name, struct preset *preset, GError **error)
{
    const struct document *document = builder->document;
    g_autofree char *folded = text_fold(name);
    const int first_layer = layers_first(document, SECTION_PRESET, folded);
    if (first_layer < 0) {
        struct spelling spelling = {.typed = folded};
        layers_consider_names(document, SECTION_PRESET, &spelling);
        return fail(error, "there is no [preset %.80s]%s", name, spelling_advice(&spelling));
    }

    g_strlcpy(preset->name, strlen(name) <= MAX_NAME ? name : folded, sizeof preset->name);
    g_snprintf(preset->owner, sizeof preset->owner, "preset %s", folded);
    settings_init(&preset->settings);
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->section != SECTION_PRESET || entry->layer < first_layer || !*entry->key ||
            !g_str_equal(entry->owner, folded))
            continue;
        GError *fault = NULL;
        if (!apply_to_preset(builder, preset, entry, &fault))
            document_blame(builder->document, entry->origin, fault);
    }
    return true;
}

static bool build_presets(struct builder *builder, const char *list, GError **error)
{
    struct scene *scene = builder->scene;
    g_auto(GStrv) names = text_split_list(list);
    if (g_strv_length(names) > MAX_PRESETS)
        return fail(error, "a scene has at most %d presets", MAX_PRESETS);
    scene->presets = g_new0(struct preset, g_strv_length(names));
    for (char **name = names; *name; name++, scene->preset_count++)
        if (!build_preset(builder, *name, &scene->presets[scene->preset_count], error))
            return false;
    return true;
}

/* Applies the lines of one layer and section. */
static void apply_lines(struct builder *builder, guint begin, guint end, enum section section,
                        const char *owner)
{
    for (guint i = begin; i < end; i++) {
        const struct entry *entry = document_entry(builder->document, i);
        GError *error = NULL;
        /* `background` is the one setting of a scene that may also stand under [display]. */
        const bool general = entry->section == SECTION_DISPLAY && g_str_equal(entry->key, "background");
        if ((general ? SECTION_EXHIBIT : entry->section) == section && *entry->key &&
            entry->layer >= builder->first_layer && g_str_equal(entry->owner, owner) &&
            !apply(builder, entry, &error))
            document_blame(builder->document, entry->origin, error);
    }
}

static void apply_knob_lines(struct builder *builder)
{
    for (guint i = 0; i < builder->of_knobs->len; i++) {
        const struct entry *entry = builder->of_knobs->pdata[i];
        GError *error = NULL;
        if (g_str_has_prefix(entry->key, "label.")
                ? !name_knob(builder, entry, &error)
                : !sweeps_add(&builder->scene->sweeps, builder->scene, entry->key + strlen("sweep."),
                              entry->value, &error))
            document_blame(builder->document, entry->origin, error);
    }
}

static bool needs_wide_cone(const struct settings *settings, const struct sweeps *sweeps, float narrow)
{
    bool wide =
        settings_is(settings, SET_SPOT_LAMP, "stage") || settings_number(settings, SET_SPOT_ANGLE) > narrow;
    for (const struct sweep *sweep = sweeps->of; sweep < sweeps->of + sweeps->count; sweep++)
        wide |= sweep->id == SET_SPOT_ANGLE && fmaxf(sweep->low, sweep->high) > narrow;
    return wide;
}

/* From behind the eye a narrow cone already covers the whole object, so there the knob needs no more. */
static void fit_spot_angle(struct scene *scene)
{
    const float narrow = 15;
    bool wide =
        needs_wide_cone(&scene->settings, &scene->sweeps, narrow) || scene_has_knob(scene, SET_SPOT_LAMP);
    for (int i = 0; i < scene->preset_count; i++)
        wide |= needs_wide_cone(&scene->presets[i].settings, &scene->presets[i].sweeps, narrow);
    if (!wide) {
        scene->spot_angle.max = narrow;
        scene->spot_angle.step /= 2;
    }
}

void scene_init(struct scene *scene, const char *name, const struct settings *base, struct document *document,
                int first_layer, struct words *words)
{
    *scene =
        (struct scene){.settings = *base, .takes_objects = true, .spot_angle = setting_table[SET_SPOT_ANGLE]};
    g_strlcpy(scene->name, name, sizeof scene->name);
    g_snprintf(scene->owner, sizeof scene->owner, "scene %s", name);
    g_autoptr(GPtrArray) of_knobs = g_ptr_array_new();
    struct builder builder = {.scene = scene,
                              .document = document,
                              .words = words,
                              .first_layer = first_layer,
                              .of_knobs = of_knobs};

    /* Within a file it is the kind of section that decides which line wins, wherever they stand. */
    for (guint begin = 0, end = 0; begin < document->entries->len; begin = end) {
        while (end < document->entries->len &&
               document_entry(document, end)->layer == document_entry(document, begin)->layer)
            end++;
        apply_lines(&builder, begin, end, SECTION_EXHIBIT, "");
        apply_lines(&builder, begin, end, SECTION_SCENE, scene->name);
        apply_lines(&builder, begin, end, SECTION_EXHIBIT, EVERY_SCENE);
    }

    GError *error = NULL;
    if (!build_knobs(scene, builder.knobs ? builder.knobs->value : "", &error))
        document_blame(document, builder.knobs ? builder.knobs->origin : (struct origin){0},
                       g_steal_pointer(&error));
    if (builder.presets && !build_presets(&builder, builder.presets->value, &error))
        document_blame(document, builder.presets->origin, g_steal_pointer(&error));
    apply_knob_lines(&builder);
    fit_spot_angle(scene);
    if (settings_text(&scene->settings, SET_VERTEX) && !settings_text(&scene->settings, SET_FRAGMENT)) {
        fail(&error, "a vertex shader needs a fragment shader to go with it");
        document_blame(document, scene->origins[SET_VERTEX], error);
    }
}

void scene_finish(struct scene *scene)
{
    g_clear_pointer(&scene->presets, g_free);
}
