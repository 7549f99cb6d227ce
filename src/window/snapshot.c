#include "window/snapshot.h"

#include <glib.h>

static vec2s size_of(cairo_surface_t *surface)
{
    return VEC2((float)cairo_image_surface_get_width(surface),
                (float)cairo_image_surface_get_height(surface));
}

void snapshot_finish(struct snapshot *snapshot)
{
    for (int i = 0; i < SNAPSHOT_LEVELS; i++)
        cairo_surface_destroy(snapshot->levels[i]);
    *snapshot = (struct snapshot){0};
}

uint8_t *snapshot_begin(struct snapshot *snapshot, int width, int height, int rotation)
{
    if (!snapshot->fresh || !glms_vec2_eqv(size_of(snapshot->levels[0]), VEC2((float)width, (float)height))) {
        snapshot_finish(snapshot);
        snapshot->levels[0] = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    }
    snapshot->rotation = rotation;
    cairo_surface_flush(snapshot->levels[0]);
    return cairo_image_surface_get_data(snapshot->levels[0]);
}

void snapshot_end(struct snapshot *snapshot)
{
    cairo_surface_mark_dirty(snapshot->levels[0]);
    snapshot->fresh = 1;
}

vec2s snapshot_size(const struct snapshot *snapshot)
{
    const vec2s size = snapshot->fresh ? size_of(snapshot->levels[0]) : glms_vec2_zero();
    return snapshot->rotation % 180 ? VEC2(size.y, size.x) : size;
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
    if (!*half)
        *half =
            cairo_image_surface_create(CAIRO_FORMAT_RGB24, (cairo_image_surface_get_width(larger) + 1) / 2,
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
    cairo_translate(cairo, area.x, area.y);
    cairo_scale(cairo, area.width, area.height);
    for (int turned = 0; turned < snapshot->rotation; turned += 90)
        cairo_transform(cairo, &(cairo_matrix_t){.xy = 1, .yx = -1, .y0 = 1});
    /* GL's rows go from the bottom up. */
    cairo_transform(cairo, &(cairo_matrix_t){.xx = 1, .yy = -1, .y0 = 1});
    paint_unit_square(cairo, snapshot->levels[level]);
    cairo_restore(cairo);
}
