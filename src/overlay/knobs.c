#include "overlay/parts.h"

const char *knob_label(const struct state *state, int id)
{
    const struct setting *setting = scene_setting(state_scene(state), id);
    if (id == SET_SHADING && settings_int(&state->settings, SET_LAYOUT) == LAYOUT_SPLIT)
        return state_word(state, "left-side");
    return state_text(state, "", setting->name, setting->label);
}

/* With as many decimals as one step needs. */
static void format_number(char *buffer, size_t size, const struct setting *setting, float value)
{
    int decimals = 0;
    if (setting->type == TYPE_RATIO)
        decimals = setting->min < 1 && value < 100 ? 2 : 0;
    else
        for (float step = setting->step;
             decimals < 6 && step < 2 && fabsf(step / fmaxf(roundf(step), 1) - 1) > 0.01f; step *= 10)
            decimals++;
    if (fabsf(value) < 0.5f * powf(10, (float)-decimals))
        value = 0;
    g_snprintf(buffer, size, "%.*f%s", decimals, value, setting->unit ? setting->unit : "");
}

static void draw_slider(struct overlay *overlay, int id, struct rect row, struct rect value_area,
                        bool selected)
{
    const struct setting *setting = scene_setting(state_scene(overlay->state), id);
    const float em = overlay->fit.em, value = settings_number(&overlay->state->settings, id);
    const uint32_t color = selected ? GOLD : MIST;

    char number[40];
    format_number(number, sizeof number, setting, value);
    struct style style = {.size = fmaxf(0.82f * em, 9), .bold = selected};
    float width = text_draw_figures(&overlay->typesetter, number, style, VEC2(0, 0), 0);
    text_draw_figures(&overlay->typesetter, number, style,
                      VEC2(value_area.x + value_area.width - width, rect_centre(value_area).y),
                      selected ? GOLD : INK);

    float radius = 0.36f * em, thickness = 2 * ceilf(0.07f * em);
    struct rect travel = {value_area.x + radius, roundf(row.y + row.height - 0.62f * em),
                          value_area.width - 2 * radius, 0};
    struct rect track = {value_area.x, travel.y - thickness / 2, value_area.width, thickness};
    vec2s thumb = VEC2(travel.x + travel.width * setting_position(setting, value), travel.y);
    canvas_box(&overlay->canvas, track, thickness, 0x3a4254ffu);
    track.width = thumb.x - track.x;
    canvas_box(&overlay->canvas, track, thickness, color);
    canvas_disc(&overlay->canvas, thumb, selected ? 2 * radius : 1.5f * radius, color);
    overlay_add_target(overlay, (struct target){.area = row, .across = id, .up = -1, .travel = travel});
}

/* A switch or a choice, at the right of `line`. */
static void draw_choice(struct overlay *overlay, int id, struct rect row, struct rect line, bool selected)
{
    const struct state *state = overlay->state;
    const struct setting *setting = scene_setting(state_scene(state), id);
    const int value = settings_int(&state->settings, id);
    const bool is_switch = setting->type == TYPE_SWITCH;
    const float em = overlay->fit.em;
    vec2s end = VEC2(line.x + line.width, rect_centre(line).y);

    if (is_switch) {
        struct rect pill = {roundf(end.x - 1.7f * em), roundf(end.y - 0.46f * em), roundf(1.7f * em),
                            roundf(0.92f * em)};
        canvas_box(&overlay->canvas, pill, em, !value ? 0x3a4254ffu : selected ? GOLD : MIST);
        canvas_disc(
            &overlay->canvas,
            VEC2(pill.x + (value ? pill.width - pill.height / 2 : pill.height / 2), rect_centre(pill).y),
            0.66f * em, value ? NIGHT : MIST);
        end.x -= 2.1f * em;
    }
    const char *word = state_word(state, is_switch ? (value ? "yes" : "no") : setting->choices[value]);
    const struct text *text = text_set(&overlay->typesetter, word,
                                       (struct style){fmaxf(0.82f * em, 9), line.width / 2, 0, selected});
    text_draw(&overlay->typesetter, text, VEC2(end.x - text->width, end.y - text->height / 2),
              selected ? GOLD : INK);
    overlay_add_button(
        overlay, row,
        (struct action){.type = ACTION_NUDGE, .id = id, .value.number = is_switch && value ? -1 : 1});
}

static float draw_knob(struct overlay *overlay, int index, float y)
{
    const struct state *state = overlay->state;
    const struct scene *scene = state_scene(state);
    const int id = scene->knobs[index];
    const float em = overlay->fit.em, indent = roundf(0.9f * em);
    const bool selected = index == state->knob, alone = overlay->fit.density != ROOMY;
    const bool slider = setting_is_slider(scene_setting(scene, id));

    struct rect row = {overlay->panel.x, y, overlay->panel.width,
                       roundf((slider || alone ? 2.3f : 1.65f) * em)};
    struct rect line = {row.x + indent, y, row.width - indent, roundf(1.25f * em)};
    if (slider)
        draw_slider(overlay, id, row, line, selected);
    else
        draw_choice(overlay, id, row, line, selected);

    struct style style = {fmaxf(0.82f * em, 9), (slider ? 0.72f : 0.58f) * line.width, 0, selected};
    const struct text *label = text_set(&overlay->typesetter, knob_label(state, id), style);
    text_draw(&overlay->typesetter, label, VEC2(line.x, rect_centre(line).y - label->height / 2),
              selected ? GOLD : MIST);
    if (selected)
        canvas_pointer(&overlay->canvas, VEC2(row.x + 0.6f * em, rect_centre(line).y), VEC2(1, 0), 0.52f * em,
                       GOLD);
    /* With the other knobs out of sight, a tap on this one's name leads to them. */
    if (alone)
        overlay_add_button(overlay, (struct rect){row.x, y, indent + label->width, line.height},
                           (struct action){.type = ACTION_NEXT_SETTING});
    return row.height;
}

float knobs_draw(struct overlay *overlay, float y)
{
    float height = 0;
    for (int i = 0; i < state_scene(overlay->state)->knob_count; i++)
        if (overlay->fit.density == ROOMY || i == overlay->state->knob)
            height += draw_knob(overlay, i, y + height);
    return height;
}

float presets_draw(struct overlay *overlay, float y)
{
    const struct state *state = overlay->state;
    const struct scene *scene = state_scene(state);
    const float em = overlay->fit.em;
    const bool roomy = overlay->fit.density == ROOMY;
    struct flow flow = {{overlay->panel.x, y, overlay->panel.width, 0},
                        .row_height = roundf(1.5f * em),
                        .gap = roundf(0.32f * em),
                        .rows_left = MAX_PRESETS};

    for (int i = 0; i < scene->preset_count && overlay->fit.density != CRAMPED; i++) {
        const struct preset *preset = &scene->presets[i];
        if (roomy || i == MAX(state->preset, 0))
            flow_chip(overlay, &flow, state_text(state, preset->owner, "title", preset->name),
                      i == state->preset,
                      &(struct action){.type = roomy ? ACTION_PRESET : ACTION_NEXT_PRESET, .id = i});
    }
    return flow.area.height;
}
