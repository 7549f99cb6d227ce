#include "render/programs.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/log.h"
#include "display/gpu.h"

enum {
    MAX_SHADER_BYTES = 1 << 20
};

static const char *const built_in_files[PROGRAM_KINDS][2] = {
    [SHADING_FLAT] = {"gouraud.vert", "gouraud.frag"},
    [SHADING_GOURAUD] = {"gouraud.vert", "gouraud.frag"},
    [SHADING_PHONG] = {"phong.vert", "phong.frag"},
    [SHADING_BLINN_PHONG] = {"phong.vert", "blinn-phong.frag"},
    [SHADING_SPOTLIGHT] = {"spotlight.vert", "spotlight.frag"},
    [PROGRAM_WIRE] = {"wire.vert", "wire.frag"},
    [PROGRAM_INK] = {"screen.vert", "ink.frag"},
    [PROGRAM_FLOOR] = {"screen.vert", "floor.frag"},
    [PROGRAM_ENLARGE] = {"screen.vert", "enlarge.frag"},
    [PROGRAM_PLOT] = {"screen.vert", "plot.frag"},
};

/* Mesa writes "0:12(5): error: ..."; this makes it "path:12: error: ...". */
static char *blame(const char *log, const char *path)
{
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(log, -1));
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    GString *report = g_string_new("");
    for (char **line = lines; *line; line++) {
        char *end = *line;
        guint64 number = g_str_has_prefix(*line, "0:") ? g_ascii_strtoull(*line + 2, &end, 10) : 0;
        const char *cause = end > *line && strstr(end, ": ") ? strstr(end, ": ") + 2 : *line;
        g_autofree char *described = origin_describe((struct origin){path, (int)MIN(number, INT_MAX)}, cause);
        if (**line)
            g_string_append_printf(report, "%s%s", report->len ? "\n" : "", described);
    }
    if (!report->len)
        g_string_printf(report, "%s: does not compile", path);
    return g_string_free(report, false);
}

/* Gives the name and type of a program's uniforms, one index after another. */
static bool list_uniform(GLuint id, GLint index, char name[128], GLenum *type)
{
    GLint count = 0, length;
    glGetProgramiv(id, GL_ACTIVE_UNIFORMS, &count);
    if (index < count)
        glGetActiveUniform(id, (GLuint)index, 128, NULL, &length, type, name);
    return index < count;
}

GLint program_uniform(const struct program *program, const char *name, GLenum type)
{
    char other[128];
    GLenum other_type;
    for (GLint i = 0; list_uniform(program->id, i, other, &other_type); i++)
        if (other_type == type && g_str_equal(name, other))
            return glGetUniformLocation(program->id, name);
    return -1;
}

/* Fails on a uniform that nothing could ever set: one that is neither the kiosk's, a slider's, nor the
 * texture. */
static bool check_uniforms(GLuint id, char *log, size_t size)
{
    char name[128];
    GLenum type;
    for (GLint i = 0; list_uniform(id, i, name, &type); i++) {
#define X(known, known_type) || (type == GL_##known_type && g_str_equal(name, "u" #known))
        if (type == GL_FLOAT || type == GL_SAMPLER_2D || g_str_has_prefix(name, "gl_") UNIFORMS(X))
            continue;
#undef X
        g_snprintf(log, size,
                   "error: nothing sets a uniform %s of this type; a slider's is a float, and the manual "
                   "lists the others",
                   name);
        return false;
    }
    return true;
}

/* On failure the program keeps what it was, and gains a `failure`. */
static void build(struct program *program, const char *const names[2], char *const sources[2])
{
    static const char *const attribute_names[] = {"aPosition", "aNormal", "aUv", "aColor", "aLitPosition"};
    char log[2048] = "";
    GLint ok = GL_TRUE;
    GLuint id = glCreateProgram();
    const char *culprit = names[1];
    for (int stage = 0; stage < 2 && ok; stage++) {
        GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, (const char *const *)&sources[stage], NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        glAttachShader(id, shader);
        glDeleteShader(shader);
        culprit = names[stage];
    }
    for (GLuint a = 0; a < ATTRIBUTE_COUNT; a++)
        glBindAttribLocation(id, a, attribute_names[a]);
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
    if (!ok || !check_uniforms(id, log, sizeof log)) {
        glDeleteProgram(id);
        program->failure = blame(log, culprit);
        return;
    }

    glDeleteProgram(program->id);
    program->id = id;
    program->trial = UNTRIED;
    program->attributes = 0;
    for (int a = 0; a < ATTRIBUTE_COUNT; a++)
        program->attributes |= (unsigned)(glGetAttribLocation(id, attribute_names[a]) >= 0) << a;
#define X(name, type) program->u##name = program_uniform(program, "u" #name, GL_##type);
    UNIFORMS(X)
#undef X
}

static char *assemble(const struct programs *programs, int kind, unsigned variant, int stage)
{
    static const char *const variant_names[] = {"PAINTED", "TEXTURED",  "FALLOFF",
                                                "OUTLINE", "FINE_MESH", "UNTINTED"};
    /* The shaders are GLSL ES 1.00. Only flat shading gains from 3.00, and these lines are all the
     * difference. */
    static const char *const as_300[] = {
        "#version 300 es\n#define FLAT flat\n#define attribute in\n#define varying out\n",
        "#version 300 es\n#define FLAT flat\n#define varying in\n#define texture2D texture\n"
        "#define gl_FragColor fragColor\nout highp vec4 fragColor;\n"};

    bool flat = kind == SHADING_FLAT;
    GString *source = g_string_new(flat && programs->gles3 ? as_300[stage] : "#version 100\n#define FLAT\n");
    g_string_append(source, stage ? "precision highp float;\n" : "#define VERTEX_SHADER\n");
    /* vc4 refines each root with four more instructions. Logarithms would be too coarse in a Mali-400's half
     * floats. */
    if (!programs->gles3 && !g_str_has_prefix(gpu_name(), "Mali"))
        g_string_append(source, "#define SLOW_ROOTS\n");
    if (flat && !programs->gles3)
        g_string_append(source, "#define SHARED_CORNER\n");
    for (size_t i = 0; i < G_N_ELEMENTS(variant_names); i++)
        if (variant >> i & 1)
            g_string_append_printf(source, "#define %s\n", variant_names[i]);
    if (variant >= VARIANT_SQUARING)
        g_string_append_printf(source, "#define SQUARINGS %u\n", variant / VARIANT_SQUARING);
    if (kind <= PROGRAM_WIRE)
        g_string_append(g_string_append(source, embedded_text("lighting.glsl")),
                        embedded_text("surface.glsl"));
    return g_string_free(g_string_append(source, embedded_text(built_in_files[kind][stage])), false);
}

struct program *programs_get(struct programs *programs, int kind, unsigned variant)
{
    void *key = GUINT_TO_POINTER(variant * PROGRAM_KINDS + (unsigned)kind);
    struct program *program = g_hash_table_lookup(programs->built_in, key);
    if (!program) {
        program = g_new0(struct program, 1);
        g_hash_table_insert(programs->built_in, key, program);
        g_autofree char *vertex = assemble(programs, kind, variant, 0);
        g_autofree char *fragment = assemble(programs, kind, variant, 1);
        build(program, built_in_files[kind], (char *[]){vertex, fragment});
    }
    return program;
}

static bool load_custom(struct program *program)
{
    const char *vertex_path = program->paths[0], *fragment_path = program->paths[1];
    uint64_t stamp = 3 * file_stamp(fragment_path) + (vertex_path ? file_stamp(vertex_path) : 0) + 1;
    if (stamp == program->stamp)
        return false;
    program->stamp = stamp;
    g_clear_pointer(&program->failure, g_free);

    /* The text goes in untouched, so the compiler's line numbers are the user's. */
    g_autoptr(GError) error = NULL;
    g_autofree char *fragment = file_read_text(fragment_path, MAX_SHADER_BYTES, &error);
    g_autofree char *vertex = NULL;
    if (fragment && vertex_path)
        vertex = file_read_text(vertex_path, MAX_SHADER_BYTES, &error);
    else if (fragment)
        vertex = g_strconcat(strstr(fragment, "#version 300")
                                 ? "#version 300 es\n#define attribute in\n#define varying out\n"
                                 : "",
                             embedded_text("custom.vert"), NULL);
    if (error)
        program->failure = g_utf8_make_valid(error->message, -1);
    else
        build(program, (const char *[]){vertex_path ? vertex_path : "custom.vert", fragment_path},
              (char *[]){vertex, fragment});
    return true;
}

struct program *programs_get_custom(struct programs *programs, const char *vertex, const char *fragment)
{
    for (guint i = 0; i < programs->custom->len; i++) {
        struct program *program = programs->custom->pdata[i];
        if (program->paths[0] == vertex && program->paths[1] == fragment)
            return program;
    }
    struct program *program = g_new0(struct program, 1);
    program->paths[0] = vertex;
    program->paths[1] = fragment;
    g_ptr_array_add(programs->custom, program);
    load_custom(program);
    return program;
}

bool programs_refresh(struct programs *programs)
{
    bool changed = false;
    for (guint i = 0; i < programs->custom->len; i++)
        changed |= load_custom(programs->custom->pdata[i]);
    return changed;
}

static void release(void *data)
{
    struct program *program = data;
    glDeleteProgram(program->id);
    g_free(program->failure);
    g_free(program);
}

void programs_init(struct programs *programs)
{
    *programs = (struct programs){.gles3 = gpu_is_gles3(),
                                  .software = gpu_is_software(),
                                  .built_in = g_hash_table_new_full(NULL, NULL, NULL, release),
                                  .custom = g_ptr_array_new_with_free_func(release)};
}

void programs_finish(struct programs *programs)
{
    g_hash_table_unref(programs->built_in);
    g_ptr_array_unref(programs->custom);
}

char *shader_beyond_gles2(const char *path, GError **error)
{
    /* Mesa holds GLSL ES 1.00 to its rules on every GPU, so only a directive can ask for more. */
    g_autofree char *source = file_read_text(path, MAX_SHADER_BYTES, error);
    g_auto(GStrv) lines = g_strsplit(source ? source : "", "\n", -1);
    for (int i = 0; lines[i]; i++)
        if (g_regex_match_simple("^\\s*#\\s*(version\\s+3|extension\\s+\\w+\\s*:\\s*(enable|require))",
                                 lines[i], 0, 0))
            return g_strdup_printf(
                "%s:%d: warning: \"%s\" would not run on plain GLES 2.0, as in a Raspberry Pi 0-3", path,
                i + 1, g_strstrip(lines[i]));
    return NULL;
}
