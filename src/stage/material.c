#include "stage/internal.h"

static enum skin choose_skin(const struct settings *settings, enum shading shading, const struct model *model)
{
    const char *texture = settings->of[SET_TEXTURE].text;
    const bool textured = shading_table[shading].shows_texture && !g_str_equal(texture, "none");
    if (textured && settings_text(settings, SET_TEXTURE))
        return SKIN_TEXTURE;
    /* Blinn-Phong has no use for `color` while it shows a texture, so there it overrules nothing. */
    const bool overruled = settings_is(settings, SET_PAINT, "plain") ||
                           (settings_is(settings, SET_PAINT, "auto") && settings->given[SET_COLOR] &&
                            !(textured && shading == SHADING_BLINN_PHONG));
    return model->painted && !overruled ? SKIN_OWN : textured ? SKIN_TEXTURE : SKIN_PLAIN;
}

void material_choose_shaders(struct material *material, const struct settings *settings, enum shading shading)
{
    material->shading = shading;
    if (shading != SHADING_CUSTOM)
        return;
    material->vertex = settings_text(settings, SET_VERTEX);
    material->fragment = settings_text(settings, SET_FRAGMENT);
    material->stock = (enum shading)settings_int(settings, SET_SHADING);
}

struct material material_for(const struct stage *stage, const struct pane *pane)
{
    const struct settings *settings = &stage->state->settings;
    struct material material = {
        .skin = choose_skin(settings, pane->shading, stage->mesh->model),
        .ambient = pane->terms & TERM_AMBIENT ? stage_number(stage, SET_AMBIENT) : 0,
        .diffuse = pane->terms & TERM_DIFFUSE ? stage_number(stage, SET_DIFFUSE) : 0,
        .specular = pane->terms & TERM_SPECULAR ? stage_number(stage, SET_SPECULAR) : 0,
        .shininess = stage_number(stage, SET_SHININESS),
        .attenuation = stage_number(stage, SET_ATTENUATION),
    };
    material.color = material.skin == SKIN_OWN ? glms_vec3_one() : settings->of[SET_COLOR].vector;
    material_choose_shaders(&material, settings, pane->shading);
    /* See spotlight.frag. A scene's own shader still gets uAmbient and uSpecular as they are set. */
    if (pane_has_eye_lamp(stage, pane) && pane->shading != SHADING_CUSTOM) {
        material.spill = material.ambient;
        material.ambient = material.specular = 0;
    }
    return material;
}
