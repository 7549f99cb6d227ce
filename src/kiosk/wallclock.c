/*
 * A board with no RTC starts at a time that looks right and is not: systemd and fake-hwclock move the clock
 * to the last date that they know of. They do so before any ordinary service starts. So the clock is believed
 * only if NTP steers it, an RTC agrees with it, or it is set while the kiosk watches.
 */
#include "kiosk/wallclock.h"

#include "base/clock.h"
#include "base/hotplug.h"
#include "kiosk/watcher.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/timerfd.h>
#include <sys/timex.h>

enum {
    EARLIEST = 1735689600,    /* 2025. An RTC with a flat battery starts in 1970 or 2000 */
    RTC_DRIFT = 3600,         /* seconds by which two sound clocks may have come apart */
    UNSYNCHRONIZED = 16000000 /* the kernel's maximum error, in microseconds, while no NTP client reports */
};

struct wallclock {
    int timer;
    guint source;
    struct alarm *alarm;
    struct watcher *zone;
    bool believed;
    char *marker; /* a file that carries the belief over a restart of the service, but not a boot; or NULL */
    void (*changed)(void *data);
    void *data;
};

static bool ntp_steers(void)
{
    struct timex status = {0};
    return adjtimex(&status) >= 0 && status.maxerror < UNSYNCHRONIZED;
}

static bool rtc_agrees(time_t now)
{
    g_auto(GStrv) paths = hotplug_list("/sys/class/rtc/*/since_epoch");
    for (char **path = paths; *path; path++) {
        g_autofree char *text = NULL;
        if (g_file_get_contents(*path, &text, NULL, NULL) &&
            llabs(g_ascii_strtoll(text, NULL, 10) - now) < RTC_DRIFT)
            return true;
    }
    return false;
}

static void believe(struct wallclock *clock)
{
    if (!clock->believed && clock->marker)
        g_file_set_contents_full(clock->marker, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    clock->believed = true;
    alarm_set(clock->alarm, 0);
}

bool wallclock_read(struct wallclock *clock, time_t *now)
{
    tzset();
    /* time() may lag by a tick, and so still be short of the appointment that has just come. */
    *now = (time_t)(g_get_real_time() / SECOND);
    if (*now < EARLIEST)
        return false;
    if (!clock->believed && (ntp_steers() || rtc_agrees(*now)))
        believe(clock);
    return clock->believed;
}

/* The kernel cancels the timer when the clock is set, and says so to whichever call comes next. */
static void note_result(struct wallclock *clock, ssize_t result)
{
    if (result < 0 && errno == ECANCELED)
        believe(clock);
}

void wallclock_call_at(struct wallclock *clock, time_t when)
{
    /* Only a timer that is running is told of a jump. */
    const struct itimerspec appointment = {.it_value.tv_sec = when ? when : time(NULL) + (time_t)365 * 86400};
    note_result(clock, timerfd_settime(clock->timer, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET,
                                       &appointment, NULL));
}

static gboolean on_timer(int fd, GIOCondition condition, void *data)
{
    struct wallclock *clock = data;
    uint64_t count;
    note_result(clock, read(fd, &count, sizeof count));
    alarm_set(clock->alarm, 0);
    return G_SOURCE_CONTINUE;
}

static void watch_zone(struct wallclock *clock)
{
    watcher_begin(clock->zone);
    watcher_add(clock->zone, "/etc/localtime");
    watcher_end(clock->zone);
}

static void on_change(void *data)
{
    struct wallclock *clock = data;
    watch_zone(clock);
    clock->changed(clock->data);
}

struct wallclock *wallclock_create(void (*changed)(void *data), void *data)
{
    const char *runtime = g_getenv("RUNTIME_DIRECTORY");
    struct wallclock *clock = g_new(struct wallclock, 1);
    *clock = (struct wallclock){.timer = timerfd_create(CLOCK_REALTIME, TFD_CLOEXEC | TFD_NONBLOCK),
                                .alarm = alarm_create(on_change, clock),
                                .zone = watcher_create(on_change, clock),
                                .marker = runtime ? g_build_filename(runtime, "clock-is-set", NULL) : NULL,
                                .changed = changed,
                                .data = data};
    clock->believed = clock->marker && g_file_test(clock->marker, G_FILE_TEST_EXISTS);
    clock->source = g_unix_fd_add(clock->timer, G_IO_IN, on_timer, clock);
    watch_zone(clock);
    wallclock_call_at(clock, 0);
    return clock;
}

void wallclock_destroy(struct wallclock *clock)
{
    if (!clock)
        return;
    g_source_remove(clock->source);
    close(clock->timer);
    alarm_destroy(clock->alarm);
    watcher_destroy(clock->zone);
    g_free(clock->marker);
    g_free(clock);
}
