/* One evdev node. What it is follows from what it can do, never from its name. */
#pragma once

#include "input/gesture.h"
#include "input/lever.h"

#include <libevdev/libevdev.h>

enum device_kind {
    DEVICE_KEYS, /* keyboards, remotes, gpio-keys */
    DEVICE_GAMEPAD,
    DEVICE_KNOB,    /* a single axis: an encoder or a potentiometer */
    DEVICE_SLIDERS, /* several that are no stick, and no keys. An accelerometer may look the same */
    DEVICE_MOUSE,
    DEVICE_TABLET, /* a mouse with absolute axes */
    DEVICE_TOUCH,
};

struct device {
    struct hub *hub;
    struct source source;
    char *path; /* NULL if it is virtual */
    struct libevdev *evdev;
    enum device_kind kind;
    guint watch;
    struct alarm *backlog; /* set while libevdev holds events that the descriptor no longer announces */
    struct alarm *on_change;
    bool gone, grabbed;
    bool overrun; /* has lost events since its last press */
    bool proven;  /* has sent a key */
    bool has_keys;
    bool reported;  /* has completed a report */
    uint64_t moved; /* a bit for each absolute axis that has changed in this one */
    int count;      /* an encoder's last */
    struct lever levers[ABS_CNT];
    int contacts;  /* at the last report */
    bool admitted; /* they were taken for a hand */
    struct gesture gesture;
};

/* NULL with no error for a node that is no control. `on_change` is set when it goes, or first proves itself.
 */
struct device *device_open(struct hub *hub, const char *path, struct alarm *on_change, GError **error);
/* One with no node, whose events the caller supplies. It takes over `evdev`. */
struct device *device_create(struct hub *hub, struct libevdev *evdev, enum device_kind kind);
void device_close(struct device *device);

/* Grabs it or lets it go, as the hub's mode says. */
void device_update_grab(struct device *device);
void device_add_to(const struct device *device, struct attached *attached);

/* Turns one event into actions. */
void device_translate(struct device *device, const struct input_event *event);
/* The same for the first two of `count` fingers, in the visitor's pixels. */
void device_touch(struct device *device, const vec2s contacts[2], int count);

/* As in "ABS_X". It lasts. */
const char *device_control_name(unsigned type, unsigned code);
