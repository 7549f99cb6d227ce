#include "window/hands.h"

enum {
    XKB_OFFSET = 8 /* from evdev's key codes to those of X11 and Wayland */
};

/* Keys go by their place and not by the desktop's layout, as they do on the kiosk. */
static gboolean on_key(GtkWidget *window, GdkEventKey *event, struct hands *hands)
{
    if (event->hardware_keycode > XKB_OFFSET)
        virtual_key(hands->keyboard, (unsigned)event->hardware_keycode - XKB_OFFSET,
                    event->type == GDK_KEY_PRESS);
    return GDK_EVENT_STOP;
}

/* Their releases will go to another window. */
static gboolean on_focus_lost(GtkWidget *window, GdkEvent *event, struct hands *hands)
{
    virtual_release_keys(hands->keyboard);
    return GDK_EVENT_PROPAGATE;
}

static void lift(struct hands *hands)
{
    if (hands->touching)
        virtual_touch(hands->finger, NULL);
    hands->touching = false;
}

static gboolean on_button(GtkWidget *widget, GdkEventButton *event, struct hands *hands)
{
    /* A double click comes as well as its two presses. */
    const bool down = event->type == GDK_BUTTON_PRESS;
    if (!down && event->type != GDK_BUTTON_RELEASE)
        return GDK_EVENT_STOP;

    vec2s pixel;
    if (event->button == GDK_BUTTON_SECONDARY || event->button == GDK_BUTTON_MIDDLE) {
        virtual_key(hands->finger, event->button == GDK_BUTTON_MIDDLE ? BTN_MIDDLE : BTN_RIGHT, down);
    } else if (event->button == GDK_BUTTON_PRIMARY) {
        lift(hands);
        hands->touching = down && panel_view_locate(hands->view, event->x, event->y, &pixel);
        if (hands->touching)
            virtual_touch(hands->finger, &pixel);
    }
    return GDK_EVENT_STOP;
}

/* A drag that leaves the picture goes on along its edge. */
static gboolean on_motion(GtkWidget *widget, GdkEventMotion *event, struct hands *hands)
{
    vec2s pixel;
    panel_view_locate(hands->view, event->x, event->y, &pixel);
    if (hands->touching)
        virtual_touch(hands->finger, &pixel);
    return GDK_EVENT_STOP;
}

static gboolean on_grab_broken(GtkWidget *widget, GdkEvent *event, struct hands *hands)
{
    lift(hands);
    virtual_release_keys(hands->finger);
    return GDK_EVENT_PROPAGATE;
}

vec2s scroll_notches(const GdkEventScroll *event, vec2s *rest)
{
    const vec2s moves[] = {[GDK_SCROLL_UP] = VEC2(0, 1),
                           [GDK_SCROLL_DOWN] = VEC2(0, -1),
                           [GDK_SCROLL_LEFT] = VEC2(-1, 0),
                           [GDK_SCROLL_RIGHT] = VEC2(1, 0),
                           [GDK_SCROLL_SMOOTH] = VEC2((float)event->delta_x, (float)-event->delta_y)};
    const vec2s sum = glms_vec2_add(*rest, moves[event->direction]),
                whole = VEC2(truncf(sum.x), truncf(sum.y));
    *rest = glms_vec2_sub(sum, whole);
    return whole;
}

static gboolean on_scroll(GtkWidget *widget, GdkEventScroll *event, struct hands *hands)
{
    const vec2s notches = scroll_notches(event, &hands->scrolled);
    virtual_wheel(hands->finger, REL_HWHEEL, (int)notches.x);
    virtual_wheel(hands->finger, REL_WHEEL, (int)notches.y);
    return GDK_EVENT_STOP;
}

void hands_take_keyboard(struct hands *hands, struct input *input, GtkWidget *window)
{
    hands->keyboard = virtual_plug(input, VIRTUAL_KEYBOARD, "the desktop's keyboard");
    g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), hands);
    g_signal_connect(window, "key-release-event", G_CALLBACK(on_key), hands);
    g_signal_connect(window, "focus-out-event", G_CALLBACK(on_focus_lost), hands);
}

void hands_take_mouse(struct hands *hands, struct input *input, const struct panel_view *view)
{
    hands->view = view;
    hands->finger = virtual_plug(input, VIRTUAL_TOUCH, "the desktop's mouse");
    GtkWidget *widget = panel_view_widget(view);
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_BUTTON1_MOTION_MASK |
                                      GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
    g_signal_connect(widget, "button-press-event", G_CALLBACK(on_button), hands);
    g_signal_connect(widget, "button-release-event", G_CALLBACK(on_button), hands);
    g_signal_connect(widget, "motion-notify-event", G_CALLBACK(on_motion), hands);
    g_signal_connect(widget, "grab-broken-event", G_CALLBACK(on_grab_broken), hands);
    g_signal_connect(widget, "scroll-event", G_CALLBACK(on_scroll), hands);
}
