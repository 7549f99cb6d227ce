#include "render/sheet.h"

#include "render/geometry.h"

void sheet_finish(struct sheet *sheet)
{
    glDeleteTextures(1, &sheet->atlas);
    glDeleteBuffers(2, (GLuint[]){sheet->marks, sheet->square});
}

void sheet_upload(struct sheet *sheet, struct overlay *overlay)
{
    struct atlas *atlas = &overlay->canvas.atlas;
    if (overlay->canvas.count == 0)
        return;
    if (sheet->atlas_height != atlas->height) {
        glDeleteTextures(1, &sheet->atlas);
        sheet->atlas = texture_create(GL_ALPHA, ATLAS_SIDE, atlas->height, atlas->pixels);
        sheet->atlas_height = atlas->height;
    } else if (atlas->dirty_bottom > atlas->dirty_top) {
        glBindTexture(GL_TEXTURE_2D, sheet->atlas);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, atlas->dirty_top, ATLAS_SIDE,
                        atlas->dirty_bottom - atlas->dirty_top, GL_ALPHA, GL_UNSIGNED_BYTE,
                        atlas->pixels + (ptrdiff_t)atlas->dirty_top * ATLAS_SIDE);
    }
    atlas->dirty_top = atlas->dirty_bottom = 0;

    /* Whole new contents let the driver swap in fresh storage, rather than wait for the last frame. */
    if (!sheet->marks)
        glGenBuffers(1, &sheet->marks);
    glBindBuffer(GL_ARRAY_BUFFER, sheet->marks);
    glBufferData(GL_ARRAY_BUFFER, overlay->canvas.count * (GLsizeiptr)sizeof(struct mark),
                 overlay->canvas.marks, GL_STREAM_DRAW);
}

static void draw(const struct program *program, mat4s matrix, unsigned attributes, GLenum mode, int first,
                 int count)
{
    glUseProgram(program->id);
    glUniformMatrix4fv(program->uModelViewProjection, 1, false, matrix.raw[0]);
    attributes_enable(attributes);
    glVertexAttribPointer(A_POSITION, 2, GL_FLOAT, false, sizeof(struct mark),
                          (void *)offsetof(struct mark, position));
    glVertexAttribPointer(A_UV, 2, GL_FLOAT, false, sizeof(struct mark), (void *)offsetof(struct mark, uv));
    glVertexAttribPointer(A_COLOR, 4, GL_UNSIGNED_BYTE, true, sizeof(struct mark),
                          (void *)offsetof(struct mark, color));
    glDrawArrays(mode, first, count);
}

void sheet_draw_marks(struct sheet *sheet, const struct program *program, const struct surface *surface,
                      int first, int count)
{
    struct rect all = surface->covers;
    mat4s from_pixels = glms_ortho(all.x, all.x + all.width, all.y + all.height, all.y, -1, 1);
    glBindTexture(GL_TEXTURE_2D, sheet->atlas);
    glBindBuffer(GL_ARRAY_BUFFER, sheet->marks);
    draw(program, glms_mat4_mul(surface_select(surface, all), from_pixels), program->attributes, GL_TRIANGLES,
         first, count);
}

void sheet_draw_square(struct sheet *sheet, const struct program *program, const struct surface *surface,
                       struct rect to, uint32_t color)
{
    static const struct mark corners[] = {{{{-1, -1}}, {{0, 0}}, {0}},
                                          {{{1, -1}}, {{1, 0}}, {0}},
                                          {{{-1, 1}}, {{0, 1}}, {0}},
                                          {{{1, 1}}, {{1, 1}}, {0}}};
    bool fresh = !sheet->square;
    if (fresh)
        glGenBuffers(1, &sheet->square);
    glBindBuffer(GL_ARRAY_BUFFER, sheet->square);
    if (fresh)
        glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttrib3f(A_COLOR, (float)(color >> 24) / 255, (float)(color >> 16 & 255) / 255,
                     (float)(color >> 8 & 255) / 255);
    draw(program, surface_select(surface, to), program->attributes & ~(1u << A_COLOR), GL_TRIANGLE_STRIP, 0,
         4);
}
