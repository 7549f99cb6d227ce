/* Buttons, encoders and LEDs, through version 2 of the kernel's GPIO character device. */
#pragma once

#include "input/hub.h"

#include <linux/gpio.h>

/* One binding's claim on its line or lines. */
struct pin;

/* The binding must outlive it. */
struct pin *pin_create(struct hub *hub, const struct binding *binding, struct alarm *on_loss);
void pin_destroy(struct pin *pin);

/* Claims the lines unless that is done. Returns false, and says why once, if they cannot be had yet. */
bool pin_claim(struct pin *pin);
void pin_show_scene(struct pin *pin, const char *name);
void pin_describe(const struct pin *pin, input_visitor visit, void *data);

/* Opens a chip and reads its name and label, or returns -1. */
int gpio_chip_open(const char *path, struct gpiochip_info *info, GError **error);
bool gpio_chip_is_pi_header(const struct gpiochip_info *info);
