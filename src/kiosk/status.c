#include "kiosk/status.h"

#include "base/clock.h"
#include "base/json.h"
#include "display/gpu.h"
#include "exhibit/value.h"

static json_t *describe_settings(const struct state *state)
{
    const struct scene *scene = state_scene(state);
    json_t *settings = json_object();
    for (int id = 0; id < SETTING_COUNT + scene->uniform_count; id++) {
        const struct setting *setting = scene_setting(scene, id);
        const struct value *value = &state->settings.of[id];
        if (setting->section != SECTION_SCENE)
            continue;
        g_autofree char *text = value_to_string(setting, value);
        json_object_set_new(settings, setting->name,
                            setting_is_slider(setting) ? json_real(g_ascii_strtod(text, NULL))
                                                       : json_text(text));
    }
    return settings;
}

static json_t *describe_display(const struct screen *screen)
{
    struct display_status status = display_status(screen->display);
    if (!status.panel)
        return json_pack("{sb so}", "on", false, "trouble", json_text(status.trouble));
    const struct panel *panel = status.panel;
    return json_pack("{sb so so si si sf si so}", "on", screen->visit->phase != VISIT_ASLEEP, "card",
                     json_text(status.card), "connector", json_text(panel->name), "width", panel->width,
                     "height", panel->height, "rate", round(100.0 * panel->rate) / 100, "rotate",
                     screen_rotation(screen), "renderer", json_text(gpu_name()));
}

static void describe_input(void *inputs, const char *name, const char *kind, const char *trouble)
{
    json_array_append_new(inputs, json_pack("{so ss so}", "name", json_text(name), "kind", kind, "trouble",
                                            json_text(trouble)));
}

static json_t *describe_targets(const struct kiosk *kiosk)
{
    const struct targets *targets = input_targets(kiosk->input);
    json_t *list = json_array();
    for (const struct target *target = targets->of; target < targets->of + targets->count; target++) {
        bool drags = target->kind != TARGET_BUTTON;
        g_autofree char *does = action_to_string(
            drags ? &(struct action){.type = ACTION_SLIDE, .id = target->across} : &target->tap);
        does[drags ? strcspn(does, " ") : strlen(does)] = '\0';
        json_array_append_new(list,
                              json_pack("{so s[iiii]}",
                                        target->kind == TARGET_OBJECT ? "point"
                                        : drags                       ? "drag"
                                                                      : "tap",
                                        json_text(does), "area", (int)target->area.x, (int)target->area.y,
                                        (int)target->area.width, (int)target->area.height));
    }
    return list;
}

static json_t *describe_clock(struct wallclock *clock)
{
    time_t now;
    struct tm wall;
    char text[64];
    return json_text(wallclock_read(clock, &now) && localtime_r(&now, &wall) &&
                             strftime(text, sizeof text, "%Y-%m-%d %H:%M %Z", &wall)
                         ? text
                         : NULL);
}

void status_describe(const struct kiosk *kiosk, GString *out)
{
    static const char *const phases[] = {"awake", "touring", "asleep"};
    const struct visit *visit = &kiosk->visit;
    const struct screen *screen = &kiosk->screen;
    const struct state *state = &visit->state;
    const struct scene *scene = state_scene(state);

    json_t *seconds = json_object(), *inputs = json_array();
    for (int i = 0; i < kiosk->exhibit->scene_count; i++)
        json_object_set_new(seconds, kiosk->exhibit->scenes[i].name,
                            json_real(round(10 * clock_seconds(visit->time_in_scene[i])) / 10));
    input_each(kiosk->input, describe_input, inputs);
    bool settled = !screen->dirty && !screen->last.incomplete && visit_is_settled(visit) &&
                   state_equal(visit_shown(visit), &screen->last.state) && !screen->pacing.in_flight &&
                   !vetting_is_busy(kiosk->vetting);

    json_t *status = json_object();
#define PUT(name, value) json_object_set_new(status, name, value)
    PUT("version", json_text(KMSLIGHT_VERSION));
    PUT("phase", json_text(phases[visit->phase]));
    PUT("clock", describe_clock(kiosk->wallclock));
    PUT("open", json_boolean(!visit->closed));
    PUT("scene", json_text(scene->name));
    PUT("shading", json_text(shading_table[state_shading(state)].name));
    PUT("preset", json_text(state->preset < 0 ? NULL : scene->presets[state->preset].name));
    PUT("selected",
        json_text(scene->knob_count ? scene_setting(scene, scene->knobs[state->knob])->name : NULL));
    PUT("language", json_text(state_language(state)));
    PUT("mesh", json_text(state_mesh(state)));
    PUT("paused", json_boolean(state->paused));
    PUT("turn", json_real(visit->turn));
    PUT("settled", json_boolean(settled));
    PUT("prepared", json_boolean(screen->warm_up.over && !vetting_is_busy(kiosk->vetting)));
    PUT("notice", json_text(screen->notice ? screen->notice : screen->failure));
    PUT("actions", json_integer((json_int_t)visit->actions));
    PUT("visits", json_integer((json_int_t)visit->visits));
    PUT("seconds_in_scene", seconds);
    PUT("reloads", json_integer(kiosk->reloads));
    PUT("frames", json_integer((json_int_t)screen->pacing.frames));
    PUT("frame_rate", json_real(round(10.0 * screen->pacing.frame_rate) / 10));
    PUT("missed_flips", json_integer((json_int_t)screen->pacing.missed));
    PUT("quality", json_text(quality_name(&screen->quality)));
    PUT("triangles_drawn", json_integer(screen->last.triangles));
    PUT("display", describe_display(screen));
    PUT("inputs", inputs);
    PUT("settings", describe_settings(visit->phase == VISIT_TOURING ? visit_shown(visit) : state));
    PUT("targets", describe_targets(kiosk));
#undef PUT
    g_autofree char *text = json_finish(status);
    g_string_append(out, text);
}
