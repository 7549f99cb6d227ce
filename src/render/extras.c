/* Sets the uniforms that only scenes' own shaders have: the scene's values and textures, and the supplies. */
#include "render/internal.h"

#include <time.h>

/* Shaders that count frames are told of this rate, so that a clip and a slow board show the same. */
#define FRAME_RATE 60.0f

static const struct uniform *frame_uniform_for(const struct frame *frame, const char *name, int size)
{
    for (const struct uniform *uniform = frame->uniforms; uniform < frame->uniforms + frame->uniform_count;
         uniform++)
        if (uniform_name_suits(uniform->name, name) && uniform_size_suits(uniform->size, size))
            return uniform;
    return NULL;
}

/* A sampler that the scene does not name reads the material's texture. */
static vec3s texture_size(const struct frame *frame, const struct material *material, const char *sampler)
{
    const struct uniform *named = frame_uniform_for(frame, sampler, 0);
    const struct asset *texture = named ? named->texture : material->texture;
    const struct image *image = texture ? model_data(texture->model, texture->model->images) : NULL;
    return image ? VEC3((float)image->width, (float)image->height, 1) : glms_vec3_one();
}

/* The year, the month from 0, the day, and the seconds since midnight. */
static vec4s date_now(void)
{
    const int64_t now = g_get_real_time();
    struct tm local;
    localtime_r(&(time_t){(time_t)(now / G_USEC_PER_SEC)}, &local);
    const int seconds = 60 * (60 * local.tm_hour + local.tm_min) + local.tm_sec;
    return (vec4s){{(float)(1900 + local.tm_year), (float)local.tm_mon, (float)local.tm_mday,
                    (float)seconds + (float)(now % G_USEC_PER_SEC) / G_USEC_PER_SEC}};
}

static vec4s supplied_value(const struct frame *frame, enum quantity quantity)
{
    /* It goes with gl_FragCoord, which for a mesh is the framebuffer's. */
    const vec2s size = frame->has_picture ? VEC2(frame->stage.width, frame->stage.height)
                                          : VEC2((float)frame->width, (float)frame->height);
    switch (quantity) {
    case QUANTITY_SECONDS:
        return glms_vec4_broadcast(frame->seconds);
    case QUANTITY_FRAME:
        return glms_vec4_broadcast(roundf(frame->seconds * FRAME_RATE));
    case QUANTITY_DATE:
        return date_now();
    case QUANTITY_RESOLUTION:
        return (vec4s){{size.x, size.y, 1, 0}};
    case QUANTITY_POINTER:
        return (vec4s){{frame->pointer.x, frame->pointer.y, frame->pointer.x, frame->pointer.y}};
    case QUANTITY_FRAME_TIME:
        return glms_vec4_broadcast(1 / FRAME_RATE);
    case QUANTITY_FRAME_RATE:
        return glms_vec4_broadcast(FRAME_RATE);
    case QUANTITY_SAMPLE_RATE:
        return glms_vec4_broadcast(44100);
    case QUANTITY_CHANNEL_SIZES:
    case QUANTITY_NOTHING:
        break;
    }
    return glms_vec4_zero();
}

static void set_numbers(const struct extra *extra, vec4s value)
{
    if (extra->type == GL_INT)
        glUniform1i(extra->location, (GLint)value.x);
    else
        (PFNGLUNIFORM1FVPROC[]){glUniform1fv, glUniform2fv, glUniform3fv,
                                glUniform4fv}[extra_size(extra) - 1](extra->location, 1, value.raw);
}

static void set_channel_sizes(const struct frame *frame, const struct material *material, GLint location)
{
    static const char *const channels[] = {"iChannel0", "iChannel1", "iChannel2", "iChannel3"};
    vec3s sizes[G_N_ELEMENTS(channels)];
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        sizes[i] = texture_size(frame, material, channels[i]);
    glUniform3fv(location, G_N_ELEMENTS(channels), (const GLfloat *)sizes);
}

void texture_bind(struct renderer *renderer, const struct frame *frame, struct asset *texture)
{
    if (texture)
        geometry_bind_image(texture, 0, frame->mipmaps);
    else
        glBindTexture(GL_TEXTURE_2D, renderer->white);
}

void extras_set(struct renderer *renderer, const struct frame *frame, const struct program *program,
                const struct material *material)
{
    GLint unit = UNIT_NAMED_TEXTURES;
    for (guint i = 0; i < program->extras->len; i++) {
        const struct extra *extra = &g_array_index(program->extras, struct extra, i),
                           *measured = extra_measured_sampler(program, extra);
        const struct uniform *given =
            extra->type == GL_INT ? NULL : frame_uniform_for(frame, extra->name, extra_size(extra));
        if (extra->type == GL_SAMPLER_2D && given) {
            glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
            texture_bind(renderer, frame, given->texture);
            glActiveTexture(GL_TEXTURE0 + UNIT_TEXTURE);
            glUniform1i(extra->location, unit++);
        } else if (extra->type == GL_SAMPLER_2D) {
            glUniform1i(extra->location, UNIT_TEXTURE);
        } else if (given) {
            set_numbers(extra, given->value);
        } else if (measured) {
            set_numbers(extra, glms_vec4(texture_size(frame, material, measured->name), 0));
        } else if (extra->supply && extra->supply->quantity == QUANTITY_CHANNEL_SIZES) {
            set_channel_sizes(frame, material, extra->location);
        } else {
            set_numbers(extra,
                        supplied_value(frame, extra->supply ? extra->supply->quantity : QUANTITY_NOTHING));
        }
    }
}
