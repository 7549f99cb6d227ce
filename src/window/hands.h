/* The desktop's keyboard, and its mouse as a finger. Both come from the window system, never from evdev. */
#pragma once

#include "input/virtual.h"
#include "window/panel_view.h"

struct hands {
    const struct panel_view *view;
    struct device *keyboard, *finger;
    bool touching;
    vec2s scrolled;
};

/* Call these before the window is shown. `hands` starts as zeroes, and must last as long as the window. */
void hands_take_keyboard(struct hands *hands, struct input *input, GtkWidget *window);
void hands_take_mouse(struct hands *hands, struct input *input, const struct panel_view *view);

/* Adds a wheel's or a touchpad's movement to `rest`, and takes out the whole notches. Right and up count. */
vec2s scroll_notches(const GdkEventScroll *event, vec2s *rest);
