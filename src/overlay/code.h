/* The code view: the lines of the running shader that matter most, with the values that the knobs give it. */
#pragma once

#include "overlay/listing.h"
#include "overlay/readings.h"

struct overlay;

/* What is shown, and what it was chosen for. */
struct code_view {
    struct listing listing;
    struct readings readings;
    GArray *shown; /* the indices of lines, in order */
    struct code_key {
        unsigned serial;
        int columns, rows;
        guint readings; /* a hash of their names and knobs */
        int knob;
    } key;
    int gutter; /* the columns that line numbers take */
};

struct code_view *code_view_create(void);
void code_view_destroy(struct code_view *view);

void code_draw(struct overlay *overlay, struct rect area);

/* Whether the token is the reading's uniform. */
bool code_token_is(const struct token *token, const struct reading *reading);
/* Whether the line has a uniform that the selected knob drives. */
bool code_is_marked(const struct code_view *view, const struct line *line);
/* How many rows the line takes. */
int code_rows_of(const struct code_view *view, const struct line *line);

/* Fills in `shown` to suit `key`. */
void code_choose(struct code_view *view);
