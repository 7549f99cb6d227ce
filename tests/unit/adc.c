/* On a copy of sysfs's layout, for the chips that the test kernel cannot stand in for. */
#include "unit.h"

#include "input/adc.h"
#include "input/sampler.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static void put(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
}

/* Input N reads 100 + N. Returns its folder. */
static char *add_chip(const char *root, int index, const char *address, const char *name, int inputs)
{
    char *folder = g_strdup_printf("%s/%s/iio:device%d", root, address, index);
    g_autofree char *link = g_strdup_printf("%s/iio:device%d", root, index);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0755), ==, 0);
    g_assert_cmpint(symlink(folder, link), ==, 0);
    put(folder, "name", name);
    put(folder, "in_voltage0-voltage1_raw", "0\n");
    for (int i = 0; i < inputs; i++) {
        g_autofree char *file = g_strdup_printf("in_voltage%d_raw", i),
                        *text = g_strdup_printf("%d\n", 100 + i);
        put(folder, file, text);
    }
    return folder;
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) dir = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

static void assert_channel(const GArray *channels, guint number, const char *address, int input, float full)
{
    const struct adc_channel *channel = &g_array_index(channels, struct adc_channel, number);
    int reading, fd = adc_open(channel);
    g_assert_cmpint(adc_read(fd, &reading), ==, 0);
    close(fd);
    g_assert_cmpstr(channel->address, ==, address);
    g_assert_cmpint(reading, ==, 100 + input);
    assert_near(adc_full_reading(channel), full, 0.01);
}

TEST(channels_count_on_through_the_adcs_by_address_or_as_listed)
{
    g_autofree char *root = g_dir_make_tmp(NULL, NULL);
    g_free(add_chip(root, 0, "spi0.1", "mcp3208\n", 8));
    g_free(add_chip(root, 1, "spi0.0", "mcp3008\n", 8));
    g_free(add_chip(root, 2, "1-0076", "bme280\n", 0));
    g_free(add_chip(root, 3, "spi1.0", "unheard-of\n", 1));
    g_autofree char *scaled = add_chip(root, 4, "1-0035", "max1238\n", 12);
    put(scaled, "in_voltage_scale", "1.000000000\n");

    g_autoptr(GArray) all = adc_list_channels(root, NULL, NULL);
    g_assert_cmpuint(all->len, ==, 29);
    assert_channel(all, 10, "1-0035", 10, 3250);
    assert_channel(all, 12, "spi0.0", 0, 1023);
    assert_channel(all, 27, "spi0.1", 7, 4095);
    assert_channel(all, 28, "spi1.0", 0, 0);

    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) listed = adc_list_channels(root, "MCP3208 , spi0.0, 1-0048, 1-0035", &error);
    g_assert_cmpuint(listed->len, ==, 16);
    assert_channel(listed, 3, "spi0.1", 3, 4095);
    assert_channel(listed, 15, "spi0.0", 7, 1023);
    g_assert_nonnull(strstr(error->message, "no ADC \"1-0048\""));
    remove_tree(root);
}

struct reader {
    struct sampler *sampler;
    struct sample latest;
};

static void take_samples(void *data)
{
    struct reader *reader = data;
    while (sampler_take(reader->sampler, &reader->latest))
        ;
}

static void await(const struct reader *reader, int reading, int error)
{
    while (reader->latest.reading != reading || reader->latest.error != error)
        g_main_context_iteration(NULL, true);
}

TEST(a_sampler_tells_of_changes_and_failures_and_cleans_up_after_itself)
{
    g_autofree char *path = NULL;
    const int fd = g_file_open_tmp(NULL, &path, NULL), sampled = dup(fd);
    g_unlink(path);
    g_assert_cmpint(pwrite(fd, "-12\n", 4, 0), ==, 4);
    struct reader reader = {0};
    struct alarm *news = alarm_create(take_samples, &reader);
    reader.sampler = sampler_start(sampled, 10, news);
    await(&reader, -12, 0);
    g_assert_cmpint(ftruncate(fd, 0), ==, 0);
    await(&reader, -12, EINVAL);
    g_assert_cmpint(pwrite(fd, "900\n", 4, 0), ==, 4);
    await(&reader, 900, 0);

    sampler_stop(reader.sampler);
    alarm_destroy(news);
    while (fcntl(sampled, F_GETFD) >= 0)
        g_usleep(MILLISECOND);
    close(fd);
}
