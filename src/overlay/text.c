#include "overlay/text.h"

#include "overlay/glyphs.h"
#include "overlay/prose.h"

/* It comes with the Chinese font, which is installed anyway. */
#define CODE_FAMILY "WenQuanYi Micro Hei Mono,monospace"
/* That font also claims Japanese, but has the Chinese forms of the characters. */
#define JAPANESE_FAMILIES ",Noto Sans CJK JP,MotoyaLCedar"

struct key {
    const char *string, *language;
    int size, width, height;
    bool bold;
    enum style_kind kind;
};

struct entry {
    struct text text;
    struct key key;
    GArray *pieces; /* NULL while it has only been measured */
};

static guint hash_key(const void *data)
{
    const struct key *key = data;
    return g_str_hash(key->string) + 31 * (guint)key->size;
}

static gboolean keys_equal(const void *left, const void *right)
{
    const struct key *a = left, *b = right;
    return a->size == b->size && a->width == b->width && a->height == b->height && a->bold == b->bold &&
           a->kind == b->kind && a->language == b->language && g_str_equal(a->string, b->string);
}

static void free_entry(void *data)
{
    struct entry *entry = data;
    g_free((char *)entry->key.string);
    g_clear_pointer(&entry->pieces, g_array_unref);
    g_free(entry);
}

static PangoContext *context_new(void)
{
    g_autoptr(PangoFontMap) fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    /* Grey anti-aliasing, because the picture may be turned. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    pango_context_set_round_glyph_positions(context, false);
    cairo_font_options_destroy(options);
    return context;
}

void typesetter_init(struct typesetter *typesetter, struct canvas *canvas)
{
    *typesetter = (struct typesetter){.canvas = canvas,
                                      .context = context_new(),
                                      .glyphs = glyphs_new(),
                                      .texts = g_hash_table_new_full(hash_key, keys_equal, NULL, free_entry)};
}

void typesetter_set_font(struct typesetter *typesetter, const char *font)
{
    const unsigned generation = typesetter->face.generation;
    typesetter->face = face_find(font);
    if (typesetter->face.generation == generation)
        return;
    g_object_unref(typesetter->context);
    typesetter->context = context_new();
}

void typesetter_finish(struct typesetter *typesetter)
{
    g_hash_table_unref(typesetter->texts);
    g_hash_table_unref(typesetter->glyphs);
    g_object_unref(typesetter->context);
}

void typesetter_clear(struct typesetter *typesetter)
{
    g_hash_table_remove_all(typesetter->texts);
    g_hash_table_remove_all(typesetter->glyphs);
}

/* Pango goes by the first letter, but a caption in Arabic may well start with "Phong". */
static bool is_mostly_right_to_left(const char *string)
{
    int balance = 0;
    for (; *string; string = g_utf8_next_char(string)) {
        gunichar c = g_utf8_get_char(string);
        bool leftwards = (c >= 0x590 && c < 0x900) || (c >= 0xfb1d && c < 0xff00);
        if (g_unichar_isalpha(c))
            balance += leftwards ? 2 : -1;
    }
    return balance > 0;
}

static void choose_font(PangoLayout *layout, const struct face *face, const struct key *key)
{
    const bool code = key->kind == STYLE_CODE,
               japanese = key->language && g_str_has_prefix(key->language, "ja");
    const int weight = code ? PANGO_WEIGHT_NORMAL : face->weight;
    g_autofree char *family =
        g_strconcat(code ? CODE_FAMILY : face->family, japanese ? JAPANESE_FAMILIES : NULL, NULL);
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family(font, family);
    pango_font_description_set_absolute_size(font, key->size * PANGO_SCALE);
    pango_font_description_set_weight(font,
                                      (PangoWeight)(key->bold ? MAX(weight, PANGO_WEIGHT_SEMIBOLD) : weight));
    pango_layout_set_font_description(layout, font);
}

static PangoLayout *lay_out(struct typesetter *typesetter, const struct key *key)
{
    PangoLayout *layout = pango_layout_new(typesetter->context);
    choose_font(layout, &typesetter->face, key);

    /* The language picks among Chinese, Japanese and Korean forms. Figures of one width do not jiggle. */
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_language_new(pango_language_from_string(key->language)));
    if (g_ascii_isdigit(key->string[0]))
        pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));

    if (key->width > 0) {
        pango_layout_set_width(layout, key->width * PANGO_SCALE);
        pango_layout_set_height(layout, key->height * PANGO_SCALE);
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
        pango_layout_set_spacing(layout, key->bold || key->size < 13 ? 0 : key->size * PANGO_SCALE / 6);
    }
    g_autoptr(GString) text = g_string_new(is_mostly_right_to_left(key->string) ? "\u200f" : "");
    if (key->kind == STYLE_PROSE)
        prose_append(text, key->string, attributes);
    else
        g_string_append(text, key->string);
    pango_layout_set_text(layout, text->str, -1);
    pango_layout_set_attributes(layout, attributes);
    return layout;
}

const struct text *text_set(struct typesetter *typesetter, const char *string, struct style style)
{
    struct key key = {string,
                      style.kind == STYLE_CODE ? NULL : typesetter->language,
                      MAX((int)roundf(style.size), 1),
                      style.width != 0 ? MAX((int)style.width, 1) : 0,
                      (int)fmaxf(style.height, 0),
                      style.bold,
                      style.kind};
    struct entry *entry = g_hash_table_lookup(typesetter->texts, &key);
    if (entry)
        return &entry->text;

    key.string = g_strdup(string);
    entry = g_new0(struct entry, 1);
    entry->key = key;
    g_autoptr(PangoLayout) layout = lay_out(typesetter, &key);
    PangoRectangle box;
    pango_layout_get_pixel_extents(layout, NULL, &box);
    entry->text =
        (struct text){(float)box.width, (float)box.height,
                      pango_layout_get_line_readonly(layout, 0)->resolved_dir == PANGO_DIRECTION_RTL,
                      pango_layout_is_ellipsized(layout)};
    g_hash_table_insert(typesetter->texts, &entry->key, entry);
    return &entry->text;
}

static void rasterize(struct typesetter *typesetter, struct entry *entry)
{
    if (entry->pieces)
        return;
    /* Laid out again, since most texts are only tried for size, and a kept layout takes kilobytes. */
    g_autoptr(PangoLayout) layout = lay_out(typesetter, &entry->key);
    entry->pieces = glyphs_place(typesetter->glyphs, &typesetter->canvas->atlas, layout);

    /* The first figure of a style brings the others, so that a number can then move without allocating. */
    static const char *const figures[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ".",
                                          ",", "−", "–", "←", "→", "↓", "↑", "/", " ", NULL};
    if (g_strv_contains(figures, entry->key.string)) {
        struct style style = {
            .size = (float)entry->key.size, .bold = entry->key.bold, .kind = entry->key.kind};
        for (size_t i = 0; figures[i]; i++)
            rasterize(typesetter, (struct entry *)text_set(typesetter, figures[i], style));
    }
}

void text_draw(struct typesetter *typesetter, const struct text *text, vec2s at, uint32_t color)
{
    struct entry *entry = (struct entry *)text;
    if (typesetter->canvas->measuring || !color)
        return;
    rasterize(typesetter, entry);
    at = VEC2(roundf(at.x), roundf(at.y));
    for (guint i = 0; i < entry->pieces->len; i++) {
        const struct piece *piece = &g_array_index(entry->pieces, struct piece, i);
        struct rect from = {piece->left, piece->top, piece->width, piece->height};
        canvas_mask(typesetter->canvas,
                    (struct rect){at.x + (float)piece->x, at.y + (float)piece->y, from.width, from.height},
                    from, color);
    }
}

void text_draw_centred(struct typesetter *typesetter, const struct text *text, vec2s centre, uint32_t color)
{
    text_draw(typesetter, text, VEC2(centre.x - text->width / 2, centre.y - text->height / 2), color);
}

float text_draw_figures(struct typesetter *typesetter, const char *string, struct style style, vec2s at,
                        uint32_t color)
{
    float width = 0;
    for (; *string; string = g_utf8_next_char(string)) {
        char one[8] = "−";
        if (*string != '-')
            g_utf8_strncpy(one, string, 1);
        const struct text *text = text_set(typesetter, one, style);
        text_draw(typesetter, text, VEC2(at.x + width, at.y - text->height / 2), color);
        width += text->width;
    }
    return width;
}

gunichar text_missing_glyph(struct typesetter *typesetter, const char *string)
{
    g_autoptr(PangoLayout) layout =
        lay_out(typesetter, &(struct key){string, typesetter->language, .size = 16});
    for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        for (const GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *glyphs = ((PangoLayoutRun *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++)
                if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                    return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        }
    }
    return 0;
}
