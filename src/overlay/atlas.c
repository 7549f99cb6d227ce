#include "overlay/atlas.h"

struct shelf {
    int top, height, used;
};

void atlas_init(struct atlas *atlas, int size)
{
    *atlas = (struct atlas){.size = size,
                            .pixels = g_malloc0((gsize)size * (gsize)size),
                            .shelves = g_array_new(false, false, sizeof(struct shelf))};
    atlas->surface = cairo_image_surface_create_for_data(atlas->pixels, CAIRO_FORMAT_A8, size, size, size);
}

void atlas_finish(struct atlas *atlas)
{
    g_clear_pointer(&atlas->surface, cairo_surface_destroy);
    g_clear_pointer(&atlas->shelves, g_array_unref);
    g_clear_pointer(&atlas->pixels, g_free);
}

static struct shelf *find_shelf(struct atlas *atlas, int width, int height)
{
    for (guint i = 0; i < atlas->shelves->len; i++) {
        struct shelf *shelf = &g_array_index(atlas->shelves, struct shelf, i);
        if (shelf->height >= height && shelf->height <= height + height / 3 + 4 &&
            shelf->used + width <= atlas->size)
            return shelf;
    }
    struct shelf shelf = {.top = atlas->used_rows, .height = height + 2};
    if (width > atlas->size || shelf.top + shelf.height > atlas->size)
        return NULL;
    atlas->used_rows += shelf.height;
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

    cairo_t *cairo = cairo_create(atlas->surface);
    cairo_translate(cairo, place->x, place->y);
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_clip(cairo);
    return cairo;
}
