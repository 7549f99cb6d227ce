#include "render/geometry.h"

/* A draw call costs the CPU about as much as this many hidden triangles cost the GPU, so shorter gaps are
 * drawn. */
#define SHORTEST_GAP (3 * 48)

struct facet_corner {
    struct vertex vertex;
    vec3s lit_position;
};

struct geometry {
    struct buffers {
        GLuint vertices, indices, facets, edges;
    } levels[MAX_LEVELS];
    GLuint textures[MAX_TEXTURES];
    bool mipmapped[MAX_TEXTURES];
};

static void release(void *data)
{
    struct geometry *geometry = data;
    for (const struct buffers *level = geometry->levels; level < geometry->levels + MAX_LEVELS; level++)
        glDeleteBuffers(4, (GLuint[]){level->vertices, level->indices, level->facets, level->edges});
    glDeleteTextures(MAX_TEXTURES, geometry->textures);
    g_free(geometry);
}

static struct geometry *geometry_of(struct asset *asset)
{
    if (!asset->attachment) {
        asset->attachment = g_new0(struct geometry, 1);
        asset->detach = release;
    }
    return asset->attachment;
}

void geometry_bind_image(struct asset *asset, uint32_t index, bool mipmaps)
{
    struct geometry *geometry = geometry_of(asset);
    bool fresh = !geometry->textures[index];
    if (fresh)
        glGenTextures(1, &geometry->textures[index]);
    glBindTexture(GL_TEXTURE_2D, geometry->textures[index]);
    if (!fresh && geometry->mipmapped[index] == mipmaps)
        return;

    const struct image *image = (const struct image *)model_data(asset->model, asset->model->images) + index;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, mipmaps ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, (GLsizei)image->width, (GLsizei)image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, model_data(asset->model, image->pixels));
    if (mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
    geometry->mipmapped[index] = mipmaps;
}

/* Binds a buffer. Returns true if it is new and has yet to be filled. */
static bool bind(GLenum target, GLuint *buffer)
{
    bool fresh = !*buffer;
    if (fresh)
        glGenBuffers(1, buffer);
    glBindBuffer(target, *buffer);
    return fresh;
}

static void fill(GLenum target, const void *data, size_t count, size_t element)
{
    glBufferData(target, (GLsizeiptr)(count * element), data, GL_STATIC_DRAW);
}

static void fill_facets(const struct model *model, const struct level *level)
{
    const struct cluster *clusters = model_data(model, level->clusters);
    const uint16_t *indices = model_data(model, level->indices);
    g_autofree struct facet_corner *corners = g_new(struct facet_corner, level->indices.count);
    for (const struct cluster *cluster = clusters; cluster < clusters + level->clusters.count; cluster++) {
        const struct vertex *vertices =
            (const struct vertex *)model_data(model, level->vertices) + cluster->base_vertex;
        for (uint32_t i = cluster->first_index; i < cluster->first_index + cluster->index_count; i++) {
            const struct vertex *last = &vertices[indices[i - i % 3 + 2]];
            corners[i] = (struct facet_corner){vertices[indices[i]], last->position};
            corners[i].vertex.normal = last->normal;
        }
    }
    fill(GL_ARRAY_BUFFER, corners, level->indices.count, sizeof *corners);
}

static void fill_edges(const struct model *model, const struct level *level)
{
    const uint16_t *indices = model_data(model, level->indices);
    g_autofree uint16_t(*edges)[2] = g_malloc_n(level->indices.count, sizeof *edges);
    for (uint32_t i = 0; i < level->indices.count; i++) {
        /* Lowest first, so that the two triangles on an edge draw the very same pixels. */
        uint16_t from = indices[i], to = indices[i - i % 3 + (i + 1) % 3];
        edges[i][0] = MIN(from, to);
        edges[i][1] = MAX(from, to);
    }
    fill(GL_ELEMENT_ARRAY_BUFFER, edges, level->indices.count, sizeof *edges);
}

static void bind_level(const struct drawing *drawing)
{
    const struct model *model = drawing->asset->model;
    const struct level *level = drawing->level;
    struct buffers *buffers = &geometry_of(drawing->asset)->levels[level - model->levels];
    if (drawing->form == FORM_FACETS) {
        if (bind(GL_ARRAY_BUFFER, &buffers->facets))
            fill_facets(model, level);
        return;
    }
    if (bind(GL_ARRAY_BUFFER, &buffers->vertices))
        fill(GL_ARRAY_BUFFER, model_data(model, level->vertices), level->vertices.count,
             sizeof(struct vertex));
    if (drawing->form == FORM_EDGES && bind(GL_ELEMENT_ARRAY_BUFFER, &buffers->edges))
        fill_edges(model, level);
    if (drawing->form == FORM_TRIANGLES && bind(GL_ELEMENT_ARRAY_BUFFER, &buffers->indices))
        fill(GL_ELEMENT_ARRAY_BUFFER, model_data(model, level->indices), level->indices.count,
             sizeof(uint16_t));
}

void attributes_enable(unsigned attributes)
{
    for (GLuint a = 0; a < ATTRIBUTE_COUNT; a++)
        (attributes >> a & 1 ? glEnableVertexAttribArray : glDisableVertexAttribArray)(a);
}

/* GLES 2.0 has no base vertex, so the attributes themselves are moved to it. */
static void point_attributes(size_t base, GLsizei stride)
{
    base *= (size_t)stride;
    glVertexAttribPointer(A_POSITION, 3, GL_FLOAT, false, stride,
                          GSIZE_TO_POINTER(base + offsetof(struct vertex, position)));
    glVertexAttribPointer(A_NORMAL, 3, GL_FLOAT, false, stride,
                          GSIZE_TO_POINTER(base + offsetof(struct vertex, normal)));
    glVertexAttribPointer(A_UV, 2, GL_FLOAT, false, stride,
                          GSIZE_TO_POINTER(base + offsetof(struct vertex, uv)));
    glVertexAttribPointer(A_COLOR, 3, GL_UNSIGNED_BYTE, true, stride,
                          GSIZE_TO_POINTER(base + offsetof(struct vertex, color)));
    glVertexAttribPointer(A_LIT_POSITION, 3, GL_FLOAT, false, stride,
                          GSIZE_TO_POINTER(base + offsetof(struct facet_corner, lit_position)));
}

/* Draws from the start of `first` to the end of `last`. `previous` is the run before, or NULL. */
static void draw_run(const struct drawing *drawing, const struct cluster *first, const struct cluster *last,
                     const struct cluster *previous)
{
    bool facets = drawing->form == FORM_FACETS;
    if (!previous || (!facets && previous->base_vertex != first->base_vertex))
        point_attributes(facets ? 0 : first->base_vertex,
                         facets ? sizeof(struct facet_corner) : sizeof(struct vertex));
    if (drawing->white && (!previous || previous->texture != first->texture)) {
        if (first->texture)
            geometry_bind_image(drawing->asset, first->texture - 1, drawing->mipmaps);
        else
            glBindTexture(GL_TEXTURE_2D, drawing->white);
    }

    GLsizei count = (GLsizei)(last->first_index + last->index_count - first->first_index);
    size_t offset = first->first_index * sizeof(uint16_t);
    if (facets)
        glDrawArrays(GL_TRIANGLES, (GLint)first->first_index, count);
    else if (drawing->form == FORM_EDGES)
        glDrawElements(GL_LINES, 2 * count, GL_UNSIGNED_SHORT, GSIZE_TO_POINTER(2 * offset));
    else
        glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, GSIZE_TO_POINTER(offset));
}

void geometry_draw(const struct drawing *drawing)
{
    bind_level(drawing);
    attributes_enable(drawing->attributes);

    const struct cluster *clusters = model_data(drawing->asset->model, drawing->level->clusters);
    const struct cluster *first = NULL, *last = NULL, *previous = NULL;
    /* Facets share no vertices, so a hidden one costs three times as much. */
    const uint32_t shortest_gap = drawing->form == FORM_FACETS ? SHORTEST_GAP / 3 : SHORTEST_GAP;
    for (const struct cluster *cluster = clusters; cluster < clusters + drawing->level->clusters.count;
         cluster++) {
        if (!drawing->all_clusters && cluster_faces_away(cluster, drawing->eye))
            continue;
        if (first && (cluster->first_index - last->first_index - last->index_count >= shortest_gap ||
                      cluster->base_vertex != first->base_vertex || cluster->texture != first->texture)) {
            draw_run(drawing, first, last, previous);
            previous = g_steal_pointer(&first);
        }
        first = first ? first : cluster;
        last = cluster;
    }
    if (first)
        draw_run(drawing, first, last, previous);
}
