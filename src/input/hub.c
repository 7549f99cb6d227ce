#include "input/hub.h"

#include "base/log.h"

#define REPEAT_DELAY (400 * MILLISECOND)
#define REPEAT_PERIOD (80 * MILLISECOND)
#define LEAN_PERIOD (16 * MILLISECOND)
/* Steps a second at full lean, however slow the frames; but a stall is not made up for with a leap. */
#define LEAN_SPEED 22
#define LONGEST_LEAP (250 * MILLISECOND)
#define PRESENCE_PERIOD (5 * SECOND)
/* Time to cross any slider. A button that is down for longer is stuck, and must not hold off the tour. */
#define LONGEST_HOLD (8 * SECOND)

#define FAULT "never falls silent, and is ignored until it does; it may be worn or badly wired"

static void repeat(void *data)
{
    struct hub *hub = data;
    int64_t now = clock_now();
    for (struct hold *hold = hub->holds; hold < hub->holds + MAX_HOLDS; hold++) {
        if (!hold->source || hold->next > hold->end)
            continue;
        /* After a slow frame the release may be waiting unread. Another turn of the loop lets it in first. */
        if (hold->next <= now && hold->may_be_tap) {
            hold->may_be_tap = false;
        } else if (hold->next <= now) {
            if (hold->speed != 0)
                hold->action.value.number =
                    hold->speed * (float)clock_seconds(MIN(now - hold->next + hold->period, LONGEST_LEAP));
            hold->next = now + hold->period;
            hub_emit(hub, &hold->action);
        }
        alarm_hasten(hub->alarm, hold->next);
    }
}

void hub_init(struct hub *hub, const struct exhibit *exhibit, const struct input_listener *listener,
              void *data)
{
    *hub = (struct hub){
        .exhibit = exhibit, .listener = listener, .data = data, .alarm = alarm_create(repeat, hub)};
}

void hub_finish(struct hub *hub)
{
    alarm_destroy(hub->alarm);
}

void hub_trace(const struct hub *hub, const struct source *source, const char *format, ...)
{
    if (!hub->listener->trace)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *event = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    hub->listener->trace(hub->data, source->name, event);
}

char *hub_describe_faults(const struct hub *hub, const struct source *source)
{
    if (!source->chatter)
        return NULL;
    g_autoptr(GString) names = g_string_new("");
    GHashTableIter controls;
    g_hash_table_iter_init(&controls, source->chatter);
    for (void *name, *chatter; g_hash_table_iter_next(&controls, &name, &chatter);)
        if (chatter_is_faulty(chatter, hub->exhibit, clock_now()))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", (const char *)name);
    return names->len ? g_strdup_printf("%s: %s " FAULT, source->name, names->str) : NULL;
}

bool hub_admits(struct hub *hub, struct source *source, const char *control, struct stir stir)
{
    if (!source->chatter)
        source->chatter = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    struct chatter *chatter = g_hash_table_lookup(source->chatter, control);
    if (!chatter) {
        chatter = g_new0(struct chatter, 1);
        g_hash_table_insert(source->chatter, (void *)control, chatter);
    }
    if (!chatter_detect(chatter, stir, hub->exhibit, clock_now()))
        return true;
    say_sparingly("%s: %s " FAULT, source->name, control);
    return false;
}

void hub_forget(struct hub *hub, struct source *source)
{
    hub_release_all(hub, source);
    g_clear_pointer(&source->chatter, g_hash_table_unref);
}

bool hub_emit(struct hub *hub, const struct action *action)
{
    if (hub->mode == INPUT_IGNORED)
        return false;
    hub->listener->act(hub->data, action);
    return true;
}

static struct hold *find_hold(struct hub *hub, const struct source *source, unsigned control)
{
    for (struct hold *hold = hub->holds; hold < hub->holds + MAX_HOLDS; hold++)
        if (hold->source == source && (!source || hold->control == control))
            return hold;
    return NULL;
}

static void start_hold(struct hub *hub, struct source *source, unsigned control, const struct action *action,
                       int64_t delay, int64_t period)
{
    struct hold *hold = find_hold(hub, NULL, 0);
    if (!hub_emit(hub, action) || !hold)
        return;
    int64_t now = clock_now();
    *hold = (struct hold){
        source, control, *action, now + delay, period, now + LONGEST_HOLD, .may_be_tap = delay > period};
    hold->action.repeat = true;
    alarm_hasten(hub->alarm, hold->next);
}

/* A sensor stays on for as long as people are about, and has to say so before the screen goes to sleep. It is
 * first heard from the main loop, since it may be on while the listener is still being set up. */
static void start_presence(struct hub *hub, struct source *source, unsigned control,
                           const struct action *action)
{
    const double sleep = settings_number(&hub->exhibit->settings, SET_SLEEP) * SECOND;
    const int64_t period =
        sleep > 0 ? (int64_t)CLAMP(sleep / 4, REPEAT_PERIOD, PRESENCE_PERIOD) : PRESENCE_PERIOD;
    struct hold *hold = find_hold(hub, NULL, 0);
    if (hold)
        *hold = (struct hold){source, control, *action, 0, period, .end = NEVER};
    alarm_set(hub->alarm, 0);
}

void hub_press(struct hub *hub, struct source *source, unsigned control, const struct action *action)
{
    hub_release(hub, source, control);
    if (action->type == ACTION_INCREASE || action->type == ACTION_DECREASE || action->type == ACTION_NUDGE)
        start_hold(hub, source, control, action, REPEAT_DELAY, REPEAT_PERIOD);
    else if (action->type == ACTION_PRESENCE)
        start_presence(hub, source, control, action);
    else
        hub_emit(hub, action);
}

void hub_lean(struct hub *hub, struct source *source, unsigned control, const struct action *action,
              float amount)
{
    const float speed = LEAN_SPEED * amount * action->value.number;
    if (!find_hold(hub, source, control)) {
        struct action first = *action;
        first.value.number = speed * (float)clock_seconds(LEAN_PERIOD);
        start_hold(hub, source, control, &first, LEAN_PERIOD, LEAN_PERIOD);
    }
    struct hold *hold = find_hold(hub, source, control);
    if (hold)
        hold->speed = speed;
}

void hub_release(struct hub *hub, const struct source *source, unsigned control)
{
    struct hold *hold = find_hold(hub, source, control);
    if (!hold)
        return;
    hold->source = NULL;
    /* So sleep is counted from when they left, and a short pulse is not lost. */
    if (hold->action.type == ACTION_PRESENCE)
        hub_emit(hub, &hold->action);
}

void hub_release_all(struct hub *hub, const struct source *source)
{
    for (struct hold *hold = hub->holds; hold < hub->holds + MAX_HOLDS; hold++)
        if (source ? hold->source == source : hold->action.type != ACTION_PRESENCE)
            hold->source = NULL;
}

void hub_turn(struct hub *hub, struct source *source, const char *control, const struct binding *binding,
              int steps)
{
    steps = CLAMP(steps, -32, 32) * (binding->reversed ? -1 : 1);
    if (steps == 0 || !hub_admits(hub, source, control, (struct stir){STIR_TURN, .steps = steps}))
        return;
    for (int i = abs(steps); i > 0; i--)
        hub_emit(hub, steps > 0 ? &binding->action : &binding->reverse);
}
