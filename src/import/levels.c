#include "import/levels.h"

#include "import/refit.h"

#include <meshoptimizer.h>

enum {
    COARSEST = 64,     /* triangles, as the teapot has at detail 1 */
    FINE_STEPS = 4000, /* above this many, levels lie closer together, since that is where the time goes */
};

/* Drops triangles and leaves the vertices alone. Returns how far the surface has moved at most, or -1 if it
 * cannot. */
static float simplify(struct mesh *mesh, size_t triangles, bool *torn)
{
    const float *positions = mesh->vertices[0].position.raw;
    const size_t stride = sizeof(struct vertex), wanted = 3 * triangles;
    g_autofree uint32_t *indices = g_new(uint32_t, mesh->index_count);
    float error = 0;
    size_t count = meshopt_simplify(indices, mesh->indices, mesh->index_count, positions, mesh->vertex_count,
                                    stride, wanted, 0.05f, 0, &error);

    /* Seams and loose parts can hold the careful method up. The other ignores them, and may fold triangles
     * over. */
    bool stuck = count > wanted + wanted / 8 || count == 0;
    if (stuck)
        count = meshopt_simplifySloppy(indices, mesh->indices, mesh->index_count, positions,
                                       mesh->vertex_count, stride, wanted, 1, &error);
    if (count == 0 || count >= mesh->index_count)
        return -1;
    *torn |= stuck;
    for (size_t i = 0; stuck && i < mesh->vertex_count; i++)
        mesh->vertices[i].material |= MATERIAL_TWO_SIDED;
    memcpy(mesh->indices, indices, count * sizeof *indices);
    mesh->index_count = count;
    return error * meshopt_simplifyScale(positions, mesh->vertex_count, stride);
}

static void meet_budget(struct job *job, struct mesh *mesh)
{
    size_t triangles = mesh->index_count / 3, budget = MAX(job->budget, COARSEST);
    bool torn = false;
    while (job->budget > 0 && mesh->index_count / 3 > budget && simplify(mesh, budget, &torn) >= 0)
        mesh_weld(mesh);
    job_repaired(job, triangles - mesh->index_count / 3,
                 "triangles simplified away to meet the GPU's budget");
}

void levels_pack(struct job *job, struct mesh *mesh)
{
    meet_budget(job, mesh);
    packer_add_level(&job->packer, mesh, (struct misfit){0});

    g_autofree uint32_t *indices = g_memdup2(mesh->indices, mesh->index_count * sizeof *indices);
    struct mesh coarse = {mesh->vertices, indices, mesh->vertex_count, mesh->index_count};
    float worst = 0;
    bool torn = false;
    while (job->packer.model.level_count < MAX_LEVELS && coarse.index_count / 3 > COARSEST) {
        job_progress(job, MIN(80 + 2 * (int)job->packer.model.level_count, 99));
        size_t triangles = coarse.index_count / 3;
        float step = simplify(
            &coarse, MAX(triangles > FINE_STEPS ? triangles * 7 / 10 : triangles / 2, COARSEST), &torn);
        if (step < 0)
            break;

        g_autofree struct vertex *vertices = g_memdup2(mesh->vertices, mesh->vertex_count * sizeof *vertices);
        struct mesh fitted = {vertices, indices, coarse.vertex_count, coarse.index_count};
        struct misfit misfit = torn ? (struct misfit){step, 1, 1, 1, 0} : refit(&fitted, mesh);
        misfit.worst = worst = hypotf(worst, step);
        packer_add_level(&job->packer, &fitted, misfit);
    }
    mesh_finish(mesh);
}
