#include "import/refit.h"

#include "import/topology.h"

enum {
    SAMPLES_A_TRIANGLE = 8, /* of the coarse mesh, at most */
    MAX_CANDIDATES = 16,    /* triangles tried round one vertex */
    ROUNDS = 6,
    /* Where each part of a vertex lies among its numbers. */
    POSITION = 0,
    NORMAL = 3,
    UV = 6,
    COLOR = 8,
    FIELDS = 11,
};

#define NOBODY UINT32_MAX

/* A point of the fine surface, and the nearest point of the coarse one. */
struct sample {
    float fields[FIELDS], area;
    uint32_t vertices[3];
    vec3s weights;
};

static void unpack(const struct vertex *vertex, float fields[FIELDS])
{
    memcpy(fields, vertex, COLOR * sizeof *fields);
    for (int i = 0; i < 3; i++)
        fields[COLOR + i] = (float)vertex->color[i] * (1.0f / 255);
}

static void repack(struct vertex *vertex, const float fields[FIELDS])
{
    memcpy(vertex, fields, COLOR * sizeof *fields);
    for (int i = 0; i < 3; i++)
        vertex->color[i] = (uint8_t)lroundf(255 * glm_clamp_zo(fields[COLOR + i]));
}

static void blend(const struct vertex *vertices, const uint32_t corners[3], vec3s weights,
                  float fields[FIELDS])
{
    float at[3][FIELDS];
    for (int k = 0; k < 3; k++)
        unpack(&vertices[corners[k]], at[k]);
    for (int f = 0; f < FIELDS; f++)
        fields[f] = at[0][f] * weights.x + at[1][f] * weights.y + at[2][f] * weights.z;
}

/* For each vertex, a near one that the coarse mesh uses. Spreading along edges never crosses a seam or a gap.
 */
static uint32_t *find_survivors(const struct mesh *coarse, const struct mesh *fine,
                                const struct topology *around)
{
    uint32_t *survivors =
        memset(g_new(uint32_t, fine->vertex_count), 0xff, fine->vertex_count * sizeof *survivors);
    g_autofree uint32_t *queue = g_new(uint32_t, fine->vertex_count);
    size_t length = 0;
    for (size_t i = 0; i < coarse->index_count; i++)
        if (survivors[coarse->indices[i]] == NOBODY)
            queue[length++] = survivors[coarse->indices[i]] = coarse->indices[i];

    for (size_t head = 0; head < length; head++) {
        for (uint32_t i = around->starts[queue[head]]; i < around->starts[queue[head] + 1]; i++) {
            uint32_t next = fine->indices[corner_after(around->corners[i], 1)];
            if (survivors[next] == NOBODY) {
                survivors[next] = survivors[queue[head]];
                queue[length++] = next;
            }
        }
    }
    return survivors;
}

/* The weights of about the nearest point of a triangle. Returns the squared distance to it. */
static float project(const struct mesh *mesh, size_t triangle, vec3s point, vec3s *weights)
{
    vec3s to[3], normal = mesh_face_normal(mesh, triangle), offset = glms_vec3_zero();
    for (size_t k = 0; k < 3; k++)
        to[k] = glms_vec3_sub(mesh_corner(mesh, 3 * triangle + k), point);
    for (int k = 0; k < 3; k++)
        weights->raw[k] =
            glm_max(glms_vec3_dot(normal, glms_vec3_cross(to[(k + 1) % 3], to[(k + 2) % 3])), 1e-30f);
    *weights = glms_vec3_divs(*weights, glms_vec3_hadd(*weights));
    for (int k = 0; k < 3; k++)
        offset = vec3_along(offset, to[k], weights->raw[k]);
    return glms_vec3_norm2(offset);
}

static GArray *take_samples(const struct mesh *coarse, const struct mesh *fine, const struct topology *around)
{
    struct topology fine_around;
    topology_init_unwelded(&fine_around, fine);
    g_autofree uint32_t *survivors = find_survivors(coarse, fine, &fine_around);
    topology_finish(&fine_around);

    GArray *samples = g_array_new(false, false, sizeof(struct sample));
    size_t stride =
        fine->index_count / (SAMPLES_A_TRIANGLE * coarse->index_count) | 1; /* odd: strips alternate */
    for (size_t t = 0; t < fine->index_count / 3; t += stride) {
        const uint32_t *corners = fine->indices + 3 * t;
        struct sample sample = {.area = glms_vec3_norm(mesh_face_normal(fine, t))};
        blend(fine->vertices, corners, glms_vec3_broadcast(1.0f / 3), sample.fields);
        float nearest = INFINITY;
        for (int k = 0; k < 3; k++) {
            uint32_t hub = survivors[corners[k]];
            if (hub == NOBODY || (k > 0 && hub == survivors[corners[0]]) ||
                (k > 1 && hub == survivors[corners[1]]))
                continue;
            for (uint32_t i = 0; i < MIN(topology_valence(around, hub), MAX_CANDIDATES); i++) {
                size_t candidate = around->corners[around->starts[hub] + i] / 3;
                vec3s weights;
                float distance = project(
                    coarse, candidate, VEC3(sample.fields[0], sample.fields[1], sample.fields[2]), &weights);
                if (distance < nearest) {
                    nearest = distance;
                    sample.weights = weights;
                    memcpy(sample.vertices, coarse->indices + 3 * candidate, sizeof sample.vertices);
                }
            }
        }
        /* A point that lies far off along the surface has missed its own triangle, and would only mislead. */
        float fields[FIELDS];
        if (!isfinite(nearest))
            continue;
        blend(coarse->vertices, sample.vertices, sample.weights, fields);
        float height = 0;
        for (int axis = 0; axis < 3; axis++)
            height += (sample.fields[axis] - fields[axis]) * sample.fields[NORMAL + axis];
        if (glms_vec3_min(sample.weights) > 1e-6f || nearest < 4 * height * height)
            g_array_append_val(samples, sample);
    }
    return samples;
}

/* Whether a vertex is ringed by triangles. One on a seam or a border must stay put, or the surface would
 * tear. */
static bool is_inner(const struct mesh *mesh, const struct topology *around, uint32_t vertex)
{
    uint32_t balance = 0;
    for (uint32_t i = around->starts[vertex]; i < around->starts[vertex + 1]; i++)
        balance ^= mesh->indices[corner_after(around->corners[i], 1)] ^
                   mesh->indices[corner_after(around->corners[i], 2)];
    return balance == 0;
}

struct pull {
    float fields[FIELDS], weight;
};

/* Adds up what the samples ask of each vertex, and returns how far off they are now. */
static struct misfit gather(const struct mesh *coarse, const GArray *samples, struct pull *pulls)
{
    double area = 1e-30, distance = 0, normal = 0, uv = 0, color = 0;
    memset(pulls, 0, coarse->vertex_count * sizeof *pulls);
    for (guint i = 0; i < samples->len; i++) {
        const struct sample *sample = &g_array_index(samples, struct sample, i);
        float off[FIELDS];
        blend(coarse->vertices, sample->vertices, sample->weights, off);
        for (int f = 0; f < FIELDS; f++)
            off[f] = sample->fields[f] - off[f];
        for (int k = 0; k < 3; k++) {
            struct pull *pull = &pulls[sample->vertices[k]];
            float weight = sample->area * sample->weights.raw[k];
            pull->weight += weight;
            for (int f = 0; f < FIELDS; f++)
                pull->fields[f] += weight * off[f];
        }
        area += sample->area;
        distance += sample->area * glm_vec3_norm2(off + POSITION);
        normal += sample->area * glm_vec3_norm2(off + NORMAL);
        uv += sample->area * glm_vec2_norm2(off + UV);
        color += sample->area * glm_vec3_norm2(off + COLOR) / 3;
    }
    return (struct misfit){(float)sqrt(distance / area), (float)sqrt(normal / area), (float)sqrt(uv / area),
                           (float)sqrt(color / area), 0};
}

struct misfit refit(struct mesh *coarse, const struct mesh *fine)
{
    struct topology around;
    topology_init_unwelded(&around, coarse);
    g_autoptr(GArray) samples = take_samples(coarse, fine, &around);
    g_autofree struct pull *pulls = g_new(struct pull, coarse->vertex_count);

    /* Each round moves a vertex by the mean of what its samples lack. Few rounds keep sparse ones from
     * overshooting. */
    for (int round = 0; round < ROUNDS; round++) {
        gather(coarse, samples, pulls);
        for (uint32_t v = 0; v < coarse->vertex_count; v++) {
            if (!(pulls[v].weight > 1e-20f) || !is_inner(coarse, &around, v))
                continue;
            float fields[FIELDS];
            unpack(&coarse->vertices[v], fields);
            for (int f = 0; f < FIELDS; f++)
                fields[f] += pulls[v].fields[f] / pulls[v].weight;
            repack(&coarse->vertices[v], fields);
        }
    }
    struct misfit misfit = gather(coarse, samples, pulls);
    for (size_t v = 0; v < coarse->vertex_count; v++)
        coarse->vertices[v].normal = glms_vec3_normalize(coarse->vertices[v].normal);
    topology_finish(&around);
    return misfit;
}
