#include "exhibit/gate.h"

#include "base/clock.h"

/* Frames reach the screen a little after they pass here, and not all equally late. */
#define WINDOW (1100 * MILLISECOND)

static float position(const struct state *state, int id)
{
    return setting_position(scene_setting(state_scene(state), id), settings_number(&state->settings, id));
}

static bool swings(const struct scene *scene, int id)
{
    const struct setting *setting = scene_setting(scene, id);
    return setting->section == SECTION_SCENE && setting_is_slider(setting);
}

void gate_force(struct gate *gate, const struct state *state)
{
    gate->shown = *state;
    for (int id = 0; id < SETTING_COUNT + state_scene(state)->uniform_count; id++)
        gate->swings[id] =
            (struct swing){.furthest = swings(state_scene(state), id) ? position(state, id) : 0};
}

/* Follows a number to its new position. Returns whether it has turned back. */
static bool follow(struct swing *swing, float to, bool wraps)
{
    float moved = wraps ? remainderf(to - swing->furthest, 1) : to - swing->furthest;
    bool onward = moved * swing->direction > 0;
    if (!onward && fabsf(moved) <= 0.1f)
        return false;
    bool turned = !onward && swing->direction != 0;
    *swing = (struct swing){.furthest = to, .direction = copysignf(1, moved)};
    return turned;
}

int64_t gate_offer(struct gate *gate, const struct state *state, int64_t now)
{
    const struct state *shown = &gate->shown;
    const struct scene *scene = state_scene(state);
    bool new_scene = state->scene != shown->scene;
    bool cut = new_scene || state->language != shown->language || state->mesh_steps != shown->mesh_steps ||
               state->preset != shown->preset;

    struct swing moved[VALUE_COUNT];
    memcpy(moved, gate->swings, sizeof moved);
    for (int id = 0; !new_scene && id < SETTING_COUNT + scene->uniform_count; id++) {
        if (value_equal(&state->settings.of[id], &shown->settings.of[id]))
            continue;
        cut |= !swings(scene, id) ||
               follow(&moved[id], position(state, id), scene_setting(scene, id)->type == TYPE_DIRECTION);
    }

    if (cut) {
        if (now < gate->closed_until[0])
            return gate->closed_until[0];
        memmove(gate->closed_until, gate->closed_until + 1, sizeof(int64_t) * (CUTS_A_SECOND - 1));
        gate->closed_until[CUTS_A_SECOND - 1] = now + WINDOW;
    }
    if (new_scene) {
        gate_force(gate, state);
    } else {
        gate->shown = *state;
        memcpy(gate->swings, moved, sizeof moved);
    }
    return NEVER;
}
