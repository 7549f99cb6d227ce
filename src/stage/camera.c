#include "stage/parts.h"

#define NUMBER(id) settings_number(settings, SET_##id)
#define ANGLE(id) glm_rad(NUMBER(id))

static vec3s bearing(float yaw, float pitch)
{
    return VEC3(cosf(pitch) * sinf(yaw), sinf(pitch), cosf(pitch) * cosf(yaw));
}

static void place_model(struct stage *stage, const struct settings *settings, float turn,
                        const struct model *model)
{
    const struct placement *placement = &model->placement;
    stage->model = glms_rotate_make(glm_rad(NUMBER(SPIN) + turn), VEC3(0, 1, 0));
    stage->scale = 1;
    if (!settings_int(settings, SET_FIT)) {
        const double *centre = placement->centre;
        stage->scale = (float)placement->scale;
        stage->model =
            glms_translate(stage->model, VEC3((float)centre[0], (float)centre[1], (float)centre[2]));
        stage->model = glms_scale_uni(stage->model, stage->scale);
    }
    stage->inverse_model = glms_mat4_inv(stage->model);
}

static void place_lights(struct stage *stage, const struct settings *settings, vec3s backwards, vec3s right)
{
    vec3s light = settings->of[SET_LIGHT_POSITION].vector;
    float yaw = atan2f(light.x, light.z) + ANGLE(LIGHT_YAW);
    float pitch = atan2f(light.y, hypotf(light.x, light.z)) + ANGLE(LIGHT_PITCH);
    stage->light = glms_vec3_scale(bearing(yaw, pitch), glms_vec3_norm(light));

    /* The lamp rides behind the eye, but points at a fixed place on the stage. */
    vec3s *axes = stage->lamp_axes;
    stage->lamp = vec3_along(stage->eye, backwards, 4);
    axes[2] = vec3_towards(stage->lamp, VEC3(NUMBER(SPOT_AIM), 0, 1.5f));
    axes[1] = glms_vec3_crossn(right, axes[2]);
    axes[0] = glms_vec3_cross(axes[2], axes[1]);
}

void camera_place(struct stage *stage, const struct settings *settings, float turn, const struct model *model)
{
    place_model(stage, settings, turn, model);

    float yaw = ANGLE(CAMERA_YAW), pitch = ANGLE(CAMERA_PITCH);
    vec3s backwards = bearing(yaw, pitch), up = bearing(yaw, pitch + GLM_PI_2f);
    stage->eye = glms_vec3_scale(backwards, NUMBER(CAMERA_DISTANCE));
    stage->camera = glms_look(stage->eye, glms_vec3_negate(backwards), up);

    /* Planes close round the mesh keep the depth buffer's precision for it. */
    float depth = -glms_mat4_mulv(stage->camera, stage->model.col[3]).z,
          reach = 1.3f * MESH_RADIUS * stage->scale;
    stage->near = fmaxf(depth - reach, reach / 500);
    stage->far = fmaxf(depth + reach, 2 * stage->near);
    place_lights(stage, settings, backwards, glms_vec3_cross(up, backwards));
}

struct rect camera_outline(const struct settings *settings, const struct model *model)
{
    static const float cosines[] = {1, 0.924f, 0.707f, 0.383f, 0, -0.383f, -0.707f, -0.924f, -1};
    const float distance = 4, sine = sinf(ANGLE(CAMERA_PITCH)), cosine = cosf(ANGLE(CAMERA_PITCH));
    float side = 0.02f, top = -INFINITY, bottom = INFINITY;

    /* The rings that the profile sweeps out as it turns. */
    for (int ring = 0; ring <= PROFILE_SLICES; ring++) {
        float y = glm_lerp(model->bottom, model->top, (float)ring / PROFILE_SLICES);
        float radius = fmaxf(model->profile[MAX(ring - 1, 0)], model->profile[MIN(ring, PROFILE_SLICES - 1)]);
        radius = fminf(radius, sqrtf(fmaxf(MESH_RADIUS * MESH_RADIUS - y * y, 0)));
        for (int i = 0; i < (int)G_N_ELEMENTS(cosines); i++) {
            float x = radius * cosines[abs(i - 4)], z = radius * cosines[i];
            float depth = distance - y * sine - z * cosine, height = (y * cosine - z * sine) / depth;
            side = fmaxf(side, x / depth);
            top = fmaxf(top, height);
            bottom = fminf(bottom, height);
        }
    }
    return (struct rect){-side, -top, 2 * side, fmaxf(top - bottom, 0.04f)};
}

mat4s stage_projection(const struct stage *stage, const struct view *view, struct rect window)
{
    float unit = stage->near / view->focal;
    float left = window.x - view->centre.x, top = view->centre.y - window.y;
    return glms_frustum(left * unit, (left + window.width) * unit, (top - window.height) * unit, top * unit,
                        stage->near, stage->far);
}

vec2s stage_project(const struct stage *stage, const struct view *view, vec3s point)
{
    vec3s seen = glms_mat4_mulv3(stage->camera, point, 1);
    float scale = view->focal / fmaxf(-seen.z, 1e-3f);
    return VEC2(view->centre.x + seen.x * scale, view->centre.y - seen.y * scale);
}
