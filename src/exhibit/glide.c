#include "exhibit/glide.h"

#include "base/clock.h"

#define EXAMPLE_CHANGE (700 * MILLISECOND)
/* What is drawn now is seen a refresh later. Aiming for that time, the very first frame shows a move. */
#define LEAD (SECOND / 60)

/* Any faster, and the eye or a lamp would sweep the object's bright and dark sides past as flashes. */
#define TRAVELS_A_SECOND 2.0f
#define DEGREES_A_SECOND 180.0f
#define GENTLY 0.4f

void glide_jump(struct glide *glide, const struct state *state)
{
    *glide = (struct glide){.shown = *state, .time = glide->time};
}

/* The signed share of a slider's travel from one value to another; the short way round, if it wraps. */
static float way(const struct setting *setting, float from, float to)
{
    const float distance = setting_position(setting, to) - setting_position(setting, from);
    return setting->type == TYPE_DIRECTION ? remainderf(distance, 1) : distance;
}

static float moved(const struct setting *setting, float value, float by)
{
    if (setting->type == TYPE_RATIO)
        return setting_at_position(setting, setting_position(setting, value) + by);
    value += by * (setting->max - setting->min);
    return setting->type == TYPE_DIRECTION ? setting_limited(setting, value) : value;
}

/* Whole numbers jump, since each value of `detail` is a mesh of its own. */
static bool slides(const struct setting *setting)
{
    return setting->section == SECTION_SCENE && setting_is_slider(setting) && !setting->whole &&
           setting != &setting_table[SET_CREASE]; /* each value of that is another import */
}

static float top_speed(const struct setting *setting)
{
    const bool angle = g_strcmp0(setting->unit, "°") == 0;
    return fminf(TRAVELS_A_SECOND, angle ? DEGREES_A_SECOND / (setting->max - setting->min) : INFINITY);
}

static void ease(const struct setting *setting, const struct value *from, struct value *to, float share)
{
    if (setting->type == TYPE_COLOR || setting->type == TYPE_POINT || setting->type == TYPE_VECTOR) {
        to->vector = glms_vec3_lerp(from->vector, to->vector, share);
        to->w = glm_lerp(from->w, to->w, share);
    } else if (slides(setting)) {
        to->number = moved(setting, from->number, share * way(setting, from->number, to->number));
    }
}

void glide_follow(struct glide *glide, const struct state *state, bool gently, int64_t now)
{
    const struct state *shown = &glide->shown;
    const struct scene *scene = state_scene(state);
    const float seconds = (float)clock_seconds(now + LEAD - (glide->moving ? glide->time : now));
    glide->time = now + LEAD;
    if (state->exhibit != shown->exhibit || state->scene != shown->scene ||
        state_object(state) != state_object(shown)) {
        glide_jump(glide, state);
        return;
    }
    if (state->preset != shown->preset) {
        glide->from = shown->settings;
        glide->until = now + EXAMPLE_CHANGE;
    }

    struct state next = *state;
    const float left = (float)MAX(glide->until - glide->time, 0) / (float)EXAMPLE_CHANGE;
    glide->moving = left > 0;
    for (int id = 0; id < SETTING_COUNT + scene->uniform_count; id++) {
        const struct setting *setting = scene_setting(scene, id);
        struct value *value = &next.settings.of[id];
        if (left > 0 && !value_equal(value, &glide->from.of[id])) {
            ease(setting, &glide->from.of[id], value, glm_smoothstep(0, 1, 1 - left));
            next.settings.given[id] |= slides(setting) && glide->from.given[id];
        }
        if (!slides(setting))
            continue;
        const float before = settings_number(&shown->settings, id),
                    distance = way(setting, before, value->number);
        const float reach = seconds * top_speed(setting) * (gently && left == 0 ? GENTLY : 1);
        if (fabsf(distance) > reach) {
            value->number = moved(setting, before, copysignf(reach, distance));
            glide->moving = true;
        }
    }
    glide->shown = next;
}
