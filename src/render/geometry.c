#include "render/geometry.h"

#include "mesh/tangents.h"

/* A draw call costs the CPU about as much as this many hidden triangles cost the GPU, so shorter gaps are
 * drawn. */
#define SHORTEST_GAP (3 * 48)

enum form {
    FORM_TRIANGLES,
    FORM_FACETS, /* for flat shading: no vertex is shared, so each can carry its triangle's last */
    FORM_EDGES,
};

struct geometry {
    struct buffers {
        GLuint vertices, indices, edges, tangents;
        unsigned facets_serial; /* that of the shared buffer, if it holds this level */
    } levels[MAX_LEVELS];
    GLuint textures[MAX_TEXTURES];
    bool mipmapped[MAX_TEXTURES];
};

static void release(void *data)
{
    struct geometry *geometry = data;
    for (const struct buffers *level = geometry->levels; level < geometry->levels + MAX_LEVELS; level++)
        glDeleteBuffers(4, (GLuint[]){level->vertices, level->indices, level->edges, level->tangents});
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
    static const GLint wraps[] = {
        [WRAP_REPEAT] = GL_REPEAT, [WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[image->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[image->wrap[1]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, image->blocky ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, mipmaps ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, (GLsizei)image->width, (GLsizei)image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, model_data(asset->model, image->pixels));
    if (mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
    geometry->mipmapped[index] = mipmaps;
}

bool buffer_bind(GLenum target, GLuint *buffer)
{
    bool fresh = !*buffer;
    if (fresh)
        glGenBuffers(1, buffer);
    glBindBuffer(target, *buffer);
    return fresh;
}

void buffer_stream(GLenum target, GLuint *buffer, const void *data, size_t size)
{
    /*
     * New storage spares the driver waiting for the last frame. vc4 has old storage to hand only in the very
     * same size, and otherwise goes to the kernel for more, so sizes are rounded up.
     */
    buffer_bind(target, buffer);
    glBufferData(target, (GLsizeiptr)1 << g_bit_storage(size), NULL, GL_STREAM_DRAW);
    glBufferSubData(target, 0, (GLsizeiptr)size, data);
}

static void fill(GLenum target, const void *data, size_t count, size_t element)
{
    glBufferData(target, (GLsizeiptr)(count * element), data, GL_STATIC_DRAW);
}

/* The shifts follow the vertices, apart, since many programs read none. */
static void fill_vertices(const struct model *model, const struct level *level)
{
    const GLsizeiptr count = (GLsizeiptr)level->vertices.count, vertex = sizeof(struct vertex),
                     shift = sizeof(struct shift);
    glBufferData(GL_ARRAY_BUFFER, count * (vertex + shift), NULL, GL_STATIC_DRAW);
    glBufferSubData(GL_ARRAY_BUFFER, 0, count * vertex, model_data(model, level->vertices));
    glBufferSubData(GL_ARRAY_BUFFER, count * vertex, count * shift, model_data(model, level->shifts));
}

static void fill_facets(const struct model *model, const struct level *level)
{
    const struct cluster *clusters = model_data(model, level->clusters);
    g_autofree struct loose_vertex *corners = g_new(struct loose_vertex, level->indices.count);
    for (const struct cluster *cluster = clusters; cluster < clusters + level->clusters.count; cluster++)
        for (uint32_t i = cluster->first_index; i < cluster->first_index + cluster->index_count; i++)
            corners[i] = loose_vertex_at(model, level, cluster, i);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(level->indices.count * sizeof *corners), corners,
                 GL_DYNAMIC_DRAW);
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

static struct buffers *buffers_of(const struct drawing *drawing)
{
    return &geometry_of(drawing->asset)->levels[drawing->level - drawing->asset->model->levels];
}

static void bind_level(const struct drawing *drawing, enum form form)
{
    const struct model *model = drawing->asset->model;
    const struct level *level = drawing->level;
    struct buffers *buffers = buffers_of(drawing);
    struct shared_buffers *shared = drawing->shared;
    if (form == FORM_FACETS &&
        (buffer_bind(GL_ARRAY_BUFFER, &shared->facets) || buffers->facets_serial != shared->facets_serial)) {
        fill_facets(model, level);
        buffers->facets_serial = ++shared->facets_serial;
    }
    if (form != FORM_FACETS && buffer_bind(GL_ARRAY_BUFFER, &buffers->vertices))
        fill_vertices(model, level);
    if (form == FORM_EDGES && buffer_bind(GL_ELEMENT_ARRAY_BUFFER, &buffers->edges))
        fill_edges(model, level);
    if (form == FORM_TRIANGLES && buffer_bind(GL_ELEMENT_ARRAY_BUFFER, &buffers->indices))
        fill(GL_ELEMENT_ARRAY_BUFFER, model_data(model, level->indices), level->indices.count,
             sizeof(uint16_t));
}

static bool reads_corners(const struct program *program)
{
    return !program->reads_tangents && program->attributes & (1 << A_CORNER | 1 << A_CORNER_NORMAL);
}

/* Those that are left out get one value for all vertices. */
static unsigned enable_attributes(const struct drawing *drawing, unsigned left_out)
{
    const unsigned attributes =
        drawing->program->attributes & ~left_out & ~(drawing->painted ? 0 : 1u << A_COLOR);
    attributes_enable(attributes);
    glVertexAttrib3f(A_COLOR, 1, 1, 1);
    return attributes;
}

static void point(enum attribute attribute, GLint size, GLenum type, size_t stride, size_t offset)
{
    glVertexAttribPointer(attribute, size, type, type != GL_FLOAT, (GLsizei)stride, GSIZE_TO_POINTER(offset));
}

static void point_vertex(size_t stride, size_t start)
{
    point(A_POSITION, 3, GL_FLOAT, stride, start + offsetof(struct vertex, position));
    point(A_NORMAL, 3, GL_FLOAT, stride, start + offsetof(struct vertex, normal));
    point(A_UV, 2, GL_FLOAT, stride, start + offsetof(struct vertex, uv));
    point(A_COLOR, 3, GL_UNSIGNED_BYTE, stride, start + offsetof(struct vertex, color));
}

/* GLES 2.0 has no base vertex, so the attributes themselves are moved to it. */
static void point_shared(const struct level *level, size_t base)
{
    point_vertex(sizeof(struct vertex), base * sizeof(struct vertex));
    point(A_SHIFT, 4, GL_UNSIGNED_BYTE, sizeof(struct shift),
          level->vertices.count * sizeof(struct vertex) + base * sizeof(struct shift));
}

static void point_loose(size_t stride)
{
    point_vertex(stride, offsetof(struct loose_vertex, vertex));
    point(A_SHIFT, 4, GL_UNSIGNED_BYTE, stride, offsetof(struct loose_vertex, shift));
    point(A_CORNER, 3, GL_FLOAT, stride, offsetof(struct loose_vertex, corner));
    point(A_CORNER_NORMAL, 3, GL_FLOAT, stride, offsetof(struct loose_vertex, corner_normal));
}

/* They have a buffer of their own, which is made when a shader first reads them. */
static void point_tangents(const struct drawing *drawing, size_t base)
{
    struct buffers *buffers = buffers_of(drawing);
    if (buffer_bind(GL_ARRAY_BUFFER, &buffers->tangents)) {
        g_autofree struct tangent *tangents = tangents_find(drawing->asset->model, drawing->level);
        fill(GL_ARRAY_BUFFER, tangents, drawing->level->vertices.count, sizeof *tangents);
    }
    point(A_TANGENT, 4, GL_BYTE, sizeof(struct tangent), base * sizeof(struct tangent));
    glBindBuffer(GL_ARRAY_BUFFER, buffers->vertices);
}

/* `texture` is as in a cluster. */
static void bind_textures(const struct drawing *drawing, uint32_t texture)
{
    if (drawing->opacity != OPACITY_SOLID) {
        glActiveTexture(GL_TEXTURE0 + UNIT_OPACITY);
        geometry_bind_image(drawing->asset, texture - 1, drawing->mipmaps);
        glActiveTexture(GL_TEXTURE0 + UNIT_TEXTURE);
    }
    if (drawing->painted && texture)
        geometry_bind_image(drawing->asset, texture - 1, drawing->mipmaps);
    else if (drawing->painted)
        glBindTexture(GL_TEXTURE_2D, drawing->white);
}

/* Draws from the start of `first` to the end of `last`. `previous` is the run before, or NULL. */
static void draw_run(const struct drawing *drawing, enum form form, const struct cluster *first,
                     const struct cluster *last, const struct cluster *previous)
{
    if (form == FORM_FACETS && !previous)
        point_loose(sizeof(struct loose_vertex));
    if (form != FORM_FACETS && (!previous || previous->base_vertex != first->base_vertex)) {
        point_shared(drawing->level, first->base_vertex);
        if (drawing->program->reads_tangents)
            point_tangents(drawing, first->base_vertex);
    }
    if (!previous || previous->texture != first->texture)
        bind_textures(drawing, first->texture);

    GLsizei count = (GLsizei)(last->first_index + last->index_count - first->first_index);
    size_t offset = first->first_index * sizeof(uint16_t);
    if (form == FORM_FACETS)
        glDrawArrays(GL_TRIANGLES, (GLint)first->first_index, count);
    else if (form == FORM_EDGES)
        glDrawElements(GL_LINES, 2 * count, GL_UNSIGNED_SHORT, GSIZE_TO_POINTER(2 * offset));
    else
        glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, GSIZE_TO_POINTER(offset));
}

static void draw_clusters(const struct drawing *drawing, enum form form)
{
    const struct model *model = drawing->asset->model;
    bind_level(drawing, form);
    enable_attributes(drawing, 0);

    const struct cluster *clusters = model_data(model, drawing->level->clusters);
    const struct cluster *first = NULL, *last = NULL, *previous = NULL;
    /* Facets share no vertices, so a hidden one costs three times as much. */
    const uint32_t shortest_gap = form == FORM_FACETS ? SHORTEST_GAP / 3 : SHORTEST_GAP;
    for (const struct cluster *cluster = clusters; cluster < clusters + drawing->level->clusters.count;
         cluster++) {
        if ((form != FORM_EDGES && cluster_opacity(model, cluster) != drawing->opacity) ||
            (!drawing->all_clusters && cluster_faces_away(cluster, drawing->eye)))
            continue;
        if (first && (cluster->first_index - last->first_index - last->index_count >= shortest_gap ||
                      cluster->base_vertex != first->base_vertex || cluster->texture != first->texture)) {
            draw_run(drawing, form, first, last, previous);
            previous = g_steal_pointer(&first);
        }
        first = first ? first : cluster;
        last = cluster;
    }
    if (first)
        draw_run(drawing, form, first, last, previous);
}

void geometry_draw(const struct drawing *drawing)
{
    draw_clusters(drawing, reads_corners(drawing->program) ? FORM_FACETS : FORM_TRIANGLES);
}

void geometry_draw_edges(const struct drawing *drawing)
{
    draw_clusters(drawing, FORM_EDGES);
}

static void fill_fin_indices(void)
{
    static const uint16_t quad[] = {0, 2, 1, 1, 2, 3};
    g_autofree uint16_t *indices = g_new(uint16_t, 6 * MAX_FINS);
    for (int i = 0; i < 6 * MAX_FINS; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + quad[i % 6]);
    fill(GL_ELEMENT_ARRAY_BUFFER, indices, MAX_FINS, sizeof quad);
}

void geometry_draw_fins(const struct drawing *drawing, struct fin_search search)
{
    /* A fin is under a pixel wide, so any tangent will do that is unlikely to be a normal. */
    const unsigned attributes =
        enable_attributes(drawing, drawing->program->reads_tangents ? 1 << A_TANGENT : 0);
    glVertexAttrib4f(A_TANGENT, 0.07f, 0.11f, -0.99f, 1);
    /* They are sent anew in each frame, so no more of them goes than the program reads. */
    const size_t stride = reads_corners(drawing->program)           ? sizeof(struct loose_vertex)
                          : attributes & (1 << A_UV | 1 << A_COLOR) ? offsetof(struct loose_vertex, corner)
                          : attributes & 1 << A_NORMAL              ? offsetof(struct loose_vertex, vertex.uv)
                                                       : offsetof(struct loose_vertex, vertex.normal);
    struct fins *fins = &drawing->shared->fins;
    search.model = drawing->asset->model;
    search.level = drawing->level;
    search.eye = drawing->eye;
    search.stride = stride;
    fins_find(fins, &search);
    if (fins->count == 0)
        return;

    if (buffer_bind(GL_ELEMENT_ARRAY_BUFFER, &drawing->shared->fin_indices))
        fill_fin_indices();
    buffer_stream(GL_ARRAY_BUFFER, &drawing->shared->fin_vertices, fins->vertices, 4 * fins->count * stride);
    point_loose(stride);
    for (uint32_t texture = 0, first = 0; first < fins->count; first = fins->ends[texture++]) {
        if (fins->ends[texture] == first)
            continue;
        bind_textures(drawing, texture);
        glDrawElements(GL_TRIANGLES, (GLsizei)(6 * (fins->ends[texture] - first)), GL_UNSIGNED_SHORT,
                       GSIZE_TO_POINTER(6 * sizeof(uint16_t) * first));
    }
}

void shared_buffers_finish(struct shared_buffers *shared)
{
    fins_finish(&shared->fins);
    glDeleteBuffers(3, (GLuint[]){shared->fin_vertices, shared->fin_indices, shared->facets});
}
