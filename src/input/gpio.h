/* Buttons, encoders and LEDs, through version 2 of the kernel's GPIO character device. */
#pragma once

#include "input/wire.h"

#include <linux/gpio.h>

extern const struct wire_driver gpio_driver;

/* Opens a chip and reads its name and label, or returns -1. */
int gpio_chip_open(const char *path, struct gpiochip_info *info, GError **error);
bool gpio_chip_is_pi_header(const struct gpiochip_info *info);
