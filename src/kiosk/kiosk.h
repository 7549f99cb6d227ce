/* The running exhibit: one event loop that joins controls, state and screen, and sleeps when nothing moves.
 */
#pragma once

#include "display/console.h"
#include "exhibit/visit.h"
#include "input/chatter.h"
#include "kiosk/control.h"
#include "kiosk/figures.h"
#include "kiosk/screen.h"
#include "kiosk/sources.h"
#include "kiosk/vetting.h"
#include "kiosk/wallclock.h"

struct kiosk_options {
    const char *const *files, *const *overrides;
    const char *socket;
    bool service; /* reads the system's exhibit files too, and shows something whatever is wrong with them */
    bool no_wait; /* ends with status 1 if there is no display at the start */

    /* For a window. The kiosk takes that display over, and leaves the console and the real devices alone. */
    struct display *display;
    void (*updated)(void *data); /* the visit, the exhibit or an LED may have changed */
    void *data;
};

struct kiosk {
    struct kiosk_options options;
    bool interactive; /* started from a terminal */
    GMainLoop *loop;
    int status;

    struct sources sources;
    struct exhibit *exhibit;
    struct visit visit;
    struct screen screen;
    struct vetting *vetting;
    struct input_listener input_listener;
    struct input *input;
    struct console *console;
    struct control *control;
    struct chatter control_chatter;
    struct wallclock *wallclock;
    struct figures *figures; /* NULL in a window */
    struct opening {
        bool open;
        time_t until;   /* 0: for good */
    } opening;          /* as the hours last had it; `ctl sleep` and `ctl wake` hold until this changes */
    char *file_fault;   /* of the exhibit's files */
    char *announcement; /* for a while, in place of any other notice */
    struct alarm *visit_alarm, *reload_alarm, *announcement_alarm, *watchdog;
    unsigned reloads;
    uint64_t watchdog_period;
    guint signals[3];
};

/* Returns an exit status: 0 if it is ready to run. Call kiosk_finish() either way. */
int kiosk_init(struct kiosk *kiosk, const struct kiosk_options *options);
void kiosk_finish(struct kiosk *kiosk);
int kiosk_run(struct kiosk *kiosk);

/* Passes on whatever has changed in the visit. */
void kiosk_update(struct kiosk *kiosk);

/* Does an action, and counts it in the figures. */
void kiosk_act(struct kiosk *kiosk, const struct action *action);

/* Shows staff a message for that long, waking the screen if need be. */
void kiosk_announce(struct kiosk *kiosk, const char *message, int64_t time);

/* Reads the exhibit again, with one more KEY=VALUE unless that is NULL. On failure all stays as it was. */
bool kiosk_reload(struct kiosk *kiosk, const char *override, GError **error);

/* The control_handler for a kiosk. */
int kiosk_obey(void *kiosk, const char *line, GString *reply);
