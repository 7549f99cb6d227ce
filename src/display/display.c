#include "display/display.h"

#include "base/clock.h"
#include "base/hotplug.h"
#include "base/log.h"
#include "display/card.h"
#include "display/swapchain.h"

#include <glib-unix.h>
#include <xf86drm.h>

#define RETRY (400 * MILLISECOND)
#define FLIP_PATIENCE (500 * MILLISECOND)

struct display {
    const struct display_listener *listener;
    void *data;
    struct display_wish wish;
    bool multisample, off, away;
    struct hotplug *hotplug;
    struct alarm *search, *flip_overdue;
    struct request request;

    int fd;
    char *path;
    guint watch;
    struct gbm_device *gbm;
    struct gpu gpu;
    bool gpu_announced;

    struct output output;
    struct swapchain chain;   /* has no surface while there is no output */
    struct swapchain retired; /* still on screen until the next flip */
    bool chain_multisampled, lit, flipping;
    int64_t submitted, flip_time;

    int faults; /* since the last flip */
    bool plain; /* modifiers were tried on this card, and failed */
    char *trouble;
    bool busy;
};

static void finish_flip(struct display *display, int64_t when)
{
    display->flipping = false;
    display->flip_time = clock_now() - display->submitted;
    alarm_set(display->flip_overdue, NEVER);
    swapchain_flipped(&display->chain);
    swapchain_finish(&display->retired);
    display->listener->flipped(display->data, when);
}

static void on_flip(int fd, unsigned sequence, unsigned seconds, unsigned microseconds, void *data)
{
    struct display *display = data;
    if (!display->flipping)
        return;
    display->faults = 0;
    finish_flip(display, seconds * SECOND + microseconds);
}

static void read_events(struct display *display)
{
    drmHandleEvent(display->fd, &(drmEventContext){.version = 2, .page_flip_handler = on_flip});
}

static gboolean on_card_readable(int fd, GIOCondition condition, void *data)
{
    read_events(data);
    return G_SOURCE_CONTINUE;
}

static void drop_output(struct display *display)
{
    swapchain_finish(&display->chain);
    swapchain_finish(&display->retired);
    display->lit = display->flipping = false;
    alarm_set(display->flip_overdue, NEVER);
}

static void drop_card(struct display *display)
{
    if (display->gpu_announced)
        display->listener->gpu_losing(display->data);
    display->gpu_announced = false;
    drop_output(display);
    gpu_finish(&display->gpu);
    g_clear_pointer(&display->gbm, gbm_device_destroy);
    g_clear_handle_id(&display->watch, g_source_remove);
    g_clear_pointer(&display->path, g_free);
    /* When the last master goes, the kernel puts its console back. */
    if (display->fd >= 0)
        close(display->fd);
    display->fd = -1;
}

static void recover(struct display *display, GError *error, bool gpu_failed)
{
    display->plain |= display->chain.modifiers && !display->lit;
    if (gpu_failed || display->faults > 0)
        drop_card(display);
    else
        drop_output(display);
    say_once(&display->trouble, error->message);
    g_error_free(error);
    alarm_set(display->search, display->faults++ < 2 ? 0 : clock_now() + RETRY);
    display->listener->changed(display->data);
}

static void on_flip_overdue(void *data)
{
    struct display *display = data;
    read_events(display); /* the loop itself may have been held up */
    GError *error = NULL;
    if (display->flipping &&
        !fail(&error, "a page flip on %s never completed; starting the display again", display->output.name))
        recover(display, error, false);
}

static bool make_chain(struct display *display, GError **error)
{
    const drmModeModeInfo *mode = &display->output.mode;
    g_autoptr(GArray) modifiers = display->plain ? NULL : output_modifiers(&display->output, display->fd);
    display->chain_multisampled = display->multisample;
    return swapchain_init(&display->chain, &display->gpu, display->gbm, mode->hdisplay, mode->vdisplay,
                          modifiers, display->multisample, error);
}

static bool open_card(struct display *display, int fd, char *path, GError **error)
{
    drop_card(display);
    display->fd = fd;
    display->path = path;
    display->watch = g_unix_fd_add(fd, G_IO_IN, on_card_readable, display);
    display->gbm = gbm_create_device(fd);
    if (!display->gbm)
        return fail(error, "%s: GBM has no driver for it; is libgl1-mesa-dri installed?", path);
    display->gpu_announced = gpu_init(&display->gpu, display->gbm, error);
    if (display->gpu_announced)
        display->listener->gpu_gained(display->data);
    return display->gpu_announced;
}

static struct output_wish output_wish(const struct display *display)
{
    return (struct output_wish){display->wish.connector, display->wish.mode, display->output.connector.id,
                                display->gpu.context ? display->gpu.max_size : INT_MAX};
}

/* Finds an output, on the open card if it has one. Sets no error while there is merely nothing to be had. */
static bool find_output(struct display *display, GError **error)
{
    struct output_wish wish = output_wish(display);
    bool found = display->fd >= 0 && output_find(&display->output, display->fd, &wish);
    if (found && display->output.rank >= RANK_CONNECTED)
        return true;
    /* The card has been unbound, or was lent out and not given back. */
    if (display->fd >= 0 && (!drmIsKMS(display->fd) || !drmIsMaster(display->fd)))
        drop_card(display);

    g_autoptr(GError) absence = NULL;
    struct card_search search = {.only = display->wish.card,
                                 .skip = display->path,
                                 .wish = wish,
                                 .least_rank = found ? RANK_CONNECTED : 0};
    search.wish.keep = 0;
    int fd = card_search(&search, &absence);
    if (fd < 0 && found)
        return true;
    display->busy = search.busy;
    if (fd < 0) {
        g_autofree char *message = g_strconcat("waiting for a display: ", absence->message, NULL);
        say_once(&display->trouble, message);
        return false;
    }
    if (display->listener->starting)
        display->listener->starting(display->data, &search.output);
    if (!open_card(display, fd, search.path, error))
        return false;
    wish = output_wish(display);
    return output_find(&display->output, fd, &wish) ||
           fail(error, "%s has no mode within the GPU's limit of %d pixels", display->path, wish.max_size);
}

static void announce(const struct display *display)
{
    const drmModeModeInfo *mode = &display->output.mode;
    const struct mode_wish *wish = &display->wish.mode;
    if (wish->width && (wish->width != mode->hdisplay || wish->height != mode->vdisplay))
        say_sparingly("%s does not offer %dx%d; kmslight doctor lists its modes", display->output.name,
                      wish->width, wish->height);
    say_sparingly("showing on %s %s at %dx%d, %.0f Hz, with %s", display->path, display->output.name,
                  mode->hdisplay, mode->vdisplay, mode_rate(mode), gpu_name());
}

static void search(void *data)
{
    struct display *display = data;
    GError *error = NULL;
    if (display->away)
        return;
    drop_output(display);
    if (find_output(display, &error) && make_chain(display, &error)) {
        display->busy = false;
        say_once(&display->trouble, NULL);
        announce(display);
        if (display->off)
            output_power_off(display->fd, &display->request);
    } else if (error) {
        recover(display, error, true);
        return;
    } else {
        /* Neither a boot splash's leaving nor every connector raises an event, so keep looking. */
        alarm_set(display->search, clock_now() + RETRY);
    }
    display->listener->changed(display->data);
}

static void on_hotplug(void *data, struct udev_device *device)
{
    struct display *display = data;
    const char *connector = device ? udev_device_get_property_value(device, "CONNECTOR") : NULL;
    bool elsewhere = device && display->chain.surface && display->output.rank >= RANK_CONNECTED &&
                     (g_strcmp0(udev_device_get_devnode(device), display->path) != 0 ||
                      (connector && g_ascii_strtoull(connector, NULL, 10) != display->output.connector.id));
    /* Even the same monitor may have lost its link while it was away, so the mode is always set again. */
    if (!elsewhere)
        alarm_hasten(display->search, clock_now() + 30 * MILLISECOND);
}

struct display *display_create(const struct display_listener *listener, void *data)
{
    struct display *display = g_new(struct display, 1);
    *display = (struct display){.listener = listener, .data = data, .fd = -1};
    display->hotplug = hotplug_create("drm", on_hotplug, display);
    display->search = alarm_create(search, display);
    display->flip_overdue = alarm_create(on_flip_overdue, display);
    request_init(&display->request);
    alarm_set(display->search, 0);
    return display;
}

void display_destroy(struct display *display)
{
    if (!display)
        return;
    drop_card(display);
    request_finish(&display->request);
    alarm_destroy(display->search);
    alarm_destroy(display->flip_overdue);
    hotplug_destroy(display->hotplug);
    g_free(display->trouble);
    g_free(display);
}

void display_set_wish(struct display *display, struct display_wish wish)
{
    const struct display_wish *old = &display->wish;
    if (wish.card != old->card)
        drop_card(display);
    else if (wish.connector == old->connector && wish.mode.width == old->mode.width &&
             wish.mode.height == old->mode.height && wish.mode.rate == old->mode.rate)
        return;
    display->wish = wish;
    alarm_set(display->search, 0);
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
    if (on || !display->chain.surface)
        return;
    int code = output_power_off(display->fd, &display->request);
    if (code)
        say_sparingly("%s cannot be switched off: %s", display->output.name, g_strerror(code));
    display->lit = false;
}

void display_set_away(struct display *display, bool away)
{
    display->away = away;
    if (away)
        drop_card(display);
    else
        alarm_set(display->search, 0);
}

struct display_status display_status(const struct display *display)
{
    return (struct display_status){display->path, display->chain.surface ? &display->output : NULL,
                                   display->away ? "another console is in front" : display->trouble,
                                   display->busy || display->away};
}

bool display_begin(struct display *display)
{
    if (!display->chain.surface || display->flipping || display->off)
        return false;
    if (display->chain_multisampled == display->multisample)
        return true;

    /* The old buffers stay until the new ones are on screen, so the change needs no modeset. */
    GError *error = NULL;
    if (display->chain.shown)
        display->retired = display->chain;
    else
        swapchain_finish(&display->chain);
    if (!make_chain(display, &error))
        recover(display, error, false);
    return display->chain.surface;
}

bool display_is_fresh(const struct display *display)
{
    return !display->chain.shown;
}

void display_present(struct display *display)
{
    GError *error = NULL;
    uint32_t framebuffer = swapchain_queue(&display->chain, &error);
    if (!framebuffer) {
        recover(display, error, true);
        return;
    }
    display->submitted = clock_now();
    int code = display->lit
                   ? output_flip(&display->output, display->fd, &display->request, framebuffer, display)
                   : output_modeset(&display->output, display->fd, &display->request, framebuffer);
    if (code) {
        fail(&error, "%s refused a frame: %s", display->output.name, g_strerror(code));
        recover(display, error, false);
    } else if (display->lit) {
        /* A flip also waits for the GPU to finish the frame, so a slow one is given longer. */
        display->flipping = true;
        alarm_set(display->flip_overdue,
                  clock_now() + FLIP_PATIENCE + 2 * MIN(display->flip_time, 5 * SECOND));
    } else {
        display->lit = true;
        read_events(display); /* any that are left were for buffers that have gone */
        finish_flip(display, clock_now());
    }
}

void display_gpu_failed(struct display *display, GError *error)
{
    recover(display, error, true);
}
