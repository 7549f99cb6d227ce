#include "kiosk/rehearsal.h"

#include "base/log.h"

/*
 * The nth look of a freshly entered scene: itself, each preset, and then each other value of each switch and
 * choice. Sliders need none, since their numbers are put together from figures. Returns false past the last.
 */
static bool vary(struct state *state, int n)
{
    const struct scene *scene = state_scene(state);
    if (n > 0 && n <= scene->preset_count)
        state_apply(state, &(struct action){.type = ACTION_PRESET, .id = n - 1});
    n -= scene->preset_count;

    for (int i = 0; n > 0 && i < scene->knob_count; i++) {
        const int id = scene->knobs[i];
        const struct setting *setting = scene_setting(scene, id);
        const int others = setting->type == TYPE_CHOICE ? (int)g_strv_length((char **)setting->choices) - 1
                                                        : setting->type == TYPE_SWITCH;
        if (n <= others) {
            int value = (settings_int(&state->settings, id) + n) % (others + 1);
            settings_put(&state->settings, id, (struct value){.number = (float)value});
        }
        n -= others;
    }
    return n <= 0;
}

static bool enter(struct state *state, const struct rehearsal *rehearsal)
{
    state->language = rehearsal->language;
    state_enter(state, rehearsal->scene);
    return vary(state, rehearsal->look);
}

static void advance(struct rehearsal *rehearsal, const struct exhibit *exhibit)
{
    rehearsal->look++;
    if (enter(&(struct state){.exhibit = exhibit}, rehearsal))
        return;
    rehearsal->look = 0;
    rehearsal->scene = (rehearsal->scene + 1) % exhibit->scene_count;
    rehearsal->language += rehearsal->scene == 0;
}

bool rehearsal_step(struct rehearsal *rehearsal, struct renderer *renderer, const struct overlay *overlay,
                    const struct frame *frame)
{
    struct state state = {.exhibit = frame->state->exhibit};
    struct frame trial = *frame;
    trial.state = &state;
    trial.news.touring = false; /* it is a visitor's first press that must not wait */

    /* The other languages need only their text, which is quick enough to do a scene at a time. */
    do {
        enter(&state, rehearsal);
        struct outcome outcome =
            (rehearsal->language ? renderer_lay_out : renderer_prepare)(renderer, &trial);
        renderer_prefetch(renderer, frame->state); /* keeps what is on show from being the one to make room */
        if (outcome.incomplete)
            return false;
        if (outcome.failure)
            say_sparingly("%s", outcome.failure);
        while (++state.knob < state_scene(&state)->knob_count)
            renderer_lay_out(renderer, &trial);
        advance(rehearsal, state.exhibit);
    } while (rehearsal->language > 0 && rehearsal->look > 0);

    rehearsal->over = rehearsal->language == state.exhibit->language_count ||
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
