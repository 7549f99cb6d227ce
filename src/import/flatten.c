#include "import/flatten.h"

#include "base/file.h"
#include "import/files.h"
#include "import/materials.h"
#include "import/tidy.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

/* Composed in double precision: a node may stand a million units out. */
struct transform {
    double m[3][4];
};

struct instance {
    unsigned mesh;
    struct transform transform;
};

static const struct aiScene *read_scene(struct job *job)
{
    if (g_file_test(job->path, G_FILE_TEST_IS_DIR))
        job_fail(job, "is a folder; a scene's mesh may be one if it holds OBJ, STL, PLY, glTF or GLB files");
    GBytes *raw = files_read_main(job);
    if (!file_has_extension(job->path, model_extensions))
        job_fail(job, "is not an OBJ, STL, PLY, glTF or GLB file");
    g_autoptr(GBytes) bytes = tidy_file(job, job->path, raw);
    g_bytes_unref(raw);
    g_autofree struct aiFileIO *io = files_for_assimp(job, bytes);
    const struct aiScene *scene = aiImportFileEx(job->path, 0, io);
    if (scene)
        return scene;

    static const char draco[] = "KHR_draco_mesh_compression";
    if (memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), draco, strlen(draco)))
        job_fail(
            job,
            "its Draco compression cannot be decoded: Assimp 5.2 fails on Draco meshes with 32-bit indices "
            "(over 65,535 vertices). Export it again without Draco compression. Assimp says: %s",
            aiGetErrorString());
    if (strstr(aiGetErrorString(), "bad_alloc"))
        job_fail(job, "needs more memory than the importer may have on this machine");
    job_fail(job, "cannot be read: %s\n%s", aiGetErrorString(), job->packer.warnings->str);
}

static void list_instances(const struct job *job, const struct aiNode *node, const struct transform *parent,
                           GArray *instances)
{
    float local[4][4];
    memcpy(local, &node->mTransformation, sizeof local);
    struct instance instance = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                instance.transform.m[row][column] += parent->m[row][k] * local[k][column];

    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        instance.mesh = node->mMeshes[i];
        job_check_triangles(job, g_array_append_val(instances, instance)->len);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        list_instances(job, node->mChildren[i], &instance.transform, instances);
}

static uint64_t count_triangles(const struct job *job, const struct aiScene *scene, const GArray *instances)
{
    uint64_t count = 0;
    for (guint i = 0; i < instances->len; i++) {
        const struct aiMesh *source = scene->mMeshes[g_array_index(instances, struct instance, i).mesh];
        for (unsigned f = 0; source->mFaces && f < source->mNumFaces; f++) {
            const struct aiFace *face = &source->mFaces[f];
            count += MAX(face->mNumIndices, 2) - 2;
            for (unsigned k = 0; k < face->mNumIndices; k++)
                if (face->mIndices[k] >= source->mNumVertices)
                    job_fail(job, "is damaged: a face names vertex %u of %u", face->mIndices[k],
                             source->mNumVertices);
        }
        job_check_triangles(job, count);
    }
    return count;
}

static vec3s from_assimp(struct aiVector3D v)
{
    return VEC3(v.x, v.y, v.z);
}

/* Whether the normals say more than which way each facet faces. */
static bool has_smooth_normals(const struct aiMesh *source)
{
    for (unsigned f = 0; source->mNormals && f < source->mNumFaces; f++) {
        const struct aiFace *face = &source->mFaces[f];
        for (unsigned k = 1; k < face->mNumIndices; k++)
            if (glms_vec3_distance(from_assimp(source->mNormals[face->mIndices[0]]),
                                   from_assimp(source->mNormals[face->mIndices[k]])) > 1e-4f)
                return true;
    }
    return false;
}

static void paint(struct vertex *vertex, const struct aiMesh *source, unsigned index,
                  const struct material *material, bool linear)
{
    vec3s color = material->color;
    if (source->mColors[0]) {
        const struct aiColor4D *own = &source->mColors[0][index];
        color = glms_vec3_mul(linear ? color : glms_vec3_one(), VEC3(own->r, own->g, own->b));
    }
    /* glTF's colors are linear light, and everything here is as the screen shows it. */
    for (int i = 0; i < 3; i++) {
        float channel = fminf(fmaxf(color.raw[i], 0), 1);
        vertex->color[i] = (uint8_t)lroundf(255 * (linear ? powf(channel, 1 / 2.2f) : channel));
    }
    const struct aiVector3D *uvs =
        source->mTextureCoords[material->uv_channel % AI_MAX_NUMBER_OF_TEXTURECOORDS];
    vertex->uv = uvs ? VEC2(uvs[index].x, uvs[index].y) : VEC2(NAN, NAN);
    vertex->material = material->texture;
}

static void add_instance(struct job *job, struct mesh *mesh, const struct aiMesh *source,
                         const struct transform *transform, const struct material *material,
                         const double origin[3])
{
    const double(*m)[4] = transform->m;
    mat3s axes;
    for (int i = 0; i < 9; i++)
        axes.raw[i / 3][i % 3] = (float)m[i % 3][i / 3];
    axes = glms_mat3_scale(axes, 1 / fmaxf(glms_vec3_norm(axes.col[0]), FLT_MIN));
    bool mirrored = glms_mat3_det(axes) < 0, smooth = has_smooth_normals(source);
    bool linear = file_has_extension(job->path, (const char *const[]){".gltf", ".glb", NULL});
    mat3s for_normals = glms_mat3_transpose(glms_mat3_inv(axes));

    uint32_t base = (uint32_t)mesh->vertex_count;
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        struct vertex *vertex = &mesh->vertices[mesh->vertex_count++];
        struct aiVector3D p = source->mVertices[i];
        for (int axis = 0; axis < 3; axis++)
            vertex->position.raw[axis] =
                (float)(m[axis][0] * p.x + m[axis][1] * p.y + m[axis][2] * p.z + (m[axis][3] - origin[axis]));
        vertex->normal = glms_vec3_zero();
        if (smooth)
            vertex->normal =
                glms_vec3_normalize(glms_mat3_mulv(for_normals, from_assimp(source->mNormals[i])));
        paint(vertex, source, i, material, linear);
    }

    for (const struct aiFace *face = source->mFaces; face && face < source->mFaces + source->mNumFaces;
         face++) {
        uint32_t *corners = mesh->indices + mesh->index_count;
        bool usable = face->mNumIndices == 3;
        for (int k = 0; usable && k < 3; k++) {
            corners[k] = base + face->mIndices[k];
            usable = glms_vec3_isvalid(mesh->vertices[corners[k]].position);
        }
        if (usable && mirrored)
            triangle_flip(corners);
        mesh->index_count += usable ? 3 : 0;
    }
    /* Scanners and converters often write plain white where they have no color to give. */
    for (size_t i = base; source->mColors[0] && i < mesh->vertex_count; i++)
        job->packer.model.painted |= memcmp(mesh->vertices[i].color, "\xff\xff\xff", 3) != 0;
    job->packer.model.painted |= material->chosen || material->texture;
}

void flatten_file(struct job *job, struct mesh *mesh)
{
    const struct aiScene *scene = read_scene(job);
    const double *shift = job->origin;
    struct transform upright = {{{1, 0, 0, shift[0]}, {0, 1, 0, shift[1]}, {0, 0, 1, shift[2]}}};
    if (job->up == 'z')
        upright = (struct transform){{{1, 0, 0, shift[0]}, {0, 0, 1, shift[2]}, {0, -1, 0, -shift[1]}}};
    g_autoptr(GArray) instances = g_array_new(false, false, sizeof(struct instance));
    if (scene->mRootNode)
        list_instances(job, scene->mRootNode, &upright, instances);

    uint64_t triangles = job->packer.model.triangles_in_file = count_triangles(job, scene, instances);
    if (triangles == 0)
        job_fail(job, "has no surface: a point cloud or a drawing of lines has no triangles to shade. "
                      "MeshLab can reconstruct a surface from points");
    scene = aiApplyPostProcessing(scene, aiProcess_Triangulate);
    if (!scene)
        job_fail(job, "its polygons cannot be cut into triangles");
    job_progress(job, 40);

    const struct instance *list = &g_array_index(instances, struct instance, 0);
    uint64_t vertex_count = 0;
    for (guint i = 0; i < instances->len; i++)
        vertex_count += scene->mMeshes[list[i].mesh]->mNumVertices;
    job_check_triangles(job, vertex_count / 3);
    *mesh = (struct mesh){.vertices = g_new(struct vertex, (size_t)vertex_count),
                          .indices = g_new(uint32_t, 3 * ((size_t)triangles + 1))};

    g_autofree struct material *materials = materials_read(job, scene);
    const double origin[3] = {list->transform.m[0][3], list->transform.m[1][3], list->transform.m[2][3]};
    for (guint i = 0; i < instances->len; i++) {
        const struct aiMesh *source = scene->mMeshes[list[i].mesh];
        add_instance(job, mesh, source, &list[i].transform, &materials[source->mMaterialIndex], origin);
    }
    aiReleaseImport(scene);
    if (mesh->index_count == 0)
        job_fail(job, "has no surface: its coordinates are not numbers");

    struct placement placement = mesh_measure(mesh);
    mesh_place(mesh, &placement);
    for (int axis = 0; axis < 3; axis++)
        placement.centre[axis] += origin[axis];
    packer_measure(&job->packer.model, mesh, &placement);
}
