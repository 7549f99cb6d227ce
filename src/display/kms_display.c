#include "display/kms_display.h"

#include "base/clock.h"
#include "base/hotplug.h"
#include "base/log.h"
#include "display/backend.h"
#include "display/card.h"
#include "display/cec.h"
#include "display/scanout.h"

#define RETRY (400 * MILLISECOND)
#define HOTPLUG_SETTLING (30 * MILLISECOND)

enum {
    PROMPT_RETRIES = 2, /* after these, each fault doubles the wait */
    MOST_DOUBLINGS = 3,
    TRIES_A_MODE = 2, /* the second is without modifiers */
};

struct kms_display {
    struct display base;
    struct display_wish wish;
    bool away;
    struct hotplug *hotplug;
    struct alarm *search;
    struct cec *cec;

    struct kms_device *device; /* NULL while there is no card */
    struct scanout scanout;    /* empty while there is no output */
    struct panel panel;        /* of its output */
    uint32_t last_connector;

    int faults;   /* since the last flip */
    int refusals; /* modesets that passed their test and failed all the same, since one succeeded */
    bool plain;   /* modifiers were tried, and failed */
    char *trouble;
    bool busy;
};

static bool has_output(const struct kms_display *display)
{
    return display->scanout.chain.surface;
}

/*
 * A commit that names the mode already set only updates the plane, and would leave a lost link or a stuck
 * pipeline as it is. So the output goes off first, in a commit of its own.
 */
static void reset_output(struct kms_display *display)
{
    if (has_output(display))
        scanout_power_off(&display->scanout);
    scanout_finish(&display->scanout);
}

static void drop_card(struct kms_display *display)
{
    if (display->device)
        display->base.listener->gpu_losing(display->base.data);
    scanout_finish(&display->scanout);
    g_clear_pointer(&display->device, kms_device_destroy);
}

static void recover(void *data, enum scanout_fault fault, GError *error)
{
    struct kms_display *display = data;
    display->plain |= display->scanout.chain.modifiers && !display->scanout.lit;
    if (fault == FAULT_MODE)
        display->refusals = has_output(display) ? display->refusals + 1 : 0;
    reset_output(display);
    if (fault == FAULT_GPU || (fault == FAULT_FLIP && display->faults > 0))
        drop_card(display);
    say_once(&display->trouble, error->message);
    g_error_free(error);

    int doublings = display->faults - PROMPT_RETRIES;
    display->faults += doublings < MOST_DOUBLINGS;
    alarm_set(display->search, doublings < 0 ? 0 : clock_now() + (RETRY << doublings));
    display->base.listener->changed(display->base.data);
}

static void on_flipped(void *data, int64_t when, bool modeset)
{
    struct kms_display *display = data;
    if (modeset)
        display->refusals = 0;
    else
        display->faults = 0;
    display->base.listener->flipped(display->base.data, when);
}

static struct output_wish output_wish(const struct kms_display *display)
{
    return (struct output_wish){display->wish.connector, display->wish.mode, display->last_connector,
                                display->device ? display->device->gpu.max_size : INT_MAX};
}

static struct panel panel_of(const struct output *output)
{
    return (struct panel){.name = output->name,
                          .width = output->mode.hdisplay,
                          .height = output->mode.vdisplay,
                          .rate = mode_rate(&output->mode),
                          .pixel_aspect = output->pixel_aspect,
                          .rotation = output->rotation};
}

static bool change_card(struct kms_display *display, int fd, const struct card_search *search,
                        struct output *output, GError **error)
{
    const struct panel panel = panel_of(&search->output);
    if (display->base.listener->starting)
        display->base.listener->starting(display->base.data, &panel);
    drop_card(display);
    display->device = kms_device_create(fd, search->path, error);
    if (!display->device)
        return false;
    display->base.listener->gpu_gained(display->base.data);

    /* Only now is the GPU's limit known. */
    struct output_wish wish = output_wish(display);
    return output_find(output, fd, &wish) ||
           fail(error, "%s has no mode within the GPU's limit of %d pixels", search->path, wish.max_size);
}

/* Finds an output, on the open card if it has one. Sets no error while there is merely nothing to be had. */
static bool find_output(struct kms_display *display, struct output *output, GError **error)
{
    if (display->device && !kms_device_is_usable(display->device))
        drop_card(display);
    struct output_wish wish = output_wish(display);
    bool found = display->device && output_find(output, display->device->fd, &wish);
    if (found && output->rank >= RANK_CONNECTED)
        return true;

    g_autoptr(GError) absence = NULL;
    struct card_search search = {.only = display->wish.card,
                                 .skip = display->device ? display->device->path : NULL,
                                 .wish = wish,
                                 .least_rank = found ? RANK_CONNECTED : 0};
    search.wish.keep = 0;
    int fd = card_search(&search, &absence);
    if (fd >= 0)
        return change_card(display, fd, &search, output, error);
    if (!found) {
        g_autofree char *message = g_strconcat("waiting for a display: ", absence->message, NULL);
        say_once(&display->trouble, message);
        display->busy = search.busy;
    }
    return found;
}

static void announce(const struct kms_display *display, const drmModeModeInfo *best)
{
    const struct output *output = &display->scanout.output;
    const struct mode_wish *wish = &display->wish.mode;
    if (wish->width && (wish->width != best->hdisplay || wish->height != best->vdisplay))
        say_sparingly("%s does not offer %dx%d; kmslight doctor lists its modes", output->name, wish->width,
                      wish->height);
    say_sparingly("showing on %s %s at %dx%d, %.0f Hz, with %s", display->device->path, output->name,
                  output->mode.hdisplay, output->mode.vdisplay, mode_rate(&output->mode), gpu_name());
}

static void use_output(struct kms_display *display, const struct output *output)
{
    static const struct scanout_listener listener = {on_flipped, recover};
    display->busy = false;
    display->last_connector = output->connector.id;
    display->scanout = (struct scanout){.listener = &listener,
                                        .data = display,
                                        .device = display->device,
                                        .output = *output,
                                        .multisample = display->base.multisample,
                                        .plain = display->plain};
    struct output_wish wish = output_wish(display);
    if (!scanout_start(&display->scanout, &wish, display->refusals / TRIES_A_MODE))
        return;

    display->panel = panel_of(&display->scanout.output);
    say_once(&display->trouble, NULL);
    announce(display, &output->mode);
    if (display->base.off)
        scanout_power_off(&display->scanout);
    cec_set_connector(display->cec, display->device->fd, output->connector.id);
    display->base.listener->changed(display->base.data);
}

static void search(void *data)
{
    struct kms_display *display = data;
    if (display->away)
        return;
    reset_output(display);

    struct output output;
    GError *error = NULL;
    if (find_output(display, &output, &error)) {
        use_output(display, &output);
    } else if (error) {
        recover(display, FAULT_GPU, error);
    } else {
        /* Neither a boot splash's leaving nor every connector raises an event, so keep looking. */
        alarm_set(display->search, clock_now() + RETRY);
        display->base.listener->changed(display->base.data);
    }
}

/*
 * Where the GPU is a device apart from the display, as on a Pi 4, Mesa falls back to the CPU if the GPU's
 * render node is not there yet, or has not been given its group.
 */
static bool brings_a_gpu(const struct kms_display *display, struct udev_device *device)
{
    return display->device && gpu_is_software() &&
           (!device || (g_str_has_prefix(udev_device_get_sysname(device), "renderD") &&
                        g_strcmp0(udev_device_get_action(device), "remove") != 0));
}

static bool concerns_the_output(const struct kms_display *display, struct udev_device *device)
{
    const struct output *output = &display->scanout.output;
    if (!device || !has_output(display) || output->rank < RANK_CONNECTED)
        return true;
    const char *connector = udev_device_get_property_value(device, "CONNECTOR");
    return g_strcmp0(udev_device_get_devnode(device), display->device->path) == 0 &&
           (!connector || g_ascii_strtoull(connector, NULL, 10) == output->connector.id);
}

static void on_hotplug(void *data, struct udev_device *device)
{
    struct kms_display *display = data;
    if (brings_a_gpu(display, device)) {
        drop_card(display);
        display->plain = false;
    }
    /* Even the same monitor may have lost its link while it was away, so the mode is always set again. */
    if (concerns_the_output(display, device)) {
        display->refusals = 0;
        alarm_hasten(display->search, clock_now() + HOTPLUG_SETTLING);
    }
}

static void destroy(struct display *base)
{
    struct kms_display *display = (struct kms_display *)base;
    drop_card(display);
    cec_destroy(display->cec);
    alarm_destroy(display->search);
    hotplug_destroy(display->hotplug);
    g_free(display->trouble);
    g_free(display);
}

static void set_wish(struct display *base, struct display_wish wish)
{
    struct kms_display *display = (struct kms_display *)base;
    const struct display_wish *old = &display->wish;
    if (wish.card != old->card)
        drop_card(display);
    else if (wish.connector == old->connector && wish.mode.width == old->mode.width &&
             wish.mode.height == old->mode.height && wish.mode.rate == old->mode.rate)
        return;
    display->wish = wish;
    display->refusals = 0;
    alarm_set(display->search, 0);
}

static void power_changed(struct display *base)
{
    struct kms_display *display = (struct kms_display *)base;
    cec_set_awake(display->cec, !base->off);
    if (base->off && has_output(display))
        scanout_power_off(&display->scanout);
}

static void set_away(struct display *base, bool away)
{
    struct kms_display *display = (struct kms_display *)base;
    display->away = away;
    if (away)
        drop_card(display);
    else
        alarm_set(display->search, 0);
}

static struct display_status status(const struct display *base)
{
    const struct kms_display *display = (const struct kms_display *)base;
    return (struct display_status){.card = display->device ? display->device->path : NULL,
                                   .panel = has_output(display) ? &display->panel : NULL,
                                   .trouble =
                                       display->away ? "another console is in front" : display->trouble,
                                   .busy = display->busy || display->away};
}

static bool begin(struct display *base)
{
    struct kms_display *display = (struct kms_display *)base;
    return has_output(display) && !display->scanout.flipping &&
           scanout_set_multisample(&display->scanout, base->multisample);
}

static void present(struct display *base)
{
    scanout_present(&((struct kms_display *)base)->scanout);
}

static void gpu_failed(struct display *base, GError *error)
{
    recover(base, FAULT_GPU, error);
}

struct display *kms_display_create(void)
{
    static const struct display_backend backend = {destroy, set_wish, power_changed, set_away,
                                                   status,  begin,    present,       gpu_failed};
    struct kms_display *display = g_new(struct kms_display, 1);
    *display = (struct kms_display){.base.backend = &backend, .cec = cec_create()};
    display->hotplug = hotplug_create("drm", on_hotplug, display);
    display->search = alarm_create(search, display);
    alarm_set(display->search, 0);
    return &display->base;
}
