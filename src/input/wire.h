/*
 * A control that the exhibit wires to the board: what it does, whichever hardware is behind it. A driver
 * claims that hardware and reports to the wire. With no driver, a program does.
 */
#pragma once

#include "input/lever.h"

struct wire;

struct wire_driver {
    /* Returns the driver's own data, or NULL if the hardware cannot be had yet. */
    void *(*claim)(struct wire *wire, GError **error);
    void (*release)(void *claim);
    void (*light)(void *claim, bool lit); /* only for those that have LEDs */
};

struct wire {
    struct hub *hub;
    const struct binding *binding;
    const struct wire_driver *driver;
    void *claim;
    struct alarm *on_loss;
    struct source source;
    char *trouble;       /* why it is not claimed */
    const char *ailment; /* why it works badly all the same; the driver's to set and to own */
    struct lever lever;
    bool lit;
};

/* The binding must outlive it. */
struct wire *wire_create(struct hub *hub, const struct binding *binding, const struct wire_driver *driver,
                         struct alarm *on_loss);
void wire_destroy(struct wire *wire);

/* Claims the hardware unless that is done. Says why, once, if it cannot be had yet. */
void wire_claim(struct wire *wire);
static inline bool wire_is_claimed(const struct wire *wire)
{
    return wire->claim || !wire->driver;
}
/* The hardware has gone. This releases the claim, and sets `on_loss`. */
void wire_lose(struct wire *wire);

void wire_press(struct wire *wire, bool down);
void wire_turn(struct wire *wire, int steps);
/* To a position from 0 to 1. Returns whether that was taken for a hand. */
bool wire_slide(struct wire *wire, float position);

void wire_show_scene(struct wire *wire, const char *name);
void wire_describe(const struct wire *wire, input_visitor visit, void *data);
