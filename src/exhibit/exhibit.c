#include "exhibit/exhibit.h"

#include "base/log.h"
#include "exhibit/value.h"

int exhibit_find_scene(const struct exhibit *exhibit, const char *name)
{
    for (int i = 0; i < exhibit->scene_count; i++)
        if (g_ascii_strcasecmp(exhibit->scenes[i].name, name) == 0)
            return i;
    return -1;
}

static bool accepts_scene(const struct exhibit *exhibit, const char *name, GError **error)
{
    struct spelling spelling = {.typed = name};
    for (int i = 0; i < exhibit->scene_count; i++)
        spelling_consider(&spelling, exhibit->scenes[i].name);
    return exhibit_find_scene(exhibit, name) >= 0 ||
           fail(error, "there is no scene \"%s\"%s", name, spelling_advice(&spelling));
}

/* Some scene must have the uniform, and allow the value if there is one. */
static bool accepts_uniform(const struct exhibit *exhibit, const char *name, const struct value *value,
                            GError **error)
{
    struct spelling spelling = {.typed = name};
    const struct setting *known = NULL;
    for (const struct scene *scene = exhibit->scenes; scene < exhibit->scenes + exhibit->scene_count;
         scene++) {
        for (int i = 0; i < scene->uniform_count; i++)
            spelling_consider(&spelling, scene->uniforms[i].name);
        const int id = scene_find_setting(scene, name);
        if (id < 0)
            continue;
        known = scene_setting(scene, id);
        if (!value || (value->size == known->size &&
                       (value->size > 0 || setting_limited(known, value->number) == value->number)))
            return true;
    }
    if (!known)
        return fail(error, "there is no \"%s\"%s", name, spelling_advice(&spelling));
    g_autofree char *range = value_describe_range(known);
    if (value->size > 0)
        return fail(error, "%s takes %s, not %d numbers", known->name, range, value->size);
    return fail(error, "%s takes %s, not \"%g\"", known->name, range, value->number);
}

bool exhibit_has_uniform(const struct exhibit *exhibit, const char *name, GError **error)
{
    return accepts_uniform(exhibit, name, NULL, error);
}

static bool has_slider(const struct exhibit *exhibit, const char *name)
{
    for (int i = 0; i < exhibit->scene_count; i++) {
        const int id = scene_find_setting(&exhibit->scenes[i], name);
        if (id >= 0 && setting_is_slider(scene_setting(&exhibit->scenes[i], id)))
            return true;
    }
    return false;
}

bool exhibit_accepts(const struct exhibit *exhibit, const struct action *action, GError **error)
{
    if (action->type == ACTION_SCENE)
        return accepts_scene(exhibit, action->name, error);
    if (action->id < 0 && *action->name && action->type != ACTION_SET && !has_slider(exhibit, action->name))
        return accepts_uniform(exhibit, action->name, NULL, error) &&
               fail(error, "%s is no slider, so no dial can turn it", action->name);
    return action->id >= 0 || !*action->name ||
           accepts_uniform(exhibit, action->name, action->type == ACTION_SET ? &action->value : NULL, error);
}

void exhibit_warn(struct exhibit *exhibit, struct origin origin, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *warning = g_strconcat("warning: ", cause, NULL);
    g_ptr_array_add(exhibit->warnings, origin_describe(origin, warning));
}

/* Those of a scene's settings, or of the exhibit's own if `of_scene` is false. */
static void visit_paths(const struct settings *settings, const struct origin *origins, bool of_scene,
                        path_visitor visit, void *data)
{
    for (int id = 0; id < SETTING_COUNT; id++)
        if (setting_table[id].type >= TYPE_FILE && (setting_table[id].section == SECTION_SCENE) == of_scene &&
            g_path_is_absolute(settings->of[id].text))
            visit(data, id, settings->of[id].text, origins[id]);
    for (int id = SETTING_COUNT; id < VALUE_COUNT; id++)
        if (settings->of[id].text && g_path_is_absolute(settings->of[id].text))
            visit(data, SET_TEXTURE, settings->of[id].text, origins[id]);
}

void exhibit_each_path(const struct exhibit *exhibit, path_visitor visit, void *data)
{
    visit_paths(&exhibit->settings, exhibit->origins, false, visit, data);
    for (const struct scene *scene = exhibit->scenes; scene < exhibit->scenes + exhibit->scene_count;
         scene++) {
        visit_paths(&scene->settings, scene->origins, true, visit, data);
        for (int i = 0; i < scene->preset_count; i++)
            visit_paths(&scene->presets[i].settings, scene->presets[i].origins, true, visit, data);
    }
    for (guint i = 0; i < exhibit->objects->len; i++)
        visit_paths(&exhibit_object(exhibit, i)->settings, exhibit_object(exhibit, i)->origins, true, visit,
                    data);
    for (guint i = 0; i < exhibit->bindings->len; i++) {
        const struct binding *binding = &g_array_index(exhibit->bindings, struct binding, i);
        const char *text = binding->action.value.text;
        if (text && g_path_is_absolute(text))
            visit(data, binding->action.id, text, binding->origin);
    }
}

void exhibit_destroy(struct exhibit *exhibit)
{
    if (!exhibit)
        return;
    for (int i = 0; i < exhibit->scene_count; i++)
        scene_finish(&exhibit->scenes[i]);
    g_array_unref(exhibit->objects);
    g_array_unref(exhibit->bindings);
    g_hash_table_unref(exhibit->folders);
    g_ptr_array_unref(exhibit->left_out);
    g_ptr_array_unref(exhibit->warnings);
    words_finish(&exhibit->words);
    g_free(exhibit);
}
