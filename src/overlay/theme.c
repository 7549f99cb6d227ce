#include "overlay/theme.h"

#define BLACK 0x000000ffu
#define WHITE 0xffffffffu
#define INK 0x14171fffu   /* the text on a light ground */
#define CHALK 0xf2f4f8ffu /* and on a dark one */

/* Each of R, G and B. A background that is brighter stays off the stage. */
#define BRIGHTEST_STAGE 0.2f
/* A button or a slider must stand out this much, to be seen at all. */
#define SHAPE_CONTRAST 1.5f

/* For a dark ground and for a light one. */
static const struct palette {
    uint32_t accent, formula, arrows[5], keyword, type, number, call;
} palettes[] = {
    {0xffc46bff,
     0x73d9ffff,
     {0x73d9ffff, 0xffe066ff, CHALK, 0xff9ab0ff, 0x8ce99aff},
     0xff9ab0ff,
     0x73d9ffff,
     0x8ce99aff,
     0xd0b3ffff},
    {0xb45309ff,
     0x0b6399ff,
     {0x0b6399ff, 0x806600ff, INK, 0xc2255cff, 0x237032ff},
     0xc2255cff,
     0x0b6399ff,
     0x237032ff,
     0x6741d9ff},
};

uint32_t color_pack(vec3s rgb, float alpha)
{
    const vec4s color = glms_vec4_clamp(glms_vec4(rgb, alpha), 0, 1);
    uint32_t packed = 0;
    for (int i = 0; i < 4; i++)
        packed = packed << 8 | (uint32_t)lroundf(255 * color.raw[i]);
    return packed;
}

static vec3s unpack(uint32_t color)
{
    return glms_vec3_divs(VEC3((float)(color >> 24), (float)(color >> 16 & 255), (float)(color >> 8 & 255)),
                          255);
}

static uint32_t mix(uint32_t from, uint32_t to, float share)
{
    return color_pack(glms_vec3_lerp(unpack(from), unpack(to), share), 1);
}

static float luminance(uint32_t color)
{
    vec3s light = unpack(color);
    for (float *c = light.raw; c < light.raw + 3; c++)
        *c = *c <= 0.04045f ? *c / 12.92f : powf((*c + 0.055f) / 1.055f, 2.4f);
    return glms_vec3_dot(light, VEC3(0.2126f, 0.7152f, 0.0722f));
}

float color_contrast(uint32_t a, uint32_t b)
{
    const float ratio = (luminance(a) + 0.05f) / (luminance(b) + 0.05f);
    return fmaxf(ratio, 1 / ratio);
}

/* Black or white, whichever stands out more. On any color that is at least 4.58:1. */
static uint32_t opposite(uint32_t ground)
{
    return color_contrast(ground, WHITE) > color_contrast(ground, BLACK) ? WHITE : BLACK;
}

static uint32_t legible_on(uint32_t ground, uint32_t chip, uint32_t color, float contrast)
{
    enum {
        STEPS = 32
    };
    uint32_t moved = color;
    for (int i = 1;
         i <= STEPS && fminf(color_contrast(moved, ground), color_contrast(moved, chip)) < contrast; i++)
        moved = mix(color, opposite(ground), (float)i / STEPS);
    return moved;
}

uint32_t theme_legible(const struct theme *theme, uint32_t color, float contrast)
{
    return legible_on(theme->ground, theme->chip, color, contrast);
}

vec3s theme_stage_ground(vec3s background)
{
    const vec3s usual = VEC3(0.03f, 0.04f, 0.065f);
    return glms_vec3_max(background) <= BRIGHTEST_STAGE + FLT_EPSILON ? background
                                                                      : vec3_along(usual, background, 0.03f);
}

/* A little towards the text, or away from it where that would cost the text its contrast. */
static uint32_t chip_for(uint32_t ground, uint32_t text)
{
    const uint32_t towards = mix(ground, opposite(ground), 0.11f);
    return color_contrast(text, towards) >= LEAST_CONTRAST &&
                   color_contrast(opposite(ground), towards) >= LEAST_CONTRAST
               ? towards
               : mix(ground, opposite(ground) == WHITE ? BLACK : WHITE, 0.25f);
}

struct theme theme_derive(const struct settings *settings, vec3s ground)
{
    struct theme theme = {.ground = color_pack(ground, 1)};
    const bool light = opposite(theme.ground) == BLACK;
    const struct palette *palette = &palettes[light];
    const uint32_t usual = light ? INK : CHALK,
                   text = settings->given[SET_TEXT_COLOR] ? color_pack(settings->of[SET_TEXT_COLOR].vector, 1)
                                                          : usual,
                   accent = settings->given[SET_ACCENT] ? color_pack(settings->of[SET_ACCENT].vector, 1)
                                                        : palette->accent;

    theme.text = legible_on(theme.ground, theme.ground, text, LEAST_CONTRAST);
    theme.chip = chip_for(theme.ground, theme.text);
    theme.track = mix(theme.ground, opposite(theme.ground), 0.22f);
    theme.line = mix(theme.ground, opposite(theme.ground), 0.4f);
    theme.accent = legible_on(theme.ground, theme.ground, accent, SHAPE_CONTRAST);
    theme.on_accent =
        legible_on(theme.accent, theme.accent, opposite(theme.accent) == BLACK ? INK : WHITE, LEAST_CONTRAST);

    const struct {
        uint32_t *color, wanted;
    } texts[] = {{&theme.muted, mix(theme.text, theme.ground, 0.28f)},
                 {&theme.accent_text, accent},
                 {&theme.formula, settings->given[SET_ACCENT] ? accent : palette->formula},
                 {&theme.code.keyword, palette->keyword},
                 {&theme.code.type, palette->type},
                 {&theme.code.number, palette->number},
                 {&theme.code.call, palette->call}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i].color = theme_legible(&theme, texts[i].wanted, LEAST_CONTRAST);
    for (size_t i = 0; i < G_N_ELEMENTS(theme.arrows); i++)
        theme.arrows[i] = theme_legible(&theme, palette->arrows[i], LEAST_CONTRAST);
    return theme;
}
