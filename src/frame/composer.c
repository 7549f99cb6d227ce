#include "frame/composer.h"

#include "exhibit/uniform.h"
#include "frame/fetch.h"
#include "frame/keys.h"
#include "layout/layout.h"

/* The side of a shadow map, as a share of the stage's. Fins smooth its edges, so it can be this coarse. */
#define SHADOW_SHARE 0.34f

struct composer *composer_create(struct library *library)
{
    struct composer *composer = g_new0(struct composer, 1);
    composer->library = library;
    composer->overlay = overlay_create();
    /* Enough for most frames, so that they do not grow as a lamp moves. */
    composer->frame.scenery_vertices = g_array_sized_new(false, false, sizeof(struct scenery_vertex), 4096);
    composer->frame.scenery_indices = g_array_sized_new(false, false, sizeof(uint16_t), 6 * 4096);
    return composer;
}

void composer_destroy(struct composer *composer)
{
    if (!composer)
        return;
    overlay_destroy(composer->overlay);
    g_array_unref(composer->frame.scenery_vertices);
    g_array_unref(composer->frame.scenery_indices);
    g_free(composer);
}

/* It keeps its shape, in the top left corner of its box. */
static void place_logo(struct composer *composer, const struct state *state, struct status *status)
{
    const struct rect box = composer->overlay->logo;
    struct frame *frame = &composer->frame;
    if (box.height <= 0 || status->hidden || status->wordless ||
        !(frame->logo = fetch_asset(composer, key_for_logo(state, box), status)))
        return;
    const struct image *image = model_data(frame->logo->model, frame->logo->model->images);
    const float scale = fminf(box.width / (float)image->width, box.height / (float)image->height);
    frame->logo_place =
        rect_round((struct rect){box.x, box.y, scale * (float)image->width, scale * (float)image->height});
}

/* What a scene's own shaders are given. */
static void fill_in_uniforms(struct composer *composer, const struct moment *moment, struct status *status)
{
    const struct settings *settings = &moment->state->settings;
    const struct scene *scene = state_scene(moment->state);
    struct frame *frame = &composer->frame;
    frame->phase = moment->phase;
    frame->seconds = moment->seconds;
    if (settings->given[SET_PROBE_X] || settings->given[SET_PROBE_Y])
        frame->pointer = VEC2(frame->stage.width * setting_position(&setting_table[SET_PROBE_X],
                                                                    settings_number(settings, SET_PROBE_X)),
                              frame->stage.height * setting_position(&setting_table[SET_PROBE_Y],
                                                                     settings_number(settings, SET_PROBE_Y)));
    frame->uniform_count = scene->uniform_count;
    for (int i = 0; i < scene->uniform_count; i++) {
        const struct value *value = &settings->of[SETTING_COUNT + i];
        frame->uniforms[i] =
            (struct uniform){uniform_name(&scene->uniforms[i]), uniform_size(&scene->uniforms[i]),
                             glms_vec4(value->vector, value->w),
                             value->text && settings_text(settings, SET_FRAGMENT)
                                 ? fetch_texture(composer, moment->state, value->text, status)
                                 : NULL};
    }
}

static struct running_shader find_shader(const struct moment *moment, const struct material *material)
{
    return moment->shaders.find ? moment->shaders.find(moment->shaders.data, material)
                                : (struct running_shader){0};
}

static void begin(struct composer *composer, const struct moment *moment)
{
    const struct state *state = moment->state;
    const vec3s background = state->settings.of[SET_BACKGROUND].vector;
    const bool sideways = moment->rotation % 180,
               smooth = !settings_is(&state->exhibit->settings, SET_ANTIALIAS, "no");
    struct overlay *overlay = composer->overlay;
    struct frame *frame = &composer->frame;
    struct material picture = {.color = state->settings.of[SET_COLOR].vector};
    material_choose_shaders(&picture, &state->settings, state_shading(state));
    const struct running_shader shader = find_shader(moment, &picture);
    overlay_resize(overlay, state, moment->status.hidden || state->exhibit->bare,
                   sideways ? moment->height : moment->width, sideways ? moment->width : moment->height);
    if (!moment->status.hidden && !state->exhibit->bare && !shader.is_picture && state_object(state))
        overlay_make_room_for_placard(overlay);
    if (moment->stage_only)
        overlay->targets.stage = overlay->stage_area = overlay->targets.screen;

    const struct rect area = overlay->stage_area;
    *frame =
        (struct frame){.width = moment->width,
                       .height = moment->height,
                       .rotation = moment->rotation,
                       .screen = overlay->targets.screen,
                       .stage = area,
                       .background = state->exhibit->bare ? background : theme_stage_ground(background),
                       .ground = background,
                       .mipmaps = smooth,
                       .fins = smooth && !moment->multisampled,
                       .shadow_size = CLAMP(
                           32 * (int)roundf(SHADOW_SHARE * sqrtf(area.width * area.height) / 32), 192, 1024),
                       .scenery_vertices = g_array_set_size(frame->scenery_vertices, 0),
                       .scenery_indices = g_array_set_size(frame->scenery_indices, 0),
                       .canvas = &overlay->canvas,
                       .has_picture = shader.is_picture,
                       .picture = picture};

    /* Fins are found on the mesh as it is stored, so they miss the outline of one that a shader has moved. */
    if (settings_text(&state->settings, SET_VERTEX))
        frame->shadow_size = MIN(2 * frame->shadow_size, 1024);

    const float aspect = moment->pixel_aspect > 0 ? moment->pixel_aspect : 1;
    composer->stage = (struct stage){.frame = frame,
                                     .state = state,
                                     .area = area,
                                     .em = overlay->em,
                                     .shader = shader,
                                     .pixel_aspect = sideways ? 1 / aspect : aspect};
    composer->incomplete = false;
    composer->failure = NULL;
}

/* The view that the scene is about, or the right side while that is being chosen. */
static const struct view *find_subject(const struct frame *frame, const struct state *state)
{
    const struct scene *scene = state_scene(state);
    const bool right = scene->knob_count > 0 && scene->knobs[state->knob] == SET_COMPARE;
    if (right && settings_int(&state->settings, SET_LAYOUT) == LAYOUT_SPLIT)
        return &frame->views[1];
    for (const struct view *view = frame->views; view < frame->views + frame->view_count; view++)
        if (view->draws[0].material.shading == state_shading(state))
            return view;
    return frame->views;
}

static void describe_views(struct composer *composer, const struct moment *moment, bool for_show,
                           struct status *status)
{
    const struct state *state = moment->state;
    struct stage *stage = &composer->stage;
    struct frame *frame = &composer->frame;
    stage->mesh = fetch_mesh(composer, moment, for_show, status);
    if (settings_int(&state->settings, SET_ROOM)) {
        stage->bulb = fetch_asset(composer, key_for_fixture("bulb"), status);
        stage->spotlight = fetch_asset(composer, key_for_fixture("spotlight"), status);
    }
    if (!stage->mesh)
        return;
    stage_begin(stage, moment->turn);
    layout_of(state)->arrange(stage);
    stage_dress(stage);
    for (struct view *view = frame->views; view < frame->views + frame->view_count; view++)
        if (view->draws[0].material.skin == SKIN_TEXTURE)
            view->draws[0].material.texture =
                fetch_texture(composer, state, state->settings.of[SET_TEXTURE].text, status);
    stage->subject = find_subject(frame, state);
    stage->shader = find_shader(moment, &stage->subject->draws[0].material);
}

/* A vector that is left at zero mostly gives a black object, and no clue why. */
static const char *describe_unset_vector(struct composer *composer)
{
    const struct running_shader *shader = &composer->stage.shader;
    const struct frame *frame = &composer->frame;
    for (guint i = 0; shader->vectors && i < shader->vectors->len; i++) {
        const char *name = shader->vectors->pdata[i];
        bool set = false;
        for (int n = 0; n < frame->uniform_count; n++)
            set |= frame->uniforms[n].size > 1 && uniform_name_suits(frame->uniforms[n].name, name);
        if (set)
            continue;
        g_snprintf(composer->message, sizeof composer->message,
                   "%s: nothing sets the vector %s; kmslight check says how to", shader->names[1], name);
        return composer->message;
    }
    return NULL;
}

static const struct frame *describe(struct composer *composer, const struct moment *moment, bool for_show)
{
    struct status status = moment->status;
    status.wordless = moment->stage_only;
    library_begin_frame(composer->library, for_show ? FRAME_ON_SHOW : FRAME_AHEAD);
    begin(composer, moment);
    fill_in_uniforms(composer, moment, &status);
    place_logo(composer, moment->state, &status);
    if (composer->frame.has_picture)
        composer->frame.picture.texture =
            fetch_texture(composer, moment->state, moment->state->settings.of[SET_TEXTURE].text, &status);
    else
        describe_views(composer, moment, for_show, &status);

    if (!composer->failure)
        composer->failure = describe_unset_vector(composer);
    if (!composer->failure && !status.hidden)
        composer->failure = composer->overlay->typesetter.face.failure;
    if (!status.notice)
        status.notice = composer->failure;
    composer_relabel(composer, &status);
    return &composer->frame;
}

const struct frame *composer_describe(struct composer *composer, const struct moment *moment)
{
    return describe(composer, moment, true);
}

const struct frame *composer_describe_ahead(struct composer *composer, const struct moment *moment)
{
    return describe(composer, moment, false);
}

const struct frame *composer_describe_complete(struct composer *composer, const struct moment *moment)
{
    for (describe(composer, moment, false); composer->incomplete; describe(composer, moment, false))
        library_wait(composer->library);
    return &composer->frame;
}

void composer_relabel(struct composer *composer, const struct status *status)
{
    overlay_build(composer->overlay, &composer->stage, layout_of(composer->stage.state)->annotate, status);
}

void composer_prefetch(struct composer *composer, const struct state *state, bool gles3)
{
    const struct asset_key keys[] = {key_for_mesh(state, state_mesh(state), gles3), key_for_fixture("bulb"),
                                     key_for_fixture("spotlight")};
    for (size_t i = 0; i < (settings_int(&state->settings, SET_ROOM) ? G_N_ELEMENTS(keys) : 1); i++)
        library_get(composer->library, &keys[i], false);
}

uint32_t frame_triangles(const struct frame *frame)
{
    return frame->view_count > 0 ? frame->views[0].draws[0].level->triangles : 0;
}
