/*
 * Analogue-to-digital converters, through the kernel's IIO. Each channel is a file in sysfs that anyone may
 * read, and each read of it makes a conversion.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define ADC_FOLDER "/sys/bus/iio/devices"

struct adc_channel {
    char *folder;  /* of its ADC */
    char *chip;    /* the driver's name for that: "mcp3008" */
    char *address; /* where it is on its bus: "spi0.0", "1-0048" */
    unsigned input;
};

/*
 * The channels of the ADCs in `folder`, one ADC after the other, so that analog.N is element N. `chips` lists
 * names or addresses; NULL is all ADCs, in the order of their addresses. The array ends where a listed one is
 * missing, and *error then says which.
 */
GArray *adc_list_channels(const char *folder, const char *chips, GError **error);

/* What a potentiometer across the board's 3.3 V reads at its upper end, or 0 if that is not known. */
float adc_full_reading(const struct adc_channel *channel);
/* How the channel is set up wrongly for one, as a message to free; NULL if it is not. */
char *adc_describe_setup(const struct adc_channel *channel);

/* Both return -1 and set errno on failure. adc_read() blocks for the conversion. */
int adc_open(const struct adc_channel *channel);
int adc_read(int fd, int *reading);
