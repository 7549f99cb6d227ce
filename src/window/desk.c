#include "window/desk.h"

#include "exhibit/texts.h"
#include "window/hands.h"

enum {
    MARGIN = 10,
    ROW_HEIGHT = 64,
    LED_RADIUS = 9,
};

/* One for each wired binding. It outlives a reload that leaves its line alone, so that a knob stays put. */
struct control {
    struct input *input;
    const struct binding *binding;
    char *line; /* all that its widgets depend on */
    GtkWidget *row, *label, *face;
    vec2s scrolled;
    bool lit;
};

struct desk {
    struct input *input;
    GtkWidget *widget, *column;
    GPtrArray *controls;
    const struct exhibit *exhibit;
    int language;
};

/* A widget that is destroyed while it is held reports its release, when the binding has gone already. */
static void on_held(GtkWidget *button, GtkStateFlags before, struct control *control)
{
    const GtkStateFlags down = GTK_IS_TOGGLE_BUTTON(button) ? GTK_STATE_FLAG_CHECKED : GTK_STATE_FLAG_ACTIVE,
                        now = gtk_widget_get_state_flags(button);
    if (control->binding && (now ^ before) & down)
        virtual_press(control->input, control->binding, now & down);
}

static GtkWidget *make_button(struct control *control)
{
    GtkWidget *button = binding_senses_presence(control->binding)
                            ? gtk_toggle_button_new_with_label("Someone is near")
                            : gtk_button_new_with_label("Press");
    g_signal_connect(button, "state-flags-changed", G_CALLBACK(on_held), control);
    return button;
}

static void on_turned_left(GtkWidget *button, struct control *control)
{
    virtual_turn(control->input, control->binding, -1);
}

static void on_turned_right(GtkWidget *button, struct control *control)
{
    virtual_turn(control->input, control->binding, 1);
}

static gboolean on_wheel(GtkWidget *button, GdkEventScroll *event, struct control *control)
{
    virtual_turn(control->input, control->binding, (int)scroll_notches(event, &control->scrolled).y);
    return GDK_EVENT_STOP;
}

static GtkWidget *make_encoder(struct control *control)
{
    GtkWidget *pair = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_style_context_add_class(gtk_widget_get_style_context(pair), GTK_STYLE_CLASS_LINKED);
    for (int right = 0; right < 2; right++) {
        GtkWidget *button = gtk_button_new_with_label(right ? "↻" : "↺");
        gtk_widget_add_events(button, GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
        g_signal_connect(button, "clicked", G_CALLBACK(right ? on_turned_right : on_turned_left), control);
        g_signal_connect(button, "scroll-event", G_CALLBACK(on_wheel), control);
        gtk_box_pack_start(GTK_BOX(pair), button, true, true, 0);
    }
    return pair;
}

static void on_slid(GtkRange *range, struct control *control)
{
    virtual_slide(control->input, control->binding, (float)gtk_range_get_value(range));
}

static gboolean on_stick_event(GtkRange *range, GdkEvent *event, void *unused)
{
    if (event->type == GDK_BUTTON_RELEASE || event->type == GDK_TOUCH_END || event->type == GDK_GRAB_BROKEN)
        gtk_range_set_value(range, 0.5);
    /* The wheel would leave it leaning. */
    return event->type == GDK_SCROLL;
}

static GtkWidget *make_slider(struct control *control)
{
    GtkWidget *scale = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.005);
    gtk_scale_set_draw_value(GTK_SCALE(scale), false);
    gtk_range_set_value(GTK_RANGE(scale), 0.5);
    g_signal_connect(scale, "value-changed", G_CALLBACK(on_slid), control);
    if (control->binding->spring == SPRING_YES) {
        gtk_scale_set_has_origin(GTK_SCALE(scale), false);
        g_signal_connect(scale, "event", G_CALLBACK(on_stick_event), NULL);
    }
    return scale;
}

static gboolean on_draw_led(GtkWidget *widget, cairo_t *cairo, const struct control *control)
{
    cairo_arc(cairo, gtk_widget_get_allocated_width(widget) / 2.0,
              gtk_widget_get_allocated_height(widget) / 2.0, LED_RADIUS, 0, 2 * G_PI);
    gdk_cairo_set_source_rgba(cairo,
                              control->lit ? &(GdkRGBA){0.2, 1, 0.2, 1} : &(GdkRGBA){0.1, 0.2, 0.1, 1});
    cairo_fill_preserve(cairo);
    cairo_set_source_rgb(cairo, 0.5, 0.5, 0.5);
    cairo_stroke(cairo);
    return GDK_EVENT_STOP;
}

static GtkWidget *make_led(struct control *control)
{
    GtkWidget *led = gtk_drawing_area_new();
    g_signal_connect(led, "draw", G_CALLBACK(on_draw_led), control);
    return led;
}

static struct control *control_create(struct input *input, const struct binding *binding, const char *line)
{
    static GtkWidget *(*const makers[])(struct control * control) = {[CONTROL_BUTTON] = make_button,
                                                                     [CONTROL_ENCODER] = make_encoder,
                                                                     [CONTROL_LED] = make_led,
                                                                     [CONTROL_ANALOG] = make_slider};
    struct control *control = g_new(struct control, 1);
    *control =
        (struct control){input, binding, g_strdup(line), .row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2),
                         .label = gtk_label_new(NULL)};
    control->face = makers[binding->control](control);
    gtk_label_set_ellipsize(GTK_LABEL(control->label), PANGO_ELLIPSIZE_END);
    gtk_label_set_xalign(GTK_LABEL(control->label), 0);
    gtk_box_pack_start(GTK_BOX(control->row), control->label, false, false, 0);
    gtk_box_pack_start(GTK_BOX(control->row), control->face, true, true, 0);
    gtk_widget_set_size_request(control->row, -1, ROW_HEIGHT - MARGIN);
    gtk_widget_show_all(control->row);
    return control;
}

static void control_destroy(void *data)
{
    struct control *control = data;
    control->binding = NULL;
    gtk_widget_destroy(control->row);
    g_free(control->line);
    g_free(control);
}

static gboolean has_line(const void *control, const void *line)
{
    return g_str_equal(((const struct control *)control)->line, line);
}

static struct control *keep_or_create(struct desk *desk, GPtrArray *old, const struct binding *binding)
{
    g_autofree char *action = action_to_string(&binding->action);
    g_autofree char *line = g_strdup_printf("%s %s %d", binding->name, action, (int)binding->spring);
    guint index;
    if (g_ptr_array_find_with_equal_func(old, line, has_line, &index)) {
        struct control *control = g_ptr_array_steal_index(old, index);
        control->binding = binding;
        return control;
    }
    struct control *control = control_create(desk->input, binding, line);
    gtk_container_add(GTK_CONTAINER(desk->column), control->row);
    return control;
}

static void write_label(const struct control *control, const struct state *state)
{
    const struct binding *binding = control->binding;
    const char *name = state_text(state, binding->name, "label", binding->name);
    /* A dial's action is its setting's name, and then a step. */
    g_autofree char *does = action_to_string(&binding->action);
    if (binding->action.type == ACTION_NUDGE)
        does[strcspn(does, " ")] = '\0';
    g_autofree char *text = g_strdup_printf("%s: %s", name, does);
    gtk_label_set_text(GTK_LABEL(control->label), text);
    gtk_widget_set_tooltip_text(control->label, binding->name);
}

static void rewire(struct desk *desk, const struct state *state)
{
    const GArray *bindings = state->exhibit->bindings;
    g_autoptr(GPtrArray) old = desk->controls;
    desk->controls = g_ptr_array_new_with_free_func(control_destroy);
    for (guint i = bindings->len; i-- > 0;) {
        const struct binding *binding = &g_array_index(bindings, struct binding, i);
        if (!binding_is_wired(binding))
            continue;
        struct control *control = keep_or_create(desk, old, binding);
        write_label(control, state);
        gtk_box_reorder_child(GTK_BOX(desk->column), control->row, (int)desk->controls->len);
        g_ptr_array_add(desk->controls, control);
    }
    desk->exhibit = state->exhibit;
    desk->language = state->language;
    gtk_widget_set_visible(desk->widget, desk->controls->len > 0);
}

void desk_update(struct desk *desk, const struct state *state)
{
    if (state->exhibit != desk->exhibit || state->language != desk->language)
        rewire(desk, state);
    for (guint i = 0; i < desk->controls->len; i++) {
        struct control *control = desk->controls->pdata[i];
        const bool lit =
            control->binding->control == CONTROL_LED && virtual_is_lit(desk->input, control->binding);
        if (lit != control->lit)
            gtk_widget_queue_draw(control->face);
        control->lit = lit;
    }
}

struct desk *desk_create(struct input *input)
{
    struct desk *desk = g_new(struct desk, 1);
    *desk = (struct desk){input, .widget = g_object_ref_sink(gtk_scrolled_window_new(NULL, NULL)),
                          .column = gtk_box_new(GTK_ORIENTATION_VERTICAL, MARGIN),
                          .controls = g_ptr_array_new_with_free_func(control_destroy)};
    gtk_container_set_border_width(GTK_CONTAINER(desk->column), MARGIN);
    gtk_container_add(GTK_CONTAINER(desk->widget), desk->column);
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(desk->widget), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC);
    gtk_scrolled_window_set_overlay_scrolling(GTK_SCROLLED_WINDOW(desk->widget), false);
    gtk_widget_set_size_request(desk->widget, DESK_WIDTH, -1);
    gtk_widget_show_all(desk->widget);
    gtk_widget_hide(desk->widget);
    return desk;
}

void desk_destroy(struct desk *desk)
{
    g_ptr_array_unref(desk->controls);
    gtk_widget_destroy(desk->widget);
    g_object_unref(desk->widget);
    g_free(desk);
}

GtkWidget *desk_widget(const struct desk *desk)
{
    return desk->widget;
}
