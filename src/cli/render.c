#include "cli/studio.h"
#include "render/surface.h"

/* Draws the frame, or each scene, as tiles of one picture. */
static int render(struct studio *studio, const char *output, bool every_scene)
{
    const size_t width = (size_t)studio->frame.width, height = (size_t)studio->frame.height;
    const size_t count = every_scene ? (size_t)studio->exhibit->scene_count : 1;
    const size_t columns = count == 1       ? 1
                           : width > height ? 2
                                            : MIN(count, 5),
                 rows = (count + columns - 1) / columns;
    GError *error = NULL;
    g_autofree uint8_t *sheet = g_try_malloc0_n(columns * rows, 3 * width * height);
    if (!sheet) {
        say("there is no memory for a picture so large");
        return EXIT_FAILURE;
    }

    for (size_t i = 0; i < count; i++) {
        if (every_scene)
            state_enter(&studio->visit.state, (int)i);
        struct outcome outcome;
        int status = studio_draw(studio, &outcome);
        if (status != EXIT_SUCCESS)
            return status;
        g_autofree uint8_t *tile = surface_read_screen((int)width, (int)height);
        for (size_t y = 0; y < height; y++)
            memcpy(sheet + 3 * width * ((i / columns * height + y) * columns + i % columns),
                   tile + 3 * width * y, 3 * width);
    }
    return png_write(output, sheet, (int)(columns * width), (int)(rows * height), &error)
               ? EXIT_SUCCESS
               : cli_fail(error, EXIT_FAILURE);
}

int command_render(int argc, char **argv)
{
    g_autofree char *output = NULL;
    gboolean every_scene = false;
    const GOptionEntry options[] = {
        OPTION_TEXT("output", &output, "The PNG file to write", "FILE"),
        OPTION_FLAG("every-scene", &every_scene, "Tile all scenes into one picture"),
        {0}};
    struct studio studio;
    int status = studio_init(&studio, options, argc, argv);
    if (status == EXIT_SUCCESS && !output) {
        say("kmslight render: --output FILE.png is missing");
        status = EXIT_BAD_INPUT;
    }
    if (status == EXIT_SUCCESS)
        status = studio_attach_offscreen(&studio);
    if (status == EXIT_SUCCESS)
        status = render(&studio, output, every_scene);
    studio_finish(&studio);
    return status;
}
