#include "cli/clip.h"
#include "cli/save.h"
#include "render/surface.h"

/* Draws the frame, or each scene, as tiles of one picture. */
static int render_still(struct standalone *alone, const char *output, bool every_scene)
{
    const size_t width = (size_t)alone->moment.width, height = (size_t)alone->moment.height;
    const size_t count = every_scene ? (size_t)alone->exhibit->scene_count : 1;
    const size_t columns = count == 1       ? 1
                           : width > height ? (count > 10 ? 3 : 2)
                                            : MIN(count, 6),
                 rows = (count + columns - 1) / columns;
    GError *error = NULL;
    g_autofree uint8_t *sheet = g_try_malloc0_n(columns * rows, 3 * width * height);
    if (!sheet) {
        say("there is no memory for a picture so large");
        return EXIT_FAILURE;
    }

    for (size_t i = 0; i < count; i++) {
        if (every_scene)
            standalone_enter(alone, (int)i);
        int status = standalone_draw(alone);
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

/* A name with no extension, such as /dev/stdout, promises nothing else. */
static bool names_png(const char *path)
{
    const char *dot = strrchr(path, '.');
    return !dot || strchr(dot, '/') || g_ascii_strcasecmp(dot, ".png") == 0;
}

struct request {
    char *output, *seconds, *rate;
    gboolean every_scene;
};

/* NAN if it is none. */
static double number_in(const char *text)
{
    char *end;
    const double number = g_ascii_strtod(text, &end);
    return end > text && !*end ? number : NAN;
}

/* Fills in the clip, whose format stays NULL if a still picture is asked for. */
static bool understand(const struct request *request, const struct standalone *alone, struct clip *clip,
                       GError **error)
{
    const char *output = request->output;
    if (!output)
        return fail(error, "--output FILE is missing");
    *clip = (struct clip){output, clip_format_of(output), .every_scene = request->every_scene};
    if (!clip->format && (request->seconds || request->rate))
        return fail(error, "--seconds and --fps are for a clip, whose name ends in .mp4, .webm or .gif");
    if (!clip->format)
        return names_png(output) ||
               fail(error, "the name should end in .png, or for a clip in .mp4, .webm or .gif, not in \"%s\"",
                    strrchr(output, '.'));
    if (!request->seconds)
        return fail(error, "%s is a clip, so it needs --seconds N; a still picture ends in .png", output);

    const double rate = request->rate ? number_in(request->rate) : clip->format->usual_rate;
    clip->seconds = number_in(request->seconds);
    clip->rate = rate == round(rate) && fabs(rate) < INT_MAX ? (int)rate : 0;
    return clip_check(clip, alone, error);
}

static int render(struct standalone *alone, const struct request *request)
{
    struct clip clip = {0};
    GError *error = NULL;
    if (!understand(request, alone, &clip, &error)) {
        g_prefix_error(&error, "%s: ", g_get_prgname());
        return cli_fail(error, EXIT_BAD_INPUT);
    }
    if (!save_is_possible(request->output, &error))
        return cli_fail(error, EXIT_FAILURE);
    if (clip.format)
        return clip_make(&clip, alone);
    const int status = standalone_attach_offscreen(alone);
    return status == EXIT_SUCCESS ? render_still(alone, request->output, request->every_scene) : status;
}

int command_render(int argc, char **argv)
{
    struct request request = {0};
    const GOptionEntry options[] = {
        OPTION_TEXT("output", &request.output, "The file to write: .png, or for a clip .mp4, .webm or .gif",
                    "FILE"),
        OPTION_TEXT("seconds", &request.seconds, "The clip's length", "N"),
        OPTION_TEXT("fps", &request.rate, "Its frames a second (30; 25 for a GIF)", "N"),
        OPTION_FLAG("every-scene", &request.every_scene,
                    "All scenes: as tiles of one picture, or one after another"),
        {0}};
    struct standalone alone;
    int status = standalone_init(&alone, options, argc, argv);
    if (status == EXIT_SUCCESS)
        status = render(&alone, &request);
    standalone_finish(&alone);
    g_free(request.output);
    g_free(request.seconds);
    g_free(request.rate);
    return status;
}
