#include "cli/cli.h"

#include <errno.h>
#include <png.h>

bool png_write(const char *path, const unsigned char *rgb, int width, int height, GError **error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    FILE *file = fopen(path, "wbe");
    bool written = file && png_image_write_to_stdio(&image, file, false, rgb, 0, NULL);
    if (file)
        written &= fclose(file) == 0;
    return written || fail(error, "%s: %s", path, g_strerror(errno));
}
