#include "cli/stopwatch.h"

#include "base/clock.h"
#include "display/kms_display.h"
#include "kiosk/screen.h"

enum {
    MAX_FRAMES = 1000000,
    NOMINAL_RATE = 60, /* shaders get the same times, however fast the frames come */
};

static void on_gpu_gained(void *data)
{
    struct stopwatch *watch = data;
    standalone_attach(watch->alone);
}

static void on_gpu_losing(void *data)
{
    struct stopwatch *watch = data;
    g_clear_pointer(&watch->alone->renderer, renderer_destroy);
}

/* A television that has just been switched on may bring another mode. */
static void on_changed(void *data)
{
    struct stopwatch *watch = data;
    const struct display_status status = display_status(watch->display);
    watch->lost |= status.trouble != NULL;
    if (!status.panel)
        return;

    const struct settings *settings = &watch->alone->exhibit->settings;
    struct moment *moment = &watch->alone->moment;
    moment->width = status.panel->width;
    moment->height = status.panel->height;
    moment->pixel_aspect = status.panel->pixel_aspect;
    moment->rotation = rotation_of(settings, status.panel->rotation);
    display_set_multisample(watch->display, multisampling_of(settings, moment->width, moment->height));
}

static void on_flipped(void *data, int64_t when)
{
}

/* Waits until the display can take a frame. It has said why, if it never will. */
static bool await_display(struct stopwatch *watch)
{
    while (watch->display && !watch->lost && !display_begin(watch->display))
        g_main_context_iteration(NULL, true);
    return !watch->lost;
}

int stopwatch_attach(struct stopwatch *watch, bool on_display)
{
    static const struct display_listener listener = {on_gpu_gained, on_gpu_losing, on_changed, on_flipped,
                                                     NULL};
    if (!on_display)
        return standalone_attach_offscreen(watch->alone);
    watch->display = kms_display_create();
    display_listen(watch->display, &listener, watch);
    display_set_wish(watch->display, display_wish_of(&watch->alone->exhibit->settings));
    return await_display(watch) ? EXIT_SUCCESS : EXIT_FAILURE;
}

void stopwatch_finish(struct stopwatch *watch)
{
    g_clear_pointer(&watch->display, display_destroy);
}

static bool show(struct stopwatch *watch)
{
    if (watch->display)
        display_present(watch->display);
    return await_display(watch);
}

static int by_time(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void summarize(struct timing *timing, double *times)
{
    const int frames = timing->frames;
    for (int i = 0; i < frames; i++)
        timing->mean += times[i] / frames;
    qsort(times, (size_t)frames, sizeof *times, by_time);
    timing->p50 = times[frames / 2];
    timing->p95 = times[frames * 95 / 100];
    timing->p99 = times[frames * 99 / 100];
}

int stopwatch_time_turn(struct stopwatch *watch, int frames, struct timing *timing)
{
    /* The first frame loads, compiles and sets the mode, and is not counted. */
    struct standalone *alone = watch->alone;
    int status = standalone_draw(alone);
    if (status != EXIT_SUCCESS)
        return status;
    gpu_wait();
    if (!show(watch))
        return EXIT_FAILURE;

    g_autofree double *times = g_new0(double, (gsize)frames);
    const float first_second = alone->moment.seconds;
    const int64_t start = clock_now();
    for (int i = 0; i < frames; i++) {
        const int64_t before = clock_now();
        alone->moment.turn = 360 * (float)i / (float)frames;
        alone->moment.seconds = first_second + (float)i / NOMINAL_RATE;
        renderer_draw(alone->renderer, composer_describe(alone->composer, &alone->moment));
        gpu_wait();
        times[i] = (double)(clock_now() - before) / MILLISECOND;
        if (!show(watch))
            return EXIT_FAILURE;
    }
    *timing = (struct timing){frames, frame_triangles(&alone->composer->frame),
                              .flips_per_second = frames / clock_seconds(clock_now() - start)};
    summarize(timing, times);

    GError *error = NULL;
    return renderer_check(&error) ? EXIT_SUCCESS : cli_fail(error, EXIT_FAILURE);
}

bool stopwatch_check_frames(int frames)
{
    bool reasonable = frames >= 1 && frames <= MAX_FRAMES;
    if (!reasonable)
        say("%s: --frames takes a number from 1 to %d", g_get_prgname(), MAX_FRAMES);
    return reasonable;
}
