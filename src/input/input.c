#include "input/internal.h"

#include "base/hotplug.h"
#include "base/log.h"
#include "input/analog.h"
#include "input/axis.h"
#include "input/gpio.h"

void input_update_attached(struct input *input)
{
    struct attached attached = {0};
    for (guint i = 0; i < input->devices->len; i++)
        device_add_to(input->devices->pdata[i], &attached);
    for (guint i = 0; i < input->wires->len; i++) {
        const struct wire *wire = input->wires->pdata[i];
        if (wire_is_claimed(wire))
            binding_add_to(wire->binding, &attached);
    }
    if (memcmp(&attached, &input->attached, sizeof attached) == 0)
        return;
    input->attached = attached;
    if (input->hub.listener->changed)
        input->hub.listener->changed(input->hub.data);
}

static gboolean has_path(const void *device, const void *path)
{
    return g_str_equal(((const struct device *)device)->path, path);
}

static void scan_devices(void *data)
{
    struct input *input = data;
    for (guint i = input->devices->len; i-- > 0;)
        if (((struct device *)input->devices->pdata[i])->gone)
            g_ptr_array_remove_index(input->devices, i);

    g_auto(GStrv) paths = hotplug_list("/dev/input/event*");
    g_autoptr(GError) error = NULL;
    for (char **path = paths; *path; path++) {
        if (g_ptr_array_find_with_equal_func(input->devices, *path, has_path, NULL))
            continue;
        struct device *device = device_open(&input->hub, *path, input->device_alarm, error ? NULL : &error);
        if (device)
            g_ptr_array_add(input->devices, device);
    }
    say_once(&input->trouble, error ? error->message : NULL);
    input_update_attached(input);
}

static void claim_wires(void *data)
{
    struct input *input = data;
    for (guint i = 0; i < input->wires->len; i++) {
        wire_claim(input->wires->pdata[i]);
        /* Nothing announces that a busy line has been let go, and an ADC may have no node for udev to
         * announce. */
        if (!wire_is_claimed(input->wires->pdata[i]))
            alarm_set(input->wire_alarm, clock_now() + SECOND);
    }
    input_update_attached(input);
}

static void on_hotplug(void *alarm, struct udev_device *device)
{
    alarm_set(alarm, 0);
}

struct input *input_allocate(const struct exhibit *exhibit, const struct input_listener *listener, void *data)
{
    struct input *input = g_new0(struct input, 1);
    hub_init(&input->hub, exhibit, listener, data);
    input->devices = g_ptr_array_new_with_free_func((GDestroyNotify)device_close);
    input->wires = g_ptr_array_new_with_free_func((GDestroyNotify)wire_destroy);
    return input;
}

struct input *input_create(const struct exhibit *exhibit, const struct input_listener *listener, void *data)
{
    struct input *input = input_allocate(exhibit, listener, data);
    input->real = true;
    input->device_alarm = alarm_create(scan_devices, input);
    input->wire_alarm = alarm_create(claim_wires, input);
    input->device_hotplug = hotplug_create("input", on_hotplug, input->device_alarm);
    input->chip_hotplug = hotplug_create("gpio", on_hotplug, input->wire_alarm);
    input_set_exhibit(input, exhibit);
    return input;
}

void input_destroy(struct input *input)
{
    if (!input)
        return;
    g_ptr_array_unref(input->devices);
    g_ptr_array_unref(input->wires);
    hotplug_destroy(input->device_hotplug);
    hotplug_destroy(input->chip_hotplug);
    alarm_destroy(input->device_alarm);
    alarm_destroy(input->wire_alarm);
    hub_finish(&input->hub);
    g_free(input->trouble);
    g_free(input);
}

void input_set_exhibit(struct input *input, const struct exhibit *exhibit)
{
    g_ptr_array_set_size(input->wires, 0);
    hub_release_all(&input->hub, NULL);
    input->hub.exhibit = exhibit;
    for (guint i = 0; i < exhibit->bindings->len; i++) {
        const struct binding *binding = &g_array_index(exhibit->bindings, struct binding, i);
        const struct wire_driver *driver = binding->control == CONTROL_ANALOG ? &analog_driver : &gpio_driver;
        if (binding_is_wired(binding))
            g_ptr_array_add(input->wires, wire_create(&input->hub, binding, input->real ? driver : NULL,
                                                      input->wire_alarm));
    }
    for (guint i = 0; i < input->devices->len; i++) {
        axes_settle(input->devices->pdata[i]);
        device_update_grab(input->devices->pdata[i]);
    }
    claim_wires(input);
    /* Which devices are worth opening depends on the bindings. */
    if (input->real)
        scan_devices(input);
}

void input_set_mode(struct input *input, enum input_mode mode)
{
    if (mode == input->hub.mode)
        return;
    input->hub.mode = mode;
    hub_release_all(&input->hub, NULL);
    for (guint i = 0; i < input->devices->len; i++)
        device_update_grab(input->devices->pdata[i]);
}

void input_set_targets(struct input *input, const struct targets *targets, int rotation)
{
    struct hub *hub = &input->hub;
    if (!rect_equal(targets->screen, hub->targets.screen))
        hub->cursor = rect_centre(targets->stage);
    memcpy(&hub->targets, targets,
           offsetof(struct targets, of) + (size_t)targets->count * sizeof *targets->of);
    hub->rotation = rotation;
}

const struct targets *input_targets(const struct input *input)
{
    return &input->hub.targets;
}

void input_show_scene(struct input *input, const char *name)
{
    for (guint i = 0; i < input->wires->len; i++)
        wire_show_scene(input->wires->pdata[i], name);
}

const struct attached *input_attached(const struct input *input)
{
    return &input->attached;
}

void input_each(const struct input *input, input_visitor visit, void *data)
{
    static const char *const kinds[] = {"keys",  "gamepad", "knob", "potentiometers",
                                        "mouse", "tablet",  "touch"};
    for (guint i = 0; i < input->devices->len; i++) {
        const struct device *device = input->devices->pdata[i];
        g_autofree char *faults = hub_describe_faults(&input->hub, &device->source);
        visit(data, device->source.name, kinds[device->kind], faults);
    }
    if (input->trouble)
        visit(data, "/dev/input", "unreadable", input->trouble);
    for (guint i = 0; i < input->wires->len; i++)
        wire_describe(input->wires->pdata[i], visit, data);
}
