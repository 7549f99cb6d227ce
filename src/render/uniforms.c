#include "render/internal.h"

/* Its square is well within a half float, in which a Mali-400 works out every pixel. */
#define LONGEST_WAY 100.0f

struct space space_for(const struct pass *pass, const struct material *material)
{
    if (material->shading == SHADING_CUSTOM)
        return (struct space){.scale = 1};
    const struct view *view = pass->view;
    const vec3s origin = glms_vec3(view->draws[0].model.col[3]);
    float furthest = glms_vec3_distance(view->camera.eye, origin);
    for (int i = 0; i < view->light_count; i++)
        furthest = fmaxf(furthest, glms_vec3_distance(view->lights[i].position, origin));
    return (struct space){origin, fminf(1 / view->draws[0].scale, LONGEST_WAY / furthest)};
}

static vec3s place_in(struct space space, vec3s point)
{
    return glms_vec3_scale(glms_vec3_sub(point, space.origin), space.scale);
}

unsigned lighting_variant(const struct view *view, const struct material *material)
{
    unsigned variant = (unsigned)view->light_count - 1;
    for (int i = 0; i < view->light_count; i++)
        variant |= view->lights[i].shadow >= 0 ? VARIANT_SHADOWS : 0;
    return variant | (material->attenuation > 0 ? VARIANT_FALLOFF : 0);
}

void uniforms_set_light(const struct pass *pass, const struct program *program, int index,
                        const struct light *light, struct space space)
{
    const struct light_locations *at = &program->lights[index];
    uniform_vec3(at->position, place_in(space, light->position));
    uniform_vec3(at->color, light->color);
    uniform_vec3(at->axis, light->axis);
    glUniform1f(at->narrowness, light->narrowness);
    glUniform1f(at->sharpness, light->sharpness);

    const bool casts = light->shadow >= 0 && !pass->shadow;
    mat4s to_map = glms_mat4_zero();
    to_map.m33 = 1;
    if (casts)
        to_map =
            glms_scale_uni(glms_translate(shadow_matrix(&pass->frame->shadows[light->shadow]), space.origin),
                           1 / space.scale);
    uniform_mat4(at->toShadowMap, to_map);
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW_MAPS + (GLenum)index);
    glBindTexture(GL_TEXTURE_2D,
                  casts ? pass->renderer->shadow_maps[light->shadow].texture : pass->renderer->no_shadow);
    glActiveTexture(GL_TEXTURE0 + UNIT_TEXTURE);
}

/* A scene's uniform that has the name of one of the kiosk's own takes its place. */
static void set_overruled(const struct frame *frame, const struct program *program)
{
    for (const struct uniform *uniform = frame->uniforms; uniform < frame->uniforms + frame->uniform_count;
         uniform++) {
        GLenum type;
        const GLint *location = program_own_uniform(program, uniform->name, &type);
        if (location && type == GL_FLOAT && uniform->size == 1)
            glUniform1f(*location, uniform->value.x);
        else if (location && type == GL_FLOAT_VEC3 && uniform->size == 3)
            glUniform3fv(*location, 1, uniform->value.raw);
    }
}

void uniforms_set(const struct pass *pass, const struct program *program, const struct material *material,
                  mat4s model, struct space space)
{
    const struct view *view = pass->view;
    const mat4s into_space =
        glms_translate(glms_scale_make(glms_vec3_broadcast(space.scale)), glms_vec3_negate(space.origin));
    glUseProgram(program->id);
    uniform_mat4(program->uModelViewProjection,
                 glms_mat4_mul(pass->projection, glms_mat4_mul(pass->camera->view, model)));
    uniform_mat4(program->uModel, glms_mat4_mul(into_space, model));
    uniform_mat4(program->uView, pass->camera->view);
    uniform_mat4(program->uProjection, pass->projection);
    glUniformMatrix3fv(program->uNormalMatrix, 1, false,
                       glms_mat3_scale(glms_mat4_pick3(model), 1 / glms_vec4_norm(model.col[0])).raw[0]);

    uniform_vec3(program->uEye, place_in(space, view->camera.eye));
    uniform_vec3(program->uLight, view->point_light);
    uniform_vec3(program->uLightColor, view->lights[0].color);
    uniform_vec3(program->uAmbientColor, view->ambient_color);
    for (int i = 0; i < view->light_count; i++)
        uniforms_set_light(pass, program, i, &view->lights[i], space);

    uniform_vec3(program->uColor, material->color);
    glUniform1f(program->uAmbient, material->ambient);
    glUniform1f(program->uSpill, material->spill);
    glUniform1f(program->uDiffuse, material->diffuse);
    glUniform1f(program->uSpecular, material->specular);
    glUniform1f(program->uShininess, material->shininess);
    glUniform1f(program->uAttenuation, material->attenuation / (space.scale * space.scale));
    glUniform1f(program->uPhase, pass->frame->phase);
    if (material->shading != SHADING_CUSTOM)
        return;
    extras_set(pass->renderer, pass->frame, program, material);
    set_overruled(pass->frame, program);
}
