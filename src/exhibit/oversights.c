#include "exhibit/oversights.h"

#include "exhibit/layers.h"

static void note_scene(struct exhibit *exhibit, const struct entry *heading)
{
    const char *name = g_intern_string(heading->owner);
    if (exhibit_find_scene(exhibit, name) < 0 && !g_ptr_array_find(exhibit->left_out, name, NULL))
        g_ptr_array_add(exhibit->left_out, (void *)name);
}

/* A copy of the built-in exhibit has presets to spare. Any other was written to be shown. */
static void check_preset(struct exhibit *exhibit, const struct document *document,
                         const struct entry *heading)
{
    if (!layers_list_preset(document, heading->owner, 0) &&
        (layers_first(document, SECTION_PRESET, heading->owner) > 0 || !layers_have_own_scene(document)))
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
        if (entry->section == SECTION_EXHIBIT && !*entry->owner && entry->origin.line > 0 &&
            g_str_equal(entry->key, "mesh") && exhibit->objects->len > 0)
            exhibit_warn(exhibit, entry->origin, "the [object] sections take the place of this mesh");
        if (entry->section == SECTION_EXHIBIT && !*entry->owner && g_str_equal(entry->key, "detail"))
            check_detail(exhibit, entry);
    }
}
