#include "cli/standalone.h"

#include "base/clock.h"
#include "kiosk/screen.h"
#include "overlay/preload.h"
#include "render/surface.h"

void say_warnings(void *unused, const struct asset *asset)
{
    g_auto(GStrv) lines =
        g_strsplit(asset->model ? model_data(asset->model, asset->model->warnings) : "", "\n", -1);
    for (char **line = lines; *line && **line; line++)
        say("%s: warning: %s", asset->key.source, *line);
}

/* A picture should not depend on what happens to be plugged in, so hints name wired pins and what is listed.
 */
static bool read_controls(struct standalone *alone, GError **error)
{
    struct attached *attached = &alone->attached;
    for (guint i = 0; i < alone->exhibit->bindings->len; i++)
        binding_add_to(&g_array_index(alone->exhibit->bindings, struct binding, i), attached);

    struct control_kinds kinds;
    if (!cli_read_controls(alone->controls ? alone->controls : "", &kinds, error))
        return false;
    memset(attached->keys + 1, kinds.keyboard, KEY_COMPOSE);
    memset(attached->keys + BTN_GAMEPAD, kinds.gamepad, BTN_THUMBR - BTN_GAMEPAD + 1);
    memset(attached->absolute, kinds.gamepad, ABS_RY + 1);
    attached->touch = kinds.touch;
    return true;
}

static bool act(struct standalone *alone, const char *text, GError **error)
{
    struct action action;
    if (!action_parse(text, NULL, &action, error) || !exhibit_accepts(alone->exhibit, &action, error))
        return false;
    state_apply(&alone->visit.state, &action);
    return true;
}

static bool set_scene(struct standalone *alone, GError **error)
{
    if (alone->bare && (alone->files || alone->scene))
        return fail(error, "--bare has no scenes, so it goes with neither --exhibit nor --scene");
    if (!(alone->after >= 0 && alone->after <= 1e9))
        return fail(error, "--after takes seconds from 0 to 1000000000");
    alone->exhibit =
        exhibit_load(&(struct exhibit_sources){(const char *const *)alone->files,
                                               (const char *const *)alone->overrides, alone->bare},
                     error);
    if (!alone->exhibit)
        return false;

    struct visit *visit = &alone->visit;
    visit_init(visit, alone->exhibit, 0);
    g_autofree char *scene = alone->scene ? g_strconcat("scene:", alone->scene, NULL) : NULL;
    if (scene && !act(alone, scene, error))
        return false;
    for (char **press = alone->presses; press && *press; press++)
        if (!act(alone, *press, error))
            return false;

    visit_settle(visit);
    int64_t end = (int64_t)(alone->after * SECOND);
    while (visit->deadline < end)
        visit_advance(visit, visit->deadline);
    visit_advance(visit, end);
    visit_settle(visit);
    return true;
}

int standalone_init(struct standalone *alone, const GOptionEntry *options, int argc, char **argv)
{
    *alone = (struct standalone){0};
    const GOptionEntry shared[] = {
        OPTION_TEXT("size", &alone->size, "The picture's size (1920x1080)", "WxH"),
        OPTIONS_EXHIBIT(&alone->files, &alone->overrides),
        OPTION_TEXT("scene", &alone->scene, "The scene (the first)", "NAME"),
        OPTION_LIST("press", &alone->presses, "An action to apply first", "ACTION"),
        {"after", 0, 0, G_OPTION_ARG_DOUBLE, &alone->after, "Let this much time pass, untouched", "SECONDS"},
        OPTION_TEXT("controls", &alone->controls, "Give hints for keyboard, gamepad or touch", "KIND,..."),
        OPTION_FLAG("no-text", &alone->no_text, "Only the stage, filling the picture"),
        OPTION_FLAG("bare", &alone->bare, "Only the object, on black, with the settings' defaults"),
        {0}};
    GError *error = NULL;
    if (!cli_parse(&(struct usage){.options = options, .more_options = shared}, &argc, &argv))
        return EXIT_BAD_INPUT;
    if (!cli_read_size(alone->size ? alone->size : "1920x1080", &alone->moment.width, &alone->moment.height,
                       &error) ||
        !set_scene(alone, &error) || !read_controls(alone, &error))
        return cli_fail(error, EXIT_BAD_INPUT);

    const struct settings *settings = &alone->exhibit->settings;
    alone->moment.rotation = rotation_of(settings, 0);
    alone->moment.stage_only = alone->no_text;
    alone->moment.status.attached = &alone->attached;
    moment_follow(&alone->moment, &alone->visit);
    alone->library = library_create(say_warnings, NULL);
    alone->composer = composer_create(alone->library);
    return EXIT_SUCCESS;
}

void standalone_attach(struct standalone *alone)
{
    alone->renderer = renderer_create(alone->library);
    alone->moment.gles3 = gpu_is_gles3();
    alone->moment.shaders = renderer_shaders(alone->renderer);
}

int standalone_attach_offscreen(struct standalone *alone)
{
    GError *error = NULL;
    const struct moment *moment = &alone->moment;
    struct font_preload *preload = font_preload_begin(moment->state);
    bool ready =
        offscreen_init(&alone->offscreen, moment->width, moment->height,
                       multisampling_of(&alone->exhibit->settings, moment->width, moment->height), &error);
    font_preload_end(preload, alone->composer->overlay);
    if (!ready)
        return cli_fail(error, EXIT_FAILURE);
    standalone_attach(alone);
    return EXIT_SUCCESS;
}

void standalone_enter(struct standalone *alone, int scene)
{
    state_enter(&alone->visit.state, scene);
    visit_settle(&alone->visit);
}

void standalone_advance(struct standalone *alone, int64_t now)
{
    visit_advance(&alone->visit, now);
    moment_follow(&alone->moment, &alone->visit);
}

int standalone_draw(struct standalone *alone)
{
    alone->moment.multisampled = surface_is_multisampled();
    const struct frame *frame = composer_describe_complete(alone->composer, &alone->moment);
    const char *failure = alone->composer->failure ? alone->composer->failure
                                                   : renderer_shader_status(alone->renderer, frame).failure;
    if (failure) {
        say("%s", failure);
        return EXIT_BAD_INPUT;
    }
    renderer_draw(alone->renderer, frame);
    GError *error = NULL;
    return renderer_check(&error) ? EXIT_SUCCESS : cli_fail(error, EXIT_FAILURE);
}

void standalone_finish(struct standalone *alone)
{
    renderer_destroy(alone->renderer);
    offscreen_finish(&alone->offscreen);
    composer_destroy(alone->composer);
    library_destroy(alone->library);
    exhibit_destroy(alone->exhibit);
    g_strfreev(alone->files);
    g_strfreev(alone->overrides);
    g_strfreev(alone->presses);
    g_free(alone->size);
    g_free(alone->scene);
    g_free(alone->controls);
}
