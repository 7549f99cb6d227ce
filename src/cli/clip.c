#include "cli/clip.h"

#include "base/clock.h"
#include "cli/save.h"
#include "render/surface.h"

#include <stdio.h>
#include <unistd.h>

enum {
    MOST_SECONDS = 3600,
    LEAST_SAMPLES = 16,
    /* Seconds for one swing of the sweeps. */
    USUAL_SWING = 10,
    QUICKEST_SWING = 4,
};

struct shoot {
    const struct clip *clip;
    struct standalone *alone;
    struct ffmpeg ffmpeg;
    uint8_t *pixels;
    struct state state; /* of the frame */
    int frames, samples;
};

bool clip_check(const struct clip *clip, const struct standalone *alone, GError **error)
{
    const struct clip_format *format = clip->format;
    const int scenes = alone->exhibit->scene_count, width = alone->moment.width,
              height = alone->moment.height;
    if (!(clip->seconds > 0 && clip->seconds <= MOST_SECONDS))
        return fail(error, "--seconds takes a number above 0 and up to %d, such as 2.5", MOST_SECONDS);
    if (clip->rate < 1 || clip->rate > format->most_rate)
        return fail(error, "--fps takes a whole number from 1 to %d for %s", format->most_rate,
                    format->extension);
    /* Any faster, and the cuts would flash. */
    if (clip->every_scene && clip->seconds < scenes)
        return fail(error, "--every-scene needs a second for each scene, so --seconds %d or more", scenes);
    if (format->even_sides && (width % 2 || height % 2))
        return fail(error, "%s needs an even width and height, such as --size %dx%d", format->extension,
                    width + width % 2, height + height % 2);
    return true;
}

/* What the command line has set stays as it was set. */
static struct sweeps sweeps_of(const struct state *state)
{
    const struct scene *scene = state_scene(state);
    struct sweeps all = state->preset < 0 ? scene->sweeps : scene->presets[state->preset].sweeps, kept = {0};
    if (state->paused || state->adjusted || state->exhibit->bare)
        return kept;
    if (all.count == 0 && state->preset < 0)
        sweeps_invent(&all, scene);
    for (int i = 0; i < all.count; i++)
        if (!origin_is_option(scene->origins[all.of[i].id]))
            kept.of[kept.count++] = all.of[i];
    return kept;
}

/* A stay holds a whole number of swings, so that it ends as it began. A short one shows only the start. */
static float swing_at(double elapsed, double stay)
{
    const double swing = fmax(stay / fmax(round(stay / USUAL_SWING), 1), QUICKEST_SWING);
    return (float)fmod(elapsed / swing, 1);
}

/* Moves on to that many seconds into the clip, which began at `start` on the visit's clock. */
static void pose(struct shoot *shoot, int64_t start, double elapsed)
{
    const struct clip *clip = shoot->clip;
    struct standalone *alone = shoot->alone;
    struct visit *visit = &alone->visit;
    const double stay = clip->seconds / (clip->every_scene ? alone->exhibit->scene_count : 1);
    const int64_t now = start + llround(elapsed * SECOND);
    /* Somebody is watching, so the exhibit neither resets nor sleeps. */
    visit->last_input = now;
    if (clip->every_scene && (elapsed == 0 || visit->state.scene != (int)(elapsed / stay))) {
        visit->phase = VISIT_AWAKE;
        standalone_enter(alone, (int)(elapsed / stay));
    }
    standalone_advance(alone, now);

    const bool touring = visit->phase == VISIT_TOURING;
    shoot->state = touring ? *visit_shown(visit) : visit->state;
    const struct sweeps sweeps = touring ? (struct sweeps){0} : sweeps_of(&shoot->state);
    sweeps_play(&sweeps, state_scene(&shoot->state), swing_at(fmod(elapsed, stay), stay),
                &shoot->state.settings);
    alone->moment.state = &shoot->state;
}

/* A terminal gets one line that keeps changing, and a log a line for each tenth. */
static void report(const struct shoot *shoot, int done, int64_t since)
{
    const bool terminal = isatty(STDERR_FILENO);
    const int steps = terminal ? 100 : 10, frames = shoot->frames;
    if (done * steps / frames == (done - 1) * steps / frames)
        return;
    const double left = clock_seconds(clock_now() - since) * (frames - done) / done;
    fprintf(stderr, "frame %d of %d, %d%%, about %.0f s to go%s", done, frames, 100 * done / frames, left,
            !terminal       ? "\n"
            : done < frames ? "\033[K\r"
                            : "\033[K\n");
}

/* Sends that many frames, `step` seconds apart. It leaves the visit as it found it. */
static int play(struct shoot *shoot, int frames, double step, bool counted)
{
    struct standalone *alone = shoot->alone;
    const struct visit before = alone->visit;
    const int64_t since = clock_now();
    int status = EXIT_SUCCESS;
    for (int i = 0; i < frames && status == EXIT_SUCCESS; i++) {
        pose(shoot, before.now, i * step);
        status = standalone_draw(alone);
        if (status != EXIT_SUCCESS)
            break;
        surface_read_raw(alone->moment.width, alone->moment.height, shoot->pixels);
        GError *error = NULL;
        if (!renderer_check(&error) || !ffmpeg_send(&shoot->ffmpeg, shoot->pixels, &error))
            status = cli_fail(error, EXIT_FAILURE);
        else if (counted)
            report(shoot, i + 1, since);
    }
    alone->visit = before;
    standalone_advance(alone, before.now);
    return status;
}

static int record(struct shoot *shoot)
{
    const struct clip *clip = shoot->clip;
    int status = EXIT_SUCCESS;
    if (shoot->samples > 0)
        status = play(shoot, shoot->samples, clip->seconds / shoot->samples, false);
    if (status == EXIT_SUCCESS)
        status = play(shoot, shoot->frames, 1.0 / clip->rate, true);
    if (status != EXIT_SUCCESS)
        return status;

    GError *error = NULL;
    g_autoptr(GBytes) bytes = ffmpeg_collect(&shoot->ffmpeg, &error);
    return bytes && save(clip->path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error)
               ? EXIT_SUCCESS
               : cli_fail(error, EXIT_FAILURE);
}

int clip_make(const struct clip *clip, struct standalone *alone)
{
    struct shoot shoot = {clip, alone, .frames = MAX((int)lround(clip->seconds * clip->rate), 1)};
    /* A scene stays for a second at least, so none is left out of the palette. */
    if (clip->format->palette)
        shoot.samples = MAX((int)ceil(clip->seconds), LEAST_SAMPLES);
    GError *error = NULL;
    /* ffmpeg takes about as long to start as the GPU does, so it goes first. */
    int status = ffmpeg_init(&shoot.ffmpeg, clip->format, alone->moment.width, alone->moment.height,
                             clip->rate, shoot.samples, &error)
                     ? standalone_attach_offscreen(alone)
                     : cli_fail(error, EXIT_FAILURE);
    if (status == EXIT_SUCCESS) {
        shoot.pixels = g_malloc(shoot.ffmpeg.frame_size);
        status = record(&shoot);
    }
    ffmpeg_finish(&shoot.ffmpeg);
    g_free(shoot.pixels);
    return status;
}
