#include "render/toy.h"

struct given {
    const char *name, *declaration;
};

static const struct given inputs[] = {
    {"iResolution", "uniform vec3 iResolution;"},
    {"iTime", "uniform float iTime;"},
    {"iGlobalTime", "uniform float iGlobalTime;"},
    {"iTimeDelta", "uniform float iTimeDelta;"},
    {"iFrame", "uniform highp int iFrame;"},
    {"iFrameRate", "uniform float iFrameRate;"},
    {"iMouse", "uniform vec4 iMouse;"},
    {"iDate", "uniform vec4 iDate;"},
    {"iSampleRate", "uniform float iSampleRate;"},
    {"iChannelTime", "uniform float iChannelTime[4];"},
    {"iChannelResolution", "uniform vec3 iChannelResolution[4];"},
    {"iChannel0", "uniform sampler2D iChannel0;"},
    {"iChannel1", "uniform sampler2D iChannel1;"},
    {"iChannel2", "uniform sampler2D iChannel2;"},
    {"iChannel3", "uniform sampler2D iChannel3;"},
    {0},
};

/* The page compiles GLSL ES 3.00. With these, much that is written there also runs on a Pi 0-3. */
static const struct given stand_ins[] = {
    {"texture", "#define texture texture2D"},
    {"textureLod", "#define textureLod(sampler, place, level) texture2D(sampler, place)"},
    {"round", "#define round(x) floor((x) + 0.5)"},
    {"trunc", "#define trunc(x) (sign(x) * floor(abs(x)))"},
    {"tanh", "#define tanh(x) (1.0 - 2.0 / (exp(2.0 * clamp(x, -9.0, 9.0)) + 1.0))"},
    {0},
};

/* `own` is a pattern that comes before the name where the shader declares it itself. */
static void declare(GString *out, const char *code, const struct given *given, const char *own)
{
    for (; given->name; given++) {
        g_autofree char *pattern = g_strconcat("(", own, "|#\\s*define\\s+)", given->name, "\\b", NULL);
        if (strstr(code, given->name) && !g_regex_match_simple(pattern, code, G_REGEX_RAW, 0))
            g_string_append_printf(out, "%s\n", given->declaration);
    }
}

void toy_declare(GString *out, const char *code, bool as_300)
{
    g_string_append(out, "precision highp int;\n#define HW_PERFORMANCE 0\n");
    declare(out, code, inputs, "\\buniform\\s[^;]*\\b");
    if (!as_300)
        declare(out, code, stand_ins, "\\b(float|vec[234])\\s+");
}
