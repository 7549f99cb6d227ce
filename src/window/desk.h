/* The controls that the exhibit wires to the board, as a column of things to click. */
#pragma once

#include "exhibit/state.h"
#include "input/virtual.h"

#include <gtk/gtk.h>

enum {
    DESK_WIDTH = 200
};

struct desk;

/* Its widget is hidden while the exhibit has no such controls. The input must outlive it. */
struct desk *desk_create(struct input *input);
void desk_destroy(struct desk *desk);

GtkWidget *desk_widget(const struct desk *desk);

/* Follows the LEDs, the language and the exhibit, which must be the input's present one. */
void desk_update(struct desk *desk, const struct state *state);
