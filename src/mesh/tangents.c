/* After Lengyel, "Computing Tangent Space Basis Vectors for an Arbitrary Mesh", 2001. */
#include "mesh/tangents.h"

struct sums {
    vec3s along_u, along_v;
};

/* glms_vec3_normalize() takes the vectors of a small triangle for zero. */
static vec3s unit(vec3s vector)
{
    return glms_vec3_divs(vector, fmaxf(glms_vec3_norm(vector), 1e-15f));
}

static void add_triangle(const struct vertex *vertices, const uint16_t corners[3], struct sums *sums)
{
    const struct vertex *a = &vertices[corners[0]], *b = &vertices[corners[1]], *c = &vertices[corners[2]];
    const vec3s ab = glms_vec3_sub(b->position, a->position), ac = glms_vec3_sub(c->position, a->position);
    const vec2s s = glms_vec2_sub(b->uv, a->uv), t = glms_vec2_sub(c->uv, a->uv);
    /* Each triangle counts by its area on the model, whatever it has of the texture. */
    const float weight = glm_signf(glms_vec2_cross(s, t)) * glms_vec3_norm(glms_vec3_cross(ab, ac));
    const vec3s along_u = unit(vec3_along(glms_vec3_scale(ab, t.y), ac, -s.y)),
                along_v = unit(vec3_along(glms_vec3_scale(ac, s.x), ab, -t.x));
    for (int i = 0; i < 3; i++) {
        struct sums *sum = &sums[corners[i]];
        *sum = (struct sums){vec3_along(sum->along_u, along_u, weight),
                             vec3_along(sum->along_v, along_v, weight)};
    }
}

static struct tangent tangent_at(vec3s normal, struct sums sums)
{
    vec3s direction = vec3_along(sums.along_u, normal, -glms_vec3_dot(normal, sums.along_u));
    /* Where the texture has no direction, any along the surface will do. */
    if (!(glms_vec3_norm(direction) > 1e-15f))
        direction = glms_vec3_cross(fabsf(normal.y) < 0.9f ? VEC3(0, 1, 0) : VEC3(1, 0, 0), normal);
    direction = unit(direction);

    struct tangent tangent = {
        .hand = glms_vec3_dot(glms_vec3_cross(normal, direction), sums.along_v) < 0 ? -INT8_MAX : INT8_MAX};
    for (int i = 0; i < 3; i++)
        tangent.direction[i] = (int8_t)lroundf(INT8_MAX * direction.raw[i]);
    return tangent;
}

struct tangent *tangents_find(const struct model *model, const struct level *level)
{
    const struct vertex *vertices = model_data(model, level->vertices);
    const uint16_t *indices = model_data(model, level->indices);
    const struct cluster *clusters = model_data(model, level->clusters);
    g_autofree struct sums *sums = g_new0(struct sums, level->vertices.count);
    for (const struct cluster *cluster = clusters; cluster < clusters + level->clusters.count; cluster++)
        for (uint32_t i = 0; i < cluster->index_count; i += 3)
            add_triangle(vertices + cluster->base_vertex, indices + cluster->first_index + i,
                         sums + cluster->base_vertex);

    struct tangent *tangents = g_new(struct tangent, level->vertices.count);
    for (uint32_t i = 0; i < level->vertices.count; i++)
        tangents[i] = tangent_at(vertices[i].normal, sums[i]);
    return tangents;
}
