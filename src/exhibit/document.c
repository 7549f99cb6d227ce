#include "exhibit/document.h"

#include "base/file.h"
#include "base/log.h"
#include "exhibit/action.h"
#include "exhibit/binding.h"
#include "exhibit/guest.h"
#include "exhibit/value.h"

#include <ini.h>

enum {
    MAX_FILE = 1 << 20,
    MAX_LINE = 8000,
    MAX_FAULTS = 20,
};

struct reader {
    struct document *document;
    struct entry next;   /* holds the present line and section */
    bool in_bad_section; /* whose lines are passed over */
    GHashTable *seen;    /* "section/owner/key" to line */
};

void document_init(struct document *document)
{
    *document = (struct document){.entries = g_array_new(false, false, sizeof(struct entry)),
                                  .strings = g_string_chunk_new(16384),
                                  .faults = g_ptr_array_new_with_free_func(g_free)};
}

void document_finish(struct document *document)
{
    g_array_unref(document->entries);
    g_string_chunk_free(document->strings);
    g_ptr_array_unref(document->faults);
}

char *origin_describe(struct origin origin, const char *message)
{
    if (!origin.file)
        return g_strdup(message);
    if (!origin.line)
        return g_strdup_printf("%s: %s", origin.file, message);
    return g_strdup_printf("%s:%d: %s", origin.file, origin.line, message);
}

void document_blame(struct document *document, struct origin origin, GError *error)
{
    g_autofree char *fault = origin_describe(origin, error->message);
    g_error_free(error);
    /* A line under [exhibit] is tried on every scene, but is one fault. */
    if (document->faults->len < MAX_FAULTS &&
        !g_ptr_array_find_with_equal_func(document->faults, fault, g_str_equal, NULL))
        g_ptr_array_add(document->faults, g_utf8_make_valid(fault, -1));
}

static char *keep_trimmed(struct document *document, const char *text, size_t length)
{
    return text_trim(g_string_chunk_insert_len(document->strings, text, (gssize)length));
}

/* A comment starts with " ;", or with a "#" that stands between spaces: "#ff8800" is a color. */
static size_t length_before_comment(const char *text)
{
    bool after_space = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (after_space &&
            (*at == ';' || (*at == '#' && (!at[1] || g_unichar_isspace(g_utf8_get_char(at + 1))))))
            return (size_t)(at - text);
        after_space = g_unichar_isspace(g_utf8_get_char(at));
    }
    return strlen(text);
}

static void append(struct document *document, struct entry entry, const char *key, const char *text)
{
    g_autofree char *plain = text_plain(key);
    char *name = keep_trimmed(document, plain, strlen(plain));
    /* Only the name of a uniform or a texture, being GLSL's, keeps its letter case. */
    const bool glsl =
        g_ascii_strncasecmp(name, "uniform.", 8) == 0 || g_ascii_strncasecmp(name, "texture.", 8) == 0;
    size_t folded = glsl ? 8 : strlen(name);
    for (size_t i = 0; i < folded; i++)
        name[i] = g_ascii_tolower(name[i]);
    entry.key = name;
    char *whole = keep_trimmed(document, text, strlen(text));
    entry.value = text_unquote(keep_trimmed(document, whole, length_before_comment(whole)));
    entry.text = text_unquote(whole);
    g_array_append_val(document->entries, entry);
}

static bool add_line(struct reader *reader, const char *key, const char *text, GError **error)
{
    append(reader->document, reader->next, key, text);
    const struct entry *entry = document_entry(reader->document, reader->document->entries->len - 1);
    if (!*entry->key && !*entry->owner)
        return true;

    char *identity = g_strdup_printf("%d/%s/%s", entry->section, entry->owner, entry->key);
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(reader->seen, identity));
    g_hash_table_insert(reader->seen, identity, GINT_TO_POINTER(entry->origin.line));
    return !earlier || fail(error, "\"%.80s\" is given twice, here and on line %d",
                            *entry->key ? entry->key : entry->owner, earlier);
}

static bool enter_section(struct reader *reader, enum section section, const char *owner, GError **error)
{
    reader->in_bad_section = false;
    reader->next.section = section;
    reader->next.owner = keep_trimmed(reader->document, owner, strlen(owner));
    return add_line(reader, "", "", error);
}

static bool open_section(struct reader *reader, char *line, GError **error)
{
    reader->in_bad_section = true;
    char *end = strchr(line, ']');
    if (!end)
        return fail(error, "the section's heading lacks its ]");
    *end++ = '\0';
    if (*text_trim(end) && !strchr(";#", *end))
        return fail(error, "start a new line after the section's heading");

    g_autofree char *kind = text_trim(text_fold(line + 1));
    if (g_str_equal(kind, EVERY_SCENE))
        return enter_section(reader, SECTION_EXHIBIT, kind, error);
    char *name = kind + strcspn(kind, " \t");
    if (*name)
        *name++ = '\0';
    text_unquote(text_trim(name));

    enum section section = SECTION_SCENE;
    while (section_names[section] && !g_str_equal(section_names[section], kind))
        section++;
    if (!section_names[section]) {
        struct spelling spelling = {.typed = kind};
        spelling_consider_all(&spelling, section_names);
        return fail(error, "unknown section [%.80s]%s", kind, spelling_advice(&spelling));
    }
    bool named = section == SECTION_SCENE || section == SECTION_PRESET || section == SECTION_OBJECT;
    if (named != (*name != '\0'))
        return fail(error, named ? "this section needs a name: [%s NAME]" : "[%s] takes no name", kind);
    if (strlen(name) > MAX_NAME || strchr(name, ','))
        return fail(error, "a name has at most %d bytes and no comma", MAX_NAME);
    return enter_section(reader, section, name, error);
}

static int on_pair(void *data, const char *section, const char *key, const char *text)
{
    struct reader *reader = data;
    GError *error = NULL;
    if (*key && !reader->in_bad_section && !add_line(reader, key, text, &error))
        document_blame(reader->document, reader->next.origin, error);
    return *key;
}

static bool read_line(struct reader *reader, char *line, GError **error)
{
    if (strlen(line) > MAX_LINE)
        return fail(error, "the line is longer than the limit of %d bytes", MAX_LINE);
    g_autofree char *plain = text_plain(text_trim(line));
    if (*plain == '[')
        return open_section(reader, plain, error);
    if (*plain == ';' || *plain == '#')
        return true;
    /* The sign may be a Chinese keyboard's. What follows it stays as it was typed. */
    char *wide = g_strstr_len(line, (gssize)strcspn(line, "=:"), "＝");
    if (wide)
        memcpy(wide, " = ", sizeof "＝" - 1);
    /* inih reports neither line numbers nor empty sections, so it is given one line at a time. */
    return ini_parse_string(line, on_pair, reader) == 0 ||
           fail(error, "expected \"name = value\" or a [section]; a long text stays on one line");
}

void document_add_text(struct document *document, const char *name, const char *folder, const char *text)
{
    ini_max_line = MAX_LINE + 3;
    ini_allow_inline_comments = false; /* a ; in a caption is text */

    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct reader reader = {.document = document,
                            .seen = seen,
                            .next = {.origin.file = g_intern_string(name),
                                     .layer = document->layers++,
                                     .folder = g_intern_string(folder),
                                     .section = SECTION_EXHIBIT,
                                     .owner = ""}};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && document->faults->len < MAX_FAULTS; line++) {
        GError *error = NULL;
        reader.next.origin.line++;
        if (!read_line(&reader, *line, &error))
            document_blame(document, reader.next.origin, error);
    }
}

void document_add_file(struct document *document, const char *path)
{
    GError *error = NULL;
    g_autofree char *text = file_read_text(path, MAX_FILE, &error);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *fence = file_fence(path);
    if (!text) {
        document_blame(document, (struct origin){0}, error);
        return;
    }
    document_add_text(document, path, folder, text);
    if (fence)
        guest_admit(document, file_fence_is_current(fence));
}

void document_add_override(struct document *document, const char *assignment)
{
    struct entry entry = {.origin.file = "--set", .layer = document->layers++, .owner = ""};
    const char *equals = strchr(assignment, '=');
    if (!equals || equals == assignment || !g_utf8_validate(assignment, -1, NULL)) {
        GError *error = NULL;
        fail(&error, "expected KEY=VALUE in UTF-8, not \"%.80s\"", assignment);
        document_blame(document, entry.origin, error);
        return;
    }

    g_autofree char *key = text_trim(g_strndup(assignment, (gsize)(equals - assignment)));
    int id = setting_find(key);
    bool control = binding_is_named_by(key);
    entry.section = id >= 0 ? setting_table[id].section : control ? SECTION_INPUT : SECTION_EXHIBIT;
    if (entry.section == SECTION_SCENE)
        entry.section = SECTION_EXHIBIT;
    append(document, entry, key, equals + 1);

    /* A command line has no comments. */
    struct entry *added = &g_array_index(document->entries, struct entry, document->entries->len - 1);
    added->value = added->text;
}
