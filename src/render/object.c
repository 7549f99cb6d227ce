/* Draws a mesh: picks its program, and tells that what finish.vert and finish.frag need. */
#include "render/internal.h"

/* The width of a fin in a shadow map, in texels. It is what makes the shadow's edge soft. */
#define PENUMBRA 3.0f
/* How many pixels a mesh shrinks by on the screen. Half would cover best, but moves its shading too far. */
#define SHRINK 0.24f
/* Facets get fins between them only if they are this many pixels across, and this few. */
#define SMALLEST_FACET 14.0f
#define MOST_FACETS 2500

struct shader *material_shader(struct renderer *renderer, const struct material *material)
{
    if (material->shading == SHADING_CUSTOM)
        return programs_custom(&renderer->programs, material->vertex, material->fragment, material->stock);
    return &renderer->programs.built_in[material->shading];
}

static bool has_part(const struct pass *pass, const struct draw *draw, enum part part)
{
    const struct model *model = draw->mesh->model;
    const struct image *images = model_data(model, model->images);
    if (part == PART_SOLID || part == PART_FINS || part == PART_WIREFRAME)
        return part == PART_SOLID || (part == PART_FINS ? pass->fins : draw->wireframe && !pass->shadow);
    for (uint32_t i = 0; i < model->images.count; i++)
        if (images[i].opacity == (part == PART_CUT_OUT ? OPACITY_CUT_OUT : OPACITY_BLENDED))
            return true;
    return false;
}

static const struct program *choose_program(const struct pass *pass, const struct draw *draw, enum part part)
{
    struct shader *built_in = pass->renderer->programs.built_in,
                  *shader = draw->fixture ? &built_in[SHADER_FIXTURE]
                                          : material_shader(pass->renderer, &draw->material);
    const struct material *material = &draw->material;
    const bool works = shader->pair.texts[STAGE_FRAGMENT] && !(shader->pair.manner & VARIANT_PICTURE);
    unsigned finish = part == PART_CUT_OUT || part == PART_BLENDED ? VARIANT_SEE_THROUGH : 0;
    if (part == PART_WIREFRAME)
        return shader_program(&built_in[SHADER_PLAIN], 0);
    /* Nothing changes across a fin, so a shader that takes derivatives would draw dashes there. */
    if (pass->fins && (pass->shadow || !shader->takes_derivatives))
        finish |= VARIANT_SMOOTH;
    if (draw->fixture)
        return shader_program(shader, finish);

    unsigned variant = lighting_variant(pass->view, material) | finish;
    if (material->skin == SKIN_OWN)
        variant |= VARIANT_PAINTED | (level_textures(draw->mesh->model, draw->level) ? VARIANT_TEXTURED : 0);
    if (material->skin == SKIN_TEXTURE)
        variant |= VARIANT_WRAPPED;
    if (!pass->shadow)
        return shader_program(works ? shader : &built_in[SHADING_GOURAUD], variant);

    /* A scene's own shader may move the surface or cut holes in it, and its shadow should show that. */
    const struct program *own =
        material->shading == SHADING_CUSTOM && works
            ? shader_program(shader, (variant & ~(unsigned)VARIANT_SHADOWS) | VARIANT_CAST)
            : NULL;
    return own && own->variant & VARIANT_CAST
               ? own
               : shader_program(&built_in[SHADER_PLAIN], finish | VARIANT_CAST);
}

void object_compile(const struct pass *pass, const struct draw *draw)
{
    for (enum part part = PART_SOLID; part <= PART_WIREFRAME; part++)
        if (has_part(pass, draw, part))
            choose_program(pass, draw, part);
}

/* Two texels of the map, and more on a coarse mesh, whose facets turn from the lamp before its normals do. */
static float shadow_lift(const struct pass *pass, const struct draw *draw)
{
    return draw->scale * (5 * MESH_RADIUS / (float)pass->frame->shadow_size +
                          fminf(0.4f * glm_pow2(draw->level->grain), 0.05f));
}

/* From the bytes of a struct shift to a move in clip coordinates at a w of 1.
 */
static mat4s shift_matrix(const struct pass *pass, const struct draw *draw, mat4s to_clip)
{
    const float shrink = pass->shadow ? PENUMBRA / 2 : SHRINK, units = (float)UINT8_MAX / SHIFT_UNIT;
    /* How the picture of the object's centre would move. The rows are then each made as long as a pixel. */
    const vec4s centre = glms_vec4_divs(to_clip.col[3], fmaxf(to_clip.m33, draw->scale));
    mat4s rows = glms_mat4_transpose(to_clip);
    vec3s moves[3];
    for (int i = 0; i < 3; i++)
        moves[i] = vec3_along(glms_vec3(rows.col[i]), glms_vec3(rows.col[3]), -centre.raw[i]);
    for (int i = 0; i < 3; i++) {
        const int like = MIN(i, 1); /* depth keeps in proportion to height */
        const vec3s move =
            glms_vec3_scale(moves[i], shrink * units * pass->pixel.raw[like] / glms_vec3_norm(moves[like]));
        rows.col[i] = glms_vec4(move, -glms_vec3_hadd(move) * SHIFT_ZERO / UINT8_MAX);
    }
    rows.col[3] = glms_vec4_zero();
    return glms_mat4_transpose(rows);
}

static void set_finish(const struct pass *pass, const struct draw *draw, const struct program *program,
                       enum part part)
{
    const mat4s stage_to_clip = glms_mat4_mul(pass->projection, pass->camera->view);
    const struct light *lamp = &pass->view->lights[0];
    uniform_mat4(program->uFinishShift, shift_matrix(pass, draw, glms_mat4_mul(stage_to_clip, draw->model)));
    if (part == PART_BLENDED && !pass->shadow)
        glUniform2f(program->uFinishCut, 0.5f / UINT8_MAX, 0);
    else
        glUniform2f(program->uFinishCut, 0.5f, 1);

    if (pass->shadow) {
        const float range = pass->shadow->furthest - pass->shadow->nearest;
        glUniform2f(program->uFinishDistance, 1 / range, -pass->shadow->nearest / range);
    } else if (program->variant & VARIANT_DARKEN) {
        const mat4s to_map =
            lamp->shadow < 0 ? glms_mat4_identity() : shadow_matrix(&pass->frame->shadows[lamp->shadow]);
        uniform_mat4(program->uFinishClipToShadow, glms_mat4_mul(to_map, glms_mat4_inv(stage_to_clip)));
        uniform_mat4(program->uFinishNormalToShadow, glms_mat4_scale(glms_mat4_mul(to_map, draw->model),
                                                                     shadow_lift(pass, draw) / draw->scale));
        uniform_vec3(program->uFinishLamp, glms_mat4_mulv3(glms_mat4_inv(draw->model), lamp->position, 1));
        /* The other lamps' light stays, like the ambient light. */
        const float others = 0.5f * (float)(pass->view->light_count - 1) * draw->material.diffuse;
        glUniform2f(program->uFinishTerms, fmaxf(draw->material.ambient, 0.2f) + others,
                    lamp->shadow < 0 ? 0 : draw->material.diffuse);
    }
}

/* Lines have no fins. Drawn a few times over, faintly and a fraction of a pixel apart, they come out smooth.
 */
static void draw_wireframe(const struct pass *pass, const struct draw *draw, const struct drawing *drawing)
{
    static const vec2s offsets[] = {{{0, 0}}, {{0.33f, -0.33f}}, {{-0.33f, 0.33f}}};
    const mat4s to_clip = glms_mat4_mul(pass->projection, glms_mat4_mul(pass->camera->view, draw->model));
    const int count = pass->fins ? G_N_ELEMENTS(offsets) : 1;
    glLineWidth(fmaxf(roundf(pass->view->window.height / 1400), 1));
    glUniform4f(drawing->program->uPen, 1, 1, 1, 1 - powf(0.5f, 1 / (float)count));
    for (int i = 0; i < count; i++) {
        const vec2s by = glms_vec2_mul(offsets[i], pass->pixel);
        uniform_mat4(drawing->program->uModelViewProjection,
                     glms_mat4_mul(glms_translate_make(VEC3(by.x, by.y, 0)), to_clip));
        geometry_draw_edges(drawing);
    }
}

static struct fin_search fins_wanted(const struct pass *pass, const struct draw *draw)
{
    if (pass->shadow)
        return (struct fin_search){.edges = FINS_OUTLINE, .shrink = 0.5f};
    const struct material *material = &draw->material;
    const float pixel =
        camera_depth(pass->camera, glms_vec3(draw->model.col[3])) / (draw->scale * pass->camera->focal);
    const bool faceted =
        !draw->fixture &&
        shading_table[material->shading == SHADING_CUSTOM ? material->stock : material->shading]
            .shows_triangles;
    return (struct fin_search){.edges = faceted && draw->level->triangles <= MOST_FACETS &&
                                                draw->level->grain > SMALLEST_FACET * pixel
                                            ? FINS_FACETS
                                            : FINS_CREASES,
                               .pixel = pixel,
                               .shrink = SHRINK};
}

void object_draw(const struct pass *pass, const struct draw *draw, enum part part)
{
    if (!has_part(pass, draw, part))
        return;
    struct renderer *renderer = pass->renderer;
    const struct material *material = &draw->material;
    const struct program *program = choose_program(pass, draw, part);
    const struct space space = space_for(pass, material);
    const struct drawing drawing = {
        .shared = &renderer->shared,
        .asset = draw->mesh,
        .level = draw->level,
        .program = program,
        .opacity = part == PART_CUT_OUT   ? OPACITY_CUT_OUT
                   : part == PART_BLENDED ? OPACITY_BLENDED
                                          : OPACITY_SOLID,
        .eye = glms_mat4_mulv3(glms_mat4_inv(draw->model), pass->camera->eye, 1),
        .all_clusters =
            material->vertex, /* it may move the surface, and then no cluster's facing can be trusted */
        .painted = material->skin == SKIN_OWN,
        .white = renderer->white,
        .mipmaps = pass->frame->mipmaps};
    if (part == PART_FINS && !(program->variant & VARIANT_SMOOTH))
        return;

    glUseProgram(program->id);
    glUniform1f(program->uShadowLift, shadow_lift(pass, draw) * space.scale);
    uniforms_set(pass, program, material, draw->model, space);
    set_finish(pass, draw, program, part);
    texture_bind(renderer, pass->frame, material->texture);

    /* Solid parts lie a little deeper under a wireframe, and fins may face either way. */
    const bool blended = part >= PART_FINS && !(part == PART_BLENDED && pass->shadow);
    (draw->wireframe && part < PART_FINS ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
    (part == PART_FINS ? glDisable : glEnable)(GL_CULL_FACE);
    (blended ? glEnable : glDisable)(GL_BLEND);
    glDepthMask(!blended);
    if (part == PART_FINS)
        geometry_draw_fins(&drawing, fins_wanted(pass, draw));
    else if (part == PART_WIREFRAME)
        draw_wireframe(pass, draw, &drawing);
    else
        geometry_draw(&drawing);
    glDepthMask(true);
    glDisable(GL_POLYGON_OFFSET_FILL);
}
