#include "overlay/atlas.h"

enum {
    GROWTH = 128 /* rows */
};

struct shelf {
    int top, height, used;
};

static void grow(struct atlas *atlas)
{
    atlas->pixels = g_realloc_n(atlas->pixels, (gsize)atlas->height + GROWTH, ATLAS_SIDE);
    memset(atlas->pixels + (ptrdiff_t)atlas->height * ATLAS_SIDE, 0, (size_t)GROWTH * ATLAS_SIDE);
    atlas->height += GROWTH;
}

void atlas_init(struct atlas *atlas)
{
    *atlas = (struct atlas){.shelves = g_array_new(false, false, sizeof(struct shelf))};
    grow(atlas);
}

void atlas_finish(struct atlas *atlas)
{
    g_array_unref(atlas->shelves);
    g_free(atlas->pixels);
}

static struct shelf *find_shelf(struct atlas *atlas, int width, int height)
{
    for (guint i = 0; i < atlas->shelves->len; i++) {
        struct shelf *shelf = &g_array_index(atlas->shelves, struct shelf, i);
        if (shelf->height >= height && shelf->height <= height + height / 3 + 6 &&
            shelf->used + width <= ATLAS_SIDE)
            return shelf;
    }
    struct shelf shelf = {.top = atlas->used_rows, .height = height + 2};
    if (width > ATLAS_SIDE || shelf.top + shelf.height > ATLAS_SIDE)
        return NULL;
    atlas->used_rows += shelf.height;
    while (atlas->height < atlas->used_rows)
        grow(atlas);
    g_array_append_val(atlas->shelves, shelf);
    return &g_array_index(atlas->shelves, struct shelf, atlas->shelves->len - 1);
}

cairo_t *atlas_add(struct atlas *atlas, int width, int height, struct rect *place)
{
    /* A blank pixel all round keeps the linear filter off the neighbours. */
    struct shelf *shelf = find_shelf(atlas, width + 2, height + 2);
    if (!shelf) {
        atlas->overflowed = true;
        return NULL;
    }
    *place = (struct rect){(float)shelf->used + 1, (float)shelf->top + 1, (float)width, (float)height};
    shelf->used += width + 2;
    atlas->dirty_top =
        atlas->dirty_bottom > atlas->dirty_top ? MIN(atlas->dirty_top, shelf->top) : shelf->top;
    atlas->dirty_bottom = MAX(atlas->dirty_bottom, shelf->top + shelf->height);

    cairo_surface_t *surface = cairo_image_surface_create_for_data(atlas->pixels, CAIRO_FORMAT_A8, ATLAS_SIDE,
                                                                   atlas->height, ATLAS_SIDE);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_translate(cairo, place->x, place->y);
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_clip(cairo);
    return cairo;
}

struct rect atlas_trim(const struct atlas *atlas, struct rect place)
{
    int left = ATLAS_SIDE, right = 0, top = ATLAS_SIDE, bottom = 0;
    for (int y = (int)place.y; y < (int)(place.y + place.height); y++) {
        for (int x = (int)place.x; x < (int)(place.x + place.width); x++) {
            if (!atlas->pixels[y * ATLAS_SIDE + x])
                continue;
            left = MIN(left, x);
            right = MAX(right, x + 1);
            top = MIN(top, y);
            bottom = y + 1;
        }
    }
    return (struct rect){(float)left, (float)top, (float)MAX(right - left, 0), (float)MAX(bottom - top, 0)};
}
