/* Potentiometers and sticks on the channels of an ADC. */
#pragma once

#include "input/wire.h"

extern const struct wire_driver analog_driver;
