#include "render/program.h"

#include "exhibit/document.h"

/* Mesa writes "0:12(5): error: ..."; this makes it "path:12: error: ...". */
static char *blame(const char *log, const char *path)
{
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(log, -1));
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    GString *report = g_string_new("");
    for (char **line = lines; *line; line++) {
        char *end = *line;
        guint64 number =
            g_ascii_isdigit(**line) && (*line)[1] == ':' ? g_ascii_strtoull(*line + 2, &end, 10) : 0;
        number *= **line == '0'; /* source 1 is what the user did not write */
        const char *cause = end > *line && strstr(end, ": ") ? strstr(end, ": ") + 2 : *line;
        g_autofree char *described = origin_describe((struct origin){path, (int)MIN(number, INT_MAX)}, cause);
        if (**line)
            g_string_append_printf(report, "%s%s", report->len ? "\n" : "", described);
    }
    if (!report->len)
        g_string_printf(report, "%s: does not compile", path);
    return g_string_free(report, false);
}

const GLint *program_own_uniform(const struct program *program, const char *name, GLenum *type)
{
#define X(known, known_type)             \
    if (g_str_equal(name, "u" #known)) { \
        *type = GL_##known_type;         \
        return &program->u##known;       \
    }
    UNIFORMS(X)
#undef X
    const int light = g_str_has_prefix(name, "uLights[") ? g_ascii_digit_value(name[strlen("uLights[")]) : -1;
#define X(field, field_type)                                                                        \
    if (light >= 0 && light < MAX_LIGHTS && g_str_equal(name + strlen("uLights[0"), "]." #field)) { \
        *type = GL_##field_type;                                                                    \
        return &program->lights[light].field;                                                       \
    }
    LIGHT_FIELDS(X)
#undef X
    return NULL;
}

/* Points one of the kiosk's own samplers at its unit. Returns false for any other. */
static bool connect_sampler(const char *name, GLint location, GLint length)
{
    static const GLint maps[MAX_LIGHTS] = {UNIT_SHADOW_MAPS, UNIT_SHADOW_MAPS + 1, UNIT_SHADOW_MAPS + 2};
    if (g_str_equal(name, "uShadowMaps[0]") || g_str_equal(name, "uFinishShadowMap"))
        glUniform1iv(location, MIN(length, MAX_LIGHTS), maps);
    else if (g_str_equal(name, "uFinishOpacity"))
        glUniform1i(location, UNIT_OPACITY);
    else
        return false;
    return true;
}

/* Fails on a uniform that neither the kiosk nor any scene could set. */
static bool take_uniform(struct program *program, GLuint index, char *log, size_t size)
{
    char name[128];
    GLint length;
    GLenum type, usual;
    glGetActiveUniform(program->id, index, sizeof name, NULL, &length, &type, name);
    const GLint location = glGetUniformLocation(program->id, name);
    GLint *place = (GLint *)program_own_uniform(program, name, &usual);
    const struct supply *supply = supply_find(name, type);
    const bool is_vector = type == GL_FLOAT_VEC2 || type == GL_FLOAT_VEC3 || type == GL_FLOAT_VEC4;

    if (place && type == usual) {
        *place = location;
    } else if (g_str_has_prefix(name, "gl_") ||
               (type == GL_SAMPLER_2D && connect_sampler(name, location, length))) {
        return true;
    } else if (supply || type == GL_FLOAT || type == GL_SAMPLER_2D || (is_vector && !place)) {
        const struct extra extra = {g_intern_string(name), location, type, supply};
        g_array_append_val(program->extras, extra);
    } else {
        g_snprintf(
            log, size,
            "error: nothing sets a uniform %s of this type; a scene sets floats, vectors and textures, and "
            "the manual lists the others",
            name);
        return false;
    }
    return true;
}

static const struct {
    const char *name;
    enum attribute location;
} attributes[] = {{"aPosition", A_POSITION}, {"aNormal", A_NORMAL},
                  {"aEntry", A_NORMAL},      {"aUv", A_UV},
                  {"aColor", A_COLOR},       {"aFinishShift", A_SHIFT},
                  {"aCorner", A_CORNER},     {"aCornerNormal", A_CORNER_NORMAL},
                  {"aTrial", A_TRIAL},       {"aTangent", A_TANGENT}};

static bool locate(struct program *program, char *log, size_t size)
{
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        program->attributes |= (unsigned)(glGetAttribLocation(program->id, attributes[i].name) >= 0)
                               << attributes[i].location;
    program->reads_tangents = glGetAttribLocation(program->id, "aTangent") >= 0;
    if (program->reads_tangents &&
        (glGetAttribLocation(program->id, "aCorner") >= 0 || program->attributes & 1 << A_CORNER_NORMAL)) {
        g_strlcpy(log, "error: a shader can read aTangent or a triangle's corner, but not both", size);
        return false;
    }
#define X(name, type) program->u##name = -1;
    UNIFORMS(X)
#undef X
#define X(field, type) .field = -1,
    for (int i = 0; i < MAX_LIGHTS; i++)
        program->lights[i] = (struct light_locations){LIGHT_FIELDS(X)};
#undef X

    GLint count = 0;
    glUseProgram(program->id);
    glGetProgramiv(program->id, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++)
        if (!take_uniform(program, i, log, size))
            return false;
    return true;
}

struct program *program_build(const struct shader_pair *pair, unsigned variant, char **failure)
{
    const char *fragment = pair->texts[STAGE_FRAGMENT];
    const bool clashes = !source_find(fragment, "#\\s*include") &&
                         source_find(fragment, "\\bu(Lights|ShadowLift|AmbientColor)\\b");
    char log[2048] = "";
    GLint ok = GL_TRUE;
    GLuint id = glCreateProgram();
    const char *culprit = NULL;
    for (enum shader_stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT && ok; stage++) {
        g_autofree char *source = source_assemble(pair->texts[stage], stage,
                                                  variant | pair->manner | (clashes ? VARIANT_PRIVATE : 0));
        GLuint shader = glCreateShader(stage == STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, (const char *const *)&source, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        glAttachShader(id, shader);
        glDeleteShader(shader);
        culprit = pair->names[stage];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        glBindAttribLocation(id, attributes[i].location, attributes[i].name);
    if (ok) {
        glLinkProgram(id);
        glGetProgramiv(id, GL_LINK_STATUS, &ok);
        glGetProgramInfoLog(id, sizeof log, NULL, log);
    }
    /* An attached shader keeps its source and its parse tree. */
    GLuint shaders[2];
    GLsizei count = 0;
    glGetAttachedShaders(id, 2, &count, shaders);
    while (count > 0)
        glDetachShader(id, shaders[--count]);

    struct program *program = g_new(struct program, 1);
    *program = (struct program){
        .id = id, .variant = variant, .extras = g_array_new(false, false, sizeof(struct extra))};
    if (ok && locate(program, log, sizeof log))
        return program;
    program_destroy(program);
    *failure = blame(log, culprit);
    return NULL;
}

void program_destroy(struct program *program)
{
    if (!program)
        return;
    glDeleteProgram(program->id);
    g_array_unref(program->extras);
    g_free(program);
}

const struct extra *program_extra(const struct program *program, const char *name)
{
    for (guint i = 0; i < program->extras->len; i++)
        if (uniform_name_suits(name, g_array_index(program->extras, struct extra, i).name))
            return &g_array_index(program->extras, struct extra, i);
    return NULL;
}

int extra_size(const struct extra *extra)
{
    return extra->type == GL_FLOAT ? 1
           : extra->type >= GL_FLOAT_VEC2 && extra->type <= GL_FLOAT_VEC4
               ? 2 + (int)(extra->type - GL_FLOAT_VEC2)
               : 0;
}

const struct extra *extra_measured_sampler(const struct program *program, const struct extra *extra)
{
    for (guint i = 0; extra->type == GL_FLOAT_VEC2 && i < program->extras->len; i++) {
        const struct extra *other = &g_array_index(program->extras, struct extra, i);
        if (other->type == GL_SAMPLER_2D && g_str_has_prefix(extra->name, other->name) &&
            g_str_equal(extra->name + strlen(other->name), "Resolution"))
            return other;
    }
    return NULL;
}

bool program_is_animated(const struct program *program)
{
    bool animated = program->uPhase >= 0;
    for (guint i = 0; i < program->extras->len; i++) {
        const struct supply *supply = g_array_index(program->extras, struct extra, i).supply;
        animated |= supply && supply->quantity <= QUANTITY_DATE;
    }
    return animated;
}

void attributes_enable(unsigned enabled)
{
    for (GLuint a = 0; a < ATTRIBUTE_COUNT; a++)
        (enabled >> a & 1 ? glEnableVertexAttribArray : glDisableVertexAttribArray)(a);
}
