#include "input/virtual.h"

#include "input/internal.h"

enum {
    AXIS_END = 32767
};

struct input *input_create_virtual(const struct exhibit *exhibit, const struct input_listener *listener,
                                   void *data)
{
    struct input *input = input_allocate(exhibit, listener, data);
    input_set_exhibit(input, exhibit);
    return input;
}

static void enable(struct libevdev *evdev, unsigned type, unsigned first, unsigned last)
{
    static const struct input_absinfo axis = {.minimum = -AXIS_END, .maximum = AXIS_END};
    for (unsigned code = first; code <= last; code++)
        libevdev_enable_event_code(evdev, type, code, type == EV_ABS ? &axis : NULL);
}

struct device *virtual_plug(struct input *input, enum virtual_kind kind, const char *name)
{
    /* With no descriptor, libevdev only keeps what the device can do and what state it is in. */
    struct libevdev *evdev = libevdev_new();
    libevdev_set_name(evdev, name);
    enum device_kind like = DEVICE_KEYS;
    if (kind == VIRTUAL_KEYBOARD) {
        enable(evdev, EV_KEY, KEY_ESC, KEY_MICMUTE);
    } else if (kind == VIRTUAL_GAMEPAD) {
        like = DEVICE_GAMEPAD;
        enable(evdev, EV_KEY, BTN_JOYSTICK, BTN_THUMBR);
        enable(evdev, EV_KEY, BTN_DPAD_UP, BTN_DPAD_RIGHT);
        enable(evdev, EV_ABS, ABS_X, ABS_RZ);
        enable(evdev, EV_ABS, ABS_HAT0X, ABS_HAT0Y);
    } else {
        like = DEVICE_TOUCH;
        enable(evdev, EV_KEY, BTN_RIGHT, BTN_MIDDLE);
        enable(evdev, EV_REL, REL_HWHEEL, REL_HWHEEL);
        enable(evdev, EV_REL, REL_WHEEL, REL_WHEEL);
    }
    struct device *device = device_create(&input->hub, evdev, like);
    g_ptr_array_add(input->devices, device);
    input_update_attached(input);
    return device;
}

void virtual_unplug(struct input *input, struct device *device)
{
    g_ptr_array_remove(input->devices, device);
    input_update_attached(input);
}

/* As the kernel would: only a change is an event. */
static void send(struct device *device, unsigned type, unsigned code, int value)
{
    if (!libevdev_has_event_code(device->evdev, type, code) ||
        value == libevdev_get_event_value(device->evdev, type, code))
        return;
    if (type != EV_REL)
        libevdev_set_event_value(device->evdev, type, code, value);
    device_translate(device, &(struct input_event){.type = (__u16)type, .code = (__u16)code, .value = value});
    if (type == EV_ABS)
        device_translate(device, &(struct input_event){.type = EV_SYN, .code = SYN_REPORT});
}

void virtual_key(struct device *device, unsigned code, bool down)
{
    send(device, EV_KEY, code, down);
}

void virtual_release_keys(struct device *device)
{
    for (unsigned code = 0; code < KEY_CNT; code++)
        virtual_key(device, code, false);
}

void virtual_axis(struct device *device, unsigned code, float value)
{
    send(device, EV_ABS, code, (int)lroundf(glm_clamp(value, -1, 1) * AXIS_END));
}

void virtual_wheel(struct device *device, unsigned code, int steps)
{
    send(device, EV_REL, code, steps);
}

void virtual_touch(struct device *device, const vec2s *pixel)
{
    const vec2s contacts[2] = {pixel ? *pixel : VEC2(0, 0)};
    device_touch(device, contacts, pixel ? 1 : 0);
}

static struct wire *wire_of(const struct input *input, const struct binding *binding)
{
    for (guint i = 0; i < input->wires->len; i++)
        if (((struct wire *)input->wires->pdata[i])->binding == binding)
            return input->wires->pdata[i];
    g_error("%s is not wired in the present exhibit", binding->name);
}

void virtual_press(struct input *input, const struct binding *binding, bool down)
{
    wire_press(wire_of(input, binding), down);
}

/* `reverse` makes up for how the real one is wired, which this is not. */
void virtual_turn(struct input *input, const struct binding *binding, int steps)
{
    wire_turn(wire_of(input, binding), binding->reversed ? -steps : steps);
}

void virtual_slide(struct input *input, const struct binding *binding, float position)
{
    wire_slide(wire_of(input, binding), glm_clamp_zo(position));
}

bool virtual_is_lit(const struct input *input, const struct binding *binding)
{
    return wire_of(input, binding)->lit;
}
