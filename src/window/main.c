/* kmslight-preview, which `kmslight preview` runs: the kiosk in a window, beside its controls. */
#include "base/heap.h"
#include "cli/run.h"
#include "window/desk.h"
#include "window/gamepads.h"
#include "window/hands.h"

/* Of the desktop, so as to leave room for the window's frame. */
#define LARGEST_SHARE 0.9

enum {
    LEAST_SIDE = 64
};

struct preview {
    struct kiosk kiosk;
    GtkWidget *window;
    struct panel_view *view;
    struct desk *desk; /* NULL while the kiosk starts and ends */
    struct hands hands;
    int width, height; /* of the upright picture; 0 before the first frame */
};

static void write_title(struct preview *preview)
{
    g_autofree char *title = g_strdup_printf("kmslight preview: %dx%d at %.0f%%", preview->width,
                                             preview->height, 100 * panel_view_scale(preview->view));
    if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(preview->window))) != 0)
        gtk_window_set_title(GTK_WINDOW(preview->window), title);
}

static GdkRectangle desktop_area(GtkWidget *window)
{
    GdkDisplay *display = gtk_widget_get_display(window);
    GdkMonitor *monitor = gtk_widget_get_mapped(window)
                              ? gdk_display_get_monitor_at_window(display, gtk_widget_get_window(window))
                              : gdk_display_get_monitor(display, 0);
    GdkRectangle area = {.width = INT_MAX, .height = INT_MAX};
    if (monitor)
        gdk_monitor_get_workarea(monitor, &area);
    return area;
}

/* The picture gets its own size, or as much of it as the desktop has room for. */
static void fit_window(struct preview *preview)
{
    if (preview->width == 0)
        return;
    const GdkRectangle area = desktop_area(preview->window);
    const int beside = gtk_widget_get_visible(desk_widget(preview->desk)) ? DESK_WIDTH : 0;
    const double scale = fmin(1, fmin((LARGEST_SHARE * area.width - beside) / preview->width,
                                      LARGEST_SHARE * area.height / preview->height));
    gtk_window_resize(GTK_WINDOW(preview->window), MAX((int)lround(scale * preview->width), 1) + beside,
                      MAX((int)lround(scale * preview->height), 1));
    gtk_widget_show(preview->window);
    write_title(preview);
}

static void on_reshaped(void *data, int width, int height)
{
    struct preview *preview = data;
    preview->width = width;
    preview->height = height;
    fit_window(preview);
}

static void on_updated(void *data)
{
    struct preview *preview = data;
    if (!preview->desk)
        return;
    panel_view_set_rotation(preview->view, screen_rotation(&preview->kiosk.screen));
    desk_update(preview->desk, &preview->kiosk.visit.state);
}

static gboolean on_closed(GtkWidget *window, GdkEvent *event, struct preview *preview)
{
    g_main_loop_quit(preview->kiosk.loop);
    return GDK_EVENT_STOP;
}

static void build_window(struct preview *preview)
{
    GtkWidget *picture = panel_view_widget(preview->view), *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    preview->window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
    preview->desk = desk_create(preview->kiosk.input);
    gtk_widget_set_size_request(picture, LEAST_SIDE, LEAST_SIDE);
    gtk_box_pack_start(GTK_BOX(row), picture, true, true, 0);
    gtk_box_pack_start(GTK_BOX(row), desk_widget(preview->desk), false, false, 0);
    gtk_container_add(GTK_CONTAINER(preview->window), row);
    gtk_widget_show(picture);
    gtk_widget_show(row);
    gtk_window_set_title(GTK_WINDOW(preview->window), "kmslight preview");
    g_signal_connect(preview->window, "delete-event", G_CALLBACK(on_closed), preview);
    g_signal_connect(preview->window, "destroy-event", G_CALLBACK(on_closed), preview);
    g_signal_connect_swapped(picture, "size-allocate", G_CALLBACK(write_title), preview);
    g_signal_connect_swapped(desk_widget(preview->desk), "notify::visible", G_CALLBACK(fit_window), preview);
}

static int run_in_window(struct preview *preview, struct control_kinds controls)
{
    struct input *input = preview->kiosk.input;
    build_window(preview);
    if (controls.keyboard)
        hands_take_keyboard(&preview->hands, input, preview->window);
    if (controls.touch)
        hands_take_mouse(&preview->hands, input, preview->view);
    struct gamepads *gamepads = controls.gamepad ? gamepads_create(input) : NULL;

    const int status = kiosk_run(&preview->kiosk);

    g_signal_handlers_disconnect_by_data(desk_widget(preview->desk), preview);
    g_clear_pointer(&gamepads, gamepads_destroy);
    g_clear_pointer(&preview->desk, desk_destroy);
    gtk_widget_destroy(preview->window);
    return status;
}

static bool open_desktop(void)
{
    /* The locale would put commas into the numbers that the kiosk prints, and GLX is slow to start. */
    gtk_disable_setlocale();
    g_setenv("GDK_GL", "disable", true);
    g_set_prgname("kmslight");
    if (gtk_init_check(NULL, NULL))
        return true;
    say("kmslight preview: neither WAYLAND_DISPLAY nor DISPLAY leads to a desktop; "
        "on a console, use kmslight run, and with no screen, kmslight render");
    return false;
}

static int preview_kiosk(const struct run_line *line)
{
    if (!open_desktop())
        return EXIT_FAILURE;
    g_autofree struct preview *preview = g_new0(struct preview, 1);
    preview->view = panel_view_create(line->width, line->height, on_reshaped, preview);
    struct kiosk_options options = run_line_options(line);
    options.no_wait = true;
    options.display = panel_view_display(preview->view);
    options.updated = on_updated;
    options.data = preview;

    int status = kiosk_init(&preview->kiosk, &options);
    if (status == EXIT_SUCCESS)
        status = run_in_window(preview, line->controls);
    kiosk_finish(&preview->kiosk);
    return status;
}

int main(int argc, char **argv)
{
    heap_init();
    /* The kiosk has its own program try each new shader. */
    if (argc > 1 && g_str_equal(argv[1], "try-shader"))
        return command_try_shader(argc - 1, argv + 1);

    struct run_line line;
    argv[0] = "preview";
    const int status = run_line_init(&line, true, argc, argv) ? preview_kiosk(&line) : EXIT_BAD_INPUT;
    run_line_finish(&line);
    return status;
}
