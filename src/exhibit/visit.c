#include "exhibit/visit.h"

#include "base/clock.h"

#define DEMO_PERIOD (10 * SECOND)
#define LONGEST_PAUSE (120 * SECOND) /* in a visit, where `idle` does not say */

static int64_t duration(const struct exhibit *exhibit, int id)
{
    return (int64_t)((double)settings_number(&exhibit->settings, id) * SECOND);
}

static int64_t after_last_input(const struct visit *visit, int id)
{
    int64_t wait = duration(visit->state.exhibit, id);
    return wait > 0 ? visit->last_input + wait : NEVER;
}

/* When the last visitor counts as gone, even if the exhibit never resets. */
static int64_t end_of_visit(const struct visit *visit)
{
    const int64_t idle_at = after_last_input(visit, SET_IDLE);
    return idle_at != NEVER ? idle_at : visit->last_input + LONGEST_PAUSE;
}

static bool has_visitor(const struct visit *visit)
{
    return visit->attended && visit->now < end_of_visit(visit);
}

static int64_t tour_stay(const struct visit *visit)
{
    return MAX(duration(visit->state.exhibit, SET_TOUR), SECOND);
}

/* The sweeps that a demo is playing, or NULL. */
static const struct sweeps *demo_sweeps(const struct visit *visit)
{
    const struct state *state = &visit->limiter.allowed;
    const struct scene *scene = state_scene(state);
    if (visit->phase != VISIT_AWAKE || state->adjusted || !settings_int(&state->settings, SET_DEMO) ||
        settings_number(&state->settings, SET_SPEED) == 0)
        return NULL;
    return state->preset < 0 ? &scene->sweeps : &scene->presets[state->preset].sweeps;
}

/* The allowed state with whatever moves by itself. */
static struct state animated(const struct visit *visit)
{
    struct state state = visit->limiter.allowed;
    const struct scene *scene = state_scene(&state);
    if (visit->phase == VISIT_TOURING) {
        struct sweeps sweeps = scene->sweeps;
        if (sweeps.count == 0)
            sweeps_invent(&sweeps, scene);
        /* A short stay shows only the start of them, rather than hurrying. */
        const int64_t stay = tour_stay(visit), elapsed = (visit->now - visit->tour_start) % stay;
        sweeps_play(&sweeps, scene, (float)elapsed / (float)MAX(stay, DEMO_PERIOD), &state.settings);
    } else if (demo_sweeps(visit)) {
        sweeps_play(demo_sweeps(visit), scene, (float)fmod(visit->demo / clock_seconds(DEMO_PERIOD), 1),
                    &state.settings);
    }
    return state;
}

/* A slider that is moving by itself is nudged from where the visitor sees it. */
static void take_over(struct visit *visit, int id)
{
    const struct sweeps *sweeps = demo_sweeps(visit);
    for (int i = 0; sweeps && state_equal(&visit->state, &visit->limiter.allowed) && i < sweeps->count; i++)
        if (sweeps->of[i].id == id)
            settings_put(&visit->state.settings, id, visit_shown(visit)->settings.of[id]);
}

static void leave(struct visit *visit, enum visit_phase phase)
{
    state_init(&visit->state, visit->state.exhibit);
    visit->attended = false;
    visit->phase = phase;
    visit->tour_start = visit->now;
}

void visit_advance(struct visit *visit, int64_t now)
{
    const struct state *shown = visit_shown(visit);
    now = MAX(now, visit->now);
    /* Wrapped, and in double precision, so a year on they are as smooth as in the first minute. */
    double elapsed = shown->paused ? 0 : clock_seconds(now - visit->now);
    visit->turn = fmod(visit->turn + elapsed * settings_number(&shown->settings, SET_SPEED), 360);
    visit->minute = fmod(visit->minute + elapsed / 60, 1);
    visit->seconds = fmod(visit->seconds + elapsed, 3600);
    visit->demo += elapsed;
    visit->now = now;

    bool tours = duration(visit->state.exhibit, SET_TOUR) > 0;
    int64_t idle_at = after_last_input(visit, SET_IDLE), sleep_at = after_last_input(visit, SET_SLEEP);
    if (visit->closed)
        sleep_at = MIN(sleep_at, end_of_visit(visit));
    sleep_at = MAX(sleep_at, visit->awake_until);

    if (visit->phase != VISIT_ASLEEP && now >= sleep_at)
        leave(visit, VISIT_ASLEEP);
    else if (visit->phase == VISIT_AWAKE && now >= idle_at && (tours || visit->attended))
        leave(visit, tours ? VISIT_TOURING : VISIT_AWAKE);
    else if (visit->phase == VISIT_TOURING && (!tours || idle_at == NEVER))
        leave(visit, VISIT_AWAKE);
    if (visit->phase == VISIT_TOURING)
        state_tour(&visit->state, (unsigned)((now - visit->tour_start) / tour_stay(visit)));

    visit->deadline = limiter_offer(&visit->limiter, &visit->state, now);
    if (visit->limiter.allowed.scene != shown->scene)
        visit->seconds = 0;
    if (visit->limiter.allowed.scene != shown->scene || visit->limiter.allowed.preset != shown->preset)
        visit->demo = 0;
    const struct state wanted = animated(visit);
    glide_follow(&visit->glide, &wanted, limiter_is_busy(&visit->limiter, now), now);

    if (visit->phase != VISIT_ASLEEP)
        visit->deadline = MIN(visit->deadline, sleep_at);
    if (visit->phase == VISIT_AWAKE && idle_at > now)
        visit->deadline = MIN(visit->deadline, idle_at);
}

void visit_settle(struct visit *visit)
{
    limiter_force(&visit->limiter, &visit->state);
    const struct state wanted = animated(visit);
    glide_jump(&visit->glide, &wanted);
}

bool visit_is_settled(const struct visit *visit)
{
    return state_equal(&visit->state, &visit->limiter.allowed) && !visit->glide.moving;
}

void visit_init(struct visit *visit, const struct exhibit *exhibit, int64_t now)
{
    *visit = (struct visit){.now = now, .last_input = now};
    state_init(&visit->state, exhibit);
    visit_settle(visit);
    visit_advance(visit, now);
}

void visit_adopt(struct visit *visit, const struct exhibit *exhibit, int64_t now)
{
    int64_t times[MAX_SCENES] = {0};
    for (int i = 0; i < exhibit->scene_count; i++) {
        int old = exhibit_find_scene(visit->state.exhibit, exhibit->scenes[i].name);
        times[i] = old < 0 ? 0 : visit->time_in_scene[old];
    }
    memcpy(visit->time_in_scene, times, sizeof times);
    state_adopt(&visit->state, exhibit);
    visit_settle(visit);
    visit_advance(visit, now);
}

static void wake(struct visit *visit)
{
    if (visit->phase == VISIT_ASLEEP) {
        visit->phase = VISIT_AWAKE;
        visit->last_input = visit->now;
    }
}

void visit_keep_awake(struct visit *visit, int64_t time, int64_t now)
{
    visit_advance(visit, now);
    wake(visit);
    visit->awake_until = MAX(visit->awake_until, visit->now + time);
    visit_advance(visit, now);
}

static struct visit_step count_input(struct visit *visit)
{
    struct visit_step step = {.counts = true,
                              .first = !has_visitor(visit),
                              .scene = state_scene(&visit->state)->name,
                              .language = state_language(&visit->state)};
    visit->visits += step.first;
    if (!step.first) {
        visit->time_in_scene[visit->state.scene] += visit->now - visit->last_input;
        /* Whole seconds of the clock, so that the steps of a visit add up to its length. */
        step.seconds = visit->now / SECOND - visit->last_input / SECOND;
    }
    return step;
}

struct visit_step visit_act(struct visit *visit, const struct action *action, int64_t now)
{
    visit_advance(visit, now);
    if (action->type == ACTION_PRESENCE) {
        if (!visit->closed)
            visit_keep_awake(visit, duration(visit->state.exhibit, SET_SLEEP), now);
        return (struct visit_step){0};
    }

    const struct visit_step step = count_input(visit);
    if (visit->phase != VISIT_ASLEEP) {
        take_over(visit, state_nudged_by(&visit->state, action));
        state_apply(&visit->state, action);
        visit->actions += action->type != ACTION_NONE;
    }
    visit->attended = true;
    visit->phase = VISIT_AWAKE;
    visit->last_input = visit->now;
    visit_advance(visit, now);
    return step;
}

void visit_keep_hours(struct visit *visit, bool open, int64_t now)
{
    visit_advance(visit, now);
    visit->closed = !open;
    visit->awake_until = open ? visit->awake_until : 0;
    if (open)
        wake(visit);
    else if (!has_visitor(visit))
        leave(visit, VISIT_ASLEEP);
    visit_advance(visit, now);
}

void visit_set_open(struct visit *visit, bool open, int64_t now)
{
    visit->attended &= open;
    visit_keep_hours(visit, open, now);
}

bool visit_is_moving(const struct visit *visit)
{
    const struct state *shown = visit_shown(visit);
    const bool turning = !shown->paused && settings_number(&shown->settings, SET_SPEED) != 0;
    return visit->phase == VISIT_TOURING || (visit->phase == VISIT_AWAKE && (turning || visit->glide.moving));
}
