#include "stage/parts.h"

struct arranger {
    struct stage *stage;
    const struct state *state;
    struct rect outline;
    float em;
};

static struct rect whole_pixels(struct rect r)
{
    float x = roundf(r.x), y = roundf(r.y);
    return (struct rect){x, y, fmaxf(roundf(r.x + r.width) - x, 1), fmaxf(roundf(r.y + r.height) - y, 1)};
}

/* The focal length at which the object just fills a cell. */
static float filling(const struct arranger *a, float width, float height)
{
    return fmaxf(fminf(width / a->outline.width, height / a->outline.height), 1);
}

/* Adds a view that fills `cell`, less `label` pixels under the object. */
static struct view *add_view(const struct arranger *a, struct rect cell, float label, enum shading shading)
{
    const struct settings *settings = &a->state->settings;
    struct view *view = &a->stage->views[a->stage->view_count++];
    *view = (struct view){.window = whole_pixels(cell), .shading = shading};
    for (int term = 0; term < 3; term++)
        view->terms |= (unsigned)settings_int(settings, SET_AMBIENT_ON + term) << term;

    cell.height -= label;
    float lens = settings_number(settings, SET_CAMERA_ZOOM) /
                 tanf(glm_rad(settings_number(settings, SET_CAMERA_FOV) / 2));
    view->centre = rect_centre(cell);
    view->label = VEC2(view->centre.x, cell.y + cell.height + label / 2);
    if (a->state->exhibit->bare || !settings_int(settings, SET_FIT)) {
        view->focal = lens * (a->state->exhibit->bare ? cell.height : fminf(cell.width, cell.height)) / 2;
        return view;
    }
    view->focal = lens * tanf(GLM_PIf / 8) * filling(a, 0.92f * cell.width, 0.88f * cell.height);
    view->label.y = fminf(view->label.y, view->centre.y + view->focal * a->outline.height / 2 + label * 0.7f);
    view->centre.y -= view->focal * rect_centre(a->outline).y;
    return view;
}

/* Views in rows, with as many columns as makes the object largest. Rows stay close, and a short one is
 * centred. */
static void add_grid(const struct arranger *a, struct rect area, int count)
{
    float label = 2 * a->em, best = 0;
    int columns = 1, rows = count;
    for (int c = 1; c <= count; c++) {
        int r = (count + c - 1) / c;
        float size = filling(a, area.width / (float)c, area.height / (float)r - label);
        if (size > best)
            best = size, columns = c, rows = r;
    }
    float width = area.width / (float)columns;
    float height = fminf(area.height / (float)rows, 1.25f * best * a->outline.height + label);
    float top = area.y + (area.height - height * (float)rows) / 2;
    for (int i = 0; i < count; i++) {
        int row = i / columns, in_row = MIN(columns, count - row * columns);
        float left = area.x + width * ((float)(i % columns) + (float)(columns - in_row) / 2);
        add_view(a, (struct rect){left, top + height * (float)row, width, height}, label, (enum shading)i);
    }
}

static void arrange_terms(const struct arranger *a, struct rect area)
{
    /* The three terms in a row, and under them their sum, larger. */
    float gap = 1.4f * a->em, label = 2 * a->em, width = (area.width - 2 * gap) / 3;
    float height = fminf(0.38f * area.height, 1.1f * width * a->outline.height / a->outline.width + label);
    for (int term = 0; term < 3; term++) {
        struct rect cell = {area.x + (width + gap) * (float)term, area.y + a->em / 2, width, height};
        add_view(a, cell, label, state_shading(a->state))->terms &= 1u << term;
    }
    height += a->em / 2;
    add_view(a, (struct rect){area.x, area.y + height, area.width, area.height - height}, label,
             state_shading(a->state));
}

static void arrange_split(const struct arranger *a, struct rect area)
{
    const struct settings *settings = &a->state->settings;
    struct view *left = add_view(a, area, 0, state_shading(a->state));
    struct view *right = add_view(a, area, 0, (enum shading)settings_int(settings, SET_COMPARE));
    left->window.width = roundf(left->window.width * settings_number(settings, SET_DIVIDER) / 100);
    right->window.x += left->window.width;
    right->window.width -= left->window.width;
}

static void arrange_plot(const struct arranger *a, struct rect area)
{
    struct stage *stage = a->stage;
    struct rect upper = {area.x, area.y, area.width, 0.46f * area.height};
    const struct view *view = add_view(a, upper, 0, state_shading(a->state));

    float width = fminf(1.04f * view->focal * a->outline.width, area.width);
    float line = settings_number(&a->state->settings, SET_PLOT_LINE);
    float y = rect_centre(upper).y - line * fminf(view->focal * a->outline.height, upper.height) / 2;
    stage->plot_line = (struct rect){view->centre.x - width / 2, floorf(y), width, 1};

    float pitch = (area.height - upper.height - a->em / 2) / PLOT_COUNT;
    for (int i = 0; i < PLOT_COUNT; i++)
        stage->plots[i] = whole_pixels((struct rect){area.x + a->em, area.y + upper.height + pitch * (float)i,
                                                     area.width - 2 * a->em, pitch - a->em / 2});
}

void stage_arrange(struct stage *stage, const struct state *state, float turn, const struct model *model,
                   struct rect area, float em)
{
    *stage = (struct stage){.area = whole_pixels(area)};
    camera_place(stage, &state->settings, turn, model);
    struct arranger a = {stage, state, camera_outline(&state->settings, model), em};

    switch ((enum layout)settings_int(&state->settings, SET_LAYOUT)) {
    case LAYOUT_SINGLE:
        add_view(&a, area, 0, state_shading(state));
        break;
    case LAYOUT_SPLIT:
        arrange_split(&a, area);
        break;
    case LAYOUT_GRID:
        add_grid(&a, area, SHADING_COUNT);
        break;
    case LAYOUT_TERMS:
        arrange_terms(&a, area);
        break;
    case LAYOUT_PLOT:
        arrange_plot(&a, area);
        break;
    }
    for (struct view *view = stage->views; view < stage->views + stage->view_count; view++)
        view->level = detail_choose(stage, view, state, model);
    probe_place(stage, state, model);
}
