/*
 * A floor that curves up into a wall, as in a photographer's studio. The wall keeps behind the object as the
 * eye orbits. The mesh is a grid over the view, cast onto them, so it covers the picture evenly and exactly.
 */
#include "stage/internal.h"

/* In the stage's units. */
#define WALL_DISTANCE 2.5f
#define COVE_RADIUS 0.8f
#define HORIZON 40.0f
#define LEAST_LAMP_HEIGHT 0.1f

/* The room takes its light from the lamps alone, whatever the object is made of. */
#define ROOM_AMBIENT 0.25f
#define ROOM_DIFFUSE 1.2f

/* A cone that is softer and wider than this spreads its edge over many cells. */
#define SOFT 1.6f
#define WIDE 3.0f

enum {
    CELLS = 42, /* along a side of a square stage */
    MOST_CELLS = 100,
    SMALLEST_CELL = 12, /* pixels */
};

float room_floor(const struct stage *stage)
{
    return fminf(stage_foot(stage), lights_lowest(stage) - LEAST_LAMP_HEIGHT * stage->unit);
}

float room_hit(const struct stage *stage, vec3s from, vec3s direction, vec3s *normal)
{
    /* Seen from the side, with x towards the eye and y up, from the cove's centre. */
    const vec3s right = camera_axis(&stage->eye, 0), front = VEC3(-right.z, 0, right.x);
    const float radius = COVE_RADIUS * stage->unit;
    const vec2s p = VEC2(glms_vec3_dot(from, front) + WALL_DISTANCE * stage->unit - radius,
                         from.y - stage->floor - radius);
    const vec2s d = VEC2(glms_vec3_dot(direction, front), direction.y);

    /* From below there is no floor, and the wall goes on down. */
    const bool above = p.y > -radius;
    const float to_floor = above && d.y < 0 ? (-radius - p.y) / d.y : INFINITY;
    const float to_wall = p.x > -radius && d.x < 0 ? (-radius - p.x) / d.x : INFINITY;
    float t = fminf(to_floor, to_wall);
    vec2s facing = to_floor < to_wall ? VEC2(0, 1) : VEC2(1, 0);

    const vec2s end = vec2_along(p, d, t);
    if (isfinite(t) && above && end.x < 0 && end.y < 0) {
        const float a = glms_vec2_norm2(d), b = glms_vec2_dot(p, d);
        t = (sqrtf(fmaxf(b * b - a * (glms_vec2_norm2(p) - radius * radius), 0)) - b) / a;
        facing = glms_vec2_scale(vec2_along(p, d, t), -1 / radius);
    }
    *normal = VEC3(front.x * facing.x, facing.y, front.z * facing.x);
    return t > 0 ? t : INFINITY;
}

static struct scenery_vertex cast(const struct stage *stage, const struct camera *camera, vec2s pixel)
{
    const vec3s ray = camera_ray(camera, pixel);
    const float furthest = camera_depth(camera, stage->middle) + HORIZON * stage->unit;
    struct scenery_vertex vertex;
    const float depth = room_hit(stage, camera->eye, ray, &vertex.direction);
    vertex.position = vec3_along(camera->eye, ray, fminf(depth, furthest));
    if (depth >= furthest) {
        vertex.shares = VEC2(0, 0);
        return vertex;
    }

    /* Little light of any kind gets in under the object's foot, and the room fades out far from it. */
    const vec3s centre = stage_centre(stage), foot = VEC3(centre.x, stage_foot(stage), centre.z);
    const float distance = glms_vec3_distance(vertex.position, foot),
                base = stage->mesh->model->profile[0] * stage->scale;
    const float open = glm_smoothstep(0.5f * base, base + 0.55f * stage->scale, distance);
    const float near = 1 / (1 + glm_pow2(glm_pow2(distance / (5.5f * stage->unit))));
    vertex.shares = VEC2(near * glm_lerp(0.1f, 1, open), near * glm_lerp(0.5f, 1, open));
    return vertex;
}

/* For a vertex and a lamp: beyond which sides of its shadow map and of its cone the vertex lies. */
enum {
    OFF_MAP = 0x0f,
    OFF_CONE = 0xf0,
    IN_CORE = 0x100, /* of the cone, or in an edge so soft that the vertices can follow it */
    CODE_BITS = 9,
};

static uint32_t sides(float x, float y, float reach)
{
    return (uint32_t)((x < -reach) | (x > reach) << 1 | (y < -reach) << 2 | (y > reach) << 3);
}

struct classifier {
    const struct light *light;
    mat4s to_map, to_cone;
};

static uint32_t classify(const struct classifier *lamp, vec3s point)
{
    const struct light *light = lamp->light;
    uint32_t code = OFF_MAP;
    if (light->shadow >= 0) {
        const vec4s place = glms_mat4_mulv(lamp->to_map, glms_vec4(point, 1));
        code = place.w > 0 ? sides(2 * place.x - place.w, 2 * place.y - place.w, place.w) : OFF_MAP;
    }
    if (light->narrowness == 0)
        return code | IN_CORE;
    const vec3s ray = glms_vec3_normalize(glms_mat4_mulv3(lamp->to_cone, point, 1));
    const float stray2 = (2 - 2 * ray.z) * light->narrowness * light->narrowness;
    return code | (ray.z > 0 ? sides(ray.x, ray.y, 1 / light->narrowness) << 4 : OFF_CONE) |
           ((1 - stray2) * light->sharpness >= 1 || (light->sharpness < SOFT && light->narrowness < WIDE)
                ? IN_CORE
                : 0);
}

/* `code` has the bits that all four corners of a cell share. */
static bool is_even(uint32_t code, int light_count)
{
    for (int i = 0; i < light_count; i++, code >>= CODE_BITS)
        if (!(code & OFF_CONE) && !(code & OFF_MAP && code & IN_CORE))
            return false;
    return true;
}

static struct material room_material(const struct stage *stage, const struct pane *pane)
{
    return (struct material){
        .color = stage->state->settings.of[SET_ROOM_COLOR].vector,
        .ambient = pane->terms & TERM_AMBIENT ? ROOM_AMBIENT * stage_number(stage, SET_AMBIENT) : 0,
        .diffuse = pane->terms & TERM_DIFFUSE ? ROOM_DIFFUSE : 0,
        .attenuation = stage_number(stage, SET_ATTENUATION)};
}

void room_build(const struct stage *stage, struct pane *pane)
{
    struct frame *frame = stage->frame;
    struct view *view = pane->view;
    const struct rect window = view->window;
    const float cell = fmaxf(sqrtf(stage->area.width * stage->area.height) / CELLS, SMALLEST_CELL);
    const int columns = MIN((int)ceilf(window.width / cell), MOST_CELLS) + 1,
              rows = MIN((int)ceilf(window.height / cell), MOST_CELLS) + 1;

    struct classifier lamps[MAX_LIGHTS];
    for (int i = 0; i < view->light_count; i++) {
        const struct light *light = lamps[i].light = &view->lights[i];
        lamps[i].to_cone = camera_make(light->position, bearing_of(light->axis)).view;
        if (light->shadow >= 0)
            lamps[i].to_map = shadow_matrix(&frame->shadows[light->shadow]);
    }

    uint32_t codes[(MOST_CELLS + 1) * (MOST_CELLS + 1)] = {0};
    view->room_material = room_material(stage, pane);
    view->even_room.base = view->patterned_room.base = frame->scenery_vertices->len;
    for (int i = 0; i < columns * rows; i++) {
        const div_t at = div(i, columns);
        const struct scenery_vertex vertex =
            cast(stage, &view->camera,
                 VEC2(window.x + window.width * (float)at.rem / (float)(columns - 1),
                      window.y + window.height * (float)at.quot / (float)(rows - 1)));
        g_array_append_val(frame->scenery_vertices, vertex);
        for (int lamp = 0; lamp < view->light_count; lamp++)
            codes[i] |= classify(&lamps[lamp], vertex.position) << lamp * CODE_BITS;
    }
    for (int even = 0; even < 2; even++)
        for (int i = 0; i < columns * (rows - 1); i++)
            if ((i + 1) % columns &&
                even == is_even(codes[i] & codes[i + 1] & codes[i + columns] & codes[i + columns + 1],
                                view->light_count))
                patch_add_cell(frame, even ? &view->even_room : &view->patterned_room, i, columns);
}
