#include "exhibit/texts.h"

const char *state_text(const struct state *state, const char *owner, const char *name, const char *otherwise)
{
    const char *text = words_get(&state->exhibit->words, owner, name, state_language(state));
    return text ? text : otherwise;
}

const char *state_word(const struct state *state, const char *name)
{
    return state_text(state, "", name, name);
}

const char *state_lesson(const struct state *state, const char *name)
{
    const struct scene *scene = state_scene(state);
    const struct words *words = &state->exhibit->words;
    const char *language = state_language(state);
    const struct phrase *general = words_find(words, scene->owner, name, language);
    const struct phrase *own =
        state->preset < 0 ? NULL : words_find(words, scene->presets[state->preset].owner, name, language);
    /* Words that the visitor can read beat words that fit the example. */
    if (own && (*own->language || !general || !*general->language))
        return own->text;
    return general ? general->text : "";
}

const char *state_knob_label(const struct state *state, int id)
{
    const struct scene *scene = state_scene(state);
    const struct setting *setting = scene_setting(scene, id);
    const bool left = id == SET_SHADING && settings_int(&state->settings, SET_LAYOUT) == LAYOUT_SPLIT;
    return state_text(state, scene->owner, setting->name,
                      state_text(state, "", left ? "left-side" : setting->name, setting->label));
}

const char *state_shading_label(const struct state *state, enum shading shading)
{
    const char *word = state_word(state, shading_table[shading].name);
    return shading == SHADING_CUSTOM ? state_text(state, state_scene(state)->owner, "fragment", word) : word;
}

/* The mesh that the scene or its example was written for. */
static const char *written_mesh(const struct state *state)
{
    const struct scene *scene = state_scene(state);
    const struct preset *preset = state->preset < 0 ? NULL : &scene->presets[state->preset];
    return (preset && preset->settings.given[SET_MESH] ? &preset->settings : &scene->settings)
        ->of[SET_MESH]
        .text;
}

const char *state_credit(const struct state *state)
{
    const struct scene *scene = state_scene(state);
    const char *own =
        state->preset < 0 ? NULL : state_text(state, scene->presets[state->preset].owner, "credit", NULL);
    /* A model's credit must not come to stand beside a built-in shape. */
    const bool replaced =
        g_path_is_absolute(scene->settings.of[SET_MESH].text) && !g_path_is_absolute(written_mesh(state));
    return own ? own : replaced ? "" : state_text(state, scene->owner, "credit", "");
}
