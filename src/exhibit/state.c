#include "exhibit/state.h"

#include "exhibit/texts.h"
#include "mesh/shapes.h"

static int wrap(int index, int count)
{
    return (index + count) % count;
}

void state_init(struct state *state, const struct exhibit *exhibit)
{
    *state = (struct state){.exhibit = exhibit};
    state_enter(state, 0);
}

/* The exhibit's object whose turn it is, or NULL if the scene or its example has one of its own. */
static const struct preset *object_in_turn(const struct state *state)
{
    const struct scene *scene = state_scene(state);
    const guint count = state->exhibit->objects->len;
    if (count == 0 || !scene->takes_objects ||
        (state->preset >= 0 && scene->presets[state->preset].settings.given[SET_MESH]))
        return NULL;
    return exhibit_object(state->exhibit, state->mesh_steps % count);
}

/* Gives each setting that `layer` has the value that the example, the object or the scene now asks for. */
static void restore(struct state *state, const struct preset *layer)
{
    const struct scene *scene = state_scene(state);
    const struct preset *preset = state->preset < 0 ? NULL : &scene->presets[state->preset],
                        *object = object_in_turn(state);
    for (int id = 0; layer && id < VALUE_COUNT; id++) {
        if (!layer->settings.given[id])
            continue;
        const struct settings *from = preset && preset->settings.given[id]   ? &preset->settings
                                      : object && object->settings.given[id] ? &object->settings
                                                                             : &scene->settings;
        state->settings.of[id] = from->of[id];
        state->settings.given[id] = from->given[id];
    }
}

static void exchange_object(struct state *state, const struct preset *before)
{
    if (object_in_turn(state) == before)
        return;
    restore(state, before);
    restore(state, object_in_turn(state));
    settings_follow_defaults(&state->settings);
}

void state_enter(struct state *state, int scene)
{
    state->scene = wrap(scene, state->exhibit->scene_count);
    state->preset = -1;
    state->knob = 0;
    state->adjusted = false;
    state->settings = state_scene(state)->settings;
    exchange_object(state, NULL);
}

void state_tour(struct state *state, unsigned stop)
{
    const unsigned count = (unsigned)state->exhibit->scene_count;
    if (state->exhibit->objects->len > 0)
        state->mesh_steps = stop / count + stop % count;
    state_enter(state, (int)(stop % count));
}

bool state_equal(const struct state *a, const struct state *b)
{
    for (int id = 0; id < VALUE_COUNT; id++)
        if (!value_equal(&a->settings.of[id], &b->settings.of[id]) ||
            a->settings.given[id] != b->settings.given[id])
            return false;
    return a->exhibit == b->exhibit && a->scene == b->scene && a->preset == b->preset && a->knob == b->knob &&
           a->language == b->language && a->mesh_steps == b->mesh_steps && a->paused == b->paused &&
           a->code == b->code;
}

static void select_knob(struct state *state, int id)
{
    const struct scene *scene = state_scene(state);
    for (int i = 0; i < scene->knob_count; i++)
        if (scene->knobs[i] == id)
            state->knob = i;
}

/* A preset replaces the last one, and leaves the rest of the visitor's changes alone. */
static void enter_preset(struct state *state, int index)
{
    const struct scene *scene = state_scene(state);
    if (index >= scene->preset_count)
        return;
    const struct preset *object = object_in_turn(state);
    state->preset = index;
    for (int i = 0; i < scene->preset_count; i++)
        restore(state, &scene->presets[i]);
    exchange_object(state, object);
    settings_follow_defaults(&state->settings);
    state->adjusted = false;
    if (scene->presets[index].sweeps.count > 0)
        select_knob(state, scene->presets[index].sweeps.of[0].id);
}

static void step(struct state *state)
{
    const bool brief = settings_int(&state->settings, SET_BRIEF) && !state->been_round;
    if (!brief && state->preset + 1 < state_scene(state)->preset_count) {
        enter_preset(state, state->preset + 1);
        return;
    }
    /* With only one button, each round is with the next object. */
    const bool round = state->scene + 1 == state->exhibit->scene_count;
    state->mesh_steps += round && state->exhibit->objects->len > 0;
    state->been_round |= round;
    state_enter(state, state->scene + 1);
}

static void next_mesh(struct state *state)
{
    const struct preset *object = object_in_turn(state);
    state->mesh_steps += !state_keeps_object(state);
    exchange_object(state, object);
}

static void put(struct state *state, int id, struct value value)
{
    const struct scene *scene = state_scene(state);
    if (id < 0 || id >= SETTING_COUNT + scene->uniform_count)
        return;
    /* Another scene's uniform of that name may be of another kind. */
    if (id >= SETTING_COUNT && value.size != scene_setting(scene, id)->size)
        return;
    if (id >= SETTING_COUNT && setting_is_slider(scene_setting(scene, id)))
        value.number = setting_limited(scene_setting(scene, id), value.number);
    if (id == SET_CAMERA_PITCH)
        value.number = fmaxf(value.number, state_lowest_pitch(state));
    if (id == SET_MESH && state->exhibit->objects->len == 0)
        state->mesh_steps = 0;
    if (id == SET_CODE)
        state->code = CODE_AS_WRITTEN;
    state->adjusted |= id < SET_CAMERA_YAW || id > SET_CAMERA_ZOOM;
    settings_put(&state->settings, id, value);
}

static void nudge(struct state *state, int id, float steps, bool repeat)
{
    if (id < 0)
        return;
    const struct setting *setting = scene_setting(state_scene(state), id);
    /* A held button would make a choice flicker through its values. */
    if (!repeat || setting_is_slider(setting))
        put(state, id,
            (struct value){.number = setting_stepped(setting, settings_number(&state->settings, id), steps)});
}

/* The setting that a nudge or a slide is meant for, or -1 if this scene has none such. */
static int meant_by(const struct state *state, const struct action *action)
{
    const struct scene *scene = state_scene(state);
    if (action->knob > 0)
        return action->knob <= scene->knob_count ? scene->knobs[action->knob - 1] : -1;
    if (action->type == ACTION_INCREASE || action->type == ACTION_DECREASE ||
        (action->id < 0 && !*action->name))
        return scene->knob_count > 0 ? scene->knobs[state->knob] : -1;
    if (action->points && state_has_spotlight(state))
        return action->id == SET_CAMERA_YAW || action->id == SET_LIGHT_YAW ? SET_SPOT_AIM : SET_SPOT_TILT;
    const int id = action->id < 0 ? scene_find_setting(scene, action->name) : action->id;
    /* A finger may still be on a slider of the scene that a button has just left. */
    return id >= 0 && id < SETTING_COUNT + scene->uniform_count && setting_is_knob(scene_setting(scene, id))
               ? id
               : -1;
}

int state_nudged_by(const struct state *state, const struct action *action)
{
    return action->type == ACTION_INCREASE || action->type == ACTION_DECREASE || action->type == ACTION_NUDGE
               ? meant_by(state, action)
               : -1;
}

static void slide(struct state *state, int id, float position)
{
    if (id < 0)
        return;
    const struct setting *setting = scene_setting(state_scene(state), id);
    /* Each choice gets an equal share of the travel. */
    put(state, id,
        (struct value){.number = setting_is_slider(setting)
                                     ? setting_at_position(setting, position)
                                     : setting_limited(setting, floorf(position * (setting->max + 1)))});
    select_knob(state, id);
}

void state_apply(struct state *state, const struct action *action)
{
    const struct scene *scene = state_scene(state);
    const int nudged = state_nudged_by(state, action);

    switch (action->type) {
    case ACTION_NONE:
    case ACTION_PRESENCE:
        break;
    case ACTION_NEXT:
    case ACTION_PREVIOUS:
        state_enter(state, state->scene + (action->type == ACTION_NEXT ? 1 : -1));
        break;
    case ACTION_SCENE:
        if (exhibit_find_scene(state->exhibit, action->name) >= 0)
            state_enter(state, exhibit_find_scene(state->exhibit, action->name));
        break;
    case ACTION_STEP:
        step(state);
        break;
    case ACTION_NEXT_PRESET:
        enter_preset(state, wrap(state->preset + 1, MAX(scene->preset_count, 1)));
        break;
    case ACTION_PRESET:
        enter_preset(state, action->id);
        break;
    case ACTION_NEXT_SETTING:
        state->knob = wrap(state->knob + MAX(action->id, 1), MAX(scene->knob_count, 1));
        break;
    case ACTION_INCREASE:
    case ACTION_DECREASE:
        nudge(state, nudged, action->type == ACTION_INCREASE ? 1 : -1, action->repeat);
        break;
    case ACTION_NUDGE:
        nudge(state, nudged, action->value.number, action->repeat);
        select_knob(state, nudged);
        break;
    case ACTION_SLIDE:
        slide(state, meant_by(state, action), action->value.number);
        break;
    case ACTION_SET:
        put(state, action->id < 0 ? scene_find_setting(scene, action->name) : action->id, action->value);
        break;
    case ACTION_NEXT_MESH:
        next_mesh(state);
        break;
    case ACTION_NEXT_LANGUAGE:
        state->language = wrap(state->language + 1, state->exhibit->language_count);
        break;
    case ACTION_PAUSE:
        state->paused = !state->paused;
        break;
    case ACTION_CODE:
        state->code = state_shows_code(state) ? CODE_HIDDEN : CODE_SHOWN;
        break;
    case ACTION_RESET:
        state_init(state, state->exhibit);
        break;
    }
}

static int find_preset(const struct scene *scene, const char *owner)
{
    for (int i = 0; i < scene->preset_count; i++)
        if (g_str_equal(scene->presets[i].owner, owner))
            return i;
    return -1;
}

/* Goes to a scene, and to its example unless that is -1, as the file describes them. */
static void enter_example(struct state *state, int scene, int preset)
{
    state_enter(state, scene);
    if (preset >= 0)
        enter_preset(state, preset);
}

void state_adopt(struct state *state, const struct exhibit *exhibit)
{
    const struct state old = *state;
    const struct scene *old_scene = state_scene(&old);
    state_init(state, exhibit);
    state->paused = old.paused;
    state->code = old.code;
    state->been_round = old.been_round;
    for (int i = 0; i < exhibit->language_count; i++)
        if (old.language > 0 && exhibit->languages[i] == state_language(&old))
            state->language = i;

    for (guint i = 0, count = old.exhibit->objects->len; count > 0 && i < exhibit->objects->len; i++)
        if (g_str_equal(exhibit_object(exhibit, i)->name,
                        exhibit_object(old.exhibit, old.mesh_steps % count)->name))
            state->mesh_steps = i;
    state_enter(state, 0);

    int index = exhibit_find_scene(exhibit, old_scene->name);
    if (index < 0)
        return;
    const struct scene *scene = &exhibit->scenes[index];
    enter_example(state, index,
                  old.preset < 0 ? -1 : find_preset(scene, old_scene->presets[old.preset].owner));
    struct state before = old;
    enter_example(&before, old.scene, old.preset);
    const struct settings after = state->settings;
    for (int old_id = 0; old_id < SETTING_COUNT + old_scene->uniform_count; old_id++) {
        const struct value *written = &before.settings.of[old_id];
        int id = scene_find_setting(scene, scene_setting(old_scene, old_id)->name);
        if (id >= 0 && old.settings.given[old_id] && !value_equal(&old.settings.of[old_id], written) &&
            value_equal(&after.of[id], written))
            put(state, id, old.settings.of[old_id]);
    }
    if (exhibit->objects->len == 0 && state->settings.of[SET_MESH].text == old.settings.of[SET_MESH].text)
        state->mesh_steps = old.mesh_steps;
    if (old_scene->knob_count > 0)
        select_knob(state, old_scene->knobs[old.knob]);
    state->adjusted = old.adjusted;
}

const struct preset *state_object(const struct state *state)
{
    const struct preset *object = object_in_turn(state);
    return object && object->settings.of[SET_MESH].text == state->settings.of[SET_MESH].text ? object : NULL;
}

bool state_describes_mesh(const struct state *state)
{
    const struct scene *scene = state_scene(state);
    const bool by_preset = state->preset >= 0 && scene->presets[state->preset].settings.given[SET_MESH];
    const bool described = *state_text(state, scene->owner, "title", "") || *state_lesson(state, "caption");
    const char *mesh = state->settings.of[SET_MESH].text;
    return state_object(state) || ((by_preset || (scene->names_object && described) ||
                                    (*state_credit(state) && g_path_is_absolute(mesh))) &&
                                   !g_hash_table_contains(state->exhibit->folders, mesh));
}

bool state_keeps_object(const struct state *state)
{
    const guint count = state->exhibit->objects->len;
    if (count == 0 || g_hash_table_contains(state->exhibit->folders, state->settings.of[SET_MESH].text))
        return state_describes_mesh(state);
    return count == 1 || !object_in_turn(state);
}

const char *state_mesh(const struct state *state)
{
    const char *mesh = state->settings.of[SET_MESH].text;
    if (state->mesh_steps > 0 &&
        (state_describes_mesh(state) ||
         (state->exhibit->objects->len > 0 && !g_hash_table_contains(state->exhibit->folders, mesh))))
        return mesh;
    const GPtrArray *folder = g_hash_table_lookup(state->exhibit->folders, mesh);
    if (folder)
        return folder->pdata[state->mesh_steps % folder->len];

    /* A single model takes its turn with the built-in shapes. */
    int shape = shape_find(mesh);
    unsigned place = shape < 0 ? (SHAPE_COUNT + state->mesh_steps) % (SHAPE_COUNT + 1)
                               : ((unsigned)shape + state->mesh_steps) % SHAPE_COUNT;
    return place == SHAPE_COUNT ? mesh : g_intern_static_string(shape_names[place]);
}

enum shading state_shading(const struct state *state)
{
    return settings_text(&state->settings, SET_FRAGMENT)
               ? SHADING_CUSTOM
               : (enum shading)settings_int(&state->settings, SET_SHADING);
}

bool state_has_spotlight(const struct state *state)
{
    return settings_int(&state->settings, SET_SHADING) == SHADING_SPOTLIGHT &&
           !settings_is(&state->settings, SET_LAYOUT, "grid");
}

bool state_shows_code(const struct state *state)
{
    return state->code == CODE_AS_WRITTEN ? settings_int(&state->settings, SET_CODE)
                                          : state->code == CODE_SHOWN;
}

float state_lowest_pitch(const struct state *state)
{
    const struct settings *settings = &state->settings;
    const bool over_a_pool = state_has_spotlight(state) && settings_is(settings, SET_SPOT_LAMP, "stage") &&
                             settings_int(settings, SET_ROOM);
    return over_a_pool ? 0 : setting_table[SET_CAMERA_PITCH].min;
}
