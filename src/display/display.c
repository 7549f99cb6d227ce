#include "display/backend.h"

void display_listen(struct display *display, const struct display_listener *listener, void *data)
{
    display->listener = listener;
    display->data = data;
}

void display_destroy(struct display *display)
{
    if (display)
        display->backend->destroy(display);
}

void display_set_wish(struct display *display, struct display_wish wish)
{
    display->backend->set_wish(display, wish);
}

void display_set_multisample(struct display *display, bool multisample)
{
    display->multisample = multisample;
}

void display_set_power(struct display *display, bool on)
{
    if (on != display->off)
        return;
    display->off = !on;
    display->backend->power_changed(display);
}

void display_set_away(struct display *display, bool away)
{
    if (display->backend->set_away)
        display->backend->set_away(display, away);
}

struct display_status display_status(const struct display *display)
{
    return display->backend->status(display);
}

bool display_begin(struct display *display)
{
    return !display->off && display->backend->begin(display);
}

void display_present(struct display *display)
{
    display->backend->present(display);
}

void display_gpu_failed(struct display *display, GError *error)
{
    display->backend->gpu_failed(display, error);
}
