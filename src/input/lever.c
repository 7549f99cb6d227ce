#include "input/lever.h"

/* Less than these is no sign of a hand: a share of a stick's lean, and of a knob's travel. */
#define STICK_TREMOR 0.25f
#define KNOB_TREMOR 0.05f
/* Of the travel, at each end. A track stops a little short of its supply. */
#define END_MARGIN 0.01f

/* A stick must come well back before it counts again, so one that wavers at the threshold acts once. */
static int direction(float lean, int before)
{
    return lean * (float)before > 0.35f ? before : fabsf(lean) < 0.6f ? 0 : lean > 0 ? 1 : -1;
}

void lever_settle(struct lever *lever, float position, int64_t until)
{
    const float lean = 2 * position - 1;
    *lever = (struct lever){.settled = until,
                            .scene = -1,
                            .direction = direction(lean, 0),
                            .parked = fabsf(lean) > STICK_TREMOR ? lean : 0};
    steady_rest(&lever->steady, position, clock_now());
}

/* Each scene has an equal share of the travel. Within its share the knob does nothing, or the scene would
 * keep starting again. */
static struct action choose_scene(struct lever *lever, const struct exhibit *exhibit, float position)
{
    const int scene = MIN((int)(position * (float)exhibit->scene_count), exhibit->scene_count - 1);
    struct action action = {.type = scene == lever->scene ? ACTION_NONE : ACTION_SCENE};
    action_set_name(&action, exhibit->scenes[scene].name, NULL);
    lever->scene = scene;
    return action;
}

static struct action slide_to(const struct binding *binding, float position)
{
    struct action action = binding->action.type == ACTION_NUDGE ? binding->action : (struct action){.id = -1};
    action.type = ACTION_SLIDE;
    action.value.number = position;
    return action;
}

bool lever_slide(struct lever *lever, const struct lever_link *link, float position)
{
    const int64_t now = clock_now(), last_move = lever->steady.marked;
    if (now < lever->settled) {
        steady_rest(&lever->steady, position, now);
        return false;
    }
    if (!steady_follow(&lever->steady, position, now))
        return false;
    const float tremor = fmaxf(KNOB_TREMOR, 2 * steady_gate(&lever->steady));
    if (!hub_admits(link->hub, link->source, link->name,
                    (struct stir){STIR_MOVE, .place = VEC2(position / tremor, 0)}))
        return false;

    /* The tour or another control may have changed the scene since. */
    if (now - last_move > 5 * SECOND)
        lever->scene = -1;
    position = glm_clamp_zo((position - END_MARGIN) / (1 - 2 * END_MARGIN));
    const struct action action = link->binding->action.type == ACTION_NEXT
                                     ? choose_scene(lever, link->hub->exhibit, position)
                                     : slide_to(link->binding, position);
    hub_emit(link->hub, &action);
    return true;
}

/* Whether the dial's setting can take any fraction of a step. All others step as under a held button. */
static bool is_smooth(const struct action *action)
{
    if (action->type != ACTION_NUDGE || action->id < 0)
        return false;
    const enum setting_type type = setting_table[action->id].type;
    return type == TYPE_NUMBER || type == TYPE_DIRECTION;
}

bool lever_lean(struct lever *lever, const struct lever_link *link, float position)
{
    const struct binding *binding = link->binding;
    const float lean = 2 * position - 1;
    /* One that is jammed, or not connected, would pass for a visitor at every start. */
    if (lever->parked != 0 && fabsf(lean - lever->parked) < STICK_TREMOR)
        return false;
    lever->parked = 0;

    const int before = lever->direction;
    /* Every stick trembles about its middle, where it does nothing. */
    const bool leaning = fabsf(lean) > STICK_TREMOR, resting = !leaning && !lever->leaning;
    const struct stir stir = {STIR_MOVE, .place = VEC2(lean / STICK_TREMOR, 0)};
    lever->direction = direction(lean, before);
    lever->leaning = leaning;
    if (resting || !hub_admits(link->hub, link->source, link->name, stir)) {
        hub_release(link->hub, link->source, link->control);
        return false;
    }

    if (is_smooth(&binding->action) && leaning)
        hub_lean(link->hub, link->source, link->control, &binding->action, lean);
    else if (lever->direction == 0)
        hub_release(link->hub, link->source, link->control);
    else if (lever->direction != before)
        hub_press(link->hub, link->source, link->control,
                  lever->direction > 0 ? &binding->action : &binding->reverse);
    return true;
}
