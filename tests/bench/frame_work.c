/*
 * Takes the options of `kmslight render`, and counts what the real renderer shades over one turn of the
 * teapot: vertices through a 16-entry FIFO cache, and fragments that pass the depth test when they are drawn.
 * Prints the mean "VERTICES FRAGMENTS" a frame for the straight port's way of drawing, and then for each
 * program.
 */
#include "cli/studio.h"
#include "mesh/shapes.h"
#include "render/geometry.h"

#include <GLES2/gl2.h>
#include <stdio.h>

enum {
    ANGLES = 24,
    CACHE = 16,
    MAX_PROGRAMS = 8
};

static struct {
    GLint program;
    double vertices, fragments;
} tallies[MAX_PROGRAMS];
static int current = -1, width, height;
static bool counting;
static GHashTable *index_buffers;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
__typeof__(glDrawElements) __real_glDrawElements;
__typeof__(glDrawArrays) __real_glDrawArrays;
__typeof__(glBufferData) __real_glBufferData;
__typeof__(glGetString) __real_glGetString;
__typeof__(eglChooseConfig) __real_eglChooseConfig;

/* Every fragment adds one to the stencil buffer. This moves their sum to the tally of the program that drew
 * them. */
static void collect(void)
{
    g_autofree uint8_t *stencil = g_malloc_n((gsize)width, (gsize)height);
    glReadPixels(0, 0, width, height, 0x1901 /* GL_STENCIL_INDEX */, GL_UNSIGNED_BYTE, stencil);
    for (int i = 0; current >= 0 && i < width * height; i++)
        tallies[current].fragments += stencil[i];
    glClear(GL_STENCIL_BUFFER_BIT);
    current = -1;
}

static void count_vertices(const uint16_t *indices, GLsizei count)
{
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    if (current >= 0 && tallies[current].program != program)
        collect();
    for (current = 0; tallies[current].program && tallies[current].program != program;)
        g_assert_cmpint(++current, <, MAX_PROGRAMS);
    tallies[current].program = program;

    int cache[CACHE], misses = 0;
    for (GLsizei i = 0; indices && i < count; i++) {
        bool hit = false;
        for (int k = 0; k < MIN(misses, CACHE); k++)
            hit |= cache[k] == indices[i];
        if (!hit)
            cache[misses++ % CACHE] = indices[i];
    }
    tallies[current].vertices += indices ? misses : count;
}

void __wrap_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *offset)
{
    GLint buffer;
    glGetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &buffer);
    const char *indices = g_hash_table_lookup(index_buffers, GINT_TO_POINTER(buffer));
    if (counting)
        count_vertices(buffer ? (const void *)(indices + GPOINTER_TO_SIZE(offset)) : offset, count);
    __real_glDrawElements(mode, count, type, offset);
}

void __wrap_glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    if (counting)
        count_vertices(NULL, count);
    __real_glDrawArrays(mode, first, count);
}

void __wrap_glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    GLint buffer;
    glGetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &buffer);
    if (target == GL_ELEMENT_ARRAY_BUFFER)
        g_hash_table_insert(index_buffers, GINT_TO_POINTER(buffer), g_memdup2(data, (gsize)size));
    __real_glBufferData(target, size, data, usage);
}

/* A real GLES 2.0 context cannot read its stencil buffer, so AS_GLES2 only makes the renderer take that path.
 */
const GLubyte *__wrap_glGetString(GLenum name)
{
    return name == GL_VERSION && g_getenv("AS_GLES2") ? (const GLubyte *)"OpenGL ES 2.0"
                                                      : __real_glGetString(name);
}

EGLBoolean __wrap_eglChooseConfig(EGLDisplay display, const EGLint *wanted, EGLConfig *configs, EGLint size,
                                  EGLint *count)
{
    const EGLint with_stencil[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8,
                                   EGL_NONE};
    return __real_eglChooseConfig(display, with_stencil, configs, size, count);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* The same triangles in their original order, with no culling. */
static void draw_straight(const struct studio *studio, const struct mesh *mesh, const struct model *outline,
                          const struct program *program)
{
    g_assert_cmpuint(mesh->vertex_count, <=, UINT16_MAX);
    g_autofree uint16_t *indices = g_new(uint16_t, mesh->index_count);
    for (size_t i = 0; i < mesh->index_count; i++)
        indices[i] = (uint16_t)mesh->indices[i];
    struct stage stage;
    stage_arrange(&stage, studio->frame.state, studio->frame.turn, outline, studio->overlay->stage_area,
                  studio->overlay->em);
    mat4s matrix = glms_mat4_mul(stage_projection(&stage, stage.views, studio->overlay->targets.screen),
                                 glms_mat4_mul(stage.camera, stage.model));

    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glUseProgram(program->id);
    glUniformMatrix4fv(program->uModelViewProjection, 1, false, matrix.raw[0]);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    attributes_enable(1 << A_POSITION);
    glVertexAttribPointer(A_POSITION, 3, GL_FLOAT, false, sizeof(struct vertex), mesh->vertices);
    __wrap_glDrawElements(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_SHORT, indices);
    collect();
}

int main(int argc, char **argv)
{
    static struct studio studio;
    struct outcome outcome;
    index_buffers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (studio_init(&studio, NULL, argc, argv) || studio_attach_offscreen(&studio) ||
        studio_draw(&studio, &outcome))
        return EXIT_FAILURE;
    width = studio.frame.width;
    height = studio.frame.height;

    struct mesh mesh;
    struct model outline = {.level_count = 1};
    shape_tessellate(&mesh, shape_find("teapot"), settings_int(&studio.visit.state.settings, SET_DETAIL),
                     &outline);
    g_assert_cmpuint(mesh.index_count / 3, ==, outcome.triangles);
    struct programs programs;
    programs_init(&programs);
    const struct program *plain = programs_get_custom(&programs, NULL, "board/examples/toon.frag");
    g_assert_null(plain->failure);

    counting = true;
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    for (int angle = 0; angle < ANGLES; angle++) {
        studio.frame.turn = 360.0f * (float)angle / ANGLES;
        draw_straight(&studio, &mesh, &outline, plain);
        renderer_draw(studio.renderer, &studio.frame);
        collect();
    }
    for (int i = 0; i < MAX_PROGRAMS && tallies[i].program; i++)
        printf("%.0f %.0f\n", tallies[i].vertices / ANGLES, tallies[i].fragments / ANGLES);
    return renderer_check(NULL) ? EXIT_SUCCESS : EXIT_FAILURE;
}
