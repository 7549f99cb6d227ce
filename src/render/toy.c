#include "render/toy.h"

#include "render/supplies.h"

/* The page compiles GLSL ES 3.00. With these, much that is written there also runs on a Pi 0-3. */
static const struct {
    const char *name, *definition;
} stand_ins[] = {
    {"texture", "#define texture texture2D"},
    {"textureLod", "#define textureLod(sampler, place, level) texture2D(sampler, place)"},
    {"round", "#define round(x) floor((x) + 0.5)"},
    {"trunc", "#define trunc(x) (sign(x) * floor(abs(x)))"},
    {"tanh", "#define tanh(x) (1.0 - 2.0 / (exp(2.0 * clamp(x, -9.0, 9.0)) + 1.0))"},
};

/* Whether the code uses the name and does not make it. `own` is a pattern for what comes before it if it
 * does. */
static bool lacks(const char *code, const char *name, const char *own)
{
    g_autofree char *pattern = g_strconcat("(", own, "|#\\s*define\\s+)", name, "\\b", NULL);
    return strstr(code, name) && !g_regex_match_simple(pattern, code, G_REGEX_RAW, 0);
}

/* The page's arrays have an element for each of its four channels. */
static void declare(GString *out, const char *code, const char *uniform, GLenum type)
{
    g_autofree char *name = g_strndup(uniform, strcspn(uniform, "["));
    const char *word = type == GL_SAMPLER_2D   ? "sampler2D"
                       : type == GL_INT        ? "highp int"
                       : type == GL_FLOAT_VEC3 ? "vec3"
                       : type == GL_FLOAT_VEC4 ? "vec4"
                                               : "float";
    if (lacks(code, name, "\\buniform\\s[^;]*\\b"))
        g_string_append_printf(out, "uniform %s %s%s;\n", word, name, strchr(uniform, '[') ? "[4]" : "");
}

void toy_declare(GString *out, const char *code, bool as_300)
{
    g_string_append(out, "precision highp int;\n#define HW_PERFORMANCE 0\n");
    for (const struct supply *supply = supplies; supply->name; supply++)
        if (supply->name[0] == 'i')
            declare(out, code, supply->name, supply->type);
    for (char name[] = "iChannel0"; name[8] < '4'; name[8]++)
        declare(out, code, name, GL_SAMPLER_2D);
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins) && !as_300; i++)
        if (lacks(code, stand_ins[i].name, "\\b(float|vec[234])\\s+"))
            g_string_append_printf(out, "%s\n", stand_ins[i].definition);
}

/* Copies a declaration from its first name up to its semicolon. Returns where that is. */
static const char *zero_declaration(GString *out, const char *at, const char *type)
{
    bool has_value = false;
    for (int depth = 0; *at && depth >= 0; at++) {
        const bool ends = depth == 0 && (*at == ',' || *at == ';');
        if (ends && !has_value)
            g_string_append_printf(out, " = %s(0)", type);
        if (ends && *at == ';')
            break;
        has_value = !ends && (has_value || *at == '=' || *at == '[' || *at == '(');
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        g_string_append_c(out, *at);
    }
    return at;
}

/* A line may also start in the middle of a function's parameters, or after a qualifier. */
static bool is_continued(const char *code, const char *line)
{
    if (g_str_has_prefix(line, "for"))
        return false;
    const char *last = line;
    while (last > code && g_ascii_isspace(last[-1]))
        last--;
    const char *before = memrchr(code, '\n', (size_t)(last - code));
    before = before ? before + 1 : code;
    return last > code && !strchr(";{}", last[-1]) && before[strspn(before, " \t")] != '#';
}

char *toy_with_zeroes(const char *code)
{
    /* What is passed over, the result's parameter, or the start of a declaration. */
    g_autoptr(GRegex) regex =
        g_regex_new("#(?:\\\\\\n|[^\\n])*|\\bstruct\\b[^}]*\\}|(?<=mainImage)\\s*\\(\\s*()(?=out\\b)"
                    "|(?:^|(?<=[;{}])|\\bfor\\s*\\()\\s*(float|u?int|bool|[ibu]?vec[234]|mat[234])"
                    "\\s+(?=\\w+\\s*[,;=\\[])",
                    G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    GString *out = g_string_new("");
    const size_t length = strlen(code);
    const char *at = code;
    for (int start, end;;) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match_full(regex, code, (gssize)length, (int)(at - code), 0, &match, NULL))
            break;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_append_len(out, at, code + end - at);
        at = code + end;
        g_autofree char *type = g_match_info_fetch(match, 2);
        if (g_match_info_get_match_count(match) == 2)
            g_string_append(out, "in");
        else if (type && *type && !is_continued(code, code + start))
            at = zero_declaration(out, at, type);
    }
    return g_string_free(g_string_append(out, at), false);
}
