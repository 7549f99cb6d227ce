/* Draws an SVG file. It is given no place on the disk, so it can refer to no other file. */
#include "import/codecs.h"

#include <librsvg/rsvg.h>

/* For a drawing that gives no size in pixels. */
#define USUAL_SIDE 1024.0

bool svg_is_one(const uint8_t *data, size_t size)
{
    const uint8_t *tag = memchr(data, '<', MIN(size, 64));
    return tag && strspn((const char *)data, "\xef\xbb\xbf \t\r\n") == (size_t)(tag - data);
}

static RsvgRectangle choose_size(RsvgHandle *svg, const struct fit *fit)
{
    RsvgRectangle size;
    gboolean has_box;
    RsvgRectangle box;
    rsvg_handle_set_dpi(svg, 96);
    rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_box, &box);
    double scale = 1;
    if (!rsvg_handle_get_intrinsic_size_in_pixels(svg, &size.width, &size.height)) {
        size = has_box ? box : (RsvgRectangle){0, 0, 1, 1};
        scale = USUAL_SIDE / fmax(size.width, size.height);
    }
    if (!(size.width > 0 && size.height > 0))
        return (RsvgRectangle){0};
    scale = fit && fit->box_width > 0 ? fmin(fit->box_width / size.width, fit->box_height / size.height)
                                      : fmin(scale, MAX_TEXTURE_SIZE / fmax(size.width, size.height));
    return (RsvgRectangle){0, 0, fmax(round(scale * size.width), 1), fmax(round(scale * size.height), 1)};
}

/* Cairo's pixels are premultiplied words. */
static void take_rows(struct decoding *decoding, cairo_surface_t *surface)
{
    const int width = cairo_image_surface_get_width(surface),
              height = cairo_image_surface_get_height(surface);
    const uint8_t *row = cairo_image_surface_get_data(surface);
    decoding_expect(decoding, (uint32_t)width, (uint32_t)height);
    for (int y = 0; y < height; y++, row += cairo_image_surface_get_stride(surface)) {
        uint8_t *out = decoding->row;
        for (int x = 0; x < width; x++) {
            const uint32_t pixel = ((const uint32_t *)row)[x], alpha = pixel >> 24;
            for (int shift = 16; shift >= 0; shift -= 8)
                *out++ = (uint8_t)(((pixel >> shift & 255) * 255 + alpha / 2) / MAX(alpha, 1));
            *out++ = (uint8_t)alpha;
        }
        decoding_take_row(decoding, decoding->row);
    }
}

void svg_decode(struct decoding *decoding)
{
    g_autoptr(GError) error = NULL;
    RsvgHandle *svg = rsvg_handle_new_from_data(decoding->data, decoding->size, &error);
    const RsvgRectangle size = svg ? choose_size(svg, decoding->fit) : (RsvgRectangle){0};
    if (svg && decoding_begin(decoding, (uint32_t)size.width, (uint32_t)size.height, true)) {
        cairo_surface_t *surface =
            cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)size.width, (int)size.height);
        if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
            job_fail_for_memory(decoding->job);
        cairo_t *cairo = cairo_create(surface);
        const bool drawn = rsvg_handle_render_document(svg, cairo, &size, &error);
        cairo_destroy(cairo);
        cairo_surface_flush(surface);
        if (drawn)
            take_rows(decoding, surface);
        cairo_surface_destroy(surface);
    }
    g_clear_object(&svg);
    if (error)
        g_strlcpy(decoding->failure, g_strchomp(error->message), sizeof decoding->failure);
}
