#include "overlay/internal.h"

#include <libevdev/libevdev.h>

enum {
    MAX_LABEL = 128,
    MOST_ROWS = 6,
};

static bool is_attached(const struct binding *binding, const struct attached *attached)
{
    if (binding_is_gpio(binding))
        return attached->gpio && binding->control != CONTROL_LED;
    if (binding->control == CONTROL_ANALOG)
        return attached->analog;
    if (binding->control == CONTROL_AXIS)
        return (binding->second == EV_REL ? attached->relative : attached->absolute)[binding->code];
    return binding->control == CONTROL_KEY ? attached->keys[binding->code] : attached->knob;
}

/* The attached control that does this. The user's own lines come first among the bindings. */
static const struct binding *find_control(const struct overlay *overlay, enum action_type type)
{
    const GArray *bindings = overlay->state->exhibit->bindings;
    for (guint i = 0; i < bindings->len; i++) {
        const struct binding *binding = &g_array_index(bindings, struct binding, i);
        if (binding->action.type == type && is_attached(binding, overlay->status->attached))
            return binding;
    }
    return NULL;
}

/* "KEY_TAB" becomes "Tab". */
static void name_key(const struct state *state, unsigned code, char name[MAX_LABEL])
{
    if ((code >= BTN_0 && code <= BTN_9) || (code >= BTN_JOYSTICK && code < BTN_GAMEPAD)) {
        g_snprintf(name, MAX_LABEL, "%.60s %u", state_word(state, "button"), code % 16 + 1);
        return;
    }
    const char *known = libevdev_event_code_get_name(EV_KEY, code);
    g_strlcpy(name, known ? known + strlen("KEY_") : "?", MAX_LABEL);
    for (char *c = name + 1; *c && strlen(name) > 2; c++)
        *c = g_ascii_tolower(*c);
}

/* The interface's word for a control that is no key. */
static const char *word_for(const struct binding *binding, const struct attached *attached)
{
    const unsigned code = binding->code;
    if (binding->control == CONTROL_BUTTON)
        return "button";
    if (binding->control != CONTROL_AXIS)
        return binding->spring == SPRING_YES ? "stick" : "knob";
    if (binding->second == EV_REL)
        return code == REL_DIAL ? "knob" : "wheel";
    return attached->turns[code] ? "knob" : code == ABS_RX || code == ABS_RY ? "right-stick" : "stick";
}

static void name_control(const struct overlay *overlay, const struct binding *binding, char name[MAX_LABEL])
{
    const struct state *state = overlay->state;
    const char *label = state_text(state, binding->name, "label", NULL);
    if (!label && binding->control == CONTROL_KEY) {
        name_key(state, binding->code, name);
        return;
    }
    const char *word = label ? "" : word_for(binding, overlay->status->attached);
    g_utf8_strncpy(name, label ? label : state_word(state, word), MAX_LABEL / 4 - 1);
    const size_t length = strlen(name);
    const int id = binding->action.id;
    if (g_str_equal(word, "stick") && binding->control == CONTROL_AXIS)
        g_strlcat(name, axis_is_upright(binding->code) ? " ↕" : " ↔", MAX_LABEL);
    else if (g_str_equal(word, "stick") && binding->action.points)
        g_strlcat(name, id == SET_CAMERA_PITCH || id == SET_LIGHT_PITCH ? " ↕" : " ↔", MAX_LABEL);
    else if (g_str_equal(word, "knob") && binding->control == CONTROL_ANALOG)
        g_snprintf(name + length, MAX_LABEL - length, " %u", binding->code + 1);
}

/* The names of up to two controls as key caps, and what they do. */
static void draw_hint(struct overlay *overlay, struct flow *flow, const char *word,
                      const struct binding *first, const struct binding *second)
{
    const struct binding *controls[] = {first, second};
    const struct text *caps[2];
    const float em = overlay->fit.em, padding = roundf(0.36f * em), gap = roundf(0.22f * em);
    struct style style = {fmaxf(0.66f * em, SMALLEST_TEXT),
                          flow->area.width * (first && second ? 0.27f : 0.55f), .bold = true};
    int count = 0;
    float width = gap;
    for (int i = 0; i < 2; i++) {
        char name[MAX_LABEL];
        if (!controls[i])
            continue;
        name_control(overlay, controls[i], name);
        caps[count] = text_set(&overlay->typesetter, name, style);
        width += caps[count++]->width + 2 * padding + gap;
    }
    if (count == 0)
        return;

    const struct text *meaning = text_set(
        &overlay->typesetter, word, (struct style){style.size, 0.35f * flow->area.width, .bold = false});
    struct rect box;
    if (!flow_place(flow, width + meaning->width + 0.65f * em, &box))
        return;
    for (int i = 0; i < count; i++) {
        struct rect cap = {box.x, box.y + 0.1f * box.height, caps[i]->width + 2 * padding, 0.8f * box.height};
        canvas_box(&overlay->canvas, cap, gap, overlay->theme.line);
        canvas_box(&overlay->canvas, rect_inset(cap, fmaxf(roundf(em / 20), 1)), gap - 1,
                   overlay->theme.chip);
        text_draw_centred(&overlay->typesetter, caps[i], rect_centre(cap), overlay->theme.text);
        box.x += cap.width + gap;
    }
    text_draw(&overlay->typesetter, meaning, VEC2(box.x + gap, rect_centre(box).y - meaning->height / 2),
              overlay->theme.muted);
}

/* The next language, in its own words. */
static const char *next_language(const struct state *state)
{
    const char *language = state->exhibit->languages[(state->language + 1) % state->exhibit->language_count];
    const char *name = words_get(&state->exhibit->words, "", "this-language", language);
    bool has_own = g_str_has_prefix(language, "en") ||
                   name != words_get(&state->exhibit->words, "", "this-language", "");
    return has_own ? name : language;
}

static bool has_other_objects(const struct overlay *overlay)
{
    return !state_keeps_object(overlay->state) && !overlay->stage->frame->has_picture;
}

static void draw_buttons(struct overlay *overlay, struct flow *flow)
{
    const struct state *state = overlay->state;
    if (state->exhibit->scene_count > 1) {
        flow_chip(overlay, flow, "←", false, &(struct action){.type = ACTION_PREVIOUS});
        flow_chip(overlay, flow, state_word(state, "next"), true, &(struct action){.type = ACTION_NEXT});
    }
    if (state->exhibit->language_count > 1)
        flow_chip(overlay, flow, next_language(state), false, &(struct action){.type = ACTION_NEXT_LANGUAGE});
    if (has_other_objects(overlay))
        flow_chip(overlay, flow, state_word(state, "next-mesh"), false,
                  &(struct action){.type = ACTION_NEXT_MESH});
}

/* What a control does that has no hint of its own in draw_controls(), or NULL. */
static const char *describe_other(const struct state *state, const struct action *action,
                                  char text[MAX_LABEL])
{
    const struct scene *scene = state_scene(state);
    if (action->type == ACTION_PREVIOUS || action->type == ACTION_PAUSE || action->type == ACTION_RESET)
        return state_word(state, action->type == ACTION_PREVIOUS ? "previous"
                                 : action->type == ACTION_PAUSE  ? "pause"
                                                                 : "reset");
    if (action->type == ACTION_SCENE) {
        scene = &state->exhibit->scenes[exhibit_find_scene(state->exhibit, action->name)];
        return state_text(state, scene->owner, "title", scene->name);
    }
    if (action->type != ACTION_SET && action->type != ACTION_NUDGE)
        return NULL;
    const int id = action->type == ACTION_NUDGE ? state_nudged_by(state, action)
                   : action->id < 0             ? scene_find_setting(scene, action->name)
                                                : action->id;
    if (id < 0)
        return NULL;
    const struct setting *setting = scene_setting(scene, id);
    const char *label = *state_knob_label(state, id) ? state_knob_label(state, id) : setting->name;
    if (action->type == ACTION_NUDGE || !setting_is_knob(setting))
        return label;
    char value[MAX_LABEL / 2];
    g_utf8_strncpy(text, label, MAX_LABEL / 8 - 1);
    knob_format(state, setting, action->value.number, value, sizeof value);
    g_strlcat(text, ": ", MAX_LABEL);
    g_strlcat(text, value, MAX_LABEL);
    return text;
}

/* Whatever was wired or named for this exhibit is there to be used. So is a stick that points the spotlight.
 */
static void draw_other_controls(struct overlay *overlay, struct flow *flow)
{
    const struct state *state = overlay->state;
    const GArray *bindings = state->exhibit->bindings;
    for (guint i = bindings->len; i-- > 0;) {
        const struct binding *binding = &g_array_index(bindings, struct binding, i);
        const bool turns = binding->control == CONTROL_AXIS && binding->second == EV_ABS &&
                           overlay->status->attached->turns[binding->code];
        const bool own = !binding->built_in && (binding_is_wired(binding) || turns ||
                                                state_text(state, binding->name, "label", NULL));
        const bool points =
            binding->action.points && state_nudged_by(state, &binding->action) == SET_SPOT_AIM;
        char text[MAX_LABEL];
        const char *word = (own || points) && is_attached(binding, overlay->status->attached)
                               ? describe_other(state, &binding->action, text)
                               : NULL;
        if (word)
            draw_hint(overlay, flow, word, binding, NULL);
    }
}

static void draw_controls(struct overlay *overlay, struct flow *flow)
{
    const struct state *state = overlay->state;
    const struct scene *scene = state_scene(state);
    const struct binding *next = find_control(overlay, ACTION_NEXT),
                         *step = find_control(overlay, ACTION_STEP);
    const struct binding *increase = find_control(overlay, ACTION_INCREASE);

    if (step && (!next || binding_is_gpio(step)))
        draw_hint(overlay, flow, state_word(state, "step"), step, NULL);
    if (state->exhibit->scene_count > 1)
        draw_hint(overlay, flow, state_word(state, "next"), next, NULL);
    if (scene->knob_count > 0)
        draw_hint(overlay, flow, state_word(state, "adjust"), increase,
                  increase && increase->reverse.type ? NULL : find_control(overlay, ACTION_DECREASE));
    if (scene->knob_count > 1)
        draw_hint(overlay, flow, state_word(state, "next-setting"),
                  find_control(overlay, ACTION_NEXT_SETTING), NULL);
    if (scene->preset_count > 0)
        draw_hint(overlay, flow, state_word(state, "next-preset"), find_control(overlay, ACTION_NEXT_PRESET),
                  NULL);
    draw_other_controls(overlay, flow);
    if (state->exhibit->language_count > 1)
        draw_hint(overlay, flow, next_language(state), find_control(overlay, ACTION_NEXT_LANGUAGE), NULL);
    if (has_other_objects(overlay))
        draw_hint(overlay, flow, state_word(state, "next-mesh"), find_control(overlay, ACTION_NEXT_MESH),
                  NULL);
    draw_hint(overlay, flow, state_word(state, "code"), find_control(overlay, ACTION_CODE), NULL);
}

static const char *invitation_for(const struct attached *attached)
{
    if (attached->touch)
        return "invitation-touch";
    const bool turns =
        attached->analog || attached->knob || memchr(attached->turns, true, sizeof attached->turns);
    const bool presses = attached->gpio || memchr(attached->keys, true, sizeof attached->keys);
    return turns && !presses ? "invitation-knob" : "invitation";
}

static float draw_invitation(struct overlay *overlay, float y)
{
    const float em = overlay->fit.em;
    const char *word = invitation_for(overlay->status->attached);
    const struct text *text = text_set(&overlay->typesetter, state_word(overlay->state, word),
                                       (struct style){em, overlay->panel.width - em, 3 * em, .bold = true});
    struct rect box = {overlay->panel.x, y, overlay->panel.width, text->height + em};
    canvas_box(&overlay->canvas, box, 1.2f * em, overlay->theme.accent);
    text_draw_centred(&overlay->typesetter, text, rect_centre(box), overlay->theme.on_accent);
    return box.height;
}

float hints_draw(struct overlay *overlay, float y)
{
    const struct attached *attached = overlay->status->attached;
    if (!attached || !memchr(attached, true, sizeof *attached))
        return 0;
    if (overlay->status->touring)
        return draw_invitation(overlay, y);

    const float em = overlay->fit.em;
    const int rows = overlay->fit.cramped ? 1 : MOST_ROWS;
    struct flow flow = {{overlay->panel.x, y, overlay->panel.width, 0},
                        .row_height = roundf(1.35f * em),
                        .gap = roundf(0.2f * em),
                        .rows_left = rows - 1};
    if (overlay_is_touchable(overlay)) {
        struct flow buttons = flow;
        buttons.row_height = roundf(2 * em);
        buttons.gap = roundf(0.3f * em);
        draw_buttons(overlay, &buttons);
        /* Beside a touch screen, only controls that were wired for the exhibit are worth a word. */
        if (attached->touch && !attached->gpio && !attached->analog)
            return buttons.area.height;
        flow.area.y += buttons.area.height + flow.gap;
        if (--flow.rows_left < 0)
            return buttons.area.height;
    }
    draw_controls(overlay, &flow);
    return flow.area.y + flow.area.height - y;
}
