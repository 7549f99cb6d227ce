#include "cli/cli.h"
#include "cli/save.h"

#include <png.h>

bool png_write(const char *path, const unsigned char *rgb, int width, int height, GError **error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    g_autofree char *bytes = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&bytes, &size);
    bool encoded = memory && png_image_write_to_stdio(&image, memory, false, rgb, 0, NULL);
    if (memory)
        encoded &= fclose(memory) == 0;
    return encoded ? save(path, bytes, size, error)
                   : fail(error, "%s: there is no memory for a picture so large", path);
}

unsigned char *png_read(const char *path, int width, int height, GError **error)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path)) {
        fail(error, "%s: %s", path, image.message);
        return NULL;
    }
    if (image.width != (png_uint_32)width || image.height != (png_uint_32)height) {
        png_image_free(&image);
        fail(error, "%s is not %dx%d", path, width, height);
        return NULL;
    }
    image.format = PNG_FORMAT_RGB;
    g_autofree unsigned char *rgb = g_malloc0_n((gsize)width * (gsize)height, 3);
    if (png_image_finish_read(&image, NULL, rgb, 0, NULL))
        return g_steal_pointer(&rgb);
    fail(error, "%s: %s", path, image.message);
    return NULL;
}
