#include "kiosk/screen.h"

#include "base/clock.h"
#include "base/heap.h"
#include "base/log.h"
#include "display/gpu.h"
#include "display/kms_display.h"
#include "frame/keys.h"
#include "render/surface.h"

static const struct settings *general(const struct screen *screen)
{
    return &screen->visit->state.exhibit->settings;
}

struct display_wish display_wish_of(const struct settings *settings)
{
    vec3s mode = settings->of[SET_MODE].vector;
    return (struct display_wish){settings_text(settings, SET_CARD),
                                 settings_text(settings, SET_CONNECTOR),
                                 {(int)mode.x, (int)mode.y, mode.z}};
}

int rotation_of(const struct settings *settings, int automatic)
{
    return settings_is(settings, SET_ROTATE, "auto") ? automatic
                                                     : 90 * (settings_int(settings, SET_ROTATE) - 1);
}

int screen_rotation(const struct screen *screen)
{
    const struct panel *panel = display_status(screen->display).panel;
    return rotation_of(general(screen), panel ? panel->rotation : 0);
}

bool multisampling_of(const struct settings *settings, int width, int height)
{
    /* vc4 moves 36 bytes for each multisampled pixel, and has about 16 MB a frame to spend. */
    return settings_is(settings, SET_ANTIALIAS, "auto") ? width * height <= 800 * 480
                                                        : settings_is(settings, SET_ANTIALIAS, "yes");
}

void moment_follow(struct moment *moment, const struct visit *visit)
{
    moment->state = visit_shown(visit);
    moment->turn = (float)visit->turn;
    moment->phase = (float)visit->minute;
    moment->seconds = (float)visit->seconds;
    moment->status.touring = visit->phase == VISIT_TOURING;
}

static struct moment present_moment(const struct screen *screen, const struct panel *panel)
{
    const struct attached *attached = input_attached(screen->input);
    struct moment moment = {
        .width = panel->width,
        .height = panel->height,
        .rotation = rotation_of(general(screen), panel->rotation),
        .pixel_aspect = panel->pixel_aspect,
        .multisampled = screen->renderer && surface_is_multisampled(),
        .gles3 = screen->renderer && gpu_is_gles3(),
        .shaders = renderer_shaders(screen->renderer),
        .status = {.attached = attached,
                   .has_cursor = screen->has_cursor && screen->visit->attended && attached->mouse,
                   .cursor = screen->cursor,
                   .notice = screen->notice}};
    moment_follow(&moment, screen->visit);
    return moment;
}

static void await_fonts(struct screen *screen)
{
    font_preload_end(g_steal_pointer(&screen->preload), screen->composer->overlay);
}

static struct shader_status paint(struct screen *screen, struct moment moment)
{
    char meter[64];
    if (!moment.status.hidden)
        await_fonts(screen);
    if (settings_int(general(screen), SET_METER)) {
        g_snprintf(meter, sizeof meter, "%.0f fps   %" G_GUINT64_FORMAT " missed   %s",
                   screen->pacing.frame_rate, screen->pacing.missed, quality_name(&screen->quality));
        moment.status.meter = meter;
    }
    const struct frame *frame = composer_describe(screen->composer, &moment);
    const struct shader_status shader = renderer_shader_status(screen->renderer, frame);
    if (shader.failure && !moment.status.notice) {
        moment.status.notice = shader.failure;
        frame = composer_describe(screen->composer, &moment);
    }
    renderer_draw(screen->renderer, frame);
    return shader;
}

static void draw(void *data)
{
    struct screen *screen = data;
    struct visit *visit = screen->visit;
    struct pacing *pacing = &screen->pacing;
    const struct composer *composer = screen->composer;
    const int64_t now = clock_now();
    visit_advance(visit, now);
    screen->changed(screen->data);
    alarm_set(screen->draw_alarm, NEVER);
    display_set_multisample(screen->display, quality_multisamples(&screen->quality));
    if (!display_begin(screen->display))
        return;

    pacing->started = now;
    struct moment moment = present_moment(screen, display_status(screen->display).panel);
    moment.status.hidden = pacing->frames == 0;
    const struct shader_status shader = paint(screen, moment);
    GError *error = NULL;
    if (!renderer_check(&error)) {
        display_gpu_failed(screen->display, error);
        return;
    }
    say_once(&screen->failure, composer->failure ? composer->failure : shader.failure);
    input_set_targets(screen->input, &composer->overlay->targets, moment.rotation);
    if (moment.state->scene != screen->last.state.scene)
        quality_new_scene(&screen->quality);
    if (!state_equal(&screen->last.state, moment.state))
        warm_up_look_ahead(screen->composer, &moment);

    screen->last =
        (struct last_frame){*moment.state, visit->phase, frame_triangles(&composer->frame),
                            .moving = visit_is_moving(visit) || (shader.animated && !moment.state->paused),
                            .incomplete = composer->incomplete};
    screen->dirty = moment.status.hidden;
    pacing->in_run &= !composer->incomplete;
    pacing->in_flight = true;
    display_present(screen->display);
    pacing->busy = clock_now() - now;
    if (!screen->warm_up.over)
        alarm_set(screen->warm_up_alarm, 0);
}

static void warm_up(void *data)
{
    struct screen *screen = data;
    const struct panel *panel = display_status(screen->display).panel;
    if (screen->warm_up.over || !screen->renderer || !panel || screen->dirty || screen->preload)
        return;
    /* A window is painted only when the loop has nothing else to do, which it never would between steps. */
    if (panel->simulated && screen->pacing.in_flight && !screen->last.moving)
        return;
    const struct moment moment = present_moment(screen, panel);
    screen->pacing.in_run = false;
    /* A moving picture gets one step a frame. An asset that is still loading brings the next when it arrives.
     */
    if (warm_up_step(&screen->warm_up, screen->composer, screen->renderer, &moment) && !screen->last.moving)
        alarm_set(screen->warm_up_alarm, 0);
    /* What the exhibit no longer names can go, and so can the compiler's scratch memory. */
    if (screen->warm_up.over) {
        screen->warm[quality_multisamples(&screen->quality)] = true;
        warm_up_look_ahead(screen->composer, &moment);
        library_sweep(screen->library);
        renderer_sweep(screen->renderer);
        heap_trim();
    }
}

static void on_flipped(void *data, int64_t when)
{
    struct screen *screen = data;
    struct quality *quality = &screen->quality;
    const struct panel *panel = display_status(screen->display).panel;
    const int64_t refresh = (int64_t)((float)SECOND / panel->rate);
    const int64_t interval = pacing_flipped(&screen->pacing, when, refresh, screen->last.moving);
    /* A warm-up's frames cannot be judged, so one for a new quality waits until that has held. */
    if (interval > 0 && !panel->simulated && settings_int(general(screen), SET_ADAPT) &&
        quality_note(quality, interval, screen->pacing.busy, refresh) && screen->warm_up.over &&
        !screen->warm[quality_multisamples(quality)])
        screen->warm_up = (struct warm_up){0};

    if (screen->dirty || screen->last.moving)
        alarm_set(screen->draw_alarm, pacing_next(&screen->pacing, refresh, quality->taken[STEP_STEADIED]));
    else if (screen->last.incomplete)
        alarm_set(screen->draw_alarm, when + 200 * MILLISECOND); /* for the progress bar */
    if (!screen->warm_up.over && !screen->last.moving)
        alarm_set(screen->warm_up_alarm, 0);
}

void screen_invalidate(struct screen *screen)
{
    if (!screen->dirty)
        alarm_set(screen->draw_alarm, 0);
    screen->dirty = true;
}

void screen_renew(struct screen *screen)
{
    screen->warm_up = (struct warm_up){0};
    screen->warm[false] = screen->warm[true] = false;
    screen_invalidate(screen);
}

static void choose_best_quality(struct screen *screen, const struct panel *panel)
{
    if (!panel)
        return;
    const bool multisample = multisampling_of(general(screen), panel->width, panel->height);
    if (multisample != screen->quality.can_multisample || !settings_int(general(screen), SET_ADAPT))
        quality_init(&screen->quality, multisample);
    display_set_multisample(screen->display, quality_multisamples(&screen->quality));
}

static void on_gpu_starting(void *data, const struct panel *panel)
{
    choose_best_quality(data, panel);
}

static void on_display_changed(void *data)
{
    struct screen *screen = data;
    choose_best_quality(screen, display_status(screen->display).panel);
    pacing_stop(&screen->pacing);
    screen->pacing.unpaced = screen->dirty = false;
    screen_renew(screen);
}

static void on_gpu_gained(void *data)
{
    struct screen *screen = data;
    screen->renderer = renderer_create(screen->library);
    renderer_set_gate(screen->renderer, screen->gate);
}

static void on_gpu_losing(void *data)
{
    struct screen *screen = data;
    g_clear_pointer(&screen->renderer, renderer_destroy);
}

static void on_asset(void *data, const struct asset *asset)
{
    struct screen *screen = data;
    const struct state *shown = visit_shown(screen->visit);
    const char *source = asset->key.source;
    const char *warnings = asset->model ? model_data(asset->model, asset->model->warnings) : "";
    if (asset->failure)
        say_sparingly("%s", asset->failure);
    if (*warnings)
        say_sparingly("%s: warning: %.*s", source, (int)strlen(warnings) - 1, warnings);

    /* A file on show may have been loaded again; a built-in shape matters only if the last frame lacked it.
     */
    const bool picture = asset->key.kind == ASSET_IMAGE || asset->key.kind == ASSET_LOGO;
    if (screen->last.incomplete ||
        (asset_key_is_file(&asset->key) && (picture || source == state_mesh(shown))))
        screen_invalidate(screen);
    else if (!screen->warm_up.over)
        alarm_set(screen->warm_up_alarm, 0);
}

void screen_init(struct screen *screen)
{
    static const struct display_listener listener = {on_gpu_gained, on_gpu_losing, on_display_changed,
                                                     on_flipped, on_gpu_starting};
    const struct state *state = &screen->visit->state;
    screen->preload = font_preload_begin(state);
    screen->library = library_create(on_asset, screen);
    screen->composer = composer_create(screen->library);
    /* A model has to wait for the GPU, which sets its budget. */
    if (key_for_mesh(state, state_mesh(state), false).kind == ASSET_SHAPE)
        composer_prefetch(screen->composer, state, false);
    if (!screen->display)
        screen->display = kms_display_create();
    display_listen(screen->display, &listener, screen);
    screen->draw_alarm = alarm_create(draw, screen);
    screen->warm_up_alarm = alarm_create(warm_up, screen);
    quality_init(&screen->quality, false);
    display_set_wish(screen->display, display_wish_of(general(screen)));
}

void screen_finish(struct screen *screen)
{
    if (screen->composer)
        await_fonts(screen);
    display_destroy(screen->display);
    library_destroy(screen->library);
    composer_destroy(screen->composer);
    alarm_destroy(screen->draw_alarm);
    alarm_destroy(screen->warm_up_alarm);
    g_free(screen->notice);
    g_free(screen->failure);
}

void screen_configure(struct screen *screen)
{
    choose_best_quality(screen, display_status(screen->display).panel);
    library_mark(screen->library);
    overlay_forget(screen->composer->overlay);
    display_set_wish(screen->display, display_wish_of(general(screen)));
    screen_renew(screen);
}

void screen_update(struct screen *screen)
{
    const struct visit *visit = screen->visit;
    display_set_power(screen->display, visit->phase != VISIT_ASLEEP);
    if (visit->phase == VISIT_ASLEEP) {
        screen->last.phase = VISIT_ASLEEP;
        screen->dirty = false;
        pacing_stop(&screen->pacing);
    } else if (visit->phase != screen->last.phase || !state_equal(&screen->last.state, visit_shown(visit)) ||
               (visit_is_moving(visit) && !screen->last.moving)) {
        screen_invalidate(screen);
    }
}

void screen_refresh(struct screen *screen, bool retry)
{
    library_refresh(screen->library, retry);
    if (screen->renderer && renderer_refresh(screen->renderer))
        screen_renew(screen);
}

bool screen_capture(struct screen *screen, GString *out, GError **error)
{
    struct display_status status = display_status(screen->display);
    if (!status.panel)
        return fail(error, "there is no picture: %s",
                    status.trouble ? status.trouble : "the display is still starting");

    /* The back buffer is free even while a flip is pending, and the next frame starts by clearing it. */
    int width = status.panel->width, height = status.panel->height;
    paint(screen, present_moment(screen, status.panel));
    screen->pacing.in_run = false;
    g_autofree uint8_t *pixels = surface_read_screen(width, height);
    g_string_append_printf(out, "P6 %d %d 255\n", width, height);
    g_string_append_len(out, (const char *)pixels, (gssize)3 * width * height);
    return true;
}
