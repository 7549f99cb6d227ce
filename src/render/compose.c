/* The order in which a frame is drawn. */
#include "render/pass.h"

enum {
    PLOT_SAMPLES = 1024
};

static void draw_plot_rows(struct pass *pass)
{
    struct surface *rows = &pass->renderer->plot_rows;
    surface_allocate(rows, PLOT_SAMPLES, PLOT_COUNT);
    rows->covers = (struct rect){0, 0, 1, PLOT_COUNT};
    surface_begin(rows, glms_vec3_zero());
    for (int row = 0; row < PLOT_COUNT; row++) {
        struct view view = pass->stage.views[0];
        view.shading = (enum shading)row;
        object_draw(&pass->object, &view, object_program(&pass->object, &view), pass->stage.plot_line, rows,
                    (struct rect){0, (float)row, 1, 1});
    }
    surface_end(rows);
}

static void draw_plots(struct pass *pass, const struct surface *screen)
{
    struct renderer *renderer = pass->renderer;
    const struct program *program = programs_get(&renderer->programs, PROGRAM_PLOT, 0);
    const float pen = fmaxf(renderer->overlay->em / 20, 0.6f);
    glUseProgram(program->id);
    glBindTexture(GL_TEXTURE_2D, renderer->plot_rows.texture);
    for (int row = 0; row < PLOT_COUNT; row++) {
        struct rect plot = pass->stage.plots[row];
        glUniform4f(program->uPen, pen / plot.width, pen / plot.height, plot.height,
                    1 - ((float)row + 0.5f) / PLOT_COUNT);
        sheet_draw_square(&renderer->sheet, program, screen, plot, GOLD);
    }
}

static void draw_stage(struct pass *pass, const struct surface *surface)
{
    struct renderer *renderer = pass->renderer;
    const struct view *views = pass->stage.views, *end = views + pass->stage.view_count;
    bool wireframe = settings_int(&pass->frame->state->settings, SET_WIREFRAME);

    (wireframe ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
    for (const struct view *view = views; view < end; view++)
        object_draw(&pass->object, view, object_program(&pass->object, view), view->window, surface,
                    view->window);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CULL_FACE);

    /* After the object, so that only the part that shows is shaded. */
    if (renderer->overlay->floor_marks > 0)
        sheet_draw_marks(&renderer->sheet, programs_get(&renderer->programs, PROGRAM_FLOOR, 0), surface, 0,
                         renderer->overlay->floor_marks);
    glEnable(GL_BLEND);
    for (const struct view *view = views; wireframe && view < end; view++)
        object_draw_edges(&pass->object, view, surface);
    glDisable(GL_BLEND);
}

void pass_draw(struct pass *pass, int width, int height)
{
    struct renderer *renderer = pass->renderer;
    struct surface *screen = &pass->screen;
    const struct overlay *overlay = renderer->overlay;
    const struct settings *settings = &pass->frame->state->settings;
    const struct rect area = pass->stage.area;
    const vec3s background = settings->of[SET_BACKGROUND].vector;
    const float resolution = pass->frame->resolution;
    const bool present = pass->object.mesh, reduced = present && resolution > 0 && resolution < 1;
    const bool plotted = present && settings_int(settings, SET_LAYOUT) == LAYOUT_PLOT;

    screen->width = width;
    screen->height = height;
    renderer->slice = screen->slice;
    sheet_upload(&renderer->sheet, renderer->overlay);

    /* Textures first: a tiled GPU would have to store and reload the screen if it were left and taken up
     * again. */
    if (plotted)
        draw_plot_rows(pass);
    if (reduced) {
        surface_allocate(&renderer->small_stage, MIN((int)ceilf(area.width * resolution), MAX_TEXTURE_SIZE),
                         MIN((int)ceilf(area.height * resolution), MAX_TEXTURE_SIZE));
        renderer->small_stage.covers = area;
        surface_begin(&renderer->small_stage, background);
        draw_stage(pass, &renderer->small_stage);
        surface_end(&renderer->small_stage);
    }

    surface_begin(screen, background);
    if (present && !reduced)
        draw_stage(pass, screen);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    if (reduced) {
        glBindTexture(GL_TEXTURE_2D, renderer->small_stage.texture);
        sheet_draw_square(&renderer->sheet, programs_get(&renderer->programs, PROGRAM_ENLARGE, 0), screen,
                          area, 0);
    }
    glEnable(GL_BLEND);
    if (plotted)
        draw_plots(pass, screen);
    if (overlay->canvas.count > overlay->floor_marks)
        sheet_draw_marks(&renderer->sheet, programs_get(&renderer->programs, PROGRAM_INK, 0), screen,
                         overlay->floor_marks, overlay->canvas.count - overlay->floor_marks);
    glDisable(GL_BLEND);
    surface_end(screen);
}
