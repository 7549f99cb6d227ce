#include "overlay/listing.h"

#include "base/embedded.h"
#include "exhibit/shading.h"

enum {
    LONGEST_TOKEN = 32, /* in characters; a longer one goes on as another */
    TAB = 4,
};

#define BLANKS " \t\f\v\r"

static const char *const keywords[] = {
    "attribute", "break",  "case",   "const", "continue", "discard", "do",      "else", "false",
    "for",       "highp",  "if",     "in",    "inout",    "lowp",    "mediump", "out",  "precision",
    "return",    "struct", "switch", "true",  "uniform",  "varying", "while",   NULL};
static const char *const types[] = {"bool",  "bvec2", "bvec3",     "bvec4", "float", "int",  "ivec2",
                                    "ivec3", "ivec4", "mat2",      "mat3",  "mat4",  "uint", "vec2",
                                    "vec3",  "vec4",  "sampler2D", "void",  NULL};
static const char *const declarers[] = {"uniform", "varying",  "attribute", "precision",  "in",
                                        "out",     "#include", "#version",  "#extension", "#if",
                                        "#ifdef",  "#ifndef",  "#else",     "#endif",     NULL};

/* Where the reading of a file has got to. */
struct reader {
    struct listing *listing;
    const char *at;
    enum {
        IN_CODE,
        IN_LINE_COMMENT,
        IN_BLOCK_COMMENT
    } state;
    int depth;    /* of braces */
    int function; /* whose heading or body this is, or -1 */
};

static bool is_word(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static const char *end_of_comment_word(struct reader *reader)
{
    const char *end = reader->at;
    for (int count = 0; *end && !g_ascii_isspace(*end) && count < LONGEST_TOKEN;
         count++, end = g_utf8_next_char(end)) {
        if (reader->state == IN_BLOCK_COMMENT && g_str_has_prefix(end, "*/")) {
            reader->state = IN_CODE;
            return end + 2;
        }
    }
    return end;
}

/* Finds the token's end, and its kind as far as its own letters tell. */
static const char *scan(struct reader *reader, enum token_kind *kind)
{
    const char *at = reader->at, *end = g_utf8_next_char(at);
    if (reader->state == IN_CODE && at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
        reader->state = at[1] == '/' ? IN_LINE_COMMENT : IN_BLOCK_COMMENT;
        *kind = TOKEN_COMMENT;
        return at + 2;
    }
    if (reader->state != IN_CODE) {
        *kind = TOKEN_COMMENT;
        return end_of_comment_word(reader);
    }
    const bool number = g_ascii_isdigit(at[0]) || (at[0] == '.' && g_ascii_isdigit(at[1]));
    *kind = number ? TOKEN_NUMBER : at[0] == '#' ? TOKEN_KEYWORD : TOKEN_PLAIN;
    while ((number || is_word(*at) || *at == '#') && end - at < LONGEST_TOKEN &&
           (is_word(*end) || (number && (*end == '.' || (*end == '-' && g_ascii_tolower(end[-1]) == 'e')))))
        end++;
    return end;
}

static struct token read_token(struct reader *reader, const struct token *before)
{
    struct token token = {.spaced = before && g_ascii_isspace(reader->at[-1])};
    const char *end = scan(reader, &token.kind);
    g_autofree char *text = g_strndup(reader->at, (gsize)(end - reader->at));
    token.text = g_string_chunk_insert_const(reader->listing->strings, text);
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        token.columns += 1 + g_unichar_iswide(g_utf8_get_char(at));
    reader->at = end;
    if (token.kind == TOKEN_PLAIN && is_word(*text))
        token.kind = before && g_str_equal(before->text, ".") ? TOKEN_FIELD
                     : g_strv_contains(keywords, text)        ? TOKEN_KEYWORD
                     : g_strv_contains(types, text)           ? TOKEN_TYPE
                     : end[strspn(end, " ")] == '('           ? TOKEN_CALL
                                                              : TOKEN_PLAIN;
    return token;
}

/* The name of the function that a line outside any braces begins, or NULL. */
static const char *function_begun(const struct token *tokens, guint count)
{
    for (guint i = 0; i < count && *tokens[0].text != '#' && !strchr("=;{", *tokens[i].text); i++)
        if (i > 0 && tokens[i].kind == TOKEN_CALL)
            return tokens[i].text;
    return NULL;
}

/* Follows the braces, and so tells what the line is. */
static void place_line(struct reader *reader, struct line *line)
{
    struct listing *listing = reader->listing;
    const struct token *tokens = listing_tokens(listing, line);
    const int depth = reader->depth;
    const char *name = depth == 0 && reader->function < 0 ? function_begun(tokens, line->count) : NULL,
               *last = "";
    if (name) {
        const struct function function = {name, listing->lines->len,
                                          .is_entry =
                                              g_str_equal(name, "main") || g_str_equal(name, "mainImage")};
        reader->function = (int)listing->functions->len;
        g_array_append_val(listing->functions, function);
    }
    int code = 0;
    for (const struct token *token = tokens; token < tokens + line->count; token++) {
        if (token->kind == TOKEN_COMMENT)
            continue;
        last = token->text;
        reader->depth = MAX(reader->depth + (*last == '{') - (*last == '}'), 0);
        code++;
    }

    line->function = reader->function;
    line->kind = code == 0                                                ? LINE_COMMENT
                 : code == 1 && *last == '}' && reader->depth == 0        ? LINE_CLOSE
                 : code == 1 && *last == '{'                              ? LINE_OPEN
                 : depth == 0 && reader->function >= 0                    ? LINE_HEADING
                 : depth == 0 && g_strv_contains(declarers, tokens->text) ? LINE_DECLARATION
                                                                          : LINE_STATEMENT;
    if (reader->function >= 0)
        g_array_index(listing->functions, struct function, reader->function).end = listing->lines->len + 1;
    if (reader->depth == 0 && (*last == '}' || *last == ';'))
        reader->function = -1;
}

static void read_line(struct reader *reader, struct line line)
{
    GArray *tokens = reader->listing->tokens;
    for (; *reader->at && strchr(BLANKS, *reader->at); reader->at++)
        line.indent += *reader->at == '\t' ? TAB : 1;
    for (line.first = tokens->len; *reader->at && *reader->at != '\n'; line.count++) {
        const struct token token =
            read_token(reader, line.count ? &g_array_index(tokens, struct token, tokens->len - 1) : NULL);
        g_array_append_val(tokens, token);
        reader->at += strspn(reader->at, BLANKS);
    }
    reader->at += *reader->at == '\n';
    if (reader->state == IN_LINE_COMMENT)
        reader->state = IN_CODE;
    if (line.count == 0)
        return;
    place_line(reader, &line);
    g_array_append_val(reader->listing->lines, line);
}

static void read_file(struct listing *listing, const char *path, const char *text, bool is_library)
{
    g_autofree char *name = g_filename_display_basename(path);
    const int file = listing->file_count++;
    listing->files[file].name = g_string_chunk_insert(listing->strings, name);
    listing->files[file].is_library = is_library;
    struct reader reader = {.listing = listing, .at = text, .function = -1};
    for (int number = 1; *reader.at; number++)
        read_line(&reader, (struct line){.file = file, .number = number});
}

/* Marks the functions that the entries call, and those that they call. */
static void find_reached(struct listing *listing)
{
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL); /* equal texts are one string */
    for (bool more = true; more;) {
        more = false;
        for (guint i = listing->functions->len; i-- > 0;) {
            struct function *function = &g_array_index(listing->functions, struct function, i);
            if (function->is_reached ||
                !(function->is_entry || g_hash_table_contains(called, function->name)))
                continue;
            function->is_reached = more = true;
            const struct line *last = listing_line(listing, function->end - 1);
            for (guint n = listing_line(listing, function->first)->first; n < last->first + last->count; n++)
                if (g_array_index(listing->tokens, struct token, n).kind == TOKEN_CALL)
                    g_hash_table_add(called, (void *)g_array_index(listing->tokens, struct token, n).text);
        }
    }
}

static int count_statements(const char *text)
{
    int count = 0;
    for (text = strstr(text, "void main"); text && (text = strchr(text + 1, ';'));)
        count++;
    return count;
}

void listing_read(struct listing *listing, const struct running_shader *shader)
{
    if (listing->serial == shader->serial && listing->lines)
        return;
    listing_finish(listing);
    *listing = (struct listing){.serial = shader->serial,
                                .tokens = g_array_new(false, false, sizeof(struct token)),
                                .lines = g_array_new(false, false, sizeof(struct line)),
                                .functions = g_array_new(false, false, sizeof(struct function)),
                                .strings = g_string_chunk_new(4096)};
    /* A user's own file comes before a built-in one. */
    const bool own_fragment = g_path_is_absolute(shader->names[1]) && !g_path_is_absolute(shader->names[0]);
    const int first =
        own_fragment || count_statements(shader->texts[1]) >= count_statements(shader->texts[0]);
    read_file(listing, shader->names[first], shader->texts[first], false);
    if (!shader->is_picture)
        read_file(listing, shader->names[!first], shader->texts[!first], false);
    for (const char *const *name = shader_libraries; *name; name++)
        if (strcasestr(shader->texts[1], *name) || (!own_fragment && strcasestr(shader->texts[0], *name)))
            read_file(listing, *name, embedded_text(*name), true);
    find_reached(listing);
}

void listing_finish(struct listing *listing)
{
    g_clear_pointer(&listing->tokens, g_array_unref);
    g_clear_pointer(&listing->lines, g_array_unref);
    g_clear_pointer(&listing->functions, g_array_unref);
    g_clear_pointer(&listing->strings, g_string_chunk_free);
}
