/*
 * The display backend of the window. The kiosk draws off screen at the panel's own size, as `render` does,
 * and a widget shows each frame the way up that a visitor sees it, as large as it fits. GTK never touches GL,
 * so the kiosk's context stays current. A frame has flipped once GTK has painted it, so a window that the
 * desktop has stopped painting costs nothing.
 */
#pragma once

#include "base/maths.h"
#include "display/display.h"

#include <gtk/gtk.h>

struct panel_view;

/*
 * With a size of 0, the panel has the exhibit's `mode`. `reshaped` is called with the upright picture's size
 * before the first frame is painted, and whenever that size changes. The view goes with its display.
 */
struct panel_view *panel_view_create(int width, int height,
                                     void (*reshaped)(void *data, int width, int height), void *data);

struct display *panel_view_display(struct panel_view *view);
GtkWidget *panel_view_widget(const struct panel_view *view);

/* The clockwise degrees by which the coming frames are turned. */
void panel_view_set_rotation(struct panel_view *view, int rotation);

/* The widget's units for each of the panel's pixels. */
double panel_view_scale(const struct panel_view *view);
/* From a place in the widget to the visitor's pixels. Returns whether it is on the picture. */
bool panel_view_locate(const struct panel_view *view, double x, double y, vec2s *pixel);
