#include "render/source.h"

#include "base/embedded.h"
#include "exhibit/shading.h"
#include "render/toy.h"

/* Blanks the comments, and so keeps every line where it is. */
static char *without_comments(const char *text)
{
    char *code = g_strdup(text);
    for (char *at = code; (at = strchr(at, '/'));) {
        const char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        const char *end = at[1] == '/' ? strchrnul(at, '\n') : close ? close + 2 : at;
        if (end == at)
            at++;
        for (; at < end; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
    return code;
}

/* What the pattern's last group first matches, or NULL. */
static char *first_match(const char *code, const char *pattern, int *offset)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, code, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 0, offset, NULL);
    return g_match_info_fetch(match, g_match_info_get_match_count(match) - 1);
}

int source_find(const char *text, const char *pattern)
{
    g_autofree char *code = without_comments(text);
    int offset = 0, line = 1;
    g_autofree char *found = first_match(code, pattern, &offset);
    for (int i = 0; i < offset; i++)
        line += code[i] == '\n';
    return found ? line : 0;
}

static void define_switches(GString *out, unsigned variant, unsigned which)
{
    static const char *const names[] = {"PAINTED",       "TEXTURED",   "WRAPPED",       "FALLOFF",
                                        "SHADOWS",       "SPOTLIGHT",  "FINISH_SMOOTH", "FINISH_SEE_THROUGH",
                                        "FINISH_DARKEN", "FINISH_CAST"};
    for (unsigned i = 0, bit = VARIANT_PAINTED; i < G_N_ELEMENTS(names); i++, bit *= 2)
        if (which & bit)
            g_string_append_printf(out, "#define %s %s\n", names[i], variant & bit ? "true" : "false");
}

/* What follows that directive on the line, or NULL if the line is something else. */
static const char *directive(const char *line, const char *name)
{
    line += strspn(line, " \t");
    if (*line++ != '#')
        return NULL;
    line += strspn(line, " \t");
    return g_str_has_prefix(line, name) ? line + strlen(name) : NULL;
}

static void include(GString *out, const char *quoted, unsigned variant, int line)
{
    g_autofree char *name = g_strstrip(g_strdelimit(g_ascii_strdown(quoted, -1), "\"<>", ' '));
    if (!g_strv_contains(shader_libraries, name)) {
        g_string_append(out, "#error there is only lighting.glsl, vertex.glsl and surface.glsl to include\n");
        return;
    }
    g_string_append_printf(out, "#define LIGHTS %u\n", 1 + (variant & VARIANT_MORE_LIGHTS));
    define_switches(out, variant, ~(unsigned)VARIANTS_FINISHED);
    if (variant & VARIANT_PRIVATE)
        g_string_append(out, "#define uLights uFinishLights\n#define uShadowLift uFinishLift\n#define "
                             "uAmbientColor uFinishAmbient\n");
    g_string_append_printf(out, "#line 1 1\n%s#line %d 0\n", embedded_text(name), line + 1);
}

/* FINISH_COLOR is whatever the fragment shader writes its result to. */
static void define_result(GString *out, const char *code)
{
    g_autofree char *result =
        strstr(code, "gl_FragColor")
            ? NULL
            : first_match(code, "(?:^|[;})])\\s*out\\s+(?:\\w+p\\s+)?vec4\\s+(\\w+)\\s*;", NULL);
    g_string_append_printf(out, "#define FINISH_COLOR %s\n",
                           result                        ? result
                           : strstr(code, "gl_FragData") ? "gl_FragData[0]"
                                                         : "gl_FragColor");
}

/* The sites that such shaders come from pay no heed to alpha. */
static void finish_picture(GString *out, const char *code, unsigned variant)
{
    g_string_append(out, "\n#line 1 1\n#undef main\n");
    if (!(variant & VARIANT_TOY))
        define_result(out, code);
    else if (variant & VARIANT_300)
        g_string_append(out, "out vec4 FINISH_COLOR;\n");
    else
        g_string_append(out, "#define FINISH_COLOR gl_FragColor\n");
    g_string_append_printf(out, "void main() { %s; FINISH_COLOR.a = 1.0; }\n",
                           variant & VARIANT_TOY
                               ? "FINISH_COLOR = vec4(0.0); mainImage(FINISH_COLOR, vFinishPixel)"
                               : "finishShade()");
}

/* finish.vert reads attributes that the shader may have declared already, and finish.frag its result. */
static void finish(GString *out, const char *body, enum shader_stage stage, unsigned variant)
{
    static const char *const attributes[] = {"aPosition", "aNormal", "aUv"};
    g_autofree char *code = without_comments(body);
    g_string_append(out, "\n#line 1 1\n#undef main\n");
    if (stage == STAGE_VERTEX && variant & VARIANT_TRIAL)
        g_string_append(out, "#define main trialShade\n");
    define_switches(out, variant, VARIANTS_FINISHED);
    for (size_t i = 0; stage == STAGE_VERTEX && i < G_N_ELEMENTS(attributes); i++) {
        g_autofree char *word = g_strconcat("\\b", attributes[i], "\\b", NULL);
        if (!g_regex_match_simple(word, code, G_REGEX_RAW, 0))
            g_string_append_printf(out, "attribute vec3 %s;\n", attributes[i]);
    }
    if (stage == STAGE_FRAGMENT)
        define_result(out, code);
    g_string_append(out, embedded_text(stage == STAGE_VERTEX ? "finish.vert" : "finish.frag"));
}

/* How many lines must come before any declaration: up to the last #extension, and the #endifs round it. */
static int count_leading_lines(char **lines)
{
    int count = 0, depth = 0;
    bool open = false;
    for (int i = 0; lines[i]; i++) {
        depth += (directive(lines[i], "if") != NULL) - (directive(lines[i], "endif") != NULL);
        open |= directive(lines[i], "extension") != NULL;
        if (open && depth <= 0) {
            count = i + 1;
            open = false;
        }
    }
    return count;
}

char *source_assemble(const char *text, enum shader_stage stage, unsigned variant)
{
    static const char *const keywords_300[] = {
        "#define attribute in\n#define varying out\n",
        "#define varying in\n#define texture2D texture\n#define texture2DProj textureProj\n"};
    const bool picture = stage == STAGE_FRAGMENT && variant & VARIANT_PICTURE,
               toy = picture && variant & VARIANT_TOY;
    g_autofree char *written = without_comments(text);
    g_autofree char *code = picture ? toy_with_zeroes(written) : g_steal_pointer(&written);
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    g_autoptr(GString) body = g_string_new("");
    const char *version = variant & VARIANT_300 ? " 300 es" : " 100";
    const int leading = count_leading_lines(lines);
    for (int i = 0; lines[i]; i++) {
        if (i == leading) {
            g_string_append(body, "precision highp float;\n");
            if (picture)
                g_string_append(
                    body, "varying vec2 vFinishPixel;\n#define gl_FragCoord vec4(vFinishPixel, 0.5, 1.0)\n");
            if (toy)
                toy_declare(body, code, variant & VARIANT_300);
            g_string_append_printf(body, "#line %d\n", i + 1);
        }
        if (directive(lines[i], "version"))
            version = directive(lines[i], "version");
        if (directive(lines[i], "include"))
            include(body, directive(lines[i], "include"), variant, i + 1);
        else
            g_string_append_printf(body, "%s\n", directive(lines[i], "version") ? "" : lines[i]);
    }

    /* A uniform that both stages declare must have the same precision in each. */
    GString *out = g_string_new("");
    g_string_printf(out, "#version%s\n#define mediump highp\n#define lowp highp\n%s", version,
                    strchr(version, '3') ? keywords_300[stage] : "");
    const bool moved = stage == STAGE_VERTEX && variant & VARIANT_TRIAL;
    if (variant & VARIANT_TRIAL)
        g_string_append(out, moved ? "#define main trialShade\n" : "#define discard\n");
    if (toy && !(variant & VARIANT_300))
        g_string_append(
            out,
            "#ifdef GL_OES_standard_derivatives\n#extension GL_OES_standard_derivatives : enable\n#endif\n");
    if (variant & VARIANTS_FINISHED || picture)
        g_string_append(out, "#undef main\n#define main finishShade\n");
    g_string_append_printf(out, "#line 1\n%s", body->str);
    if (variant & VARIANTS_FINISHED)
        finish(out, body->str, stage, variant);
    if (picture)
        finish_picture(out, code, variant);
    if (moved)
        g_string_append(out, "#undef main\nattribute vec3 aTrial;\n"
                             "void main() { trialShade(); gl_Position = vec4(aTrial + 0.01 * step(0.0, "
                             "gl_Position.xyz), 1.0); }\n");
    return g_string_free(out, false);
}

unsigned source_manner(const char *fragment)
{
    const unsigned version = source_find(fragment, "^[ \\t]*#[ \\t]*version[ \\t]+3") ? VARIANT_300 : 0;
    const bool has_main = source_find(fragment, "\\bvoid\\s+main\\s*\\(");
    if (!has_main && source_find(fragment, "\\bmainImage\\b"))
        return version | VARIANT_PICTURE | VARIANT_TOY;
    /* One that asks for the canvas's size or time, and for nothing of a surface. */
    const bool picture =
        source_find(fragment, "\\buniform\\b[^;]*\\b(u_resolution|u_time|u_mouse|iResolution)\\b") &&
        !source_find(fragment, "#\\s*include|(\\bvarying|^\\s*in)\\s(?![^;]*v_texcoord)[^;()]*;");
    return version | (picture ? VARIANT_PICTURE : 0);
}
