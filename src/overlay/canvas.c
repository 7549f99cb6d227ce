#include "overlay/canvas.h"

enum {
    FIRST_ROOM = 8192, /* vertices */
    GLOW_SIZE = 64     /* in the atlas; it is stretched from there */
};

enum shape {
    DISC,
    POINTER,
    GLOW,
    SHAPE_KINDS
};

void canvas_init(struct canvas *canvas)
{
    *canvas = (struct canvas){.shapes = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    atlas_init(&canvas->atlas);
}

void canvas_finish(struct canvas *canvas)
{
    atlas_finish(&canvas->atlas);
    g_hash_table_unref(canvas->shapes);
    g_free(canvas->vertices);
}

static void fade_outwards(cairo_t *cairo)
{
    enum {
        STOPS = 12
    };
    cairo_pattern_t *gradient = cairo_pattern_create_radial(0.5, 0.5, 0, 0.5, 0.5, 0.5);
    for (int i = 0; i <= STOPS; i++)
        cairo_pattern_add_color_stop_rgba(gradient, (double)i / STOPS, 0, 0, 0,
                                          pow(1 - (double)i / STOPS, 2.4));
    cairo_set_source(cairo, gradient);
    cairo_pattern_destroy(gradient);
}

/* Where the shape is in the atlas, with the blank pixel round it. */
static struct rect find_shape(struct canvas *canvas, enum shape shape, int size)
{
    void *key = GINT_TO_POINTER(SHAPE_KINDS * size + (int)shape);
    struct rect *place = g_hash_table_lookup(canvas->shapes, key);
    if (!place) {
        place = g_new0(struct rect, 1);
        g_hash_table_insert(canvas->shapes, key, place);
        cairo_t *cairo = atlas_add(&canvas->atlas, size, size, place);
        if (!cairo)
            return *place;
        cairo_scale(cairo, size, size);
        if (shape == GLOW)
            fade_outwards(cairo);
        if (shape != POINTER) {
            cairo_arc(cairo, 0.5, 0.5, 0.5, 0, 2 * G_PI);
        } else {
            cairo_move_to(cairo, 0, 0.05);
            cairo_line_to(cairo, 1, 0.5);
            cairo_line_to(cairo, 0, 0.95);
        }
        cairo_fill(cairo);
        cairo_destroy(cairo);
    }
    return rect_inset(*place, -1);
}

static struct canvas_vertex make_vertex(vec2s position, vec2s uv, uint32_t color)
{
    return (struct canvas_vertex){
        position,
        uv,
        {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color}};
}

static void add_triangle(struct canvas *canvas, struct canvas_vertex a, struct canvas_vertex b,
                         struct canvas_vertex c)
{
    if (canvas->measuring)
        return;
    if (canvas->count + 3 > canvas->room) {
        canvas->room = MAX(2 * canvas->room, FIRST_ROOM);
        canvas->vertices = g_renew(struct canvas_vertex, canvas->vertices, (gsize)canvas->room);
    }
    canvas->vertices[canvas->count++] = a;
    canvas->vertices[canvas->count++] = b;
    canvas->vertices[canvas->count++] = c;
}

/* Shows `from` on the parallelogram with these two sides. */
static void add_quad(struct canvas *canvas, vec2s corner, vec2s across, vec2s down, struct rect from,
                     uint32_t color)
{
    struct canvas_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        float s = (float)(i & 1), t = (float)(i >> 1);
        vec2s uv = VEC2(from.x + s * from.width, from.y + t * from.height);
        corners[i] = make_vertex(vec2_along(vec2_along(corner, across, s), down, t),
                                 glms_vec2_div(uv, VEC2(ATLAS_SIDE, (float)canvas->atlas.height)), color);
    }
    add_triangle(canvas, corners[0], corners[2], corners[1]);
    add_triangle(canvas, corners[1], corners[2], corners[3]);
}

void canvas_mask(struct canvas *canvas, struct rect to, struct rect from, uint32_t color)
{
    if (to.width > 0 && to.height > 0)
        add_quad(canvas, VEC2(to.x, to.y), VEC2(to.width, 0), VEC2(0, to.height), from, color);
}

void canvas_box(struct canvas *canvas, struct rect box, float radius, uint32_t color)
{
    if (canvas->measuring)
        return;
    box = (struct rect){roundf(box.x), roundf(box.y), roundf(box.width), roundf(box.height)};
    float diameter = fmaxf(fminf(roundf(2 * radius), fminf(box.width, box.height)), 1),
          corner = diameter / 2 + 1;
    struct rect disc = find_shape(canvas, DISC, (int)diameter);
    box = rect_inset(box, -1);

    /* The disc's quarters make the corners, and its middle row and column are stretched between them. */
    const float xs[] = {0, corner, box.width - corner, box.width},
                ys[] = {0, corner, box.height - corner, box.height};
    const float in_disc[] = {0, corner, corner, 2 * corner};
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3; i++)
            canvas_mask(
                canvas,
                (struct rect){box.x + xs[i], box.y + ys[row], xs[i + 1] - xs[i], ys[row + 1] - ys[row]},
                (struct rect){disc.x + in_disc[i], disc.y + in_disc[row], in_disc[i + 1] - in_disc[i],
                              in_disc[row + 1] - in_disc[row]},
                color);
}

void canvas_disc(struct canvas *canvas, vec2s centre, float diameter, uint32_t color)
{
    if (canvas->measuring)
        return;
    struct rect disc = find_shape(canvas, DISC, MAX((int)roundf(diameter), 1));
    canvas_mask(canvas,
                (struct rect){centre.x - disc.width / 2, centre.y - disc.height / 2, disc.width, disc.height},
                disc, color);
}

void canvas_glow(struct canvas *canvas, vec2s centre, float diameter, uint32_t color)
{
    if (!canvas->measuring)
        canvas_mask(canvas, rect_around(centre, diameter, diameter), find_shape(canvas, GLOW, GLOW_SIZE),
                    color);
}

void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float width, uint32_t color)
{
    if (canvas->measuring)
        return;
    struct rect disc = find_shape(canvas, DISC, MAX((int)roundf(width), 1));
    vec2s along = glms_vec2_sub(to, from);
    vec2s side = glms_vec2_scale(glms_vec2_normalize(VEC2(-along.y, along.x)), disc.height);
    add_quad(canvas, vec2_along(from, side, -0.5f), along, side,
             (struct rect){disc.x + disc.width / 2, disc.y, 0, disc.height}, color);
}

void canvas_pointer(struct canvas *canvas, vec2s tip, vec2s direction, float size, uint32_t color)
{
    if (canvas->measuring)
        return;
    struct rect shape = find_shape(canvas, POINTER, MAX((int)roundf(size), 1));
    vec2s along = glms_vec2_scale(direction, shape.width), side = VEC2(-along.y, along.x);
    add_quad(canvas, vec2_along(glms_vec2_sub(tip, along), side, -0.5f), along, side, shape, color);
}
