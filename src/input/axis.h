/* A device's absolute axes, other than a pointer's: sticks, hats, potentiometers, and encoders that count. */
#pragma once

#include "input/device.h"

/* Notes where the axes rest, so that this gives no action. Call it again when the bindings change. */
void axes_settle(struct device *device);

/* Acts on those that have changed, once their report is complete. */
void axes_report(struct device *device);

/* What the axis is bound to on this device, or NULL. A knob's may be relative. */
const struct binding *axis_binding(const struct device *device, unsigned type, unsigned code);

/* Whether the axis is a potentiometer's, whose position is the value. */
bool axis_slides(const struct device *device, unsigned code);
