#include "input/axis.h"

enum {
    FINEST_SWITCH = 126, /* an axis with no more steps than this is a hat, or an encoder's count */
    EIGHT_BITS = 255,
};

enum habit {
    HABIT_COUNTS, /* an encoder: changes are steps */
    HABIT_LEANS,  /* a stick */
    HABIT_SLIDES, /* a potentiometer */
};

static int64_t span(const struct device *device, unsigned code)
{
    return (int64_t)libevdev_get_abs_maximum(device->evdev, code) -
           libevdev_get_abs_minimum(device->evdev, code);
}

const struct binding *axis_binding(const struct device *device, unsigned type, unsigned code)
{
    const GArray *bindings = device->hub->exhibit->bindings;
    const struct binding *binding = bindings_find(bindings, CONTROL_AXIS, code, type);
    if (device->kind == DEVICE_KNOB) {
        /* A line for the very axis counts only if it came later than the one for all knobs. */
        const struct binding *any = bindings_find(bindings, CONTROL_KNOB, 0, 0);
        binding = binding && binding < any ? binding : any;
    } else if (binding && !binding->written && device->kind != DEVICE_GAMEPAD) {
        /* The defaults are for sticks and hats. */
        return NULL;
    }
    return binding && binding->action.type != ACTION_NONE ? binding : NULL;
}

/* The kernel's rotary-encoder driver may be given any number of steps. It alone sets a flat of 1. */
static bool is_counter(const struct device *device, unsigned code)
{
    return span(device, code) <= FINEST_SWITCH || (libevdev_get_id_bustype(device->evdev) == BUS_HOST &&
                                                   libevdev_get_abs_flat(device->evdev, code) == 1);
}

/* No device says whether an axis has a spring, and a board of knobs calls itself a joystick. */
static enum habit habit_of(const struct device *device, unsigned code, const struct binding *binding)
{
    if (binding->spring != SPRING_AUTO)
        return binding->spring == SPRING_YES ? HABIT_LEANS : HABIT_SLIDES;
    if (device->kind == DEVICE_KNOB)
        return is_counter(device, code) ? HABIT_COUNTS : HABIT_SLIDES;

    const bool gamepad = libevdev_has_event_code(device->evdev, EV_KEY, BTN_GAMEPAD);
    const bool arcade = device->has_keys && span(device, code) <= EIGHT_BITS;
    if (gamepad || arcade || span(device, code) <= FINEST_SWITCH)
        return HABIT_LEANS;
    const bool names_slider = binding->action.type == ACTION_NUDGE && !binding->action.points;
    const bool of_stick = code == ABS_X || code == ABS_Y || code == ABS_RX || code == ABS_RY;
    return device->kind == DEVICE_GAMEPAD && of_stick && !names_slider ? HABIT_LEANS : HABIT_SLIDES;
}

bool axis_slides(const struct device *device, unsigned code)
{
    const struct binding *binding = axis_binding(device, EV_ABS, code);
    return binding && habit_of(device, code, binding) == HABIT_SLIDES;
}

static float position_of(const struct device *device, unsigned code, const struct binding *binding)
{
    const struct input_absinfo *axis = libevdev_get_abs_info(device->evdev, code);
    const float position =
        binding_position(binding, (float)axis->value, (float)axis->minimum, (float)axis->maximum);
    /* Evdev counts a stick downwards. */
    return axis_is_upright(code) && habit_of(device, code, binding) == HABIT_LEANS ? 1 - position : position;
}

static void count(struct device *device, unsigned code, const struct binding *binding)
{
    const int value = libevdev_get_event_value(device->evdev, EV_ABS, code);
    const int64_t turn = span(device, code);
    int64_t steps = (int64_t)value - device->count;
    device->count = value;
    /* A jump of over half the range is a roll-over the short way round. */
    if (2 * llabs(steps) > turn && turn > 2)
        steps = steps < 0 ? MAX(steps + turn, 1) : MIN(steps - turn, -1);
    hub_turn(device->hub, &device->source, device_control_name(EV_ABS, code), binding,
             (int)CLAMP(steps, -100, 100));
}

static void settle(struct device *device, unsigned code, int64_t until)
{
    const struct binding *binding = axis_binding(device, EV_ABS, code);
    if (binding)
        lever_settle(&device->levers[code], position_of(device, code, binding), until);
}

void axes_settle(struct device *device)
{
    for (unsigned code = 0; code < ABS_CNT; code++) {
        if (!libevdev_has_event_code(device->evdev, EV_ABS, code))
            continue;
        device->count = libevdev_get_event_value(device->evdev, EV_ABS, code);
        settle(device, code, clock_now() + LEVER_SETTLING);
    }
}

void axes_report(struct device *device)
{
    /* Until a USB device first reports, the kernel has all its axes at 0. Then they jump to where they are.
     */
    const bool introduction = !device->reported && __builtin_popcountll(device->moved) > 1;
    for (unsigned code = 0; code < ABS_CNT; code++) {
        const struct binding *binding = device->moved >> code & 1 ? axis_binding(device, EV_ABS, code) : NULL;
        if (!binding)
            continue;
        const struct lever_link link = {device->hub, &device->source, binding,
                                        device_control_name(EV_ABS, code), KEY_CNT + code};
        const enum habit habit = habit_of(device, code, binding);
        if (habit == HABIT_COUNTS)
            count(device, code, binding);
        else if (habit == HABIT_LEANS)
            lever_lean(&device->levers[code], &link, position_of(device, code, binding));
        else if (introduction)
            settle(device, code, device->levers[code].settled);
        else
            lever_slide(&device->levers[code], &link, position_of(device, code, binding));
    }
    device->moved = 0;
    device->reported = true;
}
