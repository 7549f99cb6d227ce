#include "window/gamepads.h"

#include <libmanette.h>

struct gamepads {
    struct input *input;
    ManetteMonitor *monitor;
    GHashTable *devices; /* ours, by libmanette's */
};

/* This signal comes before libmanette's own mapping, so the codes are those that the kiosk would get. */
static void on_event(ManetteDevice *pad, const ManetteEvent *event, struct device *device)
{
    guint16 code;
    double lean;
    gint8 hat;
    if (manette_event_get_button(event, &code))
        virtual_key(device, code, manette_event_get_event_type(event) == MANETTE_EVENT_BUTTON_PRESS);
    else if (manette_event_get_absolute(event, &code, &lean))
        virtual_axis(device, code, (float)lean);
    else if (manette_event_get_hat(event, &code, &hat))
        virtual_axis(device, code, hat);
}

static void on_connected(ManetteMonitor *monitor, ManetteDevice *pad, struct gamepads *gamepads)
{
    struct device *device = virtual_plug(gamepads->input, VIRTUAL_GAMEPAD, manette_device_get_name(pad));
    g_hash_table_insert(gamepads->devices, pad, device);
    g_signal_connect(pad, "event", G_CALLBACK(on_event), device);
}

static gboolean unplug(void *pad, void *device, void *input)
{
    g_signal_handlers_disconnect_by_data(pad, device);
    virtual_unplug(input, device);
    return true;
}

static void on_disconnected(ManetteMonitor *monitor, ManetteDevice *pad, struct gamepads *gamepads)
{
    unplug(pad, g_hash_table_lookup(gamepads->devices, pad), gamepads->input);
    g_hash_table_remove(gamepads->devices, pad);
}

struct gamepads *gamepads_create(struct input *input)
{
    struct gamepads *gamepads = g_new(struct gamepads, 1);
    *gamepads = (struct gamepads){input, manette_monitor_new(), g_hash_table_new(NULL, NULL)};
    g_signal_connect(gamepads->monitor, "device-connected", G_CALLBACK(on_connected), gamepads);
    g_signal_connect(gamepads->monitor, "device-disconnected", G_CALLBACK(on_disconnected), gamepads);
    g_autoptr(ManetteMonitorIter) present = manette_monitor_iterate(gamepads->monitor);
    for (ManetteDevice *pad; manette_monitor_iter_next(present, &pad);)
        on_connected(gamepads->monitor, pad, gamepads);
    return gamepads;
}

void gamepads_destroy(struct gamepads *gamepads)
{
    g_hash_table_foreach_remove(gamepads->devices, unplug, gamepads->input);
    g_hash_table_unref(gamepads->devices);
    g_object_unref(gamepads->monitor);
    g_free(gamepads);
}
