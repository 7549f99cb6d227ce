#include "base/clock.h"

struct alarm {
    GSource source;
    void (*expired)(void *data);
    void *data;
};

static gboolean dispatch(GSource *source, GSourceFunc unused, void *unused_data)
{
    struct alarm *alarm = (struct alarm *)source;
    alarm_set(alarm, NEVER);
    alarm->expired(alarm->data);
    return G_SOURCE_CONTINUE;
}

struct alarm *alarm_create(void (*expired)(void *data), void *data)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    struct alarm *alarm = (struct alarm *)g_source_new(&functions, sizeof *alarm);
    alarm->expired = expired;
    alarm->data = data;
    g_source_attach(&alarm->source, NULL);
    return alarm;
}

void alarm_set(struct alarm *alarm, int64_t when)
{
    g_source_set_ready_time(&alarm->source, when == NEVER ? -1 : when);
}

void alarm_hasten(struct alarm *alarm, int64_t when)
{
    int64_t due = g_source_get_ready_time(&alarm->source);
    if (due < 0 || when < due)
        alarm_set(alarm, when);
}

void alarm_destroy(struct alarm *alarm)
{
    if (!alarm)
        return;
    g_source_destroy(&alarm->source);
    g_source_unref(&alarm->source);
}
