#include "base/file.h"
#include "base/hotplug.h"
#include "cli/cli.h"
#include "cli/health.h"
#include "cli/selftest.h"
#include "cli/stopwatch.h"
#include "cli/transcript.h"
#include "display/card.h"
#include "display/gpu.h"
#include "input/adc.h"
#include "input/gpio.h"
#include "kiosk/screen.h"
#include "kiosk/sources.h"
#include "overlay/coverage.h"

#include <GLES2/gl2.h>
#include <errno.h>
#include <sys/utsname.h>
#include <xf86drm.h>

#define REPORT "kmslight-report.txt"

struct doctor {
    char **files, **overrides, *output;
    gboolean watch, self_test;
    int frames;

    GStrvBuilder *found; /* the exhibit's files that exist */
    int faults, controls;
};

static void fault(struct doctor *doctor, const char *message)
{
    printf("  FAULT: %s\n", message);
    doctor->faults++;
}

static void report_system(void)
{
    struct utsname kernel = {0};
    uname(&kernel);
    g_autofree char *system = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    g_autofree char *board = NULL;
    g_file_get_contents("/proc/device-tree/model", &board, NULL, NULL);
    printf("System\n  kmslight %s on %s, Linux %s %s\n  board: %s\n", KMSLIGHT_VERSION,
           system ? system : "Linux", kernel.release, kernel.machine, board ? board : "has no device tree");
    health_report();
}

static void report_connectors(int fd)
{
    drmModeRes *resources = drmModeGetResources(fd);
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        drmModeConnector *connector = drmModeGetConnector(fd, resources->connectors[i]);
        if (!connector)
            continue;
        char name[32];
        connector_name(connector, name);
        printf("    %s: %s", name,
               (const char *[]){"", "connected", "disconnected", "unknown"}[connector->connection % 4]);
        for (int m = 0; m < connector->count_modes; m++)
            printf("%s%s@%.0f%s", m % 6 ? " " : "\n      ", connector->modes[m].name,
                   mode_rate(&connector->modes[m]),
                   connector->modes[m].type & DRM_MODE_TYPE_PREFERRED ? " (preferred)" : "");
        putchar('\n');
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
}

static void report_displays(struct doctor *doctor, const struct exhibit *exhibit)
{
    puts("Displays");
    g_auto(GStrv) paths = hotplug_list("/dev/dri/card*");
    for (char **path = paths; *path; path++) {
        g_autoptr(GError) error = NULL;
        int fd = card_open(*path, &error);
        if (fd < 0) {
            printf("  %s%s\n", error ? error->message : *path, error ? "" : ": renders only");
            continue;
        }
        drmVersion *version = drmGetVersion(fd);
        printf("  %s: %s\n", *path, version ? version->name : "unknown driver");
        drmFreeVersion(version);
        report_connectors(fd);
        close(fd);
    }

    struct display_wish wish = display_wish_of(&exhibit->settings);
    struct card_search search = {.only = wish.card, .wish = {wish.connector, wish.mode, .max_size = INT_MAX}};
    g_autoptr(GError) error = NULL;
    struct output output;
    int fd = card_search(&search, &error);
    if (fd < 0)
        fault(doctor, error->message);
    else if (output_find(&output, fd, &search.wish))
        printf("  would use %s %s at %s, turned by %d\n", search.path, output.name, output.mode.name,
               rotation_of(&exhibit->settings, output.rotation));
    if (fd >= 0)
        close(fd);
    g_free(search.path);
}

static void report_gpu(struct doctor *doctor)
{
    puts("GPU");
    g_auto(GStrv) nodes = hotplug_list("/dev/dri/renderD*");
    for (char **node = nodes; *node; node++) {
        g_autofree char *why = access(*node, R_OK | W_OK) == 0 ? NULL : hotplug_explain(*node, errno);
        if (why)
            fault(doctor, why);
    }
    struct gpu gpu;
    g_autoptr(GError) error = NULL;
    if (gpu_init(&gpu, NULL, &error))
        printf("  %s\n  %s; at most %d pixels a side\n", gpu_name(), glGetString(GL_VERSION), gpu.max_size);
    else
        fault(doctor, error->message);
    if (!error && gpu_is_software())
        puts("  This is the CPU. If the board has a GPU, its driver is not loaded.");
    gpu_finish(&gpu);
}

static void report_chips(void)
{
    puts("GPIO chips");
    g_auto(GStrv) paths = hotplug_list("/dev/gpiochip*");
    for (char **path = paths; *path; path++) {
        g_autoptr(GError) error = NULL;
        struct gpiochip_info info;
        int fd = gpio_chip_open(*path, &info, &error);
        if (fd < 0) {
            printf("  %s\n", error->message);
            continue;
        }
        printf("  %s: %s, %u lines%s\n", info.name, info.label, info.lines,
               gpio_chip_is_pi_header(&info) ? " (the header)" : "");
        close(fd);
    }
    if (!*paths)
        puts("  none");
}

/* A channel that fails is a fault only if the exhibit uses it. */
static void report_channel(struct doctor *doctor, const struct adc_channel *channel,
                           const struct binding *binding, guint number)
{
    int reading = 0, fd = adc_open(channel);
    const int code = fd >= 0 && adc_read(fd, &reading) == 0 ? 0 : errno;
    if (fd >= 0)
        close(fd);
    g_autofree char *name = g_strdup_printf("analog.%u: %s at %s, input %u", number, channel->chip,
                                            channel->address, channel->input);
    g_autofree char *failure =
        code ? g_strdup_printf("%s, does not answer (%s)", name, g_strerror(code)) : NULL;
    const float full = adc_full_reading(channel);
    if (failure && binding && binding_is_wired(binding))
        fault(doctor, failure);
    else if (failure)
        printf("  %s\n", failure);
    else if (full > 0)
        printf("  %s, reads %d of %.0f\n", name, reading, full);
    else
        printf("  %s, reads %d\n", name, reading);
}

static void report_adcs(struct doctor *doctor, const struct exhibit *exhibit)
{
    puts("ADCs");
    g_autoptr(GArray) all = adc_list_channels(ADC_FOLDER, NULL, NULL);
    g_autoptr(GArray) channels =
        adc_list_channels(ADC_FOLDER, settings_text(&exhibit->settings, SET_ANALOG_CHIP), NULL);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < channels->len; i++) {
        const struct adc_channel *channel = &g_array_index(channels, struct adc_channel, i);
        report_channel(doctor, channel, bindings_find(exhibit->bindings, CONTROL_ANALOG, i, 0), i);
        g_hash_table_add(named, channel->address);
    }
    for (guint i = 0; i < all->len; i++) {
        const struct adc_channel *channel = &g_array_index(all, struct adc_channel, i);
        if (g_hash_table_add(named, channel->address))
            printf("  %s at %s: left out by analog.chip\n", channel->chip, channel->address);
    }
    if (all->len == 0)
        puts("  none");
}

static void report_control(void *data, const char *name, const char *kind, const char *trouble)
{
    struct doctor *doctor = data;
    doctor->controls++;
    if (trouble)
        fault(doctor, trouble);
    else
        printf("  %s: %s\n", name, kind);
}

static struct exhibit *report_exhibit(struct doctor *doctor)
{
    puts("Exhibit");
    struct sources sources;
    sources_init(&sources, (const char *const *)doctor->files, (const char *const *)doctor->overrides,
                 !doctor->files, NULL, NULL);
    for (guint i = 0; i < sources.files->len; i++) {
        const char *file = sources.files->pdata[i];
        if (!file_stamp(file))
            continue;
        printf("  %s\n", file);
        g_strv_builder_add(doctor->found, file);
    }

    g_autoptr(GError) error = NULL;
    struct exhibit *exhibit = sources_load(&sources, NULL, &error);
    if (!exhibit) {
        fault(doctor, error->message);
        exhibit = sources_salvage(&sources);
    }
    g_autofree char *stray = sources_describe_stray(&sources);
    if (stray)
        fault(doctor, stray);
    sources_finish(&sources);
    printf("  %d scenes in %d languages\n", exhibit->scene_count, exhibit->language_count);
    g_autoptr(GPtrArray) missing = coverage_gaps(exhibit, NULL);
    for (guint i = 0; i < missing->len; i++)
        fault(doctor, missing->pdata[i]);
    return exhibit;
}

static void print_event(void *data, const char *device, const char *event)
{
    printf("%s: %s\n", device, event);
}

static void print_action(void *data, const struct action *action)
{
    g_autofree char *text = action_to_string(action);
    printf("  -> %s%s\n", text, action->repeat ? " (held)" : "");
}

static void run_self_test(struct doctor *doctor)
{
    g_auto(GStrv) files = g_strv_builder_end(doctor->found);
    doctor->faults += selftest_pictures();
    doctor->faults += selftest_scenes(files, doctor->overrides, doctor->frames);
}

static G_GNUC_NORETURN void watch(struct input *input)
{
    puts("Watching; Ctrl+C ends it.");
    input_set_mode(input, INPUT_SHARED);
    input_set_targets(input, &(struct targets){.screen = {0, 0, 1000, 1000}, .stage = {0, 0, 1000, 1000}}, 0);
    for (;;)
        g_main_context_iteration(NULL, true);
}

static int examine(struct doctor *doctor)
{
    report_system();
    struct exhibit *exhibit = report_exhibit(doctor);
    report_displays(doctor, exhibit);
    report_gpu(doctor);
    report_chips();
    report_adcs(doctor, exhibit);

    static const struct input_listener listener = {.act = print_action, .trace = print_event};
    struct input *input = input_create(exhibit, &listener, NULL);
    puts("Controls");
    input_each(input, report_control, doctor);
    if (!doctor->controls)
        puts("  none");
    if (doctor->self_test) {
        g_clear_pointer(&input, input_destroy);
        run_self_test(doctor);
    }
    printf("%d fault%s\n", doctor->faults, doctor->faults == 1 ? "" : "s");
    if (doctor->watch)
        watch(input);
    g_clear_pointer(&input, input_destroy);
    exhibit_destroy(exhibit);
    return doctor->faults ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int examine_into(struct doctor *doctor, const char *path)
{
    GError *error = NULL;
    if (!transcript_begin(path, &error))
        return cli_fail(error, EXIT_FAILURE);
    int status = examine(doctor);
    if (!transcript_end(&error))
        return cli_fail(error, EXIT_FAILURE);
    say("The report is in %s.", path);
    return status;
}

static bool check_options(const struct doctor *doctor)
{
    if (doctor->watch && (doctor->self_test || doctor->output)) {
        say("kmslight doctor: --watch never ends, so it goes with neither --self-test nor --output");
        return false;
    }
    return stopwatch_check_frames(doctor->frames);
}

int command_doctor(int argc, char **argv)
{
    struct doctor doctor = {.frames = 120, .found = g_strv_builder_new()};
    const GOptionEntry options[] = {
        OPTIONS_EXHIBIT(&doctor.files, &doctor.overrides),
        OPTION_FLAG("watch", &doctor.watch, "Then print each event, and the action that it gives"),
        OPTION_FLAG("self-test", &doctor.self_test, "Also check the GPU's pictures, and time every scene"),
        {"frames", 0, 0, G_OPTION_ARG_INT, &doctor.frames, "Frames to time in each scene (120)", "N"},
        OPTION_TEXT("output", &doctor.output, "Keep the report (" REPORT " for a self-test)", "FILE"),
        {0}};
    setvbuf(stdout, NULL, _IOLBF, 0);

    int status = EXIT_BAD_INPUT;
    if (cli_parse(&(struct usage){.options = options}, &argc, &argv) && check_options(&doctor)) {
        const char *report = doctor.self_test && !doctor.output ? REPORT : doctor.output;
        status = report ? examine_into(&doctor, report) : examine(&doctor);
    }
    g_strfreev(doctor.files);
    g_strfreev(doctor.overrides);
    g_free(doctor.output);
    g_strv_builder_unref(doctor.found);
    return status;
}
