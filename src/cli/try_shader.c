/*
 * The child's side of kiosk/vetting.h. It takes the options of `render`, and draws the scene's own shader
 * with each slider at either end. A frame that takes far longer than a built-in shading's ends the process by
 * a signal.
 */
#include "base/clock.h"
#include "cli/standalone.h"

#include <sys/time.h>

/* A frame may take the longer of a time and a multiple of the built-in shading's. The first one compiles. */
static const struct allowance {
    int64_t time;
    int multiple;
} first_frame = {3 * SECOND, 10}, later_frame = {150 * MILLISECOND, 50};

/* One that paints the whole stage has several times the pixels of an object, and often traces rays in each.
 */
#define PICTURE_ALLOWANCE 8

/* A software renderer is timed by its work, so that a busy machine does not count against the shader. */
static int64_t work_clock(void)
{
    struct timespec now;
    clock_gettime(gpu_is_software() ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

static void end_after(int64_t time)
{
    const struct itimerval timer = {.it_value = {(time_t)(time / SECOND), (suseconds_t)(time % SECOND)}};
    setitimer(gpu_is_software() ? ITIMER_PROF : ITIMER_REAL, &timer, NULL);
}

/* Returns how long it took. A limit of 0 is none. */
static int64_t draw(struct standalone *alone, const struct state *state, int64_t limit)
{
    const int64_t start = work_clock();
    alone->moment.state = state;
    end_after(limit);
    standalone_draw(alone);
    gpu_wait();
    end_after(0);
    return work_clock() - start;
}

static int64_t limit_for(struct allowance allowance, int64_t built_in)
{
    return MAX(allowance.time, allowance.multiple * built_in);
}

static void try_shader(struct standalone *alone)
{
    const struct state *first = &alone->visit.state;
    const struct scene *scene = state_scene(first);
    struct state state = *first;
    settings_put(&state.settings, SET_FRAGMENT, (struct value){.text = g_intern_static_string("")});
    const int64_t to_compile = limit_for(first_frame, draw(alone, &state, 0));
    int64_t to_draw = limit_for(later_frame, draw(alone, &state, 0));

    draw(alone, first, to_compile);
    if (alone->composer->frame.has_picture)
        to_draw *= PICTURE_ALLOWANCE;
    for (int quarter = 1; quarter <= 4; quarter++) {
        alone->moment.phase = 0.249f * (float)quarter;
        alone->moment.seconds = 60 * alone->moment.phase;
        draw(alone, first, to_draw);
    }
    for (int end = 0; end < 2; end++) {
        struct state all = *first;
        for (int id = SETTING_COUNT; id < SETTING_COUNT + scene->uniform_count; id++) {
            if (!setting_is_slider(scene_setting(scene, id)))
                continue;
            const struct value value = {.number = setting_at_position(scene_setting(scene, id), (float)end)};
            state = *first;
            settings_put(&state.settings, id, value);
            settings_put(&all.settings, id, value);
            draw(alone, &state, to_draw);
        }
        draw(alone, &all, to_draw);
    }
}

int command_try_shader(int argc, char **argv)
{
    /* A cached compilation would say nothing of how long the kiosk's own will take. */
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    struct standalone alone;
    int status = standalone_init(&alone, NULL, argc, argv);
    if (status == EXIT_SUCCESS)
        status = standalone_attach_offscreen(&alone);
    if (status == EXIT_SUCCESS)
        try_shader(&alone);
    standalone_finish(&alone);
    return status;
}
