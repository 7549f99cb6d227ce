#include "kiosk/kiosk.h"

#include "base/clock.h"
#include "base/keep.h"
#include "base/log.h"
#include "input/virtual.h"

#include <glib-unix.h>
#include <systemd/sd-daemon.h>

#define SAVE_DELAY (300 * SECOND) /* of the figures */

static void stop(struct kiosk *kiosk, int status)
{
    kiosk->status = status;
    g_main_loop_quit(kiosk->loop);
}

void kiosk_update(struct kiosk *kiosk)
{
    const struct visit *visit = &kiosk->visit;
    struct display_status display = display_status(kiosk->screen.display);
    if (kiosk->options.no_wait && display.trouble && kiosk->screen.pacing.frames == 0)
        stop(kiosk, 1);

    alarm_set(kiosk->visit_alarm, visit->deadline);
    screen_update(&kiosk->screen);
    input_show_scene(kiosk->input,
                     visit->phase == VISIT_ASLEEP ? NULL : state_scene(visit_shown(visit))->name);
    /* The keyboard belongs to whoever has the screen. A service keeps it even while its monitor is off. */
    bool ours = display.panel || (!kiosk->interactive && !display.busy && (display.trouble || display.card));
    input_set_mode(kiosk->input, ours ? INPUT_GRABBED : INPUT_IGNORED);
    if (kiosk->options.updated)
        kiosk->options.updated(kiosk->options.data);
}

static void on_screen_changed(void *data)
{
    kiosk_update(data);
}

static void on_visit_deadline(void *data)
{
    struct kiosk *kiosk = data;
    visit_advance(&kiosk->visit, clock_now());
    /* The reset takes the mouse's cursor away, which the state does not show. */
    if (kiosk->screen.has_cursor && !kiosk->visit.attended) {
        kiosk->screen.has_cursor = false;
        screen_invalidate(&kiosk->screen);
    }
    kiosk_update(kiosk);
}

void kiosk_act(struct kiosk *kiosk, const struct action *action)
{
    const struct visit_step step = visit_act(&kiosk->visit, action, clock_now());
    if (!kiosk->figures || !step.counts)
        return;
    time_t now;
    if (step.first)
        figures_begin_visit(kiosk->figures, wallclock_read(kiosk->wallclock, &now) ? &now : NULL);
    figures_count(kiosk->figures, &step, &kiosk->visit.state);
}

static void on_action(void *data, const struct action *action)
{
    kiosk_act(data, action);
    kiosk_update(data);
}

/* Whoever works on an exhibit in a window wants to see it at any hour. */
static void keep_hours(struct kiosk *kiosk)
{
    const struct hours *hours = &kiosk->exhibit->hours;
    struct opening opening = {.open = true};
    time_t now;
    const bool known = wallclock_read(kiosk->wallclock, &now);
    const time_t change = kiosk->options.display ? 0 : hours_next_change(hours, now);
    if (known && !kiosk->options.display)
        opening = (struct opening){hours_are_open(hours, now), change};
    else if (change)
        say_sparingly("the clock has not been set, so the exhibit stays open at all hours");
    wallclock_call_at(kiosk->wallclock, change);
    if (opening.open != kiosk->opening.open || opening.until != kiosk->opening.until)
        visit_keep_hours(&kiosk->visit, opening.open, clock_now());
    kiosk->opening = opening;
}

static void on_time_changed(void *data)
{
    keep_hours(data);
    kiosk_update(data);
}

static void on_controls_changed(void *data)
{
    screen_renew(&((struct kiosk *)data)->screen);
}

static void on_pointed(void *data, vec2s pixel)
{
    struct kiosk *kiosk = data;
    kiosk->screen.has_cursor = true;
    kiosk->screen.cursor = pixel;
    screen_invalidate(&kiosk->screen);
}

static void on_quit_key(void *data)
{
    stop(data, 0);
}

static void on_console_key(void *data, int number)
{
    console_switch_to(((struct kiosk *)data)->console, number);
}

static void on_console_switched(void *data, bool away)
{
    struct kiosk *kiosk = data;
    display_set_away(kiosk->screen.display, away);
    kiosk_update(kiosk);
}

/* A card with no shell tells of faults at boot through the environment. */
static void choose_notice(struct kiosk *kiosk)
{
    const char *notice = kiosk->announcement ? kiosk->announcement
                         : kiosk->file_fault ? kiosk->file_fault
                                             : g_getenv("KMSLIGHT_NOTICE");
    g_free(kiosk->screen.notice);
    kiosk->screen.notice = notice && *notice ? g_strdup(notice) : NULL;
}

void kiosk_announce(struct kiosk *kiosk, const char *message, int64_t time)
{
    g_free(kiosk->announcement);
    kiosk->announcement = g_strdup(message);
    if (message) {
        alarm_set(kiosk->announcement_alarm, clock_now() + time);
        visit_keep_awake(&kiosk->visit, time, clock_now());
    }
    choose_notice(kiosk);
    screen_invalidate(&kiosk->screen);
    kiosk_update(kiosk);
}

static void end_announcement(void *data)
{
    kiosk_announce(data, NULL, 0);
}

static void report_oversights(struct kiosk *kiosk)
{
    for (guint i = 0; i < kiosk->exhibit->warnings->len; i++)
        say_sparingly("%s", (const char *)kiosk->exhibit->warnings->pdata[i]);
    g_autofree char *stray = sources_describe_stray(&kiosk->sources);
    if (stray)
        say_sparingly("%s", stray);
    if (!kiosk->file_fault)
        kiosk->file_fault = g_steal_pointer(&stray);
    choose_notice(kiosk);
}

bool kiosk_reload(struct kiosk *kiosk, const char *override, GError **error)
{
    sources_watch(&kiosk->sources, kiosk->exhibit);
    struct exhibit *exhibit = sources_load(&kiosk->sources, override, error);
    if (!exhibit) {
        screen_refresh(&kiosk->screen, true);
        return false;
    }

    struct exhibit *old = kiosk->exhibit;
    kiosk->exhibit = exhibit;
    visit_adopt(&kiosk->visit, exhibit, clock_now());
    input_set_exhibit(kiosk->input, exhibit);
    exhibit_destroy(old);
    g_clear_pointer(&kiosk->file_fault, g_free);
    report_oversights(kiosk);
    keep_hours(kiosk);
    screen_refresh(&kiosk->screen, true);
    screen_configure(&kiosk->screen);
    kiosk->reloads++;
    kiosk_update(kiosk);
    /* This watches what the new exhibit names. If anything differs already, it is looked at once more. */
    if (sources_watch(&kiosk->sources, exhibit))
        alarm_set(kiosk->reload_alarm, 0);
    return true;
}

static void reload(void *data)
{
    g_autoptr(GError) error = NULL;
    if (!kiosk_reload(data, NULL, &error))
        say_sparingly("%s\nthe running exhibit stays as it is", error->message);
}

static void on_files_touched(void *data)
{
    struct kiosk *kiosk = data;
    if (sources_watch(&kiosk->sources, kiosk->exhibit))
        reload(kiosk);
    else
        screen_refresh(&kiosk->screen, false);
}

static void on_verdict(void *data)
{
    screen_refresh(&((struct kiosk *)data)->screen, false);
}

static gboolean on_hangup(void *data)
{
    struct kiosk *kiosk = data;
    /* From a terminal that has really gone, SIGHUP has its old meaning. */
    if (kiosk->interactive && !isatty(STDIN_FILENO))
        stop(kiosk, 0);
    else
        reload(kiosk);
    return G_SOURCE_CONTINUE;
}

static gboolean on_termination(void *data)
{
    stop(data, 0);
    return G_SOURCE_CONTINUE;
}

/* Fed from the loop itself, also while there is no display, so it barks exactly when the loop has hung. */
static void feed_watchdog(void *data)
{
    struct kiosk *kiosk = data;
    sd_notify(false, "WATCHDOG=1");
    alarm_set(kiosk->watchdog, clock_now() + (int64_t)kiosk->watchdog_period / 3);
}

static bool load_first_exhibit(struct kiosk *kiosk)
{
    g_autoptr(GError) error = NULL;
    kiosk->exhibit = sources_load(&kiosk->sources, NULL, &error);
    if (!kiosk->exhibit)
        say("%s", error->message);
    if (!kiosk->exhibit && (kiosk->options.service || g_getenv("NOTIFY_SOCKET"))) {
        kiosk->exhibit = sources_salvage(&kiosk->sources);
        kiosk->file_fault = g_strdup(error->message);
    }
    return kiosk->exhibit;
}

static bool listen_for_commands(struct kiosk *kiosk)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *usual = kiosk->options.service ? g_strdup(SERVICE_SOCKET) : control_user_path();
    bool taken;
    kiosk->control = control_create(kiosk->options.socket ? kiosk->options.socket : usual, kiosk_obey, kiosk,
                                    &taken, &error);
    if (error)
        say("%s", error->message);
    return !taken;
}

int kiosk_init(struct kiosk *kiosk, const struct kiosk_options *options)
{
    *kiosk = (struct kiosk){.options = *options,
                            .interactive = !options->service && isatty(STDIN_FILENO),
                            .screen.display = options->display,
                            .loop = g_main_loop_new(NULL, false),
                            .visit_alarm = alarm_create(on_visit_deadline, kiosk),
                            .wallclock = wallclock_create(on_time_changed, kiosk),
                            .opening.open = true,
                            .announcement_alarm = alarm_create(end_announcement, kiosk),
                            .reload_alarm = alarm_create(reload, kiosk),
                            .watchdog = alarm_create(feed_watchdog, kiosk),
                            .signals = {g_unix_signal_add(SIGINT, on_termination, kiosk),
                                        g_unix_signal_add(SIGTERM, on_termination, kiosk),
                                        g_unix_signal_add(SIGHUP, on_hangup, kiosk)}};
    sources_init(&kiosk->sources, options->files, options->overrides, options->service, on_files_touched,
                 kiosk);
    if (!load_first_exhibit(kiosk))
        return 2;
    if (!listen_for_commands(kiosk))
        return 1;
    sources_watch(&kiosk->sources, kiosk->exhibit);
    report_oversights(kiosk);
    visit_init(&kiosk->visit, kiosk->exhibit, clock_now());
    keep_hours(kiosk);
    if (!options->display)
        kiosk->figures = figures_create(keep_folder(options->service), SAVE_DELAY);

    kiosk->vetting = vetting_create(&kiosk->visit.state.exhibit, on_verdict, kiosk);
    kiosk->screen.gate = vetting_gate(kiosk->vetting);
    kiosk->screen.visit = &kiosk->visit;
    kiosk->screen.changed = on_screen_changed;
    kiosk->screen.data = kiosk;
    screen_init(&kiosk->screen);
    kiosk->input_listener =
        (struct input_listener){.act = on_action, .changed = on_controls_changed, .pointed = on_pointed};
    kiosk->screen.input = kiosk->input = (options->display ? input_create_virtual : input_create)(
        kiosk->exhibit, &kiosk->input_listener, kiosk);
    if (kiosk->interactive || options->display)
        kiosk->input_listener.quit = on_quit_key;
    if (kiosk->interactive && !options->display) {
        kiosk->console = console_create(on_console_switched, kiosk);
        kiosk->input_listener.switch_console = kiosk->console ? on_console_key : NULL;
    }
    return 0;
}

int kiosk_run(struct kiosk *kiosk)
{
    /* Ready before there is a picture: a monitor that is off must not hold up the boot. */
    sd_notify(false, "READY=1");
    /* After closing time the screen is not even lit. */
    if (kiosk->visit.phase == VISIT_ASLEEP)
        kiosk_update(kiosk);
    if (sd_watchdog_enabled(false, &kiosk->watchdog_period) > 0)
        feed_watchdog(kiosk);
    g_main_loop_run(kiosk->loop);
    sd_notify(false, "STOPPING=1");
    return kiosk->status;
}

void kiosk_finish(struct kiosk *kiosk)
{
    control_destroy(kiosk->control);
    figures_destroy(kiosk->figures);
    wallclock_destroy(kiosk->wallclock);
    screen_finish(&kiosk->screen);
    vetting_destroy(kiosk->vetting);
    input_destroy(kiosk->input);
    console_destroy(kiosk->console);
    sources_finish(&kiosk->sources);
    exhibit_destroy(kiosk->exhibit);
    alarm_destroy(kiosk->visit_alarm);
    alarm_destroy(kiosk->reload_alarm);
    alarm_destroy(kiosk->announcement_alarm);
    alarm_destroy(kiosk->watchdog);
    g_free(kiosk->file_fault);
    g_free(kiosk->announcement);
    for (size_t i = 0; i < G_N_ELEMENTS(kiosk->signals); i++)
        g_source_remove(kiosk->signals[i]);
    g_main_loop_unref(kiosk->loop);
}
