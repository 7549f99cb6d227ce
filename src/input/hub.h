/* Where devices hand in what happens. It repeats held controls and mutes faulty ones. */
#pragma once

#include "base/clock.h"
#include "input/chatter.h"
#include "input/input.h"

struct source {
    const char *name;
    GHashTable *chatter; /* by the name of each control that has been used; NULL at first */
};

enum {
    MAX_HOLDS = 16
};

struct hub {
    const struct exhibit *exhibit;
    const struct input_listener *listener;
    void *data;
    enum input_mode mode;
    struct targets targets;
    int rotation;
    vec2s cursor;

    struct hold {
        const struct source *source; /* NULL: vacant */
        unsigned control;
        struct action action;
        int64_t next, period, end;
        float speed; /* of a stick, in steps a second; else 0 */
        bool may_be_tap;
    } holds[MAX_HOLDS];
    struct alarm *alarm;
};

void hub_init(struct hub *hub, const struct exhibit *exhibit, const struct input_listener *listener,
              void *data);
void hub_finish(struct hub *hub);

G_GNUC_PRINTF(3, 4)
void hub_trace(const struct hub *hub, const struct source *source, const char *format, ...);

/* Notes what one of a source's controls has done, and says whether it may act. The name must last. */
bool hub_admits(struct hub *hub, struct source *source, const char *control, struct stir stir);
/* Which of its controls are not admitted, as a message to free; NULL if there are none. */
char *hub_describe_faults(const struct hub *hub, const struct source *source);
/* Call it when the source goes. */
void hub_forget(struct hub *hub, struct source *source);

/* Returns false if all input is being ignored. */
bool hub_emit(struct hub *hub, const struct action *action);

/* Emits the action, and repeats it until hub_release() if it adjusts something or reports presence. `control`
 * is the source's own number. */
void hub_press(struct hub *hub, struct source *source, unsigned control, const struct action *action);
/* As hub_press() for a stick that leans: `action` is scaled, and repeats at once and smoothly. */
void hub_lean(struct hub *hub, struct source *source, unsigned control, const struct action *action,
              float amount);
void hub_release(struct hub *hub, const struct source *source, unsigned control);
/* Of one source; or, if that is NULL, of all but presence sensors, which would not say so again. */
void hub_release_all(struct hub *hub, const struct source *source);

/* Emits a dial's action or its reverse, once a step, if the control is admitted. */
void hub_turn(struct hub *hub, struct source *source, const char *control, const struct binding *binding,
              int steps);
