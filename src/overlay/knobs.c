#include "overlay/internal.h"

/* The shares of a row that a slider's name and its value take. */
#define LABEL_SHARE 0.41f
#define VALUE_SHARE 0.19f

void number_localize(const struct state *state, char *number)
{
    if (g_str_equal(state_word(state, "decimal-mark"), ","))
        g_strdelimit(number, ".", ',');
}

/* With as many decimals as one step needs. */
static void format_number(const struct state *state, char *buffer, size_t size, const struct setting *setting,
                          float value)
{
    const float scale = setting->scale != 0 ? setting->scale : 1;
    int decimals = 0;
    value *= scale;
    if (setting->type == TYPE_RATIO)
        decimals = setting->min < 1 && value < 100 ? 2 : 0;
    else
        for (float step = setting->step * scale;
             decimals < 6 && step < 2 && fabsf(step / fmaxf(roundf(step), 1) - 1) > 0.01f; step *= 10)
            decimals++;
    if (fabsf(value) < 0.5f * powf(10, (float)-decimals))
        value = 0;
    const char *sign = value != 0 ? setting->signs[value > 0] : NULL,
               *unit = setting->unit ? setting->unit : "";
    g_snprintf(buffer, size, "%s%.*f%s%s", sign ? sign : "", decimals, sign ? fabsf(value) : value,
               g_ascii_isalpha(*unit) ? " " : "", unit);
    number_localize(state, buffer);
}

static const char *choice_word(const struct state *state, const struct setting *setting, int value)
{
    return state_word(state, setting->type == TYPE_SWITCH ? (value ? "yes" : "no") : setting->choices[value]);
}

void knob_format(const struct state *state, const struct setting *setting, float value, char *buffer,
                 size_t size)
{
    if (setting_is_slider(setting))
        format_number(state, buffer, size, setting, value);
    else
        g_utf8_strncpy(buffer, choice_word(state, setting, (int)value), size / 4 - 1);
}

static struct style knob_style(const struct overlay *overlay, float width, bool selected)
{
    return (struct style){fmaxf(0.76f * overlay->fit.em, SMALLEST_TEXT), width, .bold = selected};
}

/* A lamp's sliders have its color, changed enough to stand out. */
static uint32_t slider_color(const struct overlay *overlay, int id, bool selected)
{
    const struct settings *settings = &overlay->state->settings;
    for (int lamp = 0; lamp < MAX_LIGHTS; lamp++) {
        const vec3s color = settings->of[light_setting(lamp, SET_LIGHT_COLOR)].vector;
        if (id >= light_setting(lamp, SET_LIGHT_YAW) && id <= light_setting(lamp, SET_LIGHT_POWER) &&
            glms_vec3_max(color) - glms_vec3_min(color) > 0.5f)
            return theme_legible(&overlay->theme,
                                 color_pack(glms_vec3_lerp(color, glms_vec3_one(), 0.35f), 1), 3);
    }
    return selected ? overlay->theme.accent : overlay->theme.muted;
}

/* The track and the value, right of the name. */
static void draw_slider(struct overlay *overlay, int id, struct rect row, bool selected)
{
    const struct setting *setting = scene_setting(state_scene(overlay->state), id);
    const float em = overlay->fit.em, value = settings_number(&overlay->state->settings, id),
                y = roundf(rect_centre(row).y);
    const uint32_t color = slider_color(overlay, id, selected);

    char number[48];
    format_number(overlay->state, number, sizeof number, setting, value);
    const struct style style = knob_style(overlay, 0, selected);
    const float width = text_draw_figures(&overlay->typesetter, number, style, VEC2(0, 0), 0);
    text_draw_figures(&overlay->typesetter, number, style, VEC2(row.x + row.width - width, y),
                      selected ? overlay->theme.accent_text : overlay->theme.text);

    const float radius = 0.38f * em, thickness = 2 * ceilf(0.08f * em);
    const struct rect area = {row.x + LABEL_SHARE * row.width, row.y,
                              (1 - LABEL_SHARE - VALUE_SHARE) * row.width, row.height};
    const struct rect travel = {area.x + radius, y, area.width - 2 * radius, 0};
    struct rect track = {area.x, y - thickness / 2, area.width, thickness};
    const vec2s thumb = VEC2(travel.x + travel.width * glm_clamp_zo(setting_position(setting, value)), y);
    canvas_box(&overlay->canvas, track, thickness, overlay->theme.track);
    track.width = thumb.x - track.x;
    canvas_box(&overlay->canvas, track, thickness, color);
    canvas_disc(&overlay->canvas, thumb, selected ? 2 * radius : 1.6f * radius, color);
    overlay_add_target(
        overlay, (struct target){.kind = TARGET_SLIDER,
                                 .area = {area.x - radius, area.y, area.width + 2 * radius, area.height},
                                 .across = id,
                                 .up = -1,
                                 .travel = travel});
}

/* A switch or a choice, at the right of the row. */
static void draw_choice(struct overlay *overlay, int id, struct rect row, bool selected)
{
    const struct state *state = overlay->state;
    const struct setting *setting = scene_setting(state_scene(state), id);
    const int value = settings_int(&state->settings, id);
    const bool is_switch = setting->type == TYPE_SWITCH;
    const float em = overlay->fit.em;
    vec2s end = VEC2(row.x + row.width, rect_centre(row).y);

    if (is_switch) {
        struct rect pill = {roundf(end.x - 1.7f * em), roundf(end.y - 0.46f * em), roundf(1.7f * em),
                            roundf(0.92f * em)};
        canvas_box(&overlay->canvas, pill, em,
                   !value     ? overlay->theme.track
                   : selected ? overlay->theme.accent
                              : overlay->theme.muted);
        canvas_disc(
            &overlay->canvas,
            VEC2(pill.x + (value ? pill.width - pill.height / 2 : pill.height / 2), rect_centre(pill).y),
            0.66f * em,
            !value     ? overlay->theme.muted
            : selected ? overlay->theme.on_accent
                       : overlay->theme.ground);
        end.x -= 2.1f * em;
    }
    const char *word = choice_word(state, setting, value);
    const struct text *text =
        text_set(&overlay->typesetter, word, knob_style(overlay, 0.45f * row.width, selected));
    text_draw(&overlay->typesetter, text, VEC2(end.x - text->width, end.y - text->height / 2),
              selected ? overlay->theme.accent_text : overlay->theme.text);
    overlay_add_button(
        overlay, row,
        (struct action){.type = ACTION_NUDGE, .id = id, .value.number = is_switch && value ? -1 : 1});
}

static void draw_knob(struct overlay *overlay, int index, struct rect row)
{
    const struct state *state = overlay->state;
    const int id = state_scene(state)->knobs[index];
    const float em = overlay->fit.em, indent = roundf(0.75f * em), y = rect_centre(row).y;
    const bool selected = index == state->knob,
               slider = setting_is_slider(scene_setting(state_scene(state), id));
    (slider ? draw_slider : draw_choice)(overlay, id, row, selected);

    /* A long name takes a second line. */
    struct style style =
        knob_style(overlay, (slider ? LABEL_SHARE : 0.54f) * row.width - indent - 0.2f * em, selected);
    const struct text *label =
        text_set(&overlay->typesetter, state_knob_label(state, id), knob_style(overlay, 0, true));
    if (label->width > style.width) {
        style.size = fmaxf(0.62f * em, SMALLEST_TEXT);
        style.height = row.height;
    }
    label = text_set(&overlay->typesetter, state_knob_label(state, id), style);
    text_draw(&overlay->typesetter, label, VEC2(row.x + indent, y - label->height / 2),
              selected ? overlay->theme.accent_text : overlay->theme.muted);
    if (selected)
        canvas_pointer(&overlay->canvas, VEC2(row.x + 0.5f * em, y), VEC2(1, 0), 0.48f * em,
                       overlay->theme.accent);
}

/* A dot for each knob, bright for those on show. A tap leads to the next few. */
static float draw_pager(struct overlay *overlay, int first, float y)
{
    const struct state *state = overlay->state;
    const int count = state_scene(state)->knob_count, rows = overlay->fit.knob_rows;
    const float em = overlay->fit.em, height = roundf(0.9f * em), pitch = 0.7f * em;
    vec2s at = VEC2(rect_centre(overlay->panel).x - pitch * (float)count / 2, y + height / 2);
    for (int i = 0; i < count; i++, at.x += pitch)
        canvas_disc(&overlay->canvas, at, 0.36f * em,
                    i >= first && i < first + rows ? overlay->theme.text : overlay->theme.line);
    canvas_pointer(&overlay->canvas, VEC2(at.x + 0.25f * em, at.y), VEC2(1, 0), 0.48f * em,
                   overlay->theme.text);
    overlay_add_button(
        overlay, (struct rect){overlay->panel.x, y, overlay->panel.width, 1.5f * height},
        (struct action){.type = ACTION_NEXT_SETTING, .id = MIN(first + rows, count) - state->knob});
    return height;
}

float knobs_draw(struct overlay *overlay, float y)
{
    const int count = state_scene(overlay->state)->knob_count, rows = MIN(overlay->fit.knob_rows, count);
    if (count == 0)
        return 0;
    const int first = overlay->state->knob / rows * rows;
    const float pitch = roundf(1.6f * overlay->fit.em), height = pitch * (float)rows;
    for (int i = first; i < MIN(first + rows, count); i++)
        draw_knob(
            overlay, i,
            (struct rect){overlay->panel.x, y + pitch * (float)(i - first), overlay->panel.width, pitch});
    return rows < count ? height + draw_pager(overlay, first, y + height) : height;
}

float presets_draw(struct overlay *overlay, float y)
{
    const struct state *state = overlay->state;
    const struct scene *scene = state_scene(state);
    const float em = overlay->fit.em;
    const bool all = overlay->fit.all_presets || scene->preset_count == 1;
    struct flow flow = {{overlay->panel.x, y, overlay->panel.width, 0},
                        .row_height = roundf(1.5f * em),
                        .gap = roundf(0.3f * em),
                        .rows_left = all ? MAX_PRESETS : 0};

    for (int i = 0; i < scene->preset_count && !overlay->fit.cramped; i++) {
        const struct preset *preset = &scene->presets[i];
        const struct action tap = {.type = all ? ACTION_PRESET : ACTION_NEXT_PRESET, .id = i};
        if (!all && i != MAX(state->preset, 0))
            continue;
        flow_chip(overlay, &flow, state_text(state, preset->owner, "title", preset->name), i == state->preset,
                  &tap);
        char more[24];
        g_snprintf(more, sizeof more, "+%d", scene->preset_count - 1);
        if (!all)
            flow_chip(overlay, &flow, more, false, &tap);
    }
    return flow.area.height;
}
