#include "render/trial.h"

#include "base/embedded.h"
#include "render/surface.h"

/* Covers the bound surface, over two grounds, since the shader may give the very color of one. */
static bool leaves_a_trace(const struct shader_pair *pair, unsigned variant, const struct surface *surface)
{
    static const GLfloat corners[] = {-4, -2, 4, -2, 0, 6};
    static const GLushort indices[] = {0, 1, 2};
    g_autofree char *failure = NULL;
    struct program *program = program_build(pair, variant | VARIANT_TRIAL, &failure);
    if (!program)
        return true; /* nothing is known against it */

    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    attributes_enable(1 << A_TRIAL);
    glVertexAttribPointer(A_TRIAL, 2, GL_FLOAT, false, 0, corners);
    bool traced = false;
    for (int ground = 0; ground < 2 && !traced; ground++) {
        uint8_t before[4] = {0}, after[4] = {0};
        surface_begin(surface, VEC3(0.25f, (float)ground, 0.75f));
        glViewport(0, 0, surface->width, surface->height);
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, before);
        glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, indices);
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, after);
        traced = memcmp(before, after, 3) != 0;
    }
    program_destroy(program);
    return traced;
}

bool trial_passes(const struct shader_pair *pair, unsigned variant)
{
    /* Where not even this draws, the trial proves nothing. */
    const struct shader_pair plain = {
        {"phong.vert", "plain.frag"}, {embedded_text("phong.vert"), embedded_text("plain.frag")}, 0};
    const GLuint bound = surface_bound();
    struct surface surface = {0};
    surface_allocate(&surface, 4, 4);
    glBindTexture(GL_TEXTURE_2D, 0); /* or a shader that shows a texture would read what it draws on */
    const bool passes = leaves_a_trace(pair, variant, &surface) || !leaves_a_trace(&plain, 0, &surface);
    surface_release(&surface);
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
    return passes;
}
