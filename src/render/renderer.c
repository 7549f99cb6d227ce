/*
 * The order in which a frame is drawn. Textures come first, since a tiled GPU would have to store the screen
 * and load it again if it were left and taken up again:
 *
 *   shadow maps -> the plots' rows -> each view: solid things, room, beam, what is blended -> what is flat
 */
#include "base/log.h"
#include "display/gpu.h"
#include "render/internal.h"

enum {
    PLOT_SAMPLES = 1024,
    WARM_UP_SIZE = 32, /* of the corner that is drawn into */
};

/* A shadow map where nothing is: as far as can be, and not covered. */
#define NO_SHADOW VEC3(1, 0, 0)

struct renderer *renderer_create(struct library *library)
{
    struct renderer *renderer = g_new0(struct renderer, 1);
    renderer->library = library;
    programs_init(&renderer->programs);
    renderer->white = texture_create(GL_RGBA, 1, 1, (uint8_t[]){255, 255, 255, 255});
    renderer->no_shadow = texture_create(GL_RGBA, 1, 1, (uint8_t[]){255, 0, 0, 255});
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
    shared_buffers_finish(&renderer->shared);
    for (int i = 0; i < MAX_SHADOWS; i++)
        surface_release(&renderer->shadow_maps[i]);
    surface_release(&renderer->plot_rows);
    glDeleteTextures(3, (GLuint[]){renderer->white, renderer->no_shadow, renderer->atlas});
    glDeleteBuffers(4, (GLuint[]){renderer->scenery_vertices, renderer->scenery_indices, renderer->canvas,
                                  renderer->square});
    g_free(renderer);
}

void renderer_set_gate(struct renderer *renderer, struct shader_gate gate)
{
    renderer->programs.gate = gate;
}

static struct running_shader find_shader(void *data, const struct material *material)
{
    struct renderer *renderer = data;
    const struct shader *shader = material_shader(renderer, material);
    if (!shader->pair.texts[STAGE_FRAGMENT])
        shader = &renderer->programs.built_in[SHADING_GOURAUD];
    const struct shader_pair *pair = &shader->pair;
    return (struct running_shader){.names = {pair->names[0], pair->names[1]},
                                   .texts = {pair->texts[0], pair->texts[1]},
                                   .serial = shader->serial,
                                   .is_picture = pair->manner & VARIANT_PICTURE,
                                   .vectors = shader->vectors};
}

struct shader_lookup renderer_shaders(struct renderer *renderer)
{
    return (struct shader_lookup){renderer ? find_shader : NULL, renderer};
}

struct shader_status renderer_shader_status(struct renderer *renderer, const struct frame *frame)
{
    const struct material *material =
        frame->has_picture ? &frame->picture : &frame->views[0].draws[0].material;
    if (material->shading != SHADING_CUSTOM)
        return (struct shader_status){0};
    struct shader *shader = material_shader(renderer, material);
    const struct program *program = shader_program(shader, 0);
    return (struct shader_status){shader->failure, program && program_is_animated(program)};
}

static struct pass view_pass(struct renderer *renderer, const struct frame *frame, const struct view *view,
                             bool fins)
{
    return (struct pass){
        .renderer = renderer, .frame = frame, .view = view, .camera = &view->camera, .fins = fins};
}

static struct pass shadow_pass(struct renderer *renderer, const struct frame *frame,
                               const struct shadow *shadow)
{
    struct pass pass = view_pass(renderer, frame, frame->views, true);
    pass.shadow = shadow;
    pass.camera = &shadow->camera;
    return pass;
}

/* Shows the camera's `window` in the part `to` of a surface. */
static void aim(struct pass *pass, struct rect window, const struct surface *surface, struct rect to)
{
    const bool sideways = surface->rotation % 180;
    const vec2s share = VEC2(to.width / surface->covers.width, to.height / surface->covers.height);
    pass->projection = glms_mat4_mul(surface_select(surface, to), camera_projection(pass->camera, window));
    pass->pixel = VEC2(2 / (share.raw[sideways] * (float)surface->width),
                       2 / (share.raw[!sideways] * (float)surface->height));
}

static void draw_parts(const struct pass *pass, int draw_count, enum part first, enum part last)
{
    for (enum part part = first; part <= last; part++)
        for (int i = 0; i < draw_count; i++)
            object_draw(pass, &pass->view->draws[i], part);
}

static void draw_shadow_maps(struct renderer *renderer, const struct frame *frame)
{
    for (int i = 0; i < frame->shadow_count; i++) {
        struct surface *map = &renderer->shadow_maps[i];
        struct pass pass = shadow_pass(renderer, frame, &frame->shadows[i]);
        surface_allocate(map, frame->shadow_size, frame->shadow_size);
        map->covers = (struct rect){0, 0, (float)map->width, (float)map->height};
        surface_begin(map, NO_SHADOW);
        /* Its rim stays clear, since that is what lies in every direction beyond it. */
        const struct rect window = pass.shadow->window, inner = rect_inset(map->covers, 1);
        const float share = inner.width / map->covers.width;
        aim(&pass, rect_around(rect_centre(window), share * window.width, share * window.height), map, inner);
        draw_parts(&pass, 1, PART_SOLID, PART_BLENDED);
        surface_end(map);
    }
}

static void draw_plot_rows(struct renderer *renderer, const struct frame *frame)
{
    struct surface *rows = &renderer->plot_rows;
    surface_allocate(rows, PLOT_SAMPLES, PLOT_COUNT);
    rows->covers = (struct rect){0, 0, 1, PLOT_COUNT};
    surface_begin(rows, glms_vec3_zero());
    for (int row = 0; row < frame->plot_count; row++) {
        struct pass pass = view_pass(renderer, frame, &frame->plots[row].view, false);
        aim(&pass, pass.view->window, rows, (struct rect){0, (float)row, 1, 1});
        draw_parts(&pass, 1, PART_SOLID, PART_BLENDED);
    }
    surface_end(rows);
}

static void draw_view(struct renderer *renderer, const struct frame *frame, const struct view *view,
                      const struct surface *screen)
{
    struct pass pass = view_pass(renderer, frame, view, frame->fins);
    aim(&pass, view->window, screen, view->window);
    /* The room comes after the solid things, so that only what shows of it is shaded. */
    draw_parts(&pass, view->draw_count, PART_SOLID, PART_CUT_OUT);
    scenery_draw_room(&pass);
    scenery_draw_beam(&pass);
    draw_parts(&pass, view->draw_count, PART_FINS, PART_WIREFRAME);
}

static void draw_textures(struct renderer *renderer, const struct frame *frame)
{
    /* A scene's own shader is tried on a surface of its own, which must not fall in the middle of a pass. */
    for (const struct view *view = frame->views; view < frame->views + frame->view_count; view++) {
        const struct pass pass = view_pass(renderer, frame, view, frame->fins);
        object_compile(&pass, view->draws);
    }
    if (frame->shadow_count > 0) {
        const struct pass pass = shadow_pass(renderer, frame, frame->shadows);
        object_compile(&pass, frame->views->draws);
    }
    flat_upload(renderer, frame->canvas);
    scenery_upload(renderer, frame);
    glEnable(GL_DEPTH_TEST);
    glDepthRangef(0, 1);
    draw_shadow_maps(renderer, frame);
    if (frame->plot_count > 0)
        draw_plot_rows(renderer, frame);
}

static void draw_screen(struct renderer *renderer, const struct frame *frame, const struct surface *screen)
{
    /* An inset goes first, into the nearer half of the depth buffer, and so hides what is under it. */
    float taken = 0;
    for (int inset = 1; inset >= 0; inset--) {
        for (const struct view *view = frame->views; view < frame->views + frame->view_count; view++) {
            if (view->inset != inset)
                continue;
            taken = inset ? 0.5f : taken;
            glDepthRangef(inset ? 0 : taken, inset ? taken : 1);
            draw_view(renderer, frame, view, screen);
        }
    }
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    if (frame->has_picture)
        flat_draw_picture(renderer, frame, screen);
    flat_draw_ground(renderer, frame, screen);
    glEnable(GL_BLEND);
    if (frame->logo)
        flat_draw_logo(renderer, frame, screen);
    for (int row = 0; row < frame->plot_count; row++)
        flat_draw_plot(renderer, &frame->plots[row], row, screen);
    flat_draw_canvas(renderer, frame->canvas, screen);
}

void renderer_draw(struct renderer *renderer, const struct frame *frame)
{
    const struct surface screen = {frame->screen, frame->width, frame->height, frame->rotation,
                                   .framebuffer = surface_bound()};
    draw_textures(renderer, frame);
    surface_begin(&screen, frame->background);
    draw_screen(renderer, frame, &screen);
    surface_end(&screen);
}

void renderer_warm_up(struct renderer *renderer, const struct frame *frame)
{
    /*
     * Drivers compile for the framebuffer's format at the first draw, so this takes a corner of the real one.
     * It is not cleared: vc4 would then store every tile of it.
     */
    const struct surface corner = {frame->screen, WARM_UP_SIZE, WARM_UP_SIZE, frame->rotation,
                                   .framebuffer = surface_bound()};
    draw_textures(renderer, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, corner.framebuffer);
    draw_screen(renderer, frame, &corner);
    /* A driver sets more memory aside, for good, when work is queued faster than it is drawn. */
    gpu_wait();
}

bool renderer_refresh(struct renderer *renderer)
{
    return programs_refresh(&renderer->programs);
}

void renderer_sweep(struct renderer *renderer)
{
    programs_sweep(&renderer->programs);
    glReleaseShaderCompiler();
}

bool renderer_check(GError **error)
{
    GLenum code = glGetError();
    return code == GL_NO_ERROR || fail(error,
                                       code == GL_OUT_OF_MEMORY ? "the GPU is out of memory (GL error %#x)"
                                                                : "the GPU failed (GL error %#x)",
                                       code);
}
