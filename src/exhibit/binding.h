/* The lines of [input]: which control does what. */
#pragma once

#include "exhibit/document.h"
#include "exhibit/target.h"
#include "exhibit/words.h"

enum control_kind {
    CONTROL_BUTTON,  /* gpio.LINE */
    CONTROL_ENCODER, /* encoder.A.B */
    CONTROL_LED,     /* led.LINE */
    CONTROL_ANALOG,  /* analog.CHANNEL */
    CONTROL_KEY,     /* key.NAME */
    CONTROL_AXIS,    /* axis.NAME */
    CONTROL_KNOB,    /* axis.knob: a device that has a single axis and no buttons */
};

struct binding {
    enum control_kind control;
    /* The GPIO line, and an encoder's second; the ADC's channel; or the evdev code, and an axis's event type.
     */
    unsigned code, second;
    char name[48]; /* as in "gpio.17"; owns the label among the exhibit's words */
    struct origin origin;
    bool built_in; /* its action and its label are the default ones, though a user's file may repeat them */
    bool written;  /* a user's file has its line */
    struct action action;  /* of a press or a turn forwards; an LED's scene */
    struct action reverse; /* of a turn backwards */

    /* Dials only. */
    bool reversed;
    float range[2]; /* the readings at its two ends; zeroes for the hardware's own */
    enum {
        SPRING_NO,
        SPRING_YES, /* a stick, whose lean is a speed */
        SPRING_AUTO /* an evdev axis is judged by its device */
    } spring;

    /* GPIO only. */
    const char *chip; /* NULL: the Pi's header */
    enum {
        PULL_UP,
        PULL_DOWN,
        PULL_NONE
    } pull;
    bool own_pull; /* that was given for this very pin */
    bool active_low;
    unsigned debounce_ms;
    int steps_per_detent;
};

static inline bool binding_is_gpio(const struct binding *binding)
{
    return binding->control <= CONTROL_LED;
}

/* Whether it is a pin or a channel that is in use. */
static inline bool binding_is_wired(const struct binding *binding)
{
    return binding->control <= CONTROL_ANALOG && binding->action.type != ACTION_NONE;
}

static inline bool binding_senses_presence(const struct binding *binding)
{
    return binding->action.type == ACTION_PRESENCE;
}

static inline bool binding_is_calibrated(const struct binding *binding)
{
    return binding->range[0] != binding->range[1];
}

/* A reading as a position from 0 to 1. `low` and `high` are the hardware's own ends. */
float binding_position(const struct binding *binding, float reading, float low, float high);

/* Notes a wired control as being there, if it is one that a visitor can work. */
void binding_add_to(const struct binding *binding, struct attached *attached);

/*
 * The bindings in a document, those of later files first, as an array of struct binding. `settings` has
 * the GPIO defaults. Labels go into `words`, and faults into the document.
 */
GArray *bindings_build(struct document *document, const struct settings *settings, struct words *words);

/* Whether a key starts with a kind of control, as "gpio.17.label" does. */
bool binding_is_named_by(const char *key);

/* The binding of a key, an axis or the knob, or NULL. */
const struct binding *bindings_find(const GArray *bindings, enum control_kind control, unsigned code,
                                    unsigned second);
