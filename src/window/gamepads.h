/*
 * Neither X11 nor Wayland passes gamepads on, so libmanette reads them, as it does for games: only what udev
 * calls a joystick, and with no grab.
 */
#pragma once

#include "input/virtual.h"

struct gamepads;

/* The input must outlive it. */
struct gamepads *gamepads_create(struct input *input);
void gamepads_destroy(struct gamepads *gamepads);
