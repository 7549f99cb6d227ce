#include "input/sampler.h"

#include "input/adc.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Pauses between readings: a moving knob has a new one for every frame. */
#define HURRIED_PAUSE (8 * MILLISECOND)
#define RESTING_PAUSE (40 * MILLISECOND)
#define FAILING_PAUSE SECOND
#define HURRY_TIME (2 * SECOND)

enum {
    MOST_WAITING = 64, /* samples; then the oldest is dropped */
    MOST_FAILURES = 5, /* in a row. A long I2C cable loses a transfer now and then */
};

/* The thread and the main loop each hold a reference. */
struct sampler {
    int fd, spike;

    GMutex lock; /* of all that follows; never held during a conversion */
    GCond stopped;
    struct alarm *news; /* NULL once stopped */
    struct sample waiting[MOST_WAITING];
    unsigned put, taken;
    int64_t hurried_until;
};

static void finish(void *data)
{
    struct sampler *sampler = data;
    close(sampler->fd);
    g_mutex_clear(&sampler->lock);
    g_cond_clear(&sampler->stopped);
}

static struct sample measure(const struct sampler *sampler, int before)
{
    int a, b, c;
    if (adc_read(sampler->fd, &a) < 0)
        return (struct sample){before, errno};
    if (llabs((long long)a - before) <= sampler->spike)
        return (struct sample){a, 0};
    if (adc_read(sampler->fd, &b) < 0 || adc_read(sampler->fd, &c) < 0)
        return (struct sample){before, errno};
    return (struct sample){CLAMP(c, MIN(a, b), MAX(a, b)), 0};
}

static void post(struct sampler *sampler, struct sample sample)
{
    sampler->taken += sampler->put - sampler->taken == MOST_WAITING;
    sampler->waiting[sampler->put++ % MOST_WAITING] = sample;
    alarm_set(sampler->news, 0);
}

static void *sample_until_stopped(void *data)
{
    struct sampler *sampler = data;
    struct sample sample = {INT_MIN, 0}, posted = sample;
    int failures = 0;
    for (bool running = true; running;) {
        sample = measure(sampler, sample.reading);
        failures = sample.error ? MIN(failures + 1, MOST_FAILURES) : 0;

        g_mutex_lock(&sampler->lock);
        const bool changed = sample.reading != posted.reading || sample.error != posted.error;
        if (sampler->news && changed && (failures == 0 || failures == MOST_FAILURES))
            post(sampler, posted = sample);
        const int64_t now = clock_now();
        const int64_t next = now + (failures == MOST_FAILURES      ? FAILING_PAUSE
                                    : now < sampler->hurried_until ? HURRIED_PAUSE
                                                                   : RESTING_PAUSE);
        while (sampler->news && g_cond_wait_until(&sampler->stopped, &sampler->lock, next))
            ;
        running = sampler->news;
        g_mutex_unlock(&sampler->lock);
    }
    g_atomic_rc_box_release_full(sampler, finish);
    return NULL;
}

struct sampler *sampler_start(int fd, int spike, struct alarm *news)
{
    struct sampler *sampler = g_atomic_rc_box_new(struct sampler);
    *sampler = (struct sampler){fd, spike, .news = news};
    g_mutex_init(&sampler->lock);
    g_cond_init(&sampler->stopped);
    g_thread_unref(g_thread_new("adc", sample_until_stopped, g_atomic_rc_box_acquire(sampler)));
    return sampler;
}

void sampler_stop(struct sampler *sampler)
{
    g_mutex_lock(&sampler->lock);
    sampler->news = NULL;
    g_cond_signal(&sampler->stopped);
    g_mutex_unlock(&sampler->lock);
    g_atomic_rc_box_release_full(sampler, finish);
}

bool sampler_take(struct sampler *sampler, struct sample *sample)
{
    g_mutex_lock(&sampler->lock);
    const bool any = sampler->taken != sampler->put;
    if (any)
        *sample = sampler->waiting[sampler->taken++ % MOST_WAITING];
    g_mutex_unlock(&sampler->lock);
    return any;
}

void sampler_hurry(struct sampler *sampler)
{
    g_mutex_lock(&sampler->lock);
    sampler->hurried_until = clock_now() + HURRY_TIME;
    g_mutex_unlock(&sampler->lock);
}
