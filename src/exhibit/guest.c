#include "exhibit/guest.h"

#include "base/file.h"
#include "base/log.h"
#include "exhibit/hours.h"
#include "exhibit/typing.h"

/* The last of the board's lines that has the same key, or NULL. */
static const struct entry *boards_line(const struct document *document, const struct entry *entry)
{
    const struct entry *found = NULL;
    for (guint i = 0; document_entry(document, i)->layer < entry->layer; i++) {
        const struct entry *other = document_entry(document, i);
        if (other->section == entry->section && g_str_equal(other->key, entry->key))
            found = other;
    }
    return found;
}

static bool matches(const char *key, const char *pattern)
{
    return g_regex_match_simple(pattern, key, 0, 0);
}

/* [input] is closed but for what is listed, so a new kind of control is the board's until it is added here.
 */
static bool may_say(const struct document *document, const struct entry *entry)
{
    const bool hardware = entry->section == SECTION_INPUT
                              ? !matches(entry->key, "^(key|axis)\\.|\\.label(\\.[-_a-z0-9]+)?$")
                              : matches(entry->key, "^(card|connector|mode|stick)$");
    if (!hardware)
        return true;

    /* It may repeat a line, as a copy of the board's file does, and give a pin that is in use another job. */
    const struct entry *own = boards_line(document, entry);
    if (!own)
        return false;
    g_autofree char *boards = text_trim(text_fold(own->value));
    g_autofree char *guests = text_trim(text_fold(entry->value));
    return g_str_equal(boards, guests) ||
           (matches(entry->key, "^[a-z]+(\\.[0-9]+)+$") && !g_str_equal(boards, "none"));
}

/* Scenes, presets and objects, and what [exhibit] says of them. */
static bool is_content(const struct entry *entry)
{
    const int id = setting_find(entry->key);
    if (entry->section == SECTION_EXHIBIT)
        return id >= 0 ? setting_table[id].section == SECTION_SCENE : !hours_is_key(entry->key);
    return entry->section == SECTION_SCENE || entry->section == SECTION_PRESET ||
           entry->section == SECTION_OBJECT;
}

void guest_admit(struct document *document, bool accepted)
{
    const int layer = document->layers - 1;
    GArray *admitted = g_array_new(false, false, sizeof(struct entry));
    for (guint i = 0; i < document->entries->len; i++) {
        const struct entry *entry = document_entry(document, i);
        GError *error = NULL;
        if (entry->layer == layer && *entry->key && !may_say(document, entry)) {
            if (accepted)
                continue;
            fail(&error, "a stick cannot set %.80s; that belongs in the board's own exhibit file",
                 entry->key);
            document_blame(document, entry->origin, error);
        } else if (entry->layer == layer || entry->layer < FIRST_USER_LAYER || !is_content(entry)) {
            g_array_append_vals(admitted, entry, 1);
        }
    }
    g_array_unref(document->entries);
    document->entries = admitted;
}

void guest_check_path(void *document, int id, const char *path, struct origin origin)
{
    g_autofree char *fence = file_fence(origin.file);
    g_autofree char *plain = g_canonicalize_filename(path, NULL);
    g_autofree char *its_fence = file_fence(plain);
    GError *error = NULL;
    if (fence && g_strcmp0(fence, its_fence) != 0 && !fail(&error, "%s is not on the stick", path))
        document_blame(document, origin, error);
}
