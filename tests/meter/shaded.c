/* On llvmpipe: reports what each draw shades and samples, and the objects that each frame leaves behind. */
#define GL_GLEXT_PROTOTYPES
#include "meter.h"

/* libGLESv2 exports none of desktop GL's own functions. */
#define DESKTOP(function) ((__typeof__(&(function)))eglGetProcAddress(#function))

enum {
    VERTEX_CACHE = 16,
    /* Mesa numbers objects from 1, so they are found by trying each number. */
    MAX_OBJECTS = 1024
};

static GLuint query;

/* The indices that miss a first-in, first-out cache. */
static int count_vertices(const struct draw *draw)
{
    /* Only the trial of a scene's own shader has its three indices in no buffer. */
    if (!draw->index_type || !meter_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING))
        return draw->count;
    if (draw->index_type != GL_UNSIGNED_SHORT)
        meter_fail("a draw's indices are not 16-bit ones");
    g_autofree GLushort *indices = g_new0(GLushort, (gsize)draw->count);
    DESKTOP(glGetBufferSubData)
    (GL_ELEMENT_ARRAY_BUFFER, (GLintptr)draw->indices, draw->count * (GLsizeiptr)sizeof *indices, indices);

    int cache[VERTEX_CACHE], misses = 0;
    for (GLsizei i = 0; i < draw->count; i++) {
        gboolean hit = FALSE;
        for (int slot = 0; slot < MIN(misses, VERTEX_CACHE); slot++)
            hit |= cache[slot] == indices[i];
        if (!hit)
            cache[misses++ % VERTEX_CACHE] = indices[i];
    }
    return misses;
}

static GLint level_parameter(GLuint texture, GLint level, GLenum name)
{
    GLint value = 0;
    DESKTOP(glGetTextureLevelParameteriv)(texture, level, name, &value);
    return value;
}

/* The Pi's GPUs pad a texel to a power of two. */
static int level_bytes(GLuint texture, GLint level)
{
    static const GLenum channels[] = {GL_TEXTURE_RED_SIZE,       GL_TEXTURE_GREEN_SIZE,
                                      GL_TEXTURE_BLUE_SIZE,      GL_TEXTURE_ALPHA_SIZE,
                                      GL_TEXTURE_LUMINANCE_SIZE, GL_TEXTURE_DEPTH_SIZE};
    int bits = 0, texel = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        bits += level_parameter(texture, level, channels[i]);
    while (8 * texel < bits)
        texel *= 2;
    return texel * level_parameter(texture, level, GL_TEXTURE_WIDTH) *
           level_parameter(texture, level, GL_TEXTURE_HEIGHT);
}

static void report_sampler(GLuint program, const char *name)
{
    GLint unit = 0;
    glGetUniformiv(program, glGetUniformLocation(program, name), &unit);
    const GLenum active = (GLenum)meter_integer(GL_ACTIVE_TEXTURE);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    const GLuint texture = (GLuint)meter_integer(GL_TEXTURE_BINDING_2D);
    glActiveTexture(active);
    if (texture)
        meter_event("texture", "\"id\": %u, \"sampler\": \"%s\", \"size\": \"%dx%d\", \"bytes\": %d", texture,
                    name, level_parameter(texture, 0, GL_TEXTURE_WIDTH),
                    level_parameter(texture, 0, GL_TEXTURE_HEIGHT), level_bytes(texture, 0));
}

/* Reports the textures that the program samples. Returns its uniforms' names, by which a reader can tell it.
 */
static char *report_uniforms(GLuint program)
{
    GString *names = g_string_new("");
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[256];
        GLint length;
        GLenum type;
        glGetActiveUniform(program, i, sizeof name, NULL, &length, &type, name);
        g_string_append_printf(names, "%s ", name);
        if (type > GL_SAMPLER_2D && type <= GL_SAMPLER_2D_RECT_SHADOW)
            meter_fail("a sampler is not a sampler2D");
        for (int element = 0; type == GL_SAMPLER_2D && element < length; element++) {
            const int stem = (int)(strlen(name) - strlen("[0]"));
            g_autofree char *sampler =
                element ? g_strdup_printf("%.*s[%d]", stem, name, element) : g_strdup(name);
            report_sampler(program, sampler);
        }
    }
    return g_string_free(names, FALSE);
}

void meter_before_draw(const struct draw *draw)
{
    g_autofree char *uniforms = report_uniforms((GLuint)meter_integer(GL_CURRENT_PROGRAM));
    meter_event("shaded", "\"vertices\": %d, \"uniforms\": \"%s\"", count_vertices(draw), uniforms);
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
}

void meter_after_draw(void)
{
    GLuint fragments = 0;
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &fragments);
    glDeleteQueries(1, &query);
    meter_event("shaded", "\"fragments\": %u", fragments);
}

/* A static buffer is known by its contents. Any other is filled anew by each scene. */
static void report_buffer(GLuint buffer)
{
    GLint size = 0, usage = 0;
    DESKTOP(glGetNamedBufferParameteriv)(buffer, GL_BUFFER_SIZE, &size);
    DESKTOP(glGetNamedBufferParameteriv)(buffer, GL_BUFFER_USAGE, &usage);
    if (usage != GL_STATIC_DRAW || size == 0)
        return;
    void *contents = g_malloc((gsize)size);
    DESKTOP(glGetNamedBufferSubData)(buffer, 0, size, contents);
    g_autoptr(GBytes) bytes = g_bytes_new_take(contents, (gsize)size);
    meter_event("object", "\"name\": \"buffer %08x\", \"bytes\": %d", g_bytes_hash(bytes), size);
}

static void report_texture(GLuint texture)
{
    int bytes = 0;
    for (GLint level = 0; level_bytes(texture, level) > 0; level++)
        bytes += level_bytes(texture, level);
    meter_event("object", "\"name\": \"texture\", \"bytes\": %d", bytes);
}

/* vc4 keeps even a 16-bit depth in four bytes. */
static void report_renderbuffer(GLuint renderbuffer)
{
    GLint width = 0, height = 0;
    DESKTOP(glGetNamedRenderbufferParameteriv)(renderbuffer, GL_RENDERBUFFER_WIDTH, &width);
    DESKTOP(glGetNamedRenderbufferParameteriv)(renderbuffer, GL_RENDERBUFFER_HEIGHT, &height);
    meter_event("object", "\"name\": \"renderbuffer\", \"bytes\": %d", 4 * width * height);
}

void meter_end_frame(void)
{
    for (GLuint name = 1; name <= MAX_OBJECTS; name++) {
        if (glIsBuffer(name))
            report_buffer(name);
        if (glIsTexture(name))
            report_texture(name);
        if (glIsRenderbuffer(name))
            report_renderbuffer(name);
    }
    if (glIsBuffer(MAX_OBJECTS) || glIsTexture(MAX_OBJECTS) || glIsRenderbuffer(MAX_OBJECTS))
        meter_fail("there are more objects than it looks for");
}
