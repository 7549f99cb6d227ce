#include "exhibit/limiter.h"

#include "base/clock.h"

/* Frames reach the screen a little after they pass here, and not all equally late. */
#define WINDOW (1100 * MILLISECOND)
/* One sweep of a lamp can take several shadows past a point, so turns get fewer beats than cuts do. */
#define BETWEEN_TURNS (500 * MILLISECOND)
/* Turns as close as this are one beat, as when both axes of a drag turn together. */
#define TOGETHER (40 * MILLISECOND)
/* Of a slider's travel: a finger's tremor, which moves too little of the picture to flash. */
#define TREMOR 0.008f

static bool is_slider(const struct state *state, int id)
{
    const struct setting *setting = scene_setting(state_scene(state), id);
    return setting->section == SECTION_SCENE && setting_is_slider(setting);
}

static float position(const struct state *state, int id)
{
    return setting_position(scene_setting(state_scene(state), id), settings_number(&state->settings, id));
}

void limiter_force(struct limiter *limiter, const struct state *state)
{
    limiter->allowed = *state;
    for (int id = 0; id < SETTING_COUNT + state_scene(state)->uniform_count; id++)
        limiter->swings[id] = (struct swing){.furthest = is_slider(state, id) ? position(state, id) : 0};
}

static bool is_cut(const struct state *from, const struct state *to)
{
    if (to->scene != from->scene || to->preset != from->preset || to->language != from->language ||
        to->mesh_steps != from->mesh_steps || to->code != from->code)
        return true;
    for (int id = 0; id < SETTING_COUNT + state_scene(to)->uniform_count; id++)
        if (!is_slider(to, id) && !value_equal(&to->settings.of[id], &from->settings.of[id]))
            return true;
    return false;
}

static void beat(struct limiter *limiter, int64_t now)
{
    memmove(limiter->closed_until, limiter->closed_until + 1, sizeof(int64_t) * (BEATS_A_SECOND - 1));
    limiter->closed_until[BEATS_A_SECOND - 1] = now + WINDOW;
}

/* Returns NEVER if the number may turn now, else when it may. */
static int64_t ask_to_turn(struct limiter *limiter, struct swing *swing, int64_t now)
{
    const int64_t last = limiter->closed_until[BEATS_A_SECOND - 1] - WINDOW;
    const int64_t next = MAX(limiter->closed_until[0], last + BETWEEN_TURNS);
    const bool joins = now <= last + TOGETHER && swing->turned < last;
    if (!joins && now < next)
        return next;
    if (!joins)
        beat(limiter, now);
    swing->turned = now;
    return NEVER;
}

/* Follows a number to its new position. Returns whether it has turned back. */
static bool follow(struct swing *swing, float to, bool wraps)
{
    float moved = wraps ? remainderf(to - swing->furthest, 1) : to - swing->furthest;
    bool onward = moved * swing->direction > 0;
    if (!onward && fabsf(moved) <= TREMOR)
        return false;
    bool turned = !onward && swing->direction != 0;
    swing->furthest = to;
    swing->direction = copysignf(1, moved);
    return turned;
}

int64_t limiter_offer(struct limiter *limiter, const struct state *state, int64_t now)
{
    if (is_cut(&limiter->allowed, state)) {
        if (now < limiter->closed_until[0])
            return limiter->closed_until[0];
        beat(limiter, now);
        limiter_force(limiter, state);
        return NEVER;
    }

    const struct scene *scene = state_scene(state);
    struct state next = *state;
    int64_t retry = NEVER;
    for (int id = 0; id < SETTING_COUNT + scene->uniform_count; id++) {
        if (value_equal(&state->settings.of[id], &limiter->allowed.settings.of[id]))
            continue;
        struct swing swing = limiter->swings[id];
        const bool turns =
            follow(&swing, position(state, id), scene_setting(scene, id)->type == TYPE_DIRECTION);
        const int64_t wait = turns ? ask_to_turn(limiter, &swing, now) : NEVER;
        if (wait == NEVER)
            limiter->swings[id] = swing;
        else
            next.settings.of[id] = limiter->allowed.settings.of[id];
        retry = MIN(retry, wait);
    }
    limiter->allowed = next;
    return retry;
}

bool limiter_is_busy(const struct limiter *limiter, int64_t now)
{
    return now < limiter->closed_until[BEATS_A_SECOND - 2];
}
