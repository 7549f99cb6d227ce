#include "exhibit/visit.h"

#include "base/clock.h"

static int64_t duration(const struct exhibit *exhibit, int id)
{
    return (int64_t)((double)settings_number(&exhibit->settings, id) * SECOND);
}

static int64_t after_last_input(const struct visit *visit, int id)
{
    int64_t wait = duration(visit->state.exhibit, id);
    return wait > 0 ? visit->last_input + wait : NEVER;
}

/* Swings a setting to either side of the scene's value and back, starting and ending at rest. */
static void sweep(struct state *state, int id, float progress, float direction)
{
    const struct setting *setting = scene_setting(state_scene(state), id);
    float home = setting_position(setting, settings_number(&state_scene(state)->settings, id));
    float swing = direction * sinf(glm_smoothstep(0, 1, progress) * 2 * GLM_PIf);
    float position = home + 0.6f * swing * (swing > 0 ? 1 - home : home);
    if (setting->whole && setting->type == TYPE_RATIO) {
        /* Keep to the knob's own rungs, which are prepared ahead. */
        float rungs = logf(setting->max / setting->min) / logf(setting->step);
        position = roundf(position * rungs) / rungs;
    }
    settings_put(&state->settings, id, (struct value){.number = setting_at_position(setting, position)});
}

static void play_tour(struct visit *visit)
{
    struct state *state = &visit->state;
    int64_t stay = MAX(duration(state->exhibit, SET_TOUR), SECOND), elapsed = visit->now - visit->tour_start;
    float progress = (float)(elapsed % stay) / (float)stay;
    state_enter(state, (int)(elapsed / stay % state->exhibit->scene_count));

    const struct scene *scene = state_scene(state);
    sweep(state, SET_LIGHT_YAW, progress, -0.5f);
    for (int i = 0; i < scene->knob_count; i++)
        if (setting_is_slider(scene_setting(scene, scene->knobs[i])))
            sweep(state, scene->knobs[i], progress, i % 2 ? -0.6f : 1);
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
    const struct state *shown = &visit->gate.shown;
    now = MAX(now, visit->now);
    /* Wrapped, and in double precision, so a year on they are as smooth as in the first minute. */
    double elapsed = shown->paused ? 0 : clock_seconds(now - visit->now);
    visit->turn = fmod(visit->turn + elapsed * settings_number(&shown->settings, SET_SPEED), 360);
    visit->minute = fmod(visit->minute + elapsed / 60, 1);
    visit->now = now;

    bool tours = duration(visit->state.exhibit, SET_TOUR) > 0;
    int64_t idle_at = after_last_input(visit, SET_IDLE), sleep_at = after_last_input(visit, SET_SLEEP);
    if (visit->closed)
        sleep_at = MIN(sleep_at, idle_at);

    if (visit->phase != VISIT_ASLEEP && now >= sleep_at)
        leave(visit, VISIT_ASLEEP);
    else if (visit->phase == VISIT_AWAKE && now >= idle_at && (tours || visit->attended))
        leave(visit, tours ? VISIT_TOURING : VISIT_AWAKE);
    else if (visit->phase == VISIT_TOURING && (!tours || idle_at == NEVER))
        leave(visit, VISIT_AWAKE);
    if (visit->phase == VISIT_TOURING)
        play_tour(visit);

    /* Once under way the tour cuts once a scene, and its knobs turning back together must not make it
     * stutter. */
    if (visit->phase == VISIT_TOURING && now - visit->tour_start > 2 * SECOND)
        gate_force(&visit->gate, &visit->state);
    visit->deadline = gate_offer(&visit->gate, &visit->state, now);
    if (visit->phase != VISIT_ASLEEP)
        visit->deadline = MIN(visit->deadline, sleep_at);
    if (visit->phase == VISIT_AWAKE && idle_at > now)
        visit->deadline = MIN(visit->deadline, idle_at);
}

void visit_init(struct visit *visit, const struct exhibit *exhibit, int64_t now)
{
    *visit = (struct visit){.now = now, .last_input = now};
    state_init(&visit->state, exhibit);
    gate_force(&visit->gate, &visit->state);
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
    gate_force(&visit->gate, &visit->state);
    visit_advance(visit, now);
}

void visit_act(struct visit *visit, const struct action *action, int64_t now)
{
    visit_advance(visit, now);
    if (visit->attended)
        visit->time_in_scene[visit->state.scene] += visit->now - visit->last_input;
    else
        visit->visits++;
    if (visit->phase == VISIT_TOURING)
        state_enter(&visit->state, visit->state.scene);
    if (visit->phase != VISIT_ASLEEP) {
        state_apply(&visit->state, action);
        visit->actions += action->type != ACTION_NONE;
    }
    visit->attended = true;
    visit->phase = VISIT_AWAKE;
    visit->last_input = visit->now;
    visit_advance(visit, now);
}

void visit_set_open(struct visit *visit, bool open, int64_t now)
{
    visit_advance(visit, now);
    visit->closed = !open;
    if (!open) {
        leave(visit, VISIT_ASLEEP);
    } else if (visit->phase == VISIT_ASLEEP) {
        visit->phase = VISIT_AWAKE;
        visit->last_input = visit->now;
    }
    visit_advance(visit, now);
}

bool visit_is_moving(const struct visit *visit)
{
    const struct state *shown = &visit->gate.shown;
    return visit->phase == VISIT_TOURING || (visit->phase == VISIT_AWAKE && !shown->paused &&
                                             settings_number(&shown->settings, SET_SPEED) != 0);
}

bool chatter_detect(struct chatter *chatter, const struct exhibit *exhibit, int64_t now)
{
    if (!chatter->last || now - chatter->last > 2 * SECOND)
        chatter->since = now;
    chatter->last = now;
    int64_t idle = duration(exhibit, SET_IDLE);
    return idle > 0 && now - chatter->since > 4 * idle;
}
