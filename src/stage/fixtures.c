/*
 * The lamps that visitors see. A lamp may stand far off, or behind the eye, so its body is shown on the line
 * from the object to it, as far out as the picture has room for.
 */
#include "mesh/fixtures.h"
#include "stage/internal.h"

/* Radii, as shares of the shorter side of the pane. */
#define BULB_SIZE 0.034f
#define SPOTLIGHT_SIZE 0.046f

/* How far from the object a lamp can be shown. */
static float reach(const struct stage *stage, const struct pane *pane)
{
    const struct camera *camera = &pane->view->camera;
    const float depth = camera_depth(camera, stage->middle);
    const float corner = 0.5f * hypotf(pane->cell.width, pane->cell.height) / camera->focal * depth;
    return fmaxf(fminf(corner, 0.6f * depth), 1.25f * MESH_RADIUS * stage->unit);
}

/* Slides a point across the picture, straight towards `anchor`, until it is well inside the pane. */
static vec3s keep_in_sight(const struct stage *stage, const struct pane *pane, vec3s point, vec3s anchor,
                           float margin)
{
    const struct camera *camera = &pane->view->camera;
    const float depth = camera_depth(camera, point), least = 0.3f * camera_depth(camera, stage->middle);
    if (depth < least)
        point = vec3_along(point, camera_axis(camera, 2), depth - least);

    const struct rect inside = rect_inset(pane->cell, margin);
    const vec2s from = rect_nearest(inside, camera_project(camera, anchor)),
                to = camera_project(camera, point);
    const vec2s way = glms_vec2_sub(to, from), allowed = glms_vec2_sub(rect_nearest(inside, to), from);
    const float share = fminf(way.x != 0 ? allowed.x / way.x : 1, way.y != 0 ? allowed.y / way.y : 1);
    return vec3_along(camera->eye, camera_ray(camera, vec2_along(from, way, share)), fmaxf(depth, least));
}

static mat4s pointing(vec3s position, vec3s axis, float scale)
{
    return glms_scale_uni(glms_mat4_inv_fast(camera_make(position, bearing_of(axis)).view), scale);
}

/* Moves the cone to where the lamp is shown, and returns how far along it the lamp's mouth is. */
static float move_cone(const struct stage *stage, struct light *light, vec3s shown, float radius)
{
    const float distance = glms_vec3_distance(light->position, stage_centre(stage));
    const vec3s target = vec3_along(light->position, light->axis, distance);
    light->narrowness = fmaxf(light->narrowness * glms_vec3_distance(shown, target) / distance, 1);
    light->position = shown;
    light->axis = vec3_towards(shown, target);
    return radius * fminf(0.85f * light->narrowness, 1.8f);
}

static void place(const struct stage *stage, struct pane *pane, int index, struct light light)
{
    struct view *view = pane->view;
    const struct camera *camera = &view->camera;
    const bool spot = light.narrowness > 0;
    struct asset *body = spot ? stage->spotlight : stage->bulb;
    /* The probe's arrow L has to point at it. */
    const vec3s anchor = stage->probe.found ? stage->probe.position : stage->middle;
    const vec3s on_line = vec3_along(anchor, vec3_towards(anchor, light.position),
                                     fminf(glms_vec3_distance(light.position, anchor), reach(stage, pane)));
    const float distance = glms_vec3_distance(on_line, stage->middle);
    const float pixels = (spot ? SPOTLIGHT_SIZE : BULB_SIZE) * fminf(pane->cell.width, pane->cell.height);
    const vec3s shown = keep_in_sight(stage, pane, on_line, anchor, (spot ? 1.8f : 3) * pixels);
    vec3s position = shown;
    const float radius = pixels * camera_depth(camera, position) / camera->focal;

    if (spot) {
        const float mouth = move_cone(stage, &light, position, radius);
        beam_build(stage, view, light, mouth);
        position = vec3_along(position, light.axis, mouth);
    } else {
        /* A bulb is seen side on, or its cap would hide it. */
        const vec3s ahead = vec3_towards(camera->eye, position);
        light.axis =
            glms_vec3_normalize(vec3_along(vec3_along(light.axis, ahead, -glms_vec3_dot(light.axis, ahead)),
                                           camera_axis(camera, 1), -0.05f));
    }
    if (body)
        view->draws[view->draw_count++] =
            (struct draw){.mesh = body,
                          .level = body->model->levels,
                          .model = pointing(position, light.axis, radius / FIXTURE_RADIUS),
                          .scale = radius / FIXTURE_RADIUS,
                          .material = {.skin = SKIN_OWN, .color = light.color},
                          .fixture = true};

    const vec3s home = stage->state->settings.of[light_setting(index, SET_LIGHT_POSITION)].vector;
    pane->lamps[pane->lamp_count++] = (struct lamp){.index = index,
                                                    .spotlight = spot,
                                                    .pixel = camera_project(camera, position),
                                                    .radius = pixels,
                                                    .color = light.color,
                                                    .orb = {.camera = *camera,
                                                            .centre = stage->middle,
                                                            .radius = distance,
                                                            .home = bearing_of(home),
                                                            .point = shown}};
}

void fixtures_place(const struct stage *stage, struct pane *pane)
{
    const struct light *light = pane->view->lights;
    if (camera_depth(&pane->view->camera, stage->middle) <= 0)
        return;
    for (int index = 0; index < MAX_LIGHTS; index++) {
        if (!settings_light_is_lit(&stage->state->settings, index))
            continue;
        if (index > 0 || !pane_has_eye_lamp(stage, pane))
            place(stage, pane, index, *light);
        light++;
    }
}
