#include "import/materials.h"

#include "import/images.h"

#include <assimp/material.h>

static char *texture_name(const struct aiMaterial *material, unsigned *uv_channel)
{
    struct aiString name;
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, uv_channel, NULL, NULL, NULL,
                             NULL) != aiReturn_SUCCESS)
        return NULL;
    return g_strdup(name.data);
}

struct material *materials_read(struct job *job, const struct aiScene *scene)
{
    struct material *materials = g_new0(struct material, scene->mNumMaterials);
    g_autoptr(GHashTable) textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        char *name = texture_name(scene->mMaterials[i], &materials[i].uv_channel);
        if (name)
            g_hash_table_insert(textures, name, GINT_TO_POINTER(-1));
    }

    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        struct material *material = &materials[i];
        char *name = texture_name(scene->mMaterials[i], &material->uv_channel);
        if (name) {
            int texture = GPOINTER_TO_INT(g_hash_table_lookup(textures, name));
            if (texture < 0)
                texture = images_pack_texture(job, scene, name, g_hash_table_size(textures));
            g_hash_table_insert(textures, name, GINT_TO_POINTER(texture));
            material->texture = (uint8_t)texture;
        }

        struct aiColor4D color = {1, 1, 1, 1};
        aiGetMaterialColor(scene->mMaterials[i], AI_MATKEY_COLOR_DIFFUSE, &color);
        material->color = VEC3(color.r, color.g, color.b);
        /* Assimp fills in white or 0.6 grey. Some exporters write black beside a texture, meaning none. */
        material->chosen = !glms_vec3_eq(material->color, 1) && !glms_vec3_eq(material->color, 0.6f) &&
                           !(name && glms_vec3_eq(material->color, 0));
        if (!material->chosen && name)
            material->color = glms_vec3_one();
    }
    return materials;
}
