#include "exhibit/value.h"

#include "base/file.h"
#include "base/log.h"
#include "exhibit/spelling.h"
#include "mesh/shapes.h"

const char *const font_extensions[] = {".ttf", ".otf", ".ttc", ".woff", ".woff2", NULL};

/* Much of the world writes 1800 as 1.800. A scene's own numbers are small, and may well have three decimals.
 */
static bool could_be_thousands(const struct setting *setting, const char *word, float number)
{
    return setting->section != SECTION_SCENE && 1000 * number <= setting->max &&
           g_regex_match_simple("^[1-9][0-9]{0,2}\\.[0-9]{3}$", word, 0, 0);
}

static bool parse_number(const struct setting *setting, char *text, struct value *value)
{
    const bool in_unit = setting->unit && g_str_has_suffix(text, setting->unit);
    if (in_unit)
        text[strlen(text) - strlen(setting->unit)] = '\0';
    float number;
    if (numbers_parse(text, &number, 1) != 1)
        return false;
    if (in_unit && setting->scale != 0)
        number /= setting->scale;
    value->number = setting_limited(setting, number);
    return setting->type == TYPE_DIRECTION || value->number == number;
}

static bool parse_choice(const char *const *choices, const char *text, struct value *value)
{
    for (int i = 0; choices[i]; i++) {
        if (g_str_equal(choices[i], text)) {
            value->number = (float)i;
            return true;
        }
    }
    return false;
}

static bool parse_switch(const char *text, struct value *value)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1", NULL};
    bool known = parse_choice(words, text, value);
    value->number = fmodf(value->number, 2);
    return known;
}

static bool parse_color(const char *text, struct value *value)
{
    text = g_str_equal(text, "white") ? "#fff" : g_str_equal(text, "black") ? "#000" : text;
    /* As style guides give them: #0a5c8f, 0a5c8f, or #fff. */
    const char *hex = text + (text[0] == '#');
    const int digits = (int)strspn(hex, "0123456789abcdef");
    if ((digits == 6 || (digits == 3 && hex > text)) && !hex[digits]) {
        const int bits = 4 * digits / 3;
        const guint64 rgb = g_ascii_strtoull(hex, NULL, 16), most = (1u << bits) - 1;
        for (int i = 0; i < 3; i++)
            value->vector.raw[i] = (float)(rgb >> bits * (2 - i) & most) / (float)most;
        return true;
    }
    return numbers_parse(text, value->vector.raw, 3) == 3 && glms_vec3_min(value->vector) >= 0 &&
           glms_vec3_max(value->vector) <= 1;
}

bool text_is_vector(const char *text)
{
    g_autofree char *word = text_fold(text);
    return g_regex_match_simple("^(#|(vec[234] *)?\\()", word, 0, 0);
}

static bool parse_vector(char *text, struct value *value)
{
    float n[4] = {0, 0, 0, 1};
    char *open = strchr(text, '('), *close = strchr(text, ')');
    *value = (struct value){.vector = {{0}}, .w = 1, .size = 3};
    if (!open)
        return *text == '#' && parse_color(text, value);
    if (!text_is_vector(text) || !close || close[1])
        return false;
    *close = '\0';
    value->size = numbers_parse(open + 1, n, 4);
    value->vector = VEC3(n[0], n[1], n[2]);
    value->w = n[3];
    /* In (0,5, 1) the first comma may be a decimal one. */
    return value->size >= 2 && !g_regex_match_simple("^(?=.*[0-9],[0-9]).*[0-9,] +[0-9]", open + 1, 0, 0) &&
           (*text != 'v' || text[3] == '0' + value->size);
}

static bool parse_font(const char *text, const char *word, const char *folder, struct value *value)
{
    const bool is_file = file_has_extension(word, font_extensions) && strlen(text) < PATH_MAX;
    g_autofree char *path = is_file ? file_locate(folder, text) : NULL;
    value->text = g_intern_string(is_file ? path : text);
    return is_file || (*text && !strpbrk(text, "/\\"));
}

static bool parse_mode(char *text, struct value *value)
{
    if (g_str_equal(text, "auto"))
        return true;
    return g_regex_match_simple("^[1-9][0-9]{0,4} *x *[1-9][0-9]{0,4}( *@ *[1-9][0-9]{0,2}(\\.[0-9]+)?)?$",
                                text, 0, 0) &&
           numbers_parse(g_strdelimit(text, "x@", ','), value->vector.raw, 3) >= 2;
}

static bool parse_path(const struct setting *setting, const char *text, const char *word, const char *folder,
                       struct value *value)
{
    static const char *const textures[] = {"auto", "none", NULL}, *const files[] = {"", NULL};
    const char *const *names = setting->type == TYPE_MESH      ? shape_names
                               : setting->type == TYPE_TEXTURE ? textures
                                                               : files;
    if (g_strv_contains(names, word)) {
        value->text = g_intern_string(word);
        return true;
    }
    if (!*text || strlen(text) >= PATH_MAX)
        return false;
    g_autofree char *path = file_locate(folder, text);
    /* A file may turn up later, but a bare word that names nothing is a misspelt built-in. */
    if (setting->type != TYPE_FILE && !strpbrk(text, "./\\") && !g_file_test(path, G_FILE_TEST_EXISTS))
        return false;
    value->text = g_intern_string(path);
    return true;
}

static bool parse(const struct setting *setting, const char *text, const char *folder, struct value *value)
{
    g_autofree char *word = text_unquote(text_fold(text));
    switch (setting->type) {
    case TYPE_NUMBER:
    case TYPE_RATIO:
    case TYPE_DIRECTION:
        return parse_number(setting, word, value);
    case TYPE_SWITCH:
        return parse_switch(word, value);
    case TYPE_CHOICE:
        /* Where "no" is a choice, so are "off" and "false". */
        return parse_choice(setting->choices, word, value) ||
               (parse_switch(word, value) &&
                parse_choice(setting->choices, value->number > 0 ? "yes" : "no", value));
    case TYPE_COLOR:
        return parse_color(word, value);
    case TYPE_POINT:
        return numbers_parse(word, value->vector.raw, 3) == 3 && glms_vec3_norm_inf(value->vector) <= 1e7f;
    case TYPE_VECTOR:
        return parse_vector(word, value) && (!setting->size || value->size == setting->size);
    case TYPE_FONT:
        return parse_font(text, word, folder, value);
    case TYPE_MODE:
        return parse_mode(word, value);
    case TYPE_TEXT:
        value->text = g_intern_string(text);
        return *text;
    case TYPE_LANGUAGE:
        word[strcspn(word, ".")] = '\0'; /* as in zh_CN.UTF-8 */
        value->text = g_intern_string(g_strdelimit(word, "_", '-'));
        return text_is_language(word);
    case TYPE_FILE:
    case TYPE_MESH:
    case TYPE_TEXTURE:
        return parse_path(setting, text, word, folder, value);
    }
    return false;
}

static bool check(const struct setting *setting, const char *text, const struct value *value, GError **error)
{
    if (setting_is_slider(setting) && could_be_thousands(setting, text, value->number))
        return fail(error, "%s = %s could mean %.0f or %g; write the one that you mean", setting->name, text,
                    1000 * value->number, value->number);
    return true;
}

/* A word processor makes them curly. */
static char *without_quotes(const char *text)
{
    if (g_str_is_ascii(text))
        return text_unquote(g_strdup(text));
    g_autoptr(GRegex) curly = g_regex_new("^[“„‘«] *([^“”‘«»]*?) *[”“’»]$", 0, 0, NULL);
    return text_unquote(g_regex_replace(curly, text, -1, 0, "\\1", 0, NULL));
}

/* The end of a message about a color whose numbers run to 255, as most programs' do. The caller frees it. */
static char *color_advice(const char *text)
{
    g_autofree char *plain = text_fold(text);
    vec3s n;
    if (numbers_parse(g_strstrip(g_strdelimit(plain, "rgb()", ' ')), n.raw, 3) != 3 || glms_vec3_min(n) < 0 ||
        glms_vec3_max(n) < 8 || glms_vec3_max(n) > 255)
        return g_strdup(numbers_advice(text));
    return g_strdup_printf("; that would be #%02x%02x%02x", (unsigned)n.x, (unsigned)n.y, (unsigned)n.z);
}

bool value_parse(const struct setting *setting, const char *text, const char *folder, struct value *value,
                 GError **error)
{
    *value = (struct value){.vector = {{0}}};
    g_autofree char *bare = without_quotes(text);
    if (parse(setting, bare, folder, value))
        return check(setting, bare, value, error);

    g_autofree char *range = value_describe_range(setting);
    struct spelling spelling = {.typed = bare};
    spelling_consider_all(&spelling, setting->type == TYPE_MESH ? shape_names : setting->choices);
    const bool numeric =
        setting_is_slider(setting) || setting->type == TYPE_POINT || setting->type == TYPE_VECTOR;
    g_autofree char *advice = setting->type == TYPE_COLOR
                                  ? color_advice(bare)
                                  : g_strdup(numeric ? numbers_advice(bare) : spelling_advice(&spelling));
    return fail(error, "%s takes %s, not \"%.80s\"%s", setting->name, range, bare, advice);
}

char *value_describe_range(const struct setting *setting)
{
    static const char *const forms[] = {
        [TYPE_DIRECTION] = "an angle in degrees",
        [TYPE_SWITCH] = "yes or no",
        [TYPE_COLOR] = "R,G,B from 0 to 1, or #RRGGBB",
        [TYPE_POINT] = "X,Y,Z",
        [TYPE_VECTOR] = "a color as #RRGGBB, or two to four numbers as in (0.5, 1, 0)",
        [TYPE_FONT] = "a font family, or a .ttf, .otf or .woff file",
        [TYPE_MODE] = "auto or a mode such as 1280x720@60",
        [TYPE_TEXT] = "a name",
        [TYPE_LANGUAGE] = "a language code such as en or zh",
        [TYPE_FILE] = "a file",
        [TYPE_MESH] = "a built-in shape, a file or a folder",
        [TYPE_TEXTURE] = "auto, none or a file",
    };
    if (setting == &setting_table[SET_HOURS])
        return g_strdup("days and times");
    if (setting->type == TYPE_CHOICE) {
        g_autofree char *list = g_strjoinv(", ", (char **)setting->choices);
        return g_strconcat("one of ", list, NULL);
    }
    if (setting->size > 0)
        return g_strdup_printf("%d numbers between parentheses%s", setting->size,
                               setting->size == 3 ? ", or #RRGGBB" : "");
    if (forms[setting->type])
        return g_strdup(forms[setting->type]);
    if (setting->scale != 0)
        return g_strdup_printf("a number from %g to %g, or %g%s to %g%s", setting->min, setting->max,
                               setting->min * setting->scale, setting->unit, setting->max * setting->scale,
                               setting->unit);
    return g_strdup_printf("a %snumber from %g to %.*g", setting->whole ? "whole " : "", setting->min,
                           setting->max > 1e5f ? 8 : 6, setting->max);
}

char *value_to_string(const struct setting *setting, const struct value *value)
{
    if (value->text)
        return g_strdup(value->text);
    if (setting->type == TYPE_CHOICE)
        return g_strdup(setting->choices[(int)value->number]);
    if (setting->type == TYPE_SWITCH)
        return g_strdup(value->number > 0 ? "yes" : "no");
    if (setting_is_slider(setting))
        return g_strdup_printf("%g", value->number);
    if (setting->type == TYPE_VECTOR) {
        const vec4s numbers = glms_vec4(value->vector, value->w);
        GString *text = g_string_new("(");
        for (int i = 0; i < value->size; i++)
            g_string_append_printf(text, i + 1 < value->size ? "%g, " : "%g)", numbers.raw[i]);
        return g_string_free(text, false);
    }
    return g_strdup_printf("%g,%g,%g", value->vector.x, value->vector.y, value->vector.z);
}
