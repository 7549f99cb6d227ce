#include "window/panel_view.h"

#include "base/clock.h"
#include "base/log.h"
#include "display/backend.h"
#include "display/gpu.h"
#include "window/snapshot.h"

#define RETRY SECOND

enum {
    USUAL_WIDTH = 1280,
    USUAL_HEIGHT = 720,
    USUAL_RATE = 60,
};

struct panel_view {
    struct display base;
    GtkWidget *widget;
    void (*reshaped)(void *data, int width, int height);
    void *data;

    struct panel panel;
    bool sized; /* by the command line, over the exhibit's mode */
    int rotation;
    struct alarm *restart;
    struct offscreen offscreen;
    bool started, multisampled, flipping;
    char *trouble;

    struct snapshot snapshot;
};

static void stop(struct panel_view *view)
{
    if (view->started)
        view->base.listener->gpu_losing(view->base.data);
    offscreen_finish(&view->offscreen);
    view->offscreen = (struct offscreen){0};
    view->started = view->flipping = false;
}

static void gpu_failed(struct display *base, GError *error)
{
    struct panel_view *view = (struct panel_view *)base;
    stop(view);
    say_once(&view->trouble, error->message);
    g_error_free(error);
    alarm_set(view->restart, clock_now() + RETRY);
    gtk_widget_queue_draw(view->widget);
    base->listener->changed(base->data);
}

static void restart(void *data)
{
    struct panel_view *view = data;
    struct display *base = &view->base;
    stop(view);
    if (base->listener->starting)
        base->listener->starting(base->data, &view->panel);
    GError *error = NULL;
    if (!offscreen_init(&view->offscreen, view->panel.width, view->panel.height, base->multisample, &error)) {
        gpu_failed(base, error);
        return;
    }
    view->started = true;
    view->multisampled = base->multisample;
    say_once(&view->trouble, NULL);
    say_sparingly("showing a panel of %dx%d in a window, with %s", view->panel.width, view->panel.height,
                  gpu_name());
    base->listener->gpu_gained(base->data);
    base->listener->changed(base->data);
}

static void set_wish(struct display *base, struct display_wish wish)
{
    struct panel_view *view = (struct panel_view *)base;
    const int width = wish.mode.width ? wish.mode.width : USUAL_WIDTH,
              height = wish.mode.width ? wish.mode.height : USUAL_HEIGHT;
    if (view->sized || (width == view->panel.width && height == view->panel.height))
        return;
    stop(view);
    view->panel.width = width;
    view->panel.height = height;
    alarm_set(view->restart, 0);
}

static void power_changed(struct display *base)
{
    gtk_widget_queue_draw(((struct panel_view *)base)->widget);
}

static struct display_status status(const struct display *base)
{
    const struct panel_view *view = (const struct panel_view *)base;
    return (struct display_status){.panel = view->started ? &view->panel : NULL, .trouble = view->trouble};
}

static bool begin(struct display *base)
{
    struct panel_view *view = (struct panel_view *)base;
    const bool stale = view->started && view->multisampled != base->multisample;
    if (stale)
        alarm_set(view->restart, 0);
    return view->started && !stale && !view->flipping;
}

static void present(struct display *base)
{
    struct panel_view *view = (struct panel_view *)base;
    const vec2s before = snapshot_size(&view->snapshot);
    const int width = view->panel.width, height = view->panel.height;
    if (!snapshot_take(&view->snapshot, width, height, view->rotation)) {
        GError *error = NULL;
        fail(&error, "there is no memory for a picture of %dx%d", width, height);
        gpu_failed(base, error);
        return;
    }

    view->flipping = true;
    const vec2s size = snapshot_size(&view->snapshot);
    if (!glms_vec2_eqv(size, before))
        view->reshaped(view->data, (int)size.x, (int)size.y);
    gtk_widget_queue_draw(view->widget);
}

/* Where the picture lies in the widget, in whole units so that one of the panel's own size stays sharp. */
static struct rect place(const struct panel_view *view)
{
    const vec2s size = snapshot_size(&view->snapshot),
                room = VEC2((float)gtk_widget_get_allocated_width(view->widget),
                            (float)gtk_widget_get_allocated_height(view->widget));
    if (size.x == 0)
        return (struct rect){0, 0, room.x, room.y};
    const float scale = fminf(room.x / size.x, room.y / size.y), width = fmaxf(roundf(scale * size.x), 1),
                height = fmaxf(roundf(scale * size.y), 1);
    return (struct rect){floorf((room.x - width) / 2), floorf((room.y - height) / 2), width, height};
}

static void write_in_the_dark(GtkWidget *widget, cairo_t *cairo, struct rect area, const char *words)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, words);
    int height;
    pango_layout_set_width(layout, pango_units_from_double(area.width));
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_rectangle(cairo, area.x, area.y, area.width, area.height);
    cairo_fill(cairo);
    cairo_set_source_rgb(cairo, 0.6, 0.6, 0.6);
    cairo_move_to(cairo, area.x, area.y + (area.height - (float)height) / 2);
    pango_cairo_show_layout(cairo, layout);
}

static gboolean on_draw(GtkWidget *widget, cairo_t *cairo, void *data)
{
    struct panel_view *view = data;
    const struct rect area = place(view);
    if (view->trouble || view->base.off)
        write_in_the_dark(widget, cairo, area, view->trouble ? view->trouble : "The screen is asleep.");
    else
        snapshot_paint(&view->snapshot, cairo, area, gtk_widget_get_scale_factor(widget));

    if (view->flipping) {
        view->flipping = false;
        view->base.listener->flipped(view->base.data, clock_now());
    }
    return GDK_EVENT_STOP;
}

static void destroy(struct display *base)
{
    struct panel_view *view = (struct panel_view *)base;
    stop(view);
    gtk_widget_destroy(view->widget);
    g_object_unref(view->widget);
    snapshot_finish(&view->snapshot);
    alarm_destroy(view->restart);
    g_free(view->trouble);
    g_free(view);
}

struct panel_view *panel_view_create(int width, int height,
                                     void (*reshaped)(void *data, int width, int height), void *data)
{
    static const struct display_backend backend = {destroy, set_wish, power_changed, NULL,
                                                   status,  begin,    present,       gpu_failed};
    struct panel_view *view = g_new(struct panel_view, 1);
    *view = (struct panel_view){
        .base.backend = &backend,
        .widget = g_object_ref_sink(gtk_drawing_area_new()),
        .reshaped = reshaped,
        .data = data,
        .panel = {"window", width, height, USUAL_RATE, .pixel_aspect = 1, .simulated = true},
        .sized = width > 0,
        .restart = alarm_create(restart, view)};
    g_signal_connect(view->widget, "draw", G_CALLBACK(on_draw), view);
    alarm_set(view->restart, 0);
    return view;
}

struct display *panel_view_display(struct panel_view *view)
{
    return &view->base;
}

GtkWidget *panel_view_widget(const struct panel_view *view)
{
    return view->widget;
}

void panel_view_set_rotation(struct panel_view *view, int rotation)
{
    view->rotation = rotation;
}

double panel_view_scale(const struct panel_view *view)
{
    return place(view).width / fmaxf(snapshot_size(&view->snapshot).x, 1);
}

bool panel_view_locate(const struct panel_view *view, double x, double y, vec2s *pixel)
{
    const struct rect area = place(view);
    const vec2s share = VEC2(((float)x - area.x) / area.width, ((float)y - area.y) / area.height);
    *pixel = glms_vec2_mul(glms_vec2_clamp(share, 0, 1), snapshot_size(&view->snapshot));
    return share.x >= 0 && share.x <= 1 && share.y >= 0 && share.y <= 1;
}
