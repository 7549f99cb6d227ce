#include "window/snapshot.h"

#include "render/surface.h"

#include <glib.h>

enum {
    STRIP = 64 /* columns that are turned together, so that the rows they come from stay in the cache */
};

static vec2s size_of(cairo_surface_t *surface)
{
    return VEC2((float)cairo_image_surface_get_width(surface),
                (float)cairo_image_surface_get_height(surface));
}

/* Gives the surface that size, and returns its pixels for writing; NULL if memory is short. */
static uint32_t *prepare(cairo_surface_t **surface, int width, int height)
{
    if (!*surface || !glms_vec2_eqv(size_of(*surface), VEC2((float)width, (float)height))) {
        cairo_surface_destroy(*surface);
        *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    }
    cairo_surface_flush(*surface);
    return (uint32_t *)cairo_image_surface_get_data(*surface);
}

void snapshot_finish(struct snapshot *snapshot)
{
    cairo_surface_destroy(snapshot->turned);
    for (int i = 0; i < SNAPSHOT_LEVELS; i++)
        cairo_surface_destroy(snapshot->levels[i]);
}

/* Cairo could turn as it scales, but has no fast path for that. `width` and `height` are those of `in`. */
static void turn_upright(uint32_t *out, const uint32_t *in, int width, int height, int rotation)
{
    /* Where the upright picture begins in `in`, and the steps along its rows and its columns. */
    const struct {
        int start, along, up;
    } walks[] = {{width * (height - 1), -width, 1}, {width * height - 1, -1, -width}, {width - 1, width, -1}},
      walk = walks[rotation / 90 - 1];
    const int columns = rotation % 180 ? height : width, rows = width * height / columns;
    for (int left = 0; left < columns; left += STRIP)
        for (int y = 0; y < rows; y++)
            for (int x = left; x < MIN(left + STRIP, columns); x++)
                out[y * columns + x] = in[walk.start + x * walk.along + y * walk.up];
}

bool snapshot_take(struct snapshot *snapshot, int width, int height, int rotation)
{
    const bool sideways = rotation % 180;
    uint32_t *upright = prepare(snapshot->levels, sideways ? height : width, sideways ? width : height),
             *drawn = rotation ? prepare(&snapshot->turned, width, height) : upright;
    snapshot->fresh = upright && drawn;
    if (!snapshot->fresh)
        return false;
    surface_read_raw(width, height, (uint8_t *)drawn);
    if (rotation)
        turn_upright(upright, drawn, width, height, rotation);
    cairo_surface_mark_dirty(snapshot->levels[0]);
    return true;
}

vec2s snapshot_size(const struct snapshot *snapshot)
{
    return snapshot->fresh ? size_of(snapshot->levels[0]) : glms_vec2_zero();
}

/* Stretches a surface over the square from 0 to 1. */
static void paint_unit_square(cairo_t *cairo, cairo_surface_t *surface)
{
    const vec2s size = size_of(surface);
    cairo_scale(cairo, 1.0 / size.x, 1.0 / size.y);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
    cairo_paint(cairo);
}

static void make_level(struct snapshot *snapshot, int level)
{
    cairo_surface_t *larger = snapshot->levels[level - 1], **half = &snapshot->levels[level];
    prepare(half, (cairo_image_surface_get_width(larger) + 1) / 2,
            (cairo_image_surface_get_height(larger) + 1) / 2);
    cairo_t *cairo = cairo_create(*half);
    cairo_scale(cairo, size_of(*half).x, size_of(*half).y);
    paint_unit_square(cairo, larger);
    cairo_destroy(cairo);
}

void snapshot_paint(struct snapshot *snapshot, cairo_t *cairo, struct rect area, int density)
{
    if (!snapshot->fresh)
        return;
    /* Below half size a bilinear filter skips pixels, and Cairo's better ones are many times slower. */
    const float shrinking = snapshot_size(snapshot).x / (area.width * (float)density);
    const int level = CLAMP((int)floorf(log2f(shrinking)), 0, SNAPSHOT_LEVELS - 1);
    for (; snapshot->fresh <= level; snapshot->fresh++)
        make_level(snapshot, snapshot->fresh);

    cairo_save(cairo);
    cairo_rectangle(cairo, area.x, area.y, area.width, area.height);
    cairo_clip(cairo);
    cairo_translate(cairo, area.x, area.y + area.height);
    cairo_scale(cairo, area.width, -area.height);
    paint_unit_square(cairo, snapshot->levels[level]);
    cairo_restore(cairo);
}
