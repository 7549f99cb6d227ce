/* All controls, evdev, GPIO and analogue, as one stream of actions. Devices may come and go at any time. */
#pragma once

#include "exhibit/exhibit.h"
#include "exhibit/target.h"

/* Any of these but `act` may be NULL. */
struct input_listener {
    void (*act)(void *data, const struct action *action);
    void (*changed)(void *data);              /* what is attached */
    void (*pointed)(void *data, vec2s pixel); /* by a mouse */
    void (*quit)(void *data);                 /* Esc or Ctrl+C */
    void (*switch_console)(void *data, int number);
    void (*trace)(void *data, const char *device, const char *event);
};

enum input_mode {
    INPUT_IGNORED, /* another program has the screen, and the keyboard with it */
    INPUT_SHARED,
    INPUT_GRABBED, /* nothing typed reaches the console */
};

struct input;

/* The exhibit must last until it is replaced. */
struct input *input_create(const struct exhibit *exhibit, const struct input_listener *listener, void *data);
void input_destroy(struct input *input);

void input_set_exhibit(struct input *input, const struct exhibit *exhibit);
void input_set_mode(struct input *input, enum input_mode mode);
/* What is on the screen now, which is turned by `rotation`. */
void input_set_targets(struct input *input, const struct targets *targets, int rotation);
/* Lights the LEDs of that scene; NULL: none. */
void input_show_scene(struct input *input, const char *name);

const struct attached *input_attached(const struct input *input);
const struct targets *input_targets(const struct input *input);

/* Calls `visit` for each device and wired control; `trouble` is NULL, or why it does not work. */
typedef void (*input_visitor)(void *data, const char *name, const char *kind, const char *trouble);
void input_each(const struct input *input, input_visitor visit, void *data);
