#include "input/analog.h"

#include "base/log.h"
#include "input/adc.h"
#include "input/sampler.h"

#include <errno.h>

/* Of the full reading. A smaller change is neither checked for a spike nor traced. */
#define NOTABLE 0.01f

enum {
    SAMPLES_A_TURN = 64 /* so that a channel that is quicker than its actions leaves time for the picture */
};

struct analog {
    struct wire *wire;
    struct sampler *sampler;
    struct alarm *news;
    float full;
    char *setup, *failure; /* what is wrong with the channel, for good and for now */
    bool answering;
    int traced;
};

static void note_failure(struct analog *analog, int code)
{
    g_free(analog->failure);
    analog->failure = g_strdup_printf("%s: the ADC does not answer (%s); check its wires",
                                      analog->wire->binding->name, g_strerror(code));
    say_sparingly("%s", analog->failure);
    analog->wire->ailment = analog->failure;
    analog->answering = false;
    hub_release_all(analog->wire->hub, &analog->wire->source);
}

static void note_reading(struct analog *analog, int reading)
{
    struct wire *wire = analog->wire;
    const float position = binding_position(wire->binding, (float)reading, 0, analog->full);
    if (!analog->answering || fabsf((float)reading - (float)analog->traced) > NOTABLE * analog->full) {
        hub_trace(wire->hub, &wire->source, "%d (%.0f%%)", reading, 100.0 * position);
        analog->traced = reading;
    }
    if (!analog->answering)
        lever_settle(&wire->lever, position, clock_now() + LEVER_SETTLING);
    else if (wire_slide(wire, position))
        sampler_hurry(analog->sampler);
    analog->answering = true;
    wire->ailment = analog->setup;
}

static void on_news(void *data)
{
    struct analog *analog = data;
    struct sample sample;
    for (int i = 0; i < SAMPLES_A_TURN; i++) {
        if (!sampler_take(analog->sampler, &sample))
            return;
        if (sample.error == ENODEV) {
            wire_lose(analog->wire);
            return;
        }
        if (sample.error)
            note_failure(analog, sample.error);
        else
            note_reading(analog, sample.reading);
    }
    alarm_set(analog->news, 0);
}

static void *take_up(struct wire *wire, const struct adc_channel *channel, GError **error)
{
    const struct binding *binding = wire->binding;
    const float full = binding_is_calibrated(binding) ? fabsf(binding->range[1] - binding->range[0])
                                                      : adc_full_reading(channel);
    if (full == 0) {
        fail(error, "the range of %s is not known; give the readings at both ends, as in %s.range = 0, 4095",
             channel->chip, binding->name);
        return NULL;
    }
    const int fd = adc_open(channel);
    if (fd < 0) {
        fail_for_file(error, channel->folder);
        return NULL;
    }

    struct analog *analog = g_new(struct analog, 1);
    *analog = (struct analog){wire, .news = alarm_create(on_news, analog), .full = full};
    /* Whoever has measured the ends may have a reason for the range. */
    g_autofree char *setup = binding_is_calibrated(binding) ? NULL : adc_describe_setup(channel);
    if (setup) {
        wire->ailment = analog->setup = g_strdup_printf("%s: %s", binding->name, setup);
        say_sparingly("%s", analog->setup);
    }
    analog->sampler = sampler_start(fd, (int)ceilf(NOTABLE * full), analog->news);
    return analog;
}

static void *claim(struct wire *wire, GError **error)
{
    const unsigned number = wire->binding->code;
    g_autoptr(GError) missing = NULL;
    g_autoptr(GArray) channels = adc_list_channels(
        ADC_FOLDER, settings_text(&wire->hub->exhibit->settings, SET_ANALOG_CHIP), &missing);
    if (number < channels->len)
        return take_up(wire, &g_array_index(channels, struct adc_channel, number), error);

    if (missing)
        g_propagate_error(error, g_steal_pointer(&missing));
    else if (channels->len > 0)
        fail(error, "there are only the channels 0 to %u", channels->len - 1);
    else
        fail(error, "there is no ADC; check its wires, and its dtoverlay line in config.txt");
    return NULL;
}

static void release(void *data)
{
    struct analog *analog = data;
    sampler_stop(analog->sampler);
    alarm_destroy(analog->news);
    g_free(analog->setup);
    g_free(analog->failure);
    g_free(analog);
}

const struct wire_driver analog_driver = {.claim = claim, .release = release};
