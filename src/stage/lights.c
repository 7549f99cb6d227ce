/* Where the lamps are, and where the spotlight points. */
#include "stage/internal.h"

/* The lamp behind the eye: how far behind it is, and how far in front of the origin it points. */
#define BEHIND_THE_EYE 4.0f
#define AIMED_IN_FRONT 1.5f
/* In the room, that point follows an eye that orbits further from it than this. */
#define LEASH (20 * GLM_PIf / 180)

static bool has_spotlight(const struct stage *stage, enum shading shading)
{
    return shading == SHADING_SPOTLIGHT || (shading == SHADING_CUSTOM && state_has_spotlight(stage->state));
}

static bool has_eye_lamp(const struct stage *stage, enum shading shading)
{
    return has_spotlight(stage, shading) && settings_is(&stage->state->settings, SET_SPOT_LAMP, "eye");
}

bool pane_has_eye_lamp(const struct stage *stage, const struct pane *pane)
{
    return has_eye_lamp(stage, pane->shading);
}

static vec3s lamp_position(const struct stage *stage, int lamp)
{
    const struct settings *settings = &stage->state->settings;
    const vec3s home = settings->of[light_setting(lamp, SET_LIGHT_POSITION)].vector;
    const vec2s angles = bearing_of(home);
    const int distance = light_setting(lamp, SET_LIGHT_DISTANCE);
    return glms_vec3_scale(
        bearing(angles.x + glm_rad(stage_number(stage, light_setting(lamp, SET_LIGHT_YAW))),
                angles.y + glm_rad(stage_number(stage, light_setting(lamp, SET_LIGHT_PITCH)))),
        settings->given[distance] ? stage_number(stage, distance) : glms_vec3_norm(home));
}

vec3s stage_first_lamp(const struct stage *stage, enum shading shading)
{
    return has_eye_lamp(stage, shading)
               ? vec3_along(stage->eye.eye, camera_axis(&stage->eye, 2), BEHIND_THE_EYE)
               : lamp_position(stage, 0);
}

float lights_lowest(const struct stage *stage)
{
    float lowest = INFINITY;
    for (int lamp = has_eye_lamp(stage, state_shading(stage->state)) ? 1 : 0; lamp < MAX_LIGHTS; lamp++)
        if (settings_light_is_lit(&stage->state->settings, lamp))
            lowest = fminf(lowest, lamp_position(stage, lamp).y);
    return lowest;
}

/* The lamp behind the eye points at a fixed place, so the turntable turns the object under its cone. */
static vec3s eye_lamp_target(const struct stage *stage, vec2s aim)
{
    const vec3s target = VEC3(aim.x, aim.y, AIMED_IN_FRONT);
    if (!settings_int(&stage->state->settings, SET_ROOM))
        return target;
    const vec2s eye = bearing_of(stage->eye.eye);
    const vec3s tilted = glms_vec3_rotate(target, glm_clamp(eye.y, -LEASH, LEASH) - eye.y, VEC3(1, 0, 0));
    /* The slack is taken up towards the far side, so that going right round makes no jump. */
    const float lag = glm_clamp(eye.x, -LEASH, LEASH) * fminf((GLM_PIf - fabsf(eye.x)) / GLM_PI_2f, 1);
    return glms_vec3_rotate(tilted, eye.x - lag, VEC3(0, 1, 0));
}

/*
 * The lamp on the stage is aimed across the object as the visitor sees it, so left is left from every side. A
 * narrow beam goes for the near surface, which is where a finger seems to touch; a wide one for the middle.
 */
static vec3s stage_lamp_target(const struct stage *stage, vec3s lamp, vec2s aim)
{
    const struct model *model = stage->mesh->model;
    float reach = 0;
    for (int i = 0; i < PROFILE_SLICES; i++)
        reach = fmaxf(reach, model->profile[i] * stage->scale);
    const float height = (model->top - model->bottom) / 2 * stage->scale;
    const float pitch = bearing_of(stage->eye.eye).y,
                seen_height = hypotf(height * cosf(pitch), reach * sinf(pitch));

    const float pool =
        glms_vec3_distance(lamp, stage_centre(stage)) * tanf(glm_rad(stage_number(stage, SET_SPOT_ANGLE)));
    const float forwards = 0.6f * reach * glm_clamp_zo(1 - pool / (MESH_RADIUS * stage->scale)) *
                           glm_clamp_zo(1 - glms_vec2_norm2(aim));
    vec3s target = vec3_along(stage_centre(stage), camera_axis(&stage->eye, 0), aim.x * reach);
    target = vec3_along(target, camera_axis(&stage->eye, 1), aim.y * seen_height);
    return vec3_along(target, camera_axis(&stage->eye, 2), forwards);
}

static vec3s spot_target(const struct stage *stage, const struct pane *pane, vec2s aim)
{
    return pane_has_eye_lamp(stage, pane) ? eye_lamp_target(stage, aim)
                                          : stage_lamp_target(stage, pane->view->lights[0].position, aim);
}

/* The squared distance between two unit vectors that are this far apart. */
static double squared_chord(double degrees)
{
    return 2 - 2 * cos(degrees * G_PI / 180);
}

static void open_cone(const struct stage *stage, const struct pane *pane, struct light *light)
{
    const double angle = stage_number(stage, SET_SPOT_ANGLE), edge = stage_number(stage, SET_SPOT_EDGE);
    double inner = squared_chord(angle) - 2 * edge, outer = squared_chord(angle) + 2 * edge;
    if (!pane_has_eye_lamp(stage, pane)) {
        const double blur = edge / setting_table[SET_SPOT_EDGE].max / 2;
        inner = squared_chord(angle * (1 - blur));
        outer = squared_chord(angle * (1 + blur));
    }
    /* No cone is so thin, nor any edge so sharp, as to overflow a half float. A smooth edge is over a pixel
     * wide. */
    const double radius = fmax(sqrt(outer), 1e-4);
    const double pixels = radius * glms_vec3_distance(light->position, stage_centre(stage)) *
                          pane->view->camera.focal / glms_vec3_norm(stage->eye.eye);
    const double sharpest = stage->frame->mipmaps ? CLAMP(pixels / 4, 1, 1e4) : 1e4;
    light->narrowness = (float)(1 / radius);
    light->sharpness = (float)(outer > inner ? fmin(outer / (outer - inner), sharpest) : sharpest);
}

static void aim_spotlight(const struct stage *stage, struct pane *pane)
{
    const struct camera *camera = &pane->view->camera;
    struct light *light = &pane->view->lights[0];
    const vec2s aim = VEC2(stage_number(stage, SET_SPOT_AIM), stage_number(stage, SET_SPOT_TILT));
    light->axis = vec3_towards(light->position, spot_target(stage, pane, aim));
    open_cone(stage, pane, light);

    const vec2s from = camera_project(camera, spot_target(stage, pane, VEC2(-1, 1))),
                to = camera_project(camera, spot_target(stage, pane, VEC2(1, -1)));
    pane->aim = (struct rect){from.x, from.y, to.x - from.x, to.y - from.y};
}

void lights_place(struct stage *stage, struct pane *pane)
{
    const struct settings *settings = &stage->state->settings;
    struct view *view = pane->view;
    view->point_light = lamp_position(stage, 0);
    for (int lamp = 0; lamp < MAX_LIGHTS; lamp++) {
        if (!settings_light_is_lit(settings, lamp))
            continue;
        const vec3s position =
            lamp == 0 ? stage_first_lamp(stage, pane->shading) : lamp_position(stage, lamp);
        const vec3s color = glms_vec3_scale(settings->of[light_setting(lamp, SET_LIGHT_COLOR)].vector,
                                            stage_number(stage, light_setting(lamp, SET_LIGHT_POWER)));
        view->lights[view->light_count++] =
            (struct light){.position = position,
                           .color = color,
                           .axis = vec3_towards(position, stage_centre(stage)),
                           .sharpness = 1,
                           .shadow = settings_int(settings, SET_SHADOWS) ? shadow_add(stage, position) : -1};
        view->ambient_color = glms_vec3_minv(glms_vec3_add(view->ambient_color, color), glms_vec3_one());
    }
    if (has_spotlight(stage, pane->shading))
        aim_spotlight(stage, pane);
}
