#include "kiosk/rehearsal.h"

#include "base/log.h"

bool rehearsal_step(struct rehearsal *rehearsal, struct renderer *renderer, const struct overlay *overlay,
                    const struct frame *frame)
{
    const struct exhibit *exhibit = frame->state->exhibit;
    struct state state = {.exhibit = exhibit, .language = rehearsal->language};
    state_enter(&state, rehearsal->scene);
    for (int i = 0; i < rehearsal->preset; i++) {
        state_apply(&state, &(struct action){.type = ACTION_NEXT_PRESET});
        state_apply(&state, &(struct action){.type = ACTION_NEXT_SETTING});
    }

    struct frame trial = *frame;
    trial.state = &state;
    struct outcome outcome = renderer_prepare(renderer, &trial);
    renderer_prefetch(renderer, frame->state); /* keeps what is on show from being the one to make room */
    if (outcome.incomplete)
        return false;
    if (outcome.failure)
        say_sparingly("%s", outcome.failure);

    if (rehearsal->language == 0 && rehearsal->preset++ < state_scene(&state)->preset_count)
        return true;
    rehearsal->preset = 0;
    if (++rehearsal->scene == exhibit->scene_count) {
        rehearsal->scene = 0;
        rehearsal->language++;
    }
    rehearsal->over = rehearsal->language == exhibit->language_count ||
                      (rehearsal->language > 0 && !overlay_has_room(overlay));
    return !rehearsal->over;
}

void rehearsal_look_ahead(struct renderer *renderer, const struct state *state)
{
    static const struct action actions[] = {{.type = ACTION_NUDGE, .id = SET_DETAIL, .value.number = 1},
                                            {.type = ACTION_NUDGE, .id = SET_DETAIL, .value.number = -1},
                                            {.type = ACTION_NEXT},
                                            {.type = ACTION_PREVIOUS},
                                            {.type = ACTION_NEXT_MESH}};
    for (size_t i = scene_has_knob(state_scene(state), SET_DETAIL) ? 0 : 2; i < G_N_ELEMENTS(actions); i++) {
        struct state next = *state;
        state_apply(&next, &actions[i]);
        renderer_prefetch(renderer, &next);
    }
    renderer_prefetch(renderer, state);
}
