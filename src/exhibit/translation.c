#include "exhibit/translation.h"

struct survey {
    const struct words *words;
    const char *language;
    bool english;
    bool users_plain;  /* what the user wrote without a code is in this language */
    GPtrArray *owners; /* those that have been looked at */
    GPtrArray *names;  /* the gaps of the present one */
    GString *report;
};

static bool is_translated(const struct survey *survey, const char *owner, const char *name)
{
    const struct phrase *shown = words_find(survey->words, owner, name, survey->language),
                        *plain = words_find(survey->words, owner, name, "");
    if (!shown || !*shown->text)
        return true;
    /* A built-in translation does not follow the user's new wording. */
    if (*shown->language)
        return !shown->built_in || !plain || plain->built_in || !*owner;
    return shown->built_in
               ? survey->english
               : survey->users_plain || g_str_equal(name, "formula") || g_str_equal(name, "credit");
}

static void note(struct survey *survey, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(survey->names, name, g_str_equal, NULL))
        g_ptr_array_add(survey->names, (void *)name);
}

static void end_section(struct survey *survey, const char *heading)
{
    if (survey->names->len == 0)
        return;
    g_autofree char *names = g_strjoinv(", ", (char **)survey->names->pdata);
    g_string_append_printf(survey->report, "  [%s] %s\n", heading, names);
    g_ptr_array_set_size(survey->names, 0);
}

static void survey_lesson(struct survey *survey, const char *owner)
{
    if (g_ptr_array_find_with_equal_func(survey->owners, owner, g_str_equal, NULL))
        return;
    g_ptr_array_add(survey->owners, (void *)owner);
    for (const char *const *name = text_names; *name; name++)
        if (!is_translated(survey, owner, *name))
            note(survey, *name);
    end_section(survey, owner);
}

static void survey_knobs(struct survey *survey, const struct scene *scene)
{
    for (int i = 0; i < scene->knob_count; i++) {
        const char *name = scene_setting(scene, scene->knobs[i])->name;
        const char *owner =
            words_get(survey->words, scene->owner, name, survey->language) ? scene->owner : "";
        /* Without any text, a knob has the English name that comes with its setting. */
        if (words_get(survey->words, owner, name, survey->language) ? !is_translated(survey, owner, name)
                                                                    : !survey->english)
            note(survey, name);
    }
}

static bool has_own_title(const struct exhibit *exhibit, const char *owner, const char *language)
{
    const struct phrase *title = words_find(&exhibit->words, owner, "title", language);
    return title && *title->language && !title->built_in;
}

static bool has_own_texts(const struct exhibit *exhibit, const char *language)
{
    bool any = false;
    for (int i = 0; i < exhibit->scene_count; i++)
        any |= has_own_title(exhibit, exhibit->scenes[i].owner, language);
    for (guint i = 0; i < exhibit->objects->len; i++)
        any |= has_own_title(exhibit, exhibit_object(exhibit, i)->owner, language);
    return any;
}

char *translation_gaps(const struct exhibit *exhibit, const char *language)
{
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) interface = words_of_interface(&exhibit->words);
    const bool english = g_str_equal(language, "en") || g_str_has_prefix(language, "en-");
    struct survey survey = {
        .words = &exhibit->words,
        .language = language,
        .english = english,
        .users_plain = english || (language == exhibit->languages[0] && !has_own_texts(exhibit, language)),
        .owners = owners,
        .names = names,
        .report = g_string_new("")};

    const struct scene *end = exhibit->scenes + exhibit->scene_count;
    for (const struct scene *scene = exhibit->scenes; scene < end; scene++) {
        survey_lesson(&survey, scene->owner);
        for (int i = 0; i < scene->preset_count; i++)
            survey_lesson(&survey, scene->presets[i].owner);
    }
    for (guint i = 0; i < exhibit->objects->len; i++)
        survey_lesson(&survey, exhibit_object(exhibit, i)->owner);
    for (const struct scene *scene = exhibit->scenes; scene < end; scene++)
        survey_knobs(&survey, scene);
    for (guint i = 0; i < interface->len; i++)
        if (setting_find(interface->pdata[i]) < 0 && !is_translated(&survey, "", interface->pdata[i]))
            note(&survey, interface->pdata[i]);
    end_section(&survey, "words");
    return g_string_free(survey.report, false);
}
