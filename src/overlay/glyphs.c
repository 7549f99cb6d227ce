#include "overlay/glyphs.h"

enum {
    /* Glyphs up to this wide are placed to a third of a pixel, since rounding would show in the spacing. */
    SMALL = 12 * PANGO_SCALE,
    PHASES = 3,
};

struct glyph {
    PangoFont *font;
    PangoGlyph index;
    int phase;
    struct piece piece; /* from the glyph's origin */
};

static guint hash_glyph(const void *data)
{
    const struct glyph *glyph = data;
    return g_direct_hash(glyph->font) + PHASES * glyph->index + (guint)glyph->phase;
}

static gboolean glyphs_equal(const void *left, const void *right)
{
    const struct glyph *a = left, *b = right;
    return a->font == b->font && a->index == b->index && a->phase == b->phase;
}

static void free_glyph(void *data)
{
    g_object_unref(((struct glyph *)data)->font);
    g_free(data);
}

GHashTable *glyphs_new(void)
{
    return g_hash_table_new_full(hash_glyph, glyphs_equal, free_glyph, NULL);
}

static struct piece draw_glyph(struct atlas *atlas, const struct glyph *glyph)
{
    PangoRectangle ink, box;
    pango_font_get_glyph_extents(glyph->font, glyph->index, &ink, &box);
    pango_extents_to_pixels(&ink, NULL);
    /* Hinting and the phase can push ink a pixel past the extents. */
    struct rect place;
    cairo_t *cairo = ink.width > 0 ? atlas_add(atlas, ink.width + 3, ink.height + 2, &place) : NULL;
    if (!cairo)
        return (struct piece){0};

    /* The box that stands for a missing glyph is centred in the width. */
    PangoGlyphInfo info = {.glyph = glyph->index, .geometry.width = box.width};
    cairo_move_to(cairo, 1 - ink.x + (double)glyph->phase / PHASES, 1 - ink.y);
    pango_cairo_show_glyph_string(cairo, glyph->font, &(PangoGlyphString){.num_glyphs = 1, .glyphs = &info});
    cairo_destroy(cairo);
    struct rect inked = atlas_trim(atlas, place);
    return (struct piece){(int16_t)(ink.x - 1 + (int)(inked.x - place.x)),
                          (int16_t)(ink.y - 1 + (int)(inked.y - place.y)),
                          (uint16_t)inked.x,
                          (uint16_t)inked.y,
                          (uint16_t)inked.width,
                          (uint16_t)inked.height};
}

/* `x` and `y` are the glyph's origin, in Pango's units. */
static struct piece place_glyph(GHashTable *glyphs, struct atlas *atlas, PangoFont *font,
                                const PangoGlyphInfo *info, int x, int y)
{
    int steps = info->geometry.width <= SMALL ? PHASES : 1;
    int position = PANGO_PIXELS(x * steps), phase = (position % steps + steps) % steps;
    struct glyph wanted = {font, info->glyph, .phase = phase};
    struct glyph *glyph = g_hash_table_lookup(glyphs, &wanted);
    if (!glyph) {
        wanted.piece = draw_glyph(atlas, &wanted);
        g_object_ref(font);
        g_hash_table_add(glyphs, glyph = g_memdup2(&wanted, sizeof wanted));
    }
    struct piece piece = glyph->piece;
    piece.x = (int16_t)(piece.x + (position - phase) / steps);
    piece.y = (int16_t)(piece.y + PANGO_PIXELS(y));
    return piece;
}

GArray *glyphs_place(GHashTable *glyphs, struct atlas *atlas, PangoLayout *layout)
{
    GArray *pieces = g_array_new(false, false, sizeof(struct piece));
    PangoRectangle whole, box;
    pango_layout_get_pixel_extents(layout, NULL, &whole);
    PangoLayoutIter *runs = pango_layout_get_iter(layout);
    do {
        const PangoLayoutRun *run = pango_layout_iter_get_run_readonly(runs);
        if (!run || !run->item->analysis.font)
            continue;
        pango_layout_iter_get_run_extents(runs, NULL, &box);
        int x = box.x - whole.x * PANGO_SCALE, baseline = pango_layout_iter_get_baseline(runs);
        for (int i = 0; i < run->glyphs->num_glyphs; i++) {
            const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
            struct piece piece = place_glyph(glyphs, atlas, run->item->analysis.font, info,
                                             x + info->geometry.x_offset, baseline + info->geometry.y_offset);
            if (piece.width > 0)
                g_array_append_val(pieces, piece);
            x += info->geometry.width;
        }
    } while (pango_layout_iter_next_run(runs));
    pango_layout_iter_free(runs);
    return pieces;
}
