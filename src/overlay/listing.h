/* The running shaders, with the libraries that they include, taken apart into lines and tokens. */
#pragma once

#include "frame/frame.h"

struct token {
    const char *text;
    enum token_kind {
        TOKEN_PLAIN,
        TOKEN_FIELD, /* a name after a dot */
        TOKEN_KEYWORD,
        TOKEN_TYPE,
        TOKEN_NUMBER,
        TOKEN_CALL,
        TOKEN_COMMENT, /* one word of it */
    } kind;
    int columns;
    bool spaced; /* from the one before it */
};

struct line {
    int file, number, indent;
    guint first, count; /* of its tokens */
    int function;       /* that it is part of, or -1 */
    enum line_kind {
        LINE_HEADING, /* of a function */
        LINE_STATEMENT,
        LINE_OPEN,  /* a brace on its own */
        LINE_CLOSE, /* likewise, at a function's end */
        LINE_COMMENT,
        LINE_DECLARATION, /* of what comes from outside: a uniform, a varying, an #include */
    } kind;
};

struct function {
    const char *name;
    guint first, end; /* of its lines */
    bool is_entry, is_reached;
};

enum {
    MAX_FILES = 5 /* two shaders and the three libraries */
};

/* It starts as zeroes. The shader that does more of the work comes first. */
struct listing {
    unsigned serial;
    struct {
        const char *name;
        bool is_library;
    } files[MAX_FILES];
    int file_count;
    GArray *tokens, *lines, *functions;
    GStringChunk *strings;
};

/* Does nothing if it has that shader already. */
void listing_read(struct listing *listing, const struct running_shader *shader);
void listing_finish(struct listing *listing);

static inline const struct line *listing_line(const struct listing *listing, guint index)
{
    return &g_array_index(listing->lines, struct line, index);
}

static inline const struct token *listing_tokens(const struct listing *listing, const struct line *line)
{
    return &g_array_index(listing->tokens, struct token, line->first);
}

/* NULL for a line outside any. */
static inline const struct function *listing_function(const struct listing *listing, const struct line *line)
{
    return line->function < 0 ? NULL : &g_array_index(listing->functions, struct function, line->function);
}
