#include "exhibit/oversights.h"

#include "exhibit/layers.h"

static void note_scene(struct exhibit *exhibit, const struct entry *heading)
{
    const char *name = g_intern_string(heading->owner);
    if (exhibit_find_scene(exhibit, name) < 0 && !g_ptr_array_find(exhibit->left_out, name, NULL))
        g_ptr_array_add(exhibit->left_out, (void *)name);
}

static bool only_translates(const struct document *document, const struct entry *heading)
{
    const struct entry *line = heading + 1, *end = document_entry(document, document->entries->len);
    while (line < end && words_text_named(line->key) && strchr(line->key, '.'))
        line++;
    return line > heading + 1 && (line == end || !*line->key || line->layer != heading->layer);
}

/* A copy of the built-in exhibit, or of a translation, has presets to spare. Any other was written to be
 * shown. */
static void check_preset(struct exhibit *exhibit, const struct document *document,
                         const struct entry *heading)
{
    if (!layers_list_preset(document, heading->owner, 0) &&
        (layers_first(document, SECTION_PRESET, heading->owner) > 0 ||
         !(layers_have_own_scene(document) || only_translates(document, heading))))
        exhibit_warn(exhibit, heading->origin, "no scene has %s among its presets", heading->owner);
}

/* Whoever sets `detail` for the whole exhibit wants it in just those scenes that lower it. */
static void check_detail(struct exhibit *exhibit, const struct entry *entry)
{
    g_autoptr(GString) names = g_string_new("");
    for (int i = 0; i < exhibit->scene_count; i++) {
        const struct origin *winner = &exhibit->scenes[i].origins[SET_DETAIL];
        if (winner->file == entry->origin.file && winner->line != entry->origin.line)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", exhibit->scenes[i].name);
    }
    if (names->len > 0)
        exhibit_warn(exhibit, entry->origin,
                     "the scene's own detail wins in %s; to overrule it, move this line under [" EVERY_SCENE
                     "]",
                     names->str);
}

/* A country's code, or a three-letter one, where a language's was meant. */
static void check_language(struct exhibit *exhibit, struct origin origin, const char *code)
{
    static const char *const slips[][2] = {
        {"jp", "ja"},  {"cn", "zh"},  {"ge", "de"},  {"sp", "es"},  {"dk", "da"},  {"cz", "cs"},
        {"gr", "el"},  {"ua", "uk"},  {"us", "en"},  {"gb", "en"},  {"eng", "en"}, {"ger", "de"},
        {"deu", "de"}, {"fre", "fr"}, {"fra", "fr"}, {"spa", "es"}, {"esp", "es"}, {"jpn", "ja"}};
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        if (g_str_equal(code, slips[i][0]))
            exhibit_warn(exhibit, origin, "%s is not a language's code here; write %s", code, slips[i][1]);
}

static void check_general_line(struct exhibit *exhibit, const struct entry *entry)
{
    if (g_str_equal(entry->key, "detail"))
        check_detail(exhibit, entry);
    if (origin_is_option(entry->origin)) /* it means what it says */
        return;
    if (g_str_equal(entry->key, "mesh") && exhibit->objects->len > 0)
        exhibit_warn(exhibit, entry->origin, "the [object] sections take the place of this mesh");
    if (g_str_equal(entry->key, "title") && exhibit->scene_count > 1)
        exhibit_warn(exhibit, entry->origin,
                     "this becomes the title of every scene; a scene's own goes under [scene NAME]");
    if (g_str_equal(entry->key, "languages") &&
        g_regex_match_simple("\\s; *[a-z]{2} *([;,]|$)", entry->text, G_REGEX_CASELESS, 0))
        exhibit_warn(exhibit, entry->origin, "what follows the ; is a comment; put commas between languages");
}

void oversights_find(struct exhibit *exhibit, const struct document *document)
{
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        if (entry->section == SECTION_SCENE && !*entry->key)
            note_scene(exhibit, entry);
        if (entry->layer < FIRST_USER_LAYER)
            continue;
        if (entry->section == SECTION_PRESET && !*entry->key)
            check_preset(exhibit, document, entry);
        if (entry->section == SECTION_EXHIBIT && !*entry->owner)
            check_general_line(exhibit, entry);
        if (words_text_named(entry->key) && strchr(entry->key, '.'))
            check_language(exhibit, entry->origin, strchr(entry->key, '.') + 1);
    }
    for (int i = 0; i < exhibit->language_count; i++)
        if (exhibit->settings.given[SET_LANGUAGES] || (i == 0 && exhibit->settings.given[SET_LANGUAGE]))
            check_language(
                exhibit,
                exhibit->origins[exhibit->settings.given[SET_LANGUAGES] ? SET_LANGUAGES : SET_LANGUAGE],
                exhibit->languages[i]);
}
