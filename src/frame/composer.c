#include "frame/composer.h"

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

/* The asset if it can be drawn, else NULL. A file that has failed gives way to what is built in. */
static struct asset *fetch(struct composer *composer, const struct state *state, struct asset_key key,
                           struct status *status)
{
    struct asset *asset = library_get(composer->library, &key, true);
    composer->incomplete |= asset->loading && !asset->failure;
    if (asset->failure) {
        composer->failure = composer->failure ? composer->failure : asset->failure;
        return fetch(composer, state,
                     key.kind == ASSET_IMAGE ? key_for_texture(state, g_intern_static_string("auto"))
                                             : key_for_mesh(state, g_intern_static_string("teapot"), false),
                     status);
    }
    if (asset->loading && asset_key_is_file(&key)) {
        status->loading = true;
        status->percent = g_atomic_int_get(&asset->percent);
    }
    return asset->model ? asset : NULL;
}

static struct asset *fetch_mesh(struct composer *composer, const struct moment *moment, bool for_show,
                                struct status *status)
{
    const struct state *state = moment->state;
    struct asset *mesh =
        fetch(composer, state, key_for_mesh(state, state_mesh(state), moment->gles3), status);
    if (for_show && mesh)
        composer->last_mesh = mesh->key;
    else if (for_show && composer->last_mesh.source)
        mesh = library_get(composer->library, &composer->last_mesh, false);
    return mesh && mesh->model ? mesh : NULL;
}

static void begin(struct composer *composer, const struct moment *moment)
{
    const struct state *state = moment->state;
    const struct scene *scene = state_scene(state);
    const bool sideways = moment->rotation % 180,
               smooth = !settings_is(&state->exhibit->settings, SET_ANTIALIAS, "no");
    struct overlay *overlay = composer->overlay;
    struct frame *frame = &composer->frame;
    overlay_resize(overlay, state->exhibit, sideways ? moment->height : moment->width,
                   sideways ? moment->width : moment->height);
    if (moment->stage_only)
        overlay->targets.stage = overlay->stage_area = overlay->targets.screen;

    const struct rect area = overlay->stage_area;
    *frame =
        (struct frame){.width = moment->width,
                       .height = moment->height,
                       .rotation = moment->rotation,
                       .screen = overlay->targets.screen,
                       .background = state->settings.of[SET_BACKGROUND].vector,
                       .mipmaps = smooth,
                       .fins = smooth && !moment->multisampled,
                       .shadow_size = CLAMP(
                           32 * (int)roundf(SHADOW_SHARE * sqrtf(area.width * area.height) / 32), 192, 1024),
                       .scenery_vertices = g_array_set_size(frame->scenery_vertices, 0),
                       .scenery_indices = g_array_set_size(frame->scenery_indices, 0),
                       .canvas = &overlay->canvas,
                       .phase = moment->phase,
                       .uniform_count = scene->uniform_count};
    for (int i = 0; i < scene->uniform_count; i++)
        frame->uniforms[i] = (struct uniform){scene->uniforms[i].name + strlen("uniform."),
                                              settings_number(&state->settings, SETTING_COUNT + i)};

    /* Fins are found on the mesh as it is stored, so they miss the outline of one that a shader has moved. */
    if (settings_text(&state->settings, SET_VERTEX))
        frame->shadow_size = MIN(2 * frame->shadow_size, 1024);

    const float aspect = moment->pixel_aspect > 0 ? moment->pixel_aspect : 1;
    composer->stage = (struct stage){.frame = frame,
                                     .state = state,
                                     .area = area,
                                     .em = overlay->em,
                                     .pixel_aspect = sideways ? 1 / aspect : aspect};
    composer->incomplete = false;
    composer->failure = NULL;
}

static const struct frame *describe(struct composer *composer, const struct moment *moment, bool for_show)
{
    const struct state *state = moment->state;
    struct stage *stage = &composer->stage;
    struct frame *frame = &composer->frame;
    struct status status = moment->status;

    status.hidden |= moment->stage_only;
    begin(composer, moment);
    stage->mesh = fetch_mesh(composer, moment, for_show, &status);
    if (settings_int(&state->settings, SET_ROOM)) {
        stage->bulb = fetch(composer, state, key_for_fixture("bulb"), &status);
        stage->spotlight = fetch(composer, state, key_for_fixture("spotlight"), &status);
    }
    if (stage->mesh) {
        stage_begin(stage, moment->turn);
        layout_of(state)->arrange(stage);
        stage_dress(stage);
    }
    for (struct view *view = frame->views; view < frame->views + frame->view_count; view++)
        if (view->draws[0].material.skin == SKIN_TEXTURE)
            view->draws[0].material.texture =
                fetch(composer, state, key_for_texture(state, state->settings.of[SET_TEXTURE].text), &status);

    if (!status.notice)
        status.notice = composer->failure;
    composer_relabel(composer, &status);
    return frame;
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
