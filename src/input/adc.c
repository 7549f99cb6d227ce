#include "input/adc.h"

#include "base/hotplug.h"
#include "base/log.h"
#include "exhibit/value.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

/* In millivolts: the least that a 3.3 V rail commonly gives, and the ADS1x15's widest range. */
#define SUPPLY 3250.0
#define ADS_WIDEST 6144.0
/* Conversions a second. A change of channel waits for two of them. */
#define SLOWEST_RATE 100

static void clear_channel(void *data)
{
    struct adc_channel *channel = data;
    g_free(channel->folder);
    g_free(channel->chip);
    g_free(channel->address);
}

static char *read_attribute(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : NULL;
}

/* A number that the channel has of its own, or shares with the others; or 0. */
static double read_property(const struct adc_channel *channel, const char *name)
{
    g_autofree char *own = g_strdup_printf("in_voltage%u_%s", channel->input, name);
    g_autofree char *shared = g_strconcat("in_voltage_", name, NULL);
    g_autofree char *text = read_attribute(channel->folder, own);
    if (!text)
        text = read_attribute(channel->folder, shared);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

/* Differential channels, such as in_voltage0-voltage1_raw, are left out. */
static void add_channels(GArray *channels, const char *link)
{
    g_autofree char *folder = realpath(link, NULL);
    g_autofree char *chip = folder ? read_attribute(folder, "name") : NULL;
    if (!chip)
        return;
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *pattern = g_build_filename(folder, "in_voltage*_raw", NULL);
    g_auto(GStrv) paths = hotplug_list(pattern);
    for (char **path = paths; *path; path++) {
        const char *number = strrchr(*path, '/') + strlen("/in_voltage");
        char *end;
        const guint64 input = g_ascii_strtoull(number, &end, 10);
        if (end == number || !g_str_equal(end, "_raw"))
            continue;
        const struct adc_channel channel = {g_strdup(folder), g_strdup(chip), g_path_get_basename(parent),
                                            (unsigned)input};
        g_array_append_val(channels, channel);
    }
}

/* The numbers in iio:deviceN follow the order of probing, which may differ from boot to boot. */
static int compare_channels(const void *first, const void *second)
{
    const struct adc_channel *a = first, *b = second;
    const int order = strcmp(a->address, b->address);
    return order ? order : (int)a->input - (int)b->input;
}

/* One driver runs the ADS1015 and the ADS1115, and gives both the name of the first. */
static bool is_ads(const struct adc_channel *channel)
{
    return g_str_equal(channel->chip, "ads1015");
}

static bool is_called(const struct adc_channel *channel, const char *name)
{
    return g_ascii_strcasecmp(name, channel->chip) == 0 || g_ascii_strcasecmp(name, channel->address) == 0 ||
           (is_ads(channel) && g_ascii_strcasecmp(name, "ads1115") == 0);
}

/* Moves that ADC's channels to follow the first `count`, and returns how many are then in place. */
static guint bring_forward(GArray *channels, guint count, const char *name)
{
    struct adc_channel *all = (struct adc_channel *)channels->data;
    for (guint i = count; i < channels->len; i++) {
        const struct adc_channel channel = all[i];
        if (!is_called(&channel, name))
            continue;
        memmove(all + count + 1, all + count, (i - count) * sizeof *all);
        all[count++] = channel;
    }
    return count;
}

GArray *adc_list_channels(const char *folder, const char *chips, GError **error)
{
    GArray *channels = g_array_new(false, false, sizeof(struct adc_channel));
    g_array_set_clear_func(channels, clear_channel);
    g_autofree char *pattern = g_build_filename(folder, "iio:device*", NULL);
    g_auto(GStrv) links = hotplug_list(pattern);
    for (char **link = links; *link; link++)
        add_channels(channels, *link);
    g_array_sort(channels, compare_channels);
    if (!chips)
        return channels;

    g_auto(GStrv) names = text_split_list(chips);
    guint count = 0;
    for (char **name = names; *name; name++) {
        const guint before = count;
        count = bring_forward(channels, count, *name);
        if (count == before) {
            fail(error, "there is no ADC \"%s\"; kmslight doctor lists the ADCs", *name);
            break;
        }
    }
    return g_array_set_size(channels, count);
}

/* The millivolts at which an ADS1x15's channel stops counting. Its largest scale is for the widest range. */
static double ads_reach(const struct adc_channel *channel)
{
    g_autofree char *scales = read_attribute(channel->folder, "scale_available");
    const char *last = scales ? strrchr(scales, ' ') : NULL;
    return last ? ADS_WIDEST * read_property(channel, "scale") / g_ascii_strtod(last, NULL) : INFINITY;
}

float adc_full_reading(const struct adc_channel *channel)
{
    /* These measure against their own supply. Raspberry Pi's overlays do not say what that is, so the driver
     * has no scale to give. */
    if (g_str_has_prefix(channel->chip, "mcp300"))
        return 1023;
    if (g_str_has_prefix(channel->chip, "mcp320"))
        return 4095;
    const double scale = read_property(channel, "scale");
    return scale > 0 ? (float)(fmin(SUPPLY, is_ads(channel) ? ads_reach(channel) : INFINITY) / scale) : 0;
}

char *adc_describe_setup(const struct adc_channel *channel)
{
    if (!is_ads(channel))
        return NULL;
    /* The driver's default range is 2.048 V. Once the overlay enables a channel, the others get the lowest
     * rate. */
    const double reach = ads_reach(channel), rate = read_property(channel, "sampling_frequency");
    const char letter = (char)('a' + channel->input);
    if (reach < SUPPLY)
        return g_strdup_printf("A%u of %s reads only up to %.3f V; in config.txt, give its overlay "
                               "ch%c_enable,ch%c_gain=1",
                               channel->input, channel->address, reach / 1000, letter, letter);
    if (rate > 0 && rate < SLOWEST_RATE)
        return g_strdup_printf("A%u of %s makes only %g readings a second; in config.txt, give its overlay "
                               "ch%c_enable,ch%c_datarate=7",
                               channel->input, channel->address, rate, letter, letter);
    return NULL;
}

int adc_open(const struct adc_channel *channel)
{
    g_autofree char *path = g_strdup_printf("%s/in_voltage%u_raw", channel->folder, channel->input);
    return open(path, O_RDONLY | O_CLOEXEC);
}

int adc_read(int fd, int *reading)
{
    /* Sysfs asks the driver again at every read from the start. */
    char text[32] = "", *end;
    if (pread(fd, text, sizeof text - 1, 0) < 0)
        return -1;
    *reading = (int)strtol(text, &end, 10);
    errno = EINVAL;
    return end == text ? -1 : 0;
}
