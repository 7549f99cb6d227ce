/* What input.c shares with virtual.c. */
#pragma once

#include "input/device.h"
#include "input/wire.h"

struct input {
    struct hub hub;
    GPtrArray *devices, *wires;
    bool real; /* or else it touches no hardware */
    struct hotplug *device_hotplug, *chip_hotplug;
    struct alarm *device_alarm, *wire_alarm;
    char *trouble; /* with the first node that cannot be opened */
    struct attached attached;
};

/* An input with no controls yet. input_set_exhibit() completes it. */
struct input *input_allocate(const struct exhibit *exhibit, const struct input_listener *listener,
                             void *data);
/* Tells the listener if what is attached has changed. */
void input_update_attached(struct input *input);
