#include "overlay/internal.h"

/* The code's size, as a share of the stage's labels', and a row's height as a share of that. */
#define SIZE 0.57f
#define SMALL_SCREEN_SIZE 0.66f /* which holds up to LEGIBLE pixels */
#define LEGIBLE 12.0f
#define LEADING 1.3f

enum {
    DEEPEST_INDENT = 8,
    HANG = 3,    /* how much further in a line goes on */
    FIGURES = 5, /* the columns of one number, so that nothing moves as it changes */
};

/* A line being set, cell by cell. `overlay` is NULL while it is only measured. */
struct pen {
    const struct code_view *view;
    struct overlay *overlay;
    struct style style;
    vec2s corner, cell;
    int column, row;
    bool marked; /* the line is */
};

struct code_view *code_view_create(void)
{
    struct code_view *view = g_new0(struct code_view, 1);
    view->shown = g_array_new(false, false, sizeof(guint));
    return view;
}

void code_view_destroy(struct code_view *view)
{
    listing_finish(&view->listing);
    g_array_unref(view->shown);
    g_free(view);
}

bool code_token_is(const struct token *token, const struct reading *reading)
{
    return token->kind == (reading->is_field ? TOKEN_FIELD : TOKEN_PLAIN) &&
           uniform_name_suits(reading->name, token->text);
}

/* The reading that goes beside that token, or NULL. Only the first use in a line has it. */
static const struct reading *reading_at(const struct code_view *view, const struct token *tokens, guint index)
{
    const struct reading *reading = view->readings.of, *end = reading + view->readings.count;
    while (reading < end && !code_token_is(&tokens[index], reading))
        reading++;
    for (guint i = index; reading < end && i-- > 0;)
        if (code_token_is(&tokens[i], reading))
            return NULL;
    return reading < end ? reading : NULL;
}

bool code_is_marked(const struct code_view *view, const struct line *line)
{
    for (guint i = 0; i < line->count; i++) {
        const struct reading *reading = reading_at(view, listing_tokens(&view->listing, line), i);
        if (reading && reading->knob == view->key.knob)
            return true;
    }
    return false;
}

static int columns_of(const struct reading *reading)
{
    return reading ? (FIGURES + 1) * MAX(reading->size, 1) + 1 : 0;
}

static struct rect cells(const struct pen *pen, int column, int columns, int rows)
{
    return (struct rect){pen->corner.x + pen->cell.x * (float)column,
                         pen->corner.y + pen->cell.y * (float)pen->row, pen->cell.x * (float)columns,
                         pen->cell.y * (float)rows};
}

static bool is_inked(const struct pen *pen)
{
    return pen->overlay && pen->row < pen->view->key.rows;
}

static void write_at(const struct pen *pen, float column, const char *string, uint32_t color)
{
    if (!is_inked(pen))
        return;
    struct style style = pen->style;
    const struct text *text = text_set(&pen->overlay->typesetter, string, style);
    style.width = pen->cell.x * ((float)pen->view->key.columns - column);
    if (text->width > style.width + 2)
        text = text_set(&pen->overlay->typesetter, string, style);
    const struct rect row = cells(pen, 0, 1, 1);
    text_draw(&pen->overlay->typesetter, text,
              VEC2(row.x + pen->cell.x * column, row.y + (row.height - text->height) / 2), color);
}

/* A character at a time, so that no number has to be set anew. */
static void write_figures(const struct pen *pen, float column, const char *figures, uint32_t color)
{
    for (int i = 0; figures[i]; i++)
        write_at(pen, column + (float)i, (char[]){figures[i], '\0'}, color);
}

static void format(char figures[16], float value)
{
    const float size = fabsf(value);
    if (size >= 9999.5f)
        g_snprintf(figures, 16, "%.0fe%.0f", value / powf(10, floorf(log10f(size))), floorf(log10f(size)));
    else
        g_snprintf(figures, 16, "%.*f",
                   value == roundf(value) || size >= 99.95f ? 0
                   : size >= 9.995f                         ? 1
                   : value > 0 && value < 0.0995f           ? 3
                                                            : 2,
                   value + 0.0f);
}

static void draw_reading(const struct pen *pen, const struct reading *reading)
{
    const struct theme *theme = &pen->overlay->theme;
    const bool selected = reading->knob == pen->view->key.knob;
    struct rect pill = cells(pen, pen->column, columns_of(reading), 1);
    if (pen->column + columns_of(reading) > pen->view->key.columns)
        return;
    pill = (struct rect){pill.x + 0.4f * pen->cell.x, pill.y + 1, pill.width - 0.8f * pen->cell.x,
                         pill.height - 2};
    canvas_box(&pen->overlay->canvas, pill, pill.height / 3,
               selected      ? theme->accent
               : pen->marked ? theme->ground
                             : theme->chip);
    for (int i = 0; i < MAX(reading->size, 1); i++) {
        char figures[16];
        if (reading->size > 0)
            format(figures, reading->value.raw[i]);
        else
            g_strlcpy(figures, reading->value.x > 0 ? "true" : "false", sizeof figures);
        write_figures(pen,
                      (float)(pen->column + 1 + (FIGURES + 1) * i) + (FIGURES - (float)strlen(figures)) / 2,
                      figures, selected ? theme->on_accent : theme->accent_text);
    }
}

static uint32_t color_of(const struct theme *theme, enum token_kind kind)
{
    return (const uint32_t[]){[TOKEN_PLAIN] = theme->text,           [TOKEN_FIELD] = theme->text,
                              [TOKEN_KEYWORD] = theme->code.keyword, [TOKEN_TYPE] = theme->code.type,
                              [TOKEN_NUMBER] = theme->code.number,   [TOKEN_CALL] = theme->code.call,
                              [TOKEN_COMMENT] = theme->muted}[kind];
}

/* The columns from that token to the next space, or for a comment after code, to the end of the line. */
static int word_width(const struct code_view *view, const struct token *tokens, guint index, guint count,
                      bool to_end)
{
    int width = 0;
    for (guint i = index; i < count && (i == index || to_end || !tokens[i].spaced); i++)
        width +=
            (i > index && tokens[i].spaced) + tokens[i].columns + columns_of(reading_at(view, tokens, i));
    return width;
}

/* It breaks at spaces where it can. Indents are halved, since the panel is narrower than an editor. */
static void set_line(struct pen *pen, const struct line *line)
{
    const struct code_view *view = pen->view;
    const struct token *tokens = listing_tokens(&view->listing, line);
    const int indent = view->gutter + MIN(line->indent / 2, DEEPEST_INDENT), columns = view->key.columns;
    pen->column = indent;
    for (guint i = 0; i < line->count && pen->row <= view->key.rows; i++) {
        const struct token *token = &tokens[i];
        const struct reading *reading = reading_at(view, tokens, i);
        const bool remark = token->kind == TOKEN_COMMENT && i > 0 && g_str_equal(token->text, "//") &&
                            line->kind != LINE_COMMENT;
        pen->column += token->spaced;
        if (remark && pen->column + word_width(view, tokens, i, line->count, true) > columns)
            break;
        const int word = token->spaced ? word_width(view, tokens, i, line->count, false) : 0,
                  needed =
                      MAX(word <= columns - indent - HANG ? word : 0, token->columns + columns_of(reading));
        if (i > 0 && pen->column + needed > columns) {
            pen->column = MAX(MIN(indent + HANG, columns - needed), 0);
            pen->row++;
        }
        if (is_inked(pen))
            write_at(pen, (float)pen->column, token->text, color_of(&pen->overlay->theme, token->kind));
        pen->column += token->columns;
        if (is_inked(pen) && reading)
            draw_reading(pen, reading);
        pen->column += columns_of(reading);
    }
    pen->row++;
}

int code_rows_of(const struct code_view *view, const struct line *line)
{
    struct pen pen = {.view = view};
    set_line(&pen, line);
    return pen.row;
}

static void draw_file_name(struct pen *pen, const char *name)
{
    struct overlay *overlay = pen->overlay;
    const struct rect row = cells(pen, 0, pen->view->key.columns, 1);
    const struct text *text = text_set(&overlay->typesetter, name,
                                       (struct style){.size = fmaxf(0.85f * pen->style.size, SMALLEST_TEXT),
                                                      .width = row.width,
                                                      .bold = true});
    const float y = roundf(row.y + 0.55f * row.height);
    text_draw(&overlay->typesetter, text, VEC2(row.x, y - text->height / 2), overlay->theme.muted);
    if (text->width + 2 * pen->cell.x < row.width)
        canvas_box(
            &overlay->canvas,
            (struct rect){row.x + text->width + pen->cell.x, y, row.width - text->width - pen->cell.x, 1}, 0,
            overlay->theme.track);
    pen->row++;
}

static void draw_line(struct pen *pen, const struct line *line)
{
    const struct code_view *view = pen->view;
    const struct theme *theme = &pen->overlay->theme;
    const bool marked = pen->marked = code_is_marked(view, line);
    if (marked) {
        struct rect band =
            cells(pen, 0, view->key.columns, MIN(code_rows_of(view, line), view->key.rows - pen->row));
        canvas_box(&pen->overlay->canvas, band, pen->cell.x / 3, theme->chip);
        band.width = fmaxf(pen->cell.x / 3, 2);
        canvas_box(&pen->overlay->canvas, band, band.width, theme->accent);
    }
    char number[16];
    const int length = g_snprintf(number, sizeof number, "%d", line->number);
    write_figures(pen, (float)(view->gutter - 2 - length) + 0.7f, number,
                  marked ? theme->accent_text : theme->muted);
    set_line(pen, line);
}

/* Whether a statement of that line's function lies between it and the line `other`, on either side. */
static bool has_gap(const struct listing *listing, guint index, guint other)
{
    const int function = listing_line(listing, index)->function;
    for (guint i = MIN(index, other) + 1; function >= 0 && i < MAX(index, other); i++)
        if (listing_line(listing, i)->function == function &&
            listing_line(listing, i)->kind == LINE_STATEMENT)
            return true;
    return false;
}

/* A dashed rule between two rows, which takes no row of its own. */
static void draw_gap(const struct pen *pen)
{
    for (int column = pen->view->gutter; column < pen->view->key.columns; column += 2) {
        const struct rect cell = cells(pen, column, 1, 0);
        canvas_line(&pen->overlay->canvas, VEC2(cell.x, cell.y + 0.5f),
                    VEC2(cell.x + cell.width, cell.y + 0.5f), 1, pen->overlay->theme.line);
    }
}

static void choose_if_changed(struct code_view *view, struct code_key key)
{
    for (const struct reading *reading = view->readings.of;
         reading < view->readings.of + view->readings.count; reading++)
        key.readings = 31 * key.readings + g_str_hash(reading->name) + (guint)reading->knob;
    if (memcmp(&key, &view->key, sizeof key) == 0)
        return;
    int highest = 10;
    for (guint i = 0; i < view->listing.lines->len; i++)
        highest = MAX(highest, listing_line(&view->listing, i)->number);
    view->key = key;
    view->gutter = (int)log10(highest) + 3;
    code_choose(view);
}

void code_draw(struct overlay *overlay, struct rect area)
{
    static const char ruler[] = "nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn";
    const struct running_shader *shader = &overlay->stage->shader;
    struct code_view *view = overlay->code;
    struct pen pen = {view,
                      overlay,
                      {.size = roundf(fmaxf(SIZE * overlay->em, glm_clamp(SMALL_SCREEN_SIZE * overlay->em,
                                                                          SMALLEST_TEXT, LEGIBLE))),
                       .kind = STYLE_CODE},
                      .corner = VEC2(area.x, area.y)};
    pen.cell = VEC2(text_set(&overlay->typesetter, ruler, pen.style)->width / (sizeof ruler - 1),
                    roundf(LEADING * pen.style.size));
    if (!shader->serial || area.height < 2 * pen.cell.y)
        return;

    listing_read(&view->listing, shader);
    readings_take(&view->readings, overlay->stage);
    choose_if_changed(view, (struct code_key){shader->serial, (int)(area.width / pen.cell.x),
                                              (int)(area.height / pen.cell.y), .knob = overlay->state->knob});
    int file = -1;
    for (guint i = 0; i < view->shown->len; i++) {
        const guint *shown = &g_array_index(view->shown, guint, i);
        const struct line *line = listing_line(&view->listing, *shown);
        if (line->file != file)
            draw_file_name(&pen, view->listing.files[line->file].name);
        file = line->file;
        if (has_gap(&view->listing, *shown, i > 0 ? shown[-1] : 0))
            draw_gap(&pen);
        draw_line(&pen, line);
        if (pen.row <= view->key.rows &&
            has_gap(&view->listing, *shown, i + 1 < view->shown->len ? shown[1] : view->listing.lines->len))
            draw_gap(&pen);
    }
}
