/*
 * Controls that a program works, such as a window that stands in for the exhibit. They give actions through
 * the same code as real ones. An input that is made here opens no device, and claims no pin and no ADC.
 */
#pragma once

#include "input/input.h"

/* As input_create(). Whatever the exhibit wires up counts as attached. */
struct input *input_create_virtual(const struct exhibit *exhibit, const struct input_listener *listener,
                                   void *data);

enum virtual_kind {
    VIRTUAL_KEYBOARD,
    VIRTUAL_GAMEPAD,
    VIRTUAL_TOUCH, /* a mouse as a finger. It keeps its wheels, BTN_RIGHT and BTN_MIDDLE, and has no cursor */
};

struct device;

/* The device lasts until it is unplugged, or the input is destroyed. */
struct device *virtual_plug(struct input *input, enum virtual_kind kind, const char *name);
void virtual_unplug(struct input *input, struct device *device);

/* These take evdev's codes, and pass over any that the device lacks. A key's own repeats are passed over too.
 */
void virtual_key(struct device *device, unsigned code, bool down);
void virtual_release_keys(struct device *device);
/* A stick or a hat, from -1 to 1. As in evdev, right and down are positive. */
void virtual_axis(struct device *device, unsigned code, float value);
void virtual_wheel(struct device *device, unsigned code, int steps);
/* The finger is down at that one of the visitor's pixels, or up if it is NULL. */
void virtual_touch(struct device *device, const vec2s *pixel);

/* These take a binding of the input's present exhibit. binding_is_wired() tells which there are. */

/* CONTROL_BUTTON: pressed or released; a presence sensor sees someone, or no longer does. */
void virtual_press(struct input *input, const struct binding *binding, bool down);
/* CONTROL_ENCODER: by so many detents, clockwise. */
void virtual_turn(struct input *input, const struct binding *binding, int steps);
/* CONTROL_ANALOG: to a position from 0 to 1. Each starts at 0.5, and one with a `spring` should go back
 * there. */
void virtual_slide(struct input *input, const struct binding *binding, float position);
/* CONTROL_LED */
bool virtual_is_lit(const struct input *input, const struct binding *binding);
