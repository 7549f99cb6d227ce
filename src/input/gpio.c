#include "input/gpio.h"

#include "base/hotplug.h"
#include "base/log.h"
#include "input/quadrature.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/ioctl.h>

/* One binding's claim on its line or lines. */
struct pin {
    struct wire *wire;
    int fd;
    guint watch;
    struct quadrature contacts;
};

int gpio_chip_open(const char *path, struct gpiochip_info *info, GError **error)
{
    int fd = open(path, O_RDWR | O_CLOEXEC);
    if (fd >= 0 && ioctl(fd, GPIO_GET_CHIPINFO_IOCTL, info) == 0)
        return fd;
    g_autofree char *why = hotplug_explain(path, errno);
    fail(error, "%s", why);
    if (fd >= 0)
        close(fd);
    return -1;
}

bool gpio_chip_is_pi_header(const struct gpiochip_info *info)
{
    /* Zero to 3, then 4, then 5. The chip's number has changed between kernels; its label has not. */
    return g_strv_contains((const char *const[]){"pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1", NULL},
                           info->label);
}

static int find_chip(const char *wanted, struct gpiochip_info *info, GError **error)
{
    g_auto(GStrv) paths = hotplug_list("/dev/gpiochip*");
    g_autoptr(GError) obstacle = NULL;
    for (char **path = paths; *path; path++) {
        int fd = gpio_chip_open(*path, info, obstacle ? NULL : &obstacle);
        if (fd < 0)
            continue;
        if (wanted ? g_strv_contains((const char *const[]){info->label, info->name, *path, NULL}, wanted)
                   : gpio_chip_is_pi_header(info))
            return fd;
        close(fd);
    }
    if (obstacle)
        g_propagate_error(error, g_steal_pointer(&obstacle));
    else if (wanted)
        fail(error, "there is no GPIO chip \"%s\"; kmslight doctor lists the chips", wanted);
    else
        fail(error, "there is no Raspberry Pi GPIO header; on another board, set gpio.chip");
    return -1;
}

static struct gpio_v2_line_request describe_request(const struct binding *binding)
{
    static const uint64_t biases[] = {GPIO_V2_LINE_FLAG_BIAS_PULL_UP, GPIO_V2_LINE_FLAG_BIAS_PULL_DOWN,
                                      GPIO_V2_LINE_FLAG_BIAS_DISABLED};
    /* An encoder's lines go in one request, which keeps their edges in order. */
    struct gpio_v2_line_request request = {.consumer = "kmslight",
                                           .offsets = {binding->code, binding->second},
                                           .num_lines = binding->control == CONTROL_ENCODER ? 2 : 1,
                                           .event_buffer_size = 1024};
    request.config.flags = binding->active_low ? GPIO_V2_LINE_FLAG_ACTIVE_LOW : 0;
    if (binding->control == CONTROL_LED)
        request.config.flags |= GPIO_V2_LINE_FLAG_OUTPUT;
    else
        request.config.flags |= GPIO_V2_LINE_FLAG_INPUT | GPIO_V2_LINE_FLAG_EDGE_RISING |
                                GPIO_V2_LINE_FLAG_EDGE_FALLING | biases[binding->pull];
    /* Debouncing would swallow a fast encoder's edges, and its state table has no need of it. */
    if (binding->control == CONTROL_BUTTON)
        request.config.attrs[request.config.num_attrs++] = (struct gpio_v2_line_config_attribute){
            .attr = {.id = GPIO_V2_LINE_ATTR_ID_DEBOUNCE, .debounce_period_us = 1000 * binding->debounce_ms},
            .mask = 1};
    return request;
}

static bool explain_refusal(int chip, const struct gpiochip_info *info,
                            const struct gpio_v2_line_request *request, GError **error)
{
    int code = errno;
    for (uint32_t i = 0; i < request->num_lines; i++) {
        struct gpio_v2_line_info line = {.offset = request->offsets[i]};
        if (line.offset >= info->lines)
            return fail(error, "%s has only lines 0 to %u", info->label, info->lines - 1);
        if (ioctl(chip, GPIO_V2_GET_LINEINFO_IOCTL, &line) == 0 && line.flags & GPIO_V2_LINE_FLAG_USED)
            return fail(error, "line %u of %s is held by \"%s\"; stop that, or use another pin", line.offset,
                        info->label, *line.consumer ? line.consumer : "the kernel");
    }
    return fail(error, "%s refuses the line (%s); an input needs a pin that can raise interrupts",
                info->label, g_strerror(code));
}

static void on_edge(struct pin *pin, const struct gpio_v2_line_event *event)
{
    /* With ACTIVE_LOW, "rising" means becoming active. */
    struct wire *wire = pin->wire;
    const struct binding *binding = wire->binding;
    bool active = event->id == GPIO_V2_LINE_EVENT_RISING_EDGE;
    hub_trace(wire->hub, &wire->source, "line %u %s", event->offset, active ? "closed" : "open");
    if (binding->control == CONTROL_ENCODER) {
        unsigned bit = event->offset == binding->code ? 1 : 2;
        unsigned state = active ? pin->contacts.state | bit : pin->contacts.state & ~bit;
        wire_turn(wire, quadrature_update(&pin->contacts, state, binding->steps_per_detent));
    } else {
        wire_press(wire, active);
    }
}

static gboolean on_readable(int fd, GIOCondition condition, void *data)
{
    struct pin *pin = data;
    struct gpio_v2_line_event events[64];
    ssize_t length = condition & (G_IO_HUP | G_IO_ERR) ? -1 : read(fd, events, sizeof events);
    for (ssize_t i = 0; i < length / (ssize_t)sizeof *events; i++)
        on_edge(pin, &events[i]);
    if (length < 0)
        wire_lose(pin->wire);
    return G_SOURCE_CONTINUE;
}

static void *claim(struct wire *wire, GError **error)
{
    struct gpiochip_info info;
    int chip = find_chip(wire->binding->chip, &info, error);
    if (chip < 0)
        return NULL;
    struct gpio_v2_line_request request = describe_request(wire->binding);
    bool granted =
        ioctl(chip, GPIO_V2_GET_LINE_IOCTL, &request) == 0 || explain_refusal(chip, &info, &request, error);
    close(chip);
    if (!granted)
        return NULL;

    struct gpio_v2_line_values values = {.mask = (1u << request.num_lines) - 1};
    ioctl(request.fd, GPIO_V2_LINE_GET_VALUES_IOCTL, &values);
    struct pin *pin = g_new(struct pin, 1);
    *pin = (struct pin){wire, request.fd, .contacts.state = values.bits & 3};
    pin->watch = g_unix_fd_add(pin->fd, G_IO_IN | G_IO_HUP | G_IO_ERR, on_readable, pin);
    /* Someone may be there already. */
    if (binding_senses_presence(wire->binding) && values.bits & 1)
        wire_press(wire, true);
    return pin;
}

static void release(void *data)
{
    struct pin *pin = data;
    g_source_remove(pin->watch);
    close(pin->fd);
    g_free(pin);
}

static void light(void *data, bool lit)
{
    const struct pin *pin = data;
    ioctl(pin->fd, GPIO_V2_LINE_SET_VALUES_IOCTL, &(struct gpio_v2_line_values){.bits = lit, .mask = 1});
}

const struct wire_driver gpio_driver = {.claim = claim, .release = release, .light = light};
