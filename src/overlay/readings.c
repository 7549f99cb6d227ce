#include "overlay/readings.h"

struct taker {
    struct readings *readings;
    int knob;
};

static void add(struct taker taker, const char *name, int size, vec3s value)
{
    const bool is_field = *name == '.';
    taker.readings->of[taker.readings->count++] =
        (struct reading){name + is_field, is_field, taker.knob, size, glms_vec4(value, 0)};
}

static void add_number(struct taker taker, const char *name, float value)
{
    add(taker, name, 1, VEC3(value, 0, 0));
}

static void take_lamp(struct taker taker, const struct state *state, const struct view *view, int id)
{
    const int lamp = (id - SET_LIGHT_POSITION) / (SET_LIGHT2_POSITION - SET_LIGHT_POSITION);
    const bool power = id == light_setting(lamp, SET_LIGHT_POWER);
    int index = 0;
    for (int before = 0; before < lamp; before++)
        index += settings_light_is_lit(&state->settings, before);
    if (!settings_light_is_lit(&state->settings, lamp) || index >= view->light_count)
        return;
    add(taker, power ? ".color" : ".position", 3,
        power ? view->lights[index].color : view->lights[index].position);
    if (lamp == 0)
        add(taker, power ? "uLightColor" : "uLight", 3, power ? view->lights[0].color : view->point_light);
}

static void take_view(struct taker taker, const struct state *state, const struct view *view, int id)
{
    const struct material *material = &view->draws[0].material;
    const struct light *lamp = &view->lights[0];
    if (id == SET_AMBIENT || id == SET_AMBIENT_ON) {
        add_number(taker, "uAmbient", material->ambient);
        add_number(taker, "uSpill", material->spill);
    } else if (id == SET_DIFFUSE || id == SET_DIFFUSE_ON) {
        add_number(taker, "uDiffuse", material->diffuse);
    } else if (id == SET_SPECULAR || id == SET_SPECULAR_ON) {
        add_number(taker, "uSpecular", material->specular);
    } else if (id == SET_SHININESS) {
        add_number(taker, "uShininess", material->shininess);
    } else if (id == SET_ATTENUATION) {
        add_number(taker, "uAttenuation", material->attenuation);
    } else if (id >= SET_LIGHT_POSITION && id <= SET_LIGHT3_COLOR) {
        take_lamp(taker, state, view, id);
    } else if (id == SET_SPOT_ANGLE) {
        add_number(taker, ".narrowness", lamp->narrowness);
    } else if (id == SET_SPOT_EDGE) {
        add_number(taker, ".sharpness", lamp->sharpness);
    } else if (id == SET_SPOT_AIM || id == SET_SPOT_TILT) {
        add(taker, ".axis", 3, lamp->axis);
    } else if (id >= SET_CAMERA_YAW && id <= SET_CAMERA_DISTANCE) {
        add(taker, "uEye", 3, view->camera.eye);
    } else if (id == SET_SHADOWS) {
        add(taker, "SHADOWS", 0, VEC3(lamp->shadow >= 0, 0, 0));
    }
}

static void take(struct readings *readings, const struct stage *stage, int knob)
{
    const struct frame *frame = stage->frame;
    const struct taker taker = {readings, knob};
    const int id = state_scene(stage->state)->knobs[knob];
    if (id >= SETTING_COUNT) {
        add_number(taker, frame->uniforms[id - SETTING_COUNT].name,
                   frame->uniforms[id - SETTING_COUNT].value.x);
    } else if (frame->has_picture && (id == SET_PROBE_X || id == SET_PROBE_Y)) {
        add(taker, "iMouse", 2, VEC3(frame->pointer.x, frame->pointer.y, 0));
        add(taker, "u_mouse", 2, VEC3(frame->pointer.x, frame->pointer.y, 0));
    } else if (stage->subject) {
        take_view(taker, stage->state, stage->subject, id);
    }
}

void readings_take(struct readings *readings, const struct stage *stage)
{
    const int count = state_scene(stage->state)->knob_count;
    readings->count = 0;
    for (int i = 0; i < count; i++)
        take(readings, stage, (stage->state->knob + i) % count);
}
