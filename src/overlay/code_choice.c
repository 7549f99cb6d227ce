/*
 * Chooses the lines that the code view has room for. They are taken in this order:
 *
 *   1. for each knob, the selected one first, the first line that has its uniform
 *   2. the heading of the function that each of those is in
 *   3. the statements of the leading shader's main(), from the last back to the first that does not fit
 *   4. whole functions, as far as they fit: the rest of those begun, the shaders' own, the libraries'
 *   5. a user's constants and macros; then the functions' braces and comments
 */
#include "overlay/code.h"

struct chooser {
    const struct code_view *view;
    const struct listing *listing;
    bool *taken;
    bool named[MAX_FILES]; /* a file's name takes a row */
    int rows;              /* that are left */
};

enum {
    BODY = 1 << LINE_HEADING | 1 << LINE_STATEMENT,
    BRACES = 1 << LINE_OPEN | 1 << LINE_CLOSE,
    COMMENTS = 1 << LINE_COMMENT,
};

/* Takes those lines from `first` up to `end` that are of these kinds, if all of them fit. */
static bool take(struct chooser *chooser, guint first, guint end, unsigned kinds)
{
    const int file = listing_line(chooser->listing, first)->file;
    int rows = 0;
    for (guint i = first; i < end && rows <= chooser->rows; i++)
        if (!chooser->taken[i] && kinds >> listing_line(chooser->listing, i)->kind & 1)
            rows += code_rows_of(chooser->view, listing_line(chooser->listing, i));
    if (rows == 0)
        return true;
    rows += !chooser->named[file];
    /* One line that is longer than the view is better cut short than left out. */
    if (rows > chooser->rows && !(end == first + 1 && chooser->rows == chooser->view->key.rows))
        return false;
    for (guint i = first; i < end; i++)
        chooser->taken[i] |= kinds >> listing_line(chooser->listing, i)->kind & 1;
    chooser->named[file] = true;
    chooser->rows -= rows;
    return true;
}

static bool runs(const struct listing *listing, const struct line *line)
{
    return line->function < 0 ? line->kind == LINE_STATEMENT : listing_function(listing, line)->is_reached;
}

/* The first line that runs and has the reading's uniform, or -1. */
static int find_use(const struct code_view *view, const struct reading *reading)
{
    for (guint i = 0; i < view->listing.lines->len; i++) {
        const struct line *line = listing_line(&view->listing, i);
        const struct token *tokens = listing_tokens(&view->listing, line);
        for (guint n = 0; runs(&view->listing, line) && n < line->count; n++)
            if (code_token_is(&tokens[n], reading))
                return (int)i;
    }
    return -1;
}

static void take_uses(struct chooser *chooser)
{
    const struct readings *readings = &chooser->view->readings;
    int uses[G_N_ELEMENTS(readings->of)] = {0};
    for (int i = 0; i < readings->count; i++)
        if ((uses[i] = find_use(chooser->view, &readings->of[i])) >= 0)
            take(chooser, (guint)uses[i], (guint)uses[i] + 1, BODY);
    for (int i = 0; i < readings->count; i++) {
        const struct function *function =
            uses[i] < 0 || !chooser->taken[uses[i]]
                ? NULL
                : listing_function(chooser->listing, listing_line(chooser->listing, (guint)uses[i]));
        if (function)
            take(chooser, function->first, function->end, 1 << LINE_HEADING);
    }
}

static const struct function *function_at(const struct listing *listing, guint index)
{
    return &g_array_index(listing->functions, struct function, index);
}

/* From the end, since a shader starts by making ready. Returns false if it is too long. */
static bool take_main(struct chooser *chooser)
{
    const struct listing *listing = chooser->listing;
    guint i = 0;
    while (i < listing->functions->len && !function_at(listing, i)->is_entry)
        i++;
    if (i == listing->functions->len)
        return true;
    const struct function *entry = function_at(listing, i);
    bool fits = take(chooser, entry->first, entry->first + 1, BODY);
    for (guint n = entry->end; fits && --n > entry->first;)
        fits = take(chooser, n, n + 1, BODY);
    return fits;
}

enum which {
    BEGUN,
    OWN,
    ANY
};

static void take_functions(struct chooser *chooser, enum which which, unsigned kinds)
{
    const struct listing *listing = chooser->listing;
    for (guint i = 0; i < listing->functions->len && chooser->rows > 0; i++) {
        const struct function *function = function_at(listing, i);
        const struct line *heading = listing_line(listing, function->first);
        /* A main() that only hands on to a library says nothing. */
        const bool idle = function->is_entry && heading->file > 0 && function->end - function->first <= 5;
        if (which == BEGUN ? chooser->taken[function->first]
                           : function->is_reached && !idle &&
                                 (which == ANY || !listing->files[heading->file].is_library))
            take(chooser, function->first, function->end, kinds);
    }
}

/* All or none, or the functions would look unlike each other. */
static void take_braces(struct chooser *chooser)
{
    const struct listing *listing = chooser->listing;
    int rows = 0;
    for (guint i = 0; i < listing->lines->len; i++) {
        const struct line *line = listing_line(listing, i);
        rows += BRACES >> line->kind & 1 && line->function >= 0 &&
                chooser->taken[listing_function(listing, line)->first];
    }
    if (rows <= chooser->rows)
        take_functions(chooser, BEGUN, BRACES);
}

void code_choose(struct code_view *view)
{
    const struct listing *listing = &view->listing;
    g_autofree bool *taken = g_new0(bool, listing->lines->len + 1);
    struct chooser chooser = {view, listing, taken, .rows = view->key.rows};
    take_uses(&chooser);
    if (take_main(&chooser)) {
        take_functions(&chooser, BEGUN, BODY);
        take_functions(&chooser, OWN, BODY);
        take_functions(&chooser, ANY, BODY);
        for (guint i = 0; i < listing->lines->len && listing_line(listing, i)->file == 0; i++)
            if (listing_line(listing, i)->function < 0)
                take(&chooser, i, i + 1, BODY);
        take_braces(&chooser);
        take_functions(&chooser, BEGUN, COMMENTS);
    }
    g_array_set_size(view->shown, 0);
    for (guint i = 0; i < listing->lines->len; i++)
        if (taken[i])
            g_array_append_val(view->shown, i);
}
