#include "input/axis.h"

/* Less than this share of the screen's height is no sign of a hand. */
#define POINTER_TREMOR 0.02f

static const struct action nothing = {.type = ACTION_NONE};

const char *device_control_name(unsigned type, unsigned code)
{
    const char *name = libevdev_event_code_get_name(type, code);
    return name ? name : "an unnamed control";
}

static struct stir pointer_at(const struct device *device, vec2s pixel)
{
    const float tremor = fmaxf(POINTER_TREMOR * device->hub->targets.screen.height, 1);
    return (struct stir){STIR_MOVE, .place = glms_vec2_divs(pixel, tremor)};
}

static bool is_down(const struct device *device, unsigned code)
{
    return libevdev_get_event_value(device->evdev, EV_KEY, code);
}

static const struct binding *find(const struct device *device, enum control_kind control, unsigned code,
                                  unsigned type)
{
    return bindings_find(device->hub->exhibit->bindings, control, code, type);
}

/* From 0 to 1 over the axis's range. */
static float fraction(const struct device *device, unsigned code, int value)
{
    float min = (float)libevdev_get_abs_minimum(device->evdev, code),
          max = (float)libevdev_get_abs_maximum(device->evdev, code);
    return max == min ? 0.5f : glm_clamp_zo(((float)value - min) / (max - min));
}

/* Quitting and switching consoles, which a grab hides from the kernel. The listener decides whether they
 * work. */
static bool run_shortcut(const struct device *device, unsigned code, bool bound)
{
    const struct hub *hub = device->hub;
    bool control = is_down(device, KEY_LEFTCTRL) || is_down(device, KEY_RIGHTCTRL);
    bool alt = is_down(device, KEY_LEFTALT) || is_down(device, KEY_RIGHTALT);
    int function = code >= KEY_F1 && code <= KEY_F10 ? (int)code - KEY_F1 + 1
                   : code == KEY_F11                 ? 11
                   : code == KEY_F12                 ? 12
                                                     : 0;
    if (hub->mode == INPUT_IGNORED)
        return false;
    if (hub->listener->quit && ((code == KEY_ESC && !bound) || (code == KEY_C && control)))
        hub->listener->quit(hub->data);
    else if (hub->listener->switch_console && alt && function)
        hub->listener->switch_console(hub->data, function);
    else
        return false;
    return true;
}

/* While frames are slow, few of a flood's presses get through. Sticks and pointers overrun in anyone's hand.
 */
static bool admit_key(struct device *device, unsigned code)
{
    const struct stir stir = {.kind =
                                  device->overrun && device->kind == DEVICE_KEYS ? STIR_FLOOD : STIR_PRESS};
    device->overrun = false;
    return hub_admits(device->hub, &device->source, device_control_name(EV_KEY, code), stir);
}

static void on_key(struct device *device, unsigned code, int value)
{
    const struct binding *binding = find(device, CONTROL_KEY, code, 0);
    bool points = code == BTN_LEFT || (code >= BTN_DIGI && code <= BTN_TOOL_QUADTAP);
    /* 2 is the kernel's own repeat, which on an IR remote turns one press into several. */
    if (value == 0)
        hub_release(device->hub, &device->source, code);
    else if (value == 1 && (binding || !points) && !run_shortcut(device, code, binding) &&
             admit_key(device, code))
        hub_press(device->hub, &device->source, code, binding ? &binding->action : &nothing);
    if (!device->proven)
        alarm_set(device->on_change, 0);
    device->proven = true;
}

static void move_cursor(struct device *device, vec2s to)
{
    struct hub *hub = device->hub;
    hub->cursor = VEC2(glm_clamp(to.x, 0, hub->targets.screen.width - 1),
                       glm_clamp(to.y, 0, hub->targets.screen.height - 1));
    if (hub_admits(hub, &device->source, "the pointer", pointer_at(device, hub->cursor)) &&
        hub_emit(hub, &nothing) && hub->listener->pointed)
        hub->listener->pointed(hub->data, hub->cursor);
}

static void on_relative(struct device *device, unsigned code, int value)
{
    const struct binding *binding = device->kind == DEVICE_KNOB ? axis_binding(device, EV_REL, code)
                                                                : find(device, CONTROL_AXIS, code, EV_REL);
    const float distance = (float)value * device->hub->targets.screen.height / 800;
    if (device->kind == DEVICE_MOUSE && code <= REL_Y)
        move_cursor(device, glms_vec2_add(device->hub->cursor,
                                          code == REL_X ? VEC2(distance, 0) : VEC2(0, distance)));
    else if (binding)
        hub_turn(device->hub, &device->source, device_control_name(EV_REL, code), binding, value);
}

/* Where a contact is; with no slot, by the single-touch axes. */
static vec2s locate(const struct device *device, int slot)
{
    const struct hub *hub = device->hub;
    bool multi = slot >= 0 || !libevdev_has_event_code(device->evdev, EV_ABS, ABS_X);
    vec2s raw;
    for (unsigned axis = 0; axis < 2; axis++) {
        unsigned code = (multi ? ABS_MT_POSITION_X : ABS_X) + axis;
        raw.raw[axis] = fraction(device, code,
                                 slot >= 0 ? libevdev_get_slot_value(device->evdev, (unsigned)slot, code)
                                           : libevdev_get_event_value(device->evdev, EV_ABS, code));
    }
    return gesture_locate(raw, &hub->exhibit->settings, hub->rotation, hub->targets.screen);
}

/* A finger that lands is a press. When it lifts, that is admitted if its last move was. */
static bool admit_contacts(struct device *device, const vec2s contacts[2], int count)
{
    const char *name = device->kind == DEVICE_TOUCH ? "the touch" : "the left button";
    if (count > device->contacts)
        device->admitted = hub_admits(device->hub, &device->source, name, (struct stir){.kind = STIR_PRESS});
    else if (count > 0 && count == device->contacts)
        device->admitted = hub_admits(device->hub, &device->source, name,
                                      pointer_at(device, glms_vec2_add(contacts[0], contacts[1])));
    device->contacts = count;
    return device->admitted;
}

void device_touch(struct device *device, const vec2s contacts[2], int count)
{
    struct hub *hub = device->hub;
    const bool admitted = admit_contacts(device, contacts, count);
    struct action actions[2];
    for (int i = 0, n = gesture_update(&device->gesture, &hub->targets, contacts, count, actions); i < n; i++)
        if (admitted)
            hub_emit(hub, &actions[i]);
}

static void on_report(struct device *device)
{
    struct hub *hub = device->hub;
    vec2s contacts[2] = {0};
    int count = 0, slots = libevdev_get_num_slots(device->evdev);
    if (device->kind == DEVICE_TABLET)
        move_cursor(device, locate(device, -1));
    if (device->kind != DEVICE_TOUCH) {
        contacts[0] = hub->cursor;
        count = is_down(device, BTN_LEFT);
    }
    for (int slot = 0; device->kind == DEVICE_TOUCH && slot < CLAMP(slots, 1, MAX_CONTACTS); slot++) {
        bool down = slots > 0
                        ? libevdev_get_slot_value(device->evdev, (unsigned)slot, ABS_MT_TRACKING_ID) >= 0
                        : is_down(device, BTN_TOUCH) || is_down(device, BTN_LEFT);
        vec2s at = locate(device, slots > 0 ? slot : -1);
        if (gesture_admit(&device->gesture, slot, down ? &at : NULL, clock_now()) && count < 2)
            contacts[count++] = at;
    }
    device_touch(device, contacts, count);
}

void device_translate(struct device *device, const struct input_event *event)
{
    if (event->type != EV_SYN || event->code == SYN_DROPPED) {
        const char *name = libevdev_event_code_get_name(event->type, event->code);
        if (event->type == EV_MSC)
            hub_trace(device->hub, &device->source, "%s %#x", name ? name : "EV_MSC", (unsigned)event->value);
        else
            hub_trace(device->hub, &device->source, "%s (%u) %d", name ? name : "unnamed", event->code,
                      event->value);
    }

    device->overrun |= event->type == EV_SYN && event->code == SYN_DROPPED;
    if (event->type == EV_KEY)
        on_key(device, event->code, event->value);
    else if (event->type == EV_REL)
        on_relative(device, event->code, event->value);
    else if (event->type == EV_ABS)
        device->moved |= UINT64_C(1) << event->code;
    else if (event->type == EV_SYN && event->code == SYN_REPORT && device->kind >= DEVICE_MOUSE)
        on_report(device);
    else if (event->type == EV_SYN && event->code == SYN_REPORT)
        axes_report(device);
}
