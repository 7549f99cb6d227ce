#include "render/renderer.h"

#include "base/log.h"
#include "display/gpu.h"
#include "render/object.h"
#include "render/recipes.h"
#include "render/sheet.h"

enum {
    PLOT_SAMPLES = 1024,
    TRIAL_SIZE = 32,
};

struct renderer {
    struct library *library;
    struct overlay *overlay;
    struct programs programs;
    struct sheet sheet;
    struct surface small_stage, plot_rows, trial;
    GLuint white;
    int slice;               /* the screen's, in the last frame */
    struct recipe last_mesh; /* stays on show while the next one loads */
};

/* One frame in the making. */
struct pass {
    struct renderer *renderer;
    const struct frame *frame;
    struct surface screen;
    struct stage stage;
    struct object object;
    struct outcome outcome;
};

struct renderer *renderer_create(struct library *library, struct overlay *overlay)
{
    struct renderer *renderer = g_new0(struct renderer, 1);
    renderer->library = library;
    renderer->overlay = overlay;
    programs_init(&renderer->programs);
    renderer->white = texture_create(GL_RGBA, 1, 1, (uint8_t[]){255, 255, 255, 255});
    glDisable(GL_DITHER);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glPolygonOffset(1.5f, 2);
    return renderer;
}

void renderer_destroy(struct renderer *renderer)
{
    if (!renderer)
        return;
    library_detach_all(renderer->library);
    programs_finish(&renderer->programs);
    sheet_finish(&renderer->sheet);
    surface_release(&renderer->small_stage);
    surface_release(&renderer->plot_rows);
    surface_release(&renderer->trial);
    glDeleteTextures(1, &renderer->white);
    g_free(renderer);
}

static void complain(struct pass *pass, const char *failure)
{
    if (!pass->outcome.failure)
        pass->outcome.failure = failure;
}

/* The asset if it can be drawn, else NULL. One that has failed gives way to the built-in `substitute`. */
static struct asset *fetch(struct pass *pass, struct recipe recipe, struct recipe substitute,
                           struct news *news)
{
    struct asset *asset = library_get(pass->renderer->library, &recipe, true);
    pass->outcome.incomplete |= asset->loading;
    if (asset->loading && g_path_is_absolute(recipe.source)) {
        news->loading = true;
        news->percent = g_atomic_int_get(&asset->percent);
    }
    if (asset->failure) {
        complain(pass, asset->failure);
        return fetch(pass, substitute, substitute, news);
    }
    return asset->model ? asset : NULL;
}

static void fetch_assets(struct pass *pass, struct news *news, bool for_show)
{
    struct renderer *renderer = pass->renderer;
    const struct state *state = pass->frame->state;
    struct object *object = &pass->object;
    bool gles3 = renderer->programs.gles3;

    object->mesh = fetch(pass, recipe_for_mesh(state, state_mesh(state), gles3),
                         recipe_for_mesh(state, g_intern_static_string("teapot"), gles3), news);
    if (for_show && object->mesh) {
        renderer->last_mesh = object->mesh->recipe;
    } else if (for_show && renderer->last_mesh.source) {
        struct asset *last = library_get(renderer->library, &renderer->last_mesh, false);
        object->mesh = last->model ? last : NULL;
    }

    /* Any layout but the single one may hold a Blinn-Phong view. */
    bool single = settings_int(&state->settings, SET_LAYOUT) == LAYOUT_SINGLE;
    if (object_wants_texture(state, single ? state_shading(state) : SHADING_BLINN_PHONG,
                             object->mesh ? object->mesh->model : NULL))
        object->texture = fetch(pass, recipe_for_texture(state, state->settings.of[SET_TEXTURE].text),
                                recipe_for_texture(state, g_intern_static_string("auto")), news);
}

static bool leaves_a_trace(struct pass *pass, const struct view *view, const struct program *program)
{
    struct surface *trial = &pass->renderer->trial;
    uint32_t before = 0, pixels[TRIAL_SIZE * TRIAL_SIZE];
    surface_allocate(trial, TRIAL_SIZE, TRIAL_SIZE);
    trial->covers = view->window;
    surface_begin(trial, VEC3(0.25f, 0, 0.75f));
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &before);
    object_draw(&pass->object, view, program, view->window, trial, view->window);
    glReadPixels(0, 0, TRIAL_SIZE, TRIAL_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < G_N_ELEMENTS(pixels); i++)
        if (pixels[i] != before)
            return true;
    return false;
}

/*
 * Gives the view a shading that works. vc4 links a shader that needs more registers than it has, and then
 * skips its draws with no GL error, so on GLES 2.0 each new program must first be seen to draw.
 */
static void settle_shading(struct pass *pass, struct view *view)
{
    struct view simple = *view;
    simple.shading = SHADING_GOURAUD;
    struct program *program = object_program(&pass->object, view);
    complain(pass, program->failure);

    if (program->id && program->trial == UNTRIED) {
        bool skipped = !pass->renderer->programs.gles3 && view->shading > SHADING_GOURAUD &&
                       !leaves_a_trace(pass, view, program) &&
                       leaves_a_trace(pass, &simple, object_program(&pass->object, &simple));
        program->trial = skipped ? DRAWS_NOTHING : DRAWS;
    }
    if (program->trial == DRAWS_NOTHING)
        complain(
            pass,
            "a shader draws nothing on this GPU, perhaps for want of registers; Gouraud stands in for it");
    if (!program->id || program->trial == DRAWS_NOTHING)
        view->shading = SHADING_GOURAUD;
    pass->outcome.animated |= view->shading == SHADING_CUSTOM && program->uPhase >= 0;
}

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

static void draw_screen(struct pass *pass, int width, int height)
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

void frame_resize_overlay(const struct frame *frame, struct overlay *overlay)
{
    bool sideways = frame->rotation % 180;
    overlay_resize(overlay, frame->state->exhibit, sideways ? frame->height : frame->width,
                   sideways ? frame->width : frame->height);
}

/* All of a frame that comes before the drawing. */
static void lay_out(struct pass *pass, bool for_show)
{
    const struct frame *frame = pass->frame;
    struct renderer *renderer = pass->renderer;
    struct overlay *overlay = renderer->overlay;
    struct news news = frame->news;
    pass->object = (struct object){&renderer->programs, frame->state, &pass->stage, .white = renderer->white,
                                   .phase = frame->phase};
    pass->screen = (struct surface){.rotation = frame->rotation, .framebuffer = surface_bound()};

    frame_resize_overlay(frame, overlay);
    pass->screen.covers = overlay->targets.screen;
    fetch_assets(pass, &news, for_show);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);

    struct stage *stage = &pass->stage;
    const struct model *model = pass->object.mesh ? pass->object.mesh->model : NULL;
    if (model) {
        stage_arrange(stage, frame->state, frame->turn, model, overlay->stage_area, overlay->em);
        for (int i = 0; i < stage->view_count; i++)
            settle_shading(pass, &stage->views[i]);
        pass->outcome.triangles = stage->views[0].level->triangles;
        pass->outcome.probe = stage->probe;
        pass->outcome.probe_pixel = stage_project(stage, stage->views, stage->probe.position);
    }
    if (!news.notice)
        news.notice = pass->outcome.failure;
    overlay_build(overlay, frame->state, stage, model, &news);
    /* A new shader's trial leaves its own surface bound. */
    glBindFramebuffer(GL_FRAMEBUFFER, pass->screen.framebuffer);
}

struct outcome renderer_draw(struct renderer *renderer, const struct frame *frame)
{
    struct pass pass = {.renderer = renderer, .frame = frame};
    lay_out(&pass, true);
    /* A scene's own shader may read gl_FragCoord.z. */
    if (renderer->programs.software && frame->follows && state_shading(frame->state) != SHADING_CUSTOM)
        pass.screen.slice = renderer->slice % DEPTH_SLICES + 1;
    draw_screen(&pass, frame->width, frame->height);
    return pass.outcome;
}

struct outcome renderer_prepare(struct renderer *renderer, const struct frame *frame)
{
    struct pass pass = {.renderer = renderer, .frame = frame};
    lay_out(&pass, false);
    /* Drivers compile for the framebuffer's format at the first draw, so this takes a corner of the real one.
     */
    draw_screen(&pass, TRIAL_SIZE, TRIAL_SIZE);
    /* llvmpipe sets aside another megabyte, for good, whenever work is queued faster than it draws. */
    (renderer->programs.software ? gpu_wait : glFlush)();
    return pass.outcome;
}

struct outcome renderer_lay_out(struct renderer *renderer, const struct frame *frame)
{
    struct pass pass = {.renderer = renderer, .frame = frame};
    lay_out(&pass, false);
    return pass.outcome;
}

struct outcome renderer_draw_complete(struct renderer *renderer, const struct frame *frame)
{
    for (;;) {
        struct pass pass = {.renderer = renderer, .frame = frame};
        fetch_assets(&pass, &(struct news){0}, false);
        if (!pass.outcome.incomplete)
            return renderer_draw(renderer, frame);
        library_wait(renderer->library);
    }
}

void renderer_prefetch(struct renderer *renderer, const struct state *state)
{
    struct recipe recipe = recipe_for_mesh(state, state_mesh(state), renderer->programs.gles3);
    library_get(renderer->library, &recipe, false);
}

bool renderer_refresh(struct renderer *renderer)
{
    return programs_refresh(&renderer->programs);
}

bool renderer_check(GError **error)
{
    GLenum code = glGetError();
    return code == GL_NO_ERROR || fail(error,
                                       code == GL_OUT_OF_MEMORY ? "the GPU is out of memory (GL error %#x)"
                                                                : "the GPU failed (GL error %#x)",
                                       code);
}
