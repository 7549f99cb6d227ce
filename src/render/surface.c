#include "render/surface.h"

#include <EGL/egl.h>
#include <GLES2/gl2ext.h>
#include <GLES3/gl3.h>
#include <glib.h>

GLuint surface_bound(void)
{
    GLint framebuffer = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
    return (GLuint)framebuffer;
}

bool surface_is_multisampled(void)
{
    GLint samples = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
    return samples > 1;
}

void surface_release(struct surface *surface)
{
    glDeleteFramebuffers(1, &surface->framebuffer);
    glDeleteTextures(1, &surface->texture);
    glDeleteRenderbuffers(1, &surface->depth);
    *surface = (struct surface){0};
}

void surface_allocate(struct surface *surface, int width, int height)
{
    if (surface->framebuffer && surface->width == width && surface->height == height)
        return;
    surface_release(surface);
    surface->width = width;
    surface->height = height;
    surface->texture = texture_create(GL_RGBA, width, height, NULL);

    glGenRenderbuffers(1, &surface->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, surface->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24_OES, width, height);
    glGenFramebuffers(1, &surface->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface->texture, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, surface->depth);
}

GLuint texture_create(GLenum format, int width, int height, const void *pixels)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, format, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

void surface_begin(const struct surface *surface, vec3s color)
{
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void surface_end(const struct surface *surface)
{
    static PFNGLDISCARDFRAMEBUFFEREXTPROC discard;
    /* A swap drops a window's depth by itself, but too late if it first has samples to resolve. */
    if (!surface->framebuffer && !surface_is_multisampled())
        return;
    if (!discard)
        discard = (PFNGLDISCARDFRAMEBUFFEREXTPROC)eglGetProcAddress("glDiscardFramebufferEXT");
    /* Mesa drops a packed depth buffer only if its stencil half goes too. */
    discard(GL_FRAMEBUFFER, 2,
            surface->framebuffer ? (GLenum[]){GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT}
                                 : (GLenum[]){GL_DEPTH_EXT, GL_STENCIL_EXT});
}

mat4s surface_select(const struct surface *surface, struct rect window)
{
    const struct rect *all = &surface->covers;
    struct rect r = {(window.x - all->x) / all->width, (window.y - all->y) / all->height,
                     window.width / all->width, window.height / all->height};
    mat4s turn = glms_mat4_identity();
    for (int turned = 0; turned < surface->rotation; turned += 90) {
        r = (struct rect){1 - r.y - r.height, r.x, r.height, r.width};
        turn = glms_mat4_mul((mat4s){{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}}, turn);
    }
    float width = (float)surface->width, height = (float)surface->height;
    /* Never empty, as a small pane in the warm-up's corner could be: that hangs vc4's binner. */
    const struct rect pixels = rect_round(
        (struct rect){r.x * width, (1 - r.y - r.height) * height, r.width * width, r.height * height});
    glViewport((GLint)glm_clamp(pixels.x, 0, width - 1), (GLint)glm_clamp(pixels.y, 0, height - 1),
               (GLsizei)pixels.width, (GLsizei)pixels.height);
    return turn;
}

/* llvmpipe reads back only the first sample of each pixel, whereas a copy averages them. Leaves it bound. */
static struct surface copy_of_screen(int width, int height)
{
    struct surface copy = {.texture = texture_create(GL_RGB, width, height, NULL)};
    const GLuint screen = surface_bound();
    if (!screen)
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    glGenFramebuffers(1, &copy.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, copy.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, copy.texture, 0);
    if (screen) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, screen);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, copy.framebuffer);
    }
    return copy;
}

void surface_read_raw(int width, int height, uint8_t *bgrx)
{
    const GLuint screen = surface_bound();
    struct surface copy = surface_is_multisampled() ? copy_of_screen(width, height) : (struct surface){0};
    glReadPixels(0, 0, width, height, GL_BGRA_EXT, GL_UNSIGNED_BYTE, bgrx);
    glBindFramebuffer(GL_FRAMEBUFFER, screen);
    surface_release(&copy);
}

uint8_t *surface_read_screen(int width, int height)
{
    const size_t columns = (size_t)width, rows = (size_t)height;
    g_autofree uint8_t *bgrx = g_malloc0_n(columns * rows, 4);
    surface_read_raw(width, height, bgrx);

    uint8_t *rgb = g_malloc_n(columns * rows, 3), *out = rgb;
    for (size_t y = rows; y-- > 0;)
        for (const uint8_t *in = bgrx + 4 * columns * y; in < bgrx + 4 * columns * (y + 1); in += 4)
            for (int channel = 2; channel >= 0; channel--)
                *out++ = in[channel];
    return rgb;
}
