/* Draws what is flat: the overlay's canvas, the plots, the logo, and a shader that paints the stage. */
#include "render/internal.h"

void flat_upload(struct renderer *renderer, struct canvas *canvas)
{
    struct atlas *atlas = &canvas->atlas;
    if (canvas->count == 0)
        return;
    if (renderer->atlas_height != atlas->height) {
        glDeleteTextures(1, &renderer->atlas);
        renderer->atlas = texture_create(GL_ALPHA, ATLAS_SIDE, atlas->height, atlas->pixels);
        renderer->atlas_height = atlas->height;
    } else if (atlas->dirty_bottom > atlas->dirty_top) {
        glBindTexture(GL_TEXTURE_2D, renderer->atlas);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, atlas->dirty_top, ATLAS_SIDE,
                        atlas->dirty_bottom - atlas->dirty_top, GL_ALPHA, GL_UNSIGNED_BYTE,
                        atlas->pixels + (ptrdiff_t)atlas->dirty_top * ATLAS_SIDE);
    }
    atlas->dirty_top = atlas->dirty_bottom = 0;
    buffer_stream(GL_ARRAY_BUFFER, &renderer->canvas, canvas->vertices,
                  (size_t)canvas->count * sizeof *canvas->vertices);
}

static void draw(const struct program *program, mat4s matrix, unsigned attributes, GLenum mode, int count)
{
    const GLsizei stride = sizeof(struct canvas_vertex);
    uniform_mat4(program->uModelViewProjection, matrix);
    attributes_enable(attributes);
    glVertexAttribPointer(A_POSITION, 2, GL_FLOAT, false, stride,
                          (void *)offsetof(struct canvas_vertex, position));
    glVertexAttribPointer(A_UV, 2, GL_FLOAT, false, stride, (void *)offsetof(struct canvas_vertex, uv));
    glVertexAttribPointer(A_COLOR, 4, GL_UNSIGNED_BYTE, true, stride,
                          (void *)offsetof(struct canvas_vertex, color));
    glDrawArrays(mode, 0, count);
}

void flat_draw_canvas(struct renderer *renderer, const struct canvas *canvas, const struct surface *surface)
{
    if (canvas->count == 0)
        return;
    const struct program *program = shader_program(&renderer->programs.built_in[SHADER_INK], 0);
    const struct rect all = surface->covers;
    const mat4s from_pixels = glms_ortho(all.x, all.x + all.width, all.y + all.height, all.y, -1, 1);
    glUseProgram(program->id);
    glBindTexture(GL_TEXTURE_2D, renderer->atlas);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->canvas);
    draw(program, glms_mat4_mul(surface_select(surface, all), from_pixels), program->attributes, GL_TRIANGLES,
         canvas->count);
}

/* Covers an area with the program that is in use. UVs run from its bottom left corner. */
static void cover(struct renderer *renderer, const struct program *program, const struct surface *surface,
                  struct rect area)
{
    static const struct canvas_vertex corners[] = {{{{-1, -1}}, {{0, 0}}, {0}},
                                                   {{{1, -1}}, {{1, 0}}, {0}},
                                                   {{{-1, 1}}, {{0, 1}}, {0}},
                                                   {{{1, 1}}, {{1, 1}}, {0}}};
    if (buffer_bind(GL_ARRAY_BUFFER, &renderer->square))
        glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    draw(program, surface_select(surface, area), program->attributes & ~(1u << A_COLOR), GL_TRIANGLE_STRIP,
         4);
}

void flat_draw_plot(struct renderer *renderer, const struct plot *plot, int row,
                    const struct surface *surface)
{
    const struct program *program = shader_program(&renderer->programs.built_in[SHADER_PLOT], 0);
    const struct rect area = plot->area;
    const uint32_t color = plot->color;
    glUseProgram(program->id);
    glBindTexture(GL_TEXTURE_2D, renderer->plot_rows.texture);
    glUniform4f(program->uPen, plot->pen / area.width, plot->pen / area.height, area.height,
                1 - ((float)row + 0.5f) / PLOT_COUNT);
    glVertexAttrib3f(A_COLOR, (float)(color >> 24) / 255, (float)(color >> 16 & 255) / 255,
                     (float)(color >> 8 & 255) / 255);
    cover(renderer, program, surface, area);
}

void flat_draw_picture(struct renderer *renderer, const struct frame *frame, const struct surface *surface)
{
    const struct material *material = &frame->picture;
    const struct program *program = shader_program(material_shader(renderer, material), 0);
    glUseProgram(program->id);
    glUniform2f(program->uFinishSize, frame->stage.width, frame->stage.height);
    glUniform1f(program->uPhase, frame->phase);
    uniform_vec3(program->uColor, material->color);
    extras_set(renderer, frame, program, material);
    texture_bind(renderer, frame, material->texture);
    cover(renderer, program, surface, frame->stage);
}

void flat_draw_ground(struct renderer *renderer, const struct frame *frame, const struct surface *surface)
{
    if (glms_vec3_eqv(frame->ground, frame->background))
        return;
    const struct rect all = frame->screen, stage = frame->stage;
    const float right = stage.x + stage.width, bottom = stage.y + stage.height;
    const struct rect sides[] = {{0, 0, all.width, stage.y},
                                 {0, bottom, all.width, all.height - bottom},
                                 {0, stage.y, stage.x, stage.height},
                                 {right, stage.y, all.width - right, stage.height}};
    const struct program *program = shader_program(&renderer->programs.built_in[SHADER_FILL], 0);
    glUseProgram(program->id);
    glUniform4fv(program->uPen, 1, glms_vec4(frame->ground, 1).raw);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        if (sides[i].width > 0 && sides[i].height > 0)
            cover(renderer, program, surface, sides[i]);
}

void flat_draw_logo(struct renderer *renderer, const struct frame *frame, const struct surface *surface)
{
    const struct program *program = shader_program(&renderer->programs.built_in[SHADER_LOGO], 0);
    glUseProgram(program->id);
    geometry_bind_image(frame->logo, 0, false);
    cover(renderer, program, surface, frame->logo_place);
}
