#include "input/device.h"

#include "base/hotplug.h"
#include "base/log.h"
#include "input/axis.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>

#define HAS(type, code) libevdev_has_event_code(evdev, type, code)

enum {
    EVENTS_A_TURN = 256 /* so that a flooding device leaves time for the picture */
};

static int count_codes(const struct libevdev *evdev, unsigned type)
{
    int count = 0;
    for (int code = 0; code <= libevdev_event_type_get_max(type); code++)
        count += HAS(type, (unsigned)code);
    return count;
}

static bool classify(const struct libevdev *evdev, enum device_kind *kind)
{
    int keys = count_codes(evdev, EV_KEY), axes = count_codes(evdev, EV_REL) + count_codes(evdev, EV_ABS);
    bool plane = (HAS(EV_ABS, ABS_X) && HAS(EV_ABS, ABS_Y)) || HAS(EV_ABS, ABS_MT_POSITION_X);
    bool direct = libevdev_has_property(evdev, INPUT_PROP_DIRECT);

    if (libevdev_has_property(evdev, INPUT_PROP_ACCELEROMETER))
        return false;
    if (plane && (direct || (HAS(EV_KEY, BTN_TOUCH) && !HAS(EV_KEY, BTN_TOOL_FINGER))))
        *kind = DEVICE_TOUCH;
    else if (plane && HAS(EV_KEY, BTN_LEFT))
        *kind = DEVICE_TABLET;
    else if (HAS(EV_REL, REL_X) && HAS(EV_REL, REL_Y) && HAS(EV_KEY, BTN_LEFT))
        *kind = DEVICE_MOUSE;
    else if (axes == 1 && keys == 0)
        *kind = DEVICE_KNOB;
    else if (keys == 0 && libevdev_has_event_type(evdev, EV_ABS) && !HAS(EV_ABS, ABS_HAT0X) &&
             (!plane || HAS(EV_ABS, ABS_Z)))
        *kind = DEVICE_SLIDERS;
    else
        *kind = plane || HAS(EV_ABS, ABS_HAT0X) || HAS(EV_KEY, BTN_GAMEPAD) || HAS(EV_KEY, BTN_JOYSTICK)
                    ? DEVICE_GAMEPAD
                    : DEVICE_KEYS;
    return keys + axes > 0;
}

/* An accelerometer that does not say what it is would keep waking the loop. Whoever traces wants to see it
 * all. */
static bool is_wanted(const struct device *device)
{
    bool wanted = device->kind != DEVICE_SLIDERS || device->hub->listener->trace;
    for (unsigned code = 0; !wanted && code < ABS_CNT; code++)
        wanted = libevdev_has_event_code(device->evdev, EV_ABS, code) && axis_binding(device, EV_ABS, code);
    return wanted;
}

static void read_events(void *data)
{
    struct device *device = data;
    unsigned mode = LIBEVDEV_READ_FLAG_NORMAL;
    for (int i = 0; !device->gone && (i < EVENTS_A_TURN || mode == LIBEVDEV_READ_FLAG_SYNC); i++) {
        struct input_event event;
        int status = libevdev_next_event(device->evdev, mode, &event);
        if (status == -EAGAIN && mode == LIBEVDEV_READ_FLAG_NORMAL)
            return;
        if (status < 0 && status != -EAGAIN) {
            device->gone = true;
            g_clear_handle_id(&device->watch, g_source_remove);
            alarm_set(device->on_change, 0);
        } else if (status >= 0) {
            device_translate(device, &event);
        }
        /* After SYN_DROPPED, libevdev makes up the events that lead to the device's present state. */
        mode = status == LIBEVDEV_READ_STATUS_SYNC ? LIBEVDEV_READ_FLAG_SYNC : LIBEVDEV_READ_FLAG_NORMAL;
    }
    alarm_set(device->backlog, device->gone ? NEVER : 0);
}

static gboolean on_readable(int fd, GIOCondition condition, void *data)
{
    read_events(data);
    return G_SOURCE_CONTINUE;
}

struct device *device_create(struct hub *hub, struct libevdev *evdev, enum device_kind kind)
{
    struct device *device = g_new(struct device, 1);
    *device = (struct device){.hub = hub,
                              .source.name = g_utf8_make_valid(libevdev_get_name(evdev), -1),
                              .evdev = evdev,
                              .kind = kind,
                              .proven = true,
                              .has_keys = count_codes(evdev, EV_KEY) > 0};
    axes_settle(device);
    return device;
}

struct device *device_open(struct hub *hub, const char *path, struct alarm *on_change, GError **error)
{
    int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        int code = errno;
        g_autofree char *why = hotplug_explain(path, code);
        if (code != ENOENT && code != ENODEV && code != ENXIO)
            fail(error, "%s", why);
        return NULL;
    }
    struct libevdev *evdev = NULL;
    enum device_kind kind;
    if (libevdev_new_from_fd(fd, &evdev) < 0 || !classify(evdev, &kind)) {
        libevdev_free(evdev);
        close(fd);
        return NULL;
    }

    struct device *device = device_create(hub, evdev, kind);
    device->path = g_strdup(path);
    if (!is_wanted(device)) {
        device_close(device);
        return NULL;
    }
    device->proven = false;
    device->watch = g_unix_fd_add(fd, G_IO_IN | G_IO_HUP | G_IO_ERR, on_readable, device);
    device->backlog = alarm_create(read_events, device);
    device->on_change = on_change;
    device_update_grab(device);
    return device;
}

void device_close(struct device *device)
{
    hub_forget(device->hub, &device->source);
    g_clear_handle_id(&device->watch, g_source_remove);
    alarm_destroy(device->backlog);
    if (device->path)
        close(libevdev_get_fd(device->evdev));
    libevdev_free(device->evdev);
    g_free((char *)device->source.name);
    g_free(device->path);
    g_free(device);
}

/* A board's own power button, as against such a key on a keyboard or a remote, which USB gives a node of its
 * own. */
static bool is_power_button(const struct device *device)
{
    const struct libevdev *evdev = device->evdev;
    int bus = libevdev_get_id_bustype(evdev);
    return HAS(EV_KEY, KEY_POWER) && bus != BUS_USB && bus != BUS_BLUETOOTH &&
           count_codes(evdev, EV_KEY) <= 8 &&
           !bindings_find(device->hub->exhibit->bindings, CONTROL_KEY, KEY_POWER, 0);
}

/* The console would never see these keys come up, and would go on taking Ctrl and Alt for held. */
static void lift_keys(const struct device *device)
{
    for (unsigned short code = 1; code < BTN_MISC; code++) {
        const struct input_event events[] = {{.type = EV_KEY, .code = code}, {.type = EV_SYN}};
        if (libevdev_get_event_value(device->evdev, EV_KEY, code) &&
            write(libevdev_get_fd(device->evdev), events, sizeof events) < 0)
            return;
    }
}

void device_update_grab(struct device *device)
{
    bool wanted = device->hub->mode == INPUT_GRABBED && !is_power_button(device);
    if (wanted == device->grabbed || device->gone || !device->path)
        return;
    if (wanted)
        lift_keys(device);
    if (libevdev_grab(device->evdev, wanted ? LIBEVDEV_GRAB : LIBEVDEV_UNGRAB) == -EBUSY)
        say_sparingly("%s is grabbed by another program, so its events do not arrive", device->source.name);
    else
        device->grabbed = wanted;
}

void device_add_to(const struct device *device, struct attached *attached)
{
    const struct libevdev *evdev = device->evdev;
    /* Every HDMI port has a CEC node that claims all keys, whether or not there is a remote. */
    if (is_power_button(device) || (libevdev_get_id_bustype(evdev) == BUS_CEC && !device->proven))
        return;
    attached->knob |= device->kind == DEVICE_KNOB;
    attached->touch |= device->kind == DEVICE_TOUCH;
    attached->mouse |= device->kind == DEVICE_MOUSE || device->kind == DEVICE_TABLET;
    for (unsigned code = 0; code < KEY_CNT; code++) {
        attached->keys[code] |= HAS(EV_KEY, code);
        if (code < REL_CNT)
            attached->relative[code] |= HAS(EV_REL, code) && device->kind != DEVICE_KEYS;
        if (code < ABS_CNT && HAS(EV_ABS, code) && device->kind < DEVICE_MOUSE) {
            const struct binding *binding = axis_binding(device, EV_ABS, code);
            if (!binding || binding->control != CONTROL_AXIS)
                continue;
            attached->absolute[code] = true;
            attached->turns[code] |= device->kind == DEVICE_KNOB || axis_slides(device, code);
        }
    }
}
