#include "import/levels.h"

#include <meshoptimizer.h>

enum {
    COARSEST = 64,    /* triangles, as the teapot has at detail 1 */
    FINE_STEPS = 4000 /* above this many, levels lie closer together, since that is where the time goes */
};

/* Returns how far the surface has moved, or -1 if the mesh cannot be made smaller. */
static float simplify(struct mesh *mesh, size_t triangles)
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
    for (size_t i = 0; stuck && i < mesh->vertex_count; i++)
        mesh->vertices[i].material |= MATERIAL_TWO_SIDED;

    error *= meshopt_simplifyScale(positions, mesh->vertex_count, stride);
    memcpy(mesh->indices, indices, count * sizeof *indices);
    mesh->index_count = count;
    mesh_weld(mesh);
    return error;
}

void levels_pack(struct job *job, struct mesh *mesh)
{
    size_t triangles = mesh->index_count / 3;
    if (job->budget > 0 && triangles > job->budget) {
        size_t budget = MAX(job->budget, COARSEST);
        while (mesh->index_count / 3 > budget && simplify(mesh, budget) >= 0)
            continue;
        job_repaired(job, triangles - mesh->index_count / 3,
                     "triangles simplified away to meet the GPU's budget");
    }

    for (float error = 0; job->packer.model.level_count < MAX_LEVELS;) {
        job_progress(job, MIN(85 + 2 * (int)job->packer.model.level_count, 99));
        packer_add_level(&job->packer, mesh, error);
        triangles = mesh->index_count / 3;
        float step =
            triangles > COARSEST
                ? simplify(mesh, MAX(triangles > FINE_STEPS ? triangles * 7 / 10 : triangles / 2, COARSEST))
                : -1;
        if (step < 0)
            break;
        error = hypotf(error, step);
    }
    mesh_finish(mesh);
}
