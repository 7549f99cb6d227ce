#include "render/programs.h"

#include "base/embedded.h"
#include "base/file.h"
#include "display/gpu.h"
#include "exhibit/value.h"
#include "render/trial.h"

enum {
    MAX_SHADER_BYTES = 1 << 20
};

static GHashTable *variants_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)program_destroy);
}

const struct program *shader_program(struct shader *shader, unsigned variant)
{
    const bool custom = shader->paths[STAGE_FRAGMENT];
    if (!shader->pair.texts[STAGE_FRAGMENT])
        return NULL;
    if (custom && variant & VARIANT_SHADOWS && !shader->reads_shadow_maps)
        variant |= VARIANT_DARKEN;
    if (custom && !shader->uses_library)
        variant &= VARIANTS_FINISHED;

    struct program *program;
    if (!g_hash_table_lookup_extended(shader->variants, GUINT_TO_POINTER(variant), NULL, (void **)&program)) {
        g_autofree char *failure = NULL;
        program = program_build(&shader->pair, variant, &failure);
        if (!program && !custom)
            g_error("a built-in shader does not compile: %s", failure);
        /* vc4 may have the registers for a shader, but not for what is added to it. */
        if (custom && program && variant && !gpu_is_gles3() && !trial_passes(&shader->pair, variant))
            g_clear_pointer(&program, program_destroy);
        g_hash_table_insert(shader->variants, GUINT_TO_POINTER(variant), program);
    }
    return program ? program : g_hash_table_lookup(shader->variants, NULL);
}

static struct program *build_with(struct shader_pair *pair, const char *vertex, char **failure)
{
    pair->names[STAGE_VERTEX] = vertex;
    pair->texts[STAGE_VERTEX] = embedded_text(vertex);
    return program_build(pair, 0, failure);
}

/* Shadertoy's GLSL ES 3.00 is tried as 1.00 first, which every board has. */
static struct program *build_picture(struct shader *shader, struct shader_pair *pair, char **failure)
{
    struct program *program = build_with(pair, "picture.vert", failure);
    if (program || !(pair->manner & VARIANT_TOY) || !gpu_is_gles3())
        return program;
    shader->not_100 = g_steal_pointer(failure);
    pair->manner |= VARIANT_300;
    return program_build(pair, 0, failure);
}

/* A lone fragment shader goes with its scene's vertex shader, or else with any built-in one that suits it. */
static struct program *build_custom(struct shader *shader, struct shader_pair *pair, char **failure)
{
    g_clear_pointer(&shader->not_100, g_free);
    pair->manner = source_manner(pair->texts[STAGE_FRAGMENT]);
    if (shader->paths[STAGE_VERTEX]) {
        pair->manner &= VARIANT_300;
        return program_build(pair, 0, failure);
    }
    if (pair->manner & VARIANT_PICTURE)
        return build_picture(shader, pair, failure);
    if (source_find(pair->texts[STAGE_FRAGMENT], "\\b(varying|in)\\s[^;()]*\\bvTangent\\b"))
        return build_with(pair, "tangent.vert", failure);

    struct program *program = NULL;
    for (unsigned i = 0; i < SHADING_COUNT && !program; i++) {
        g_autofree char *other = NULL;
        program =
            build_with(pair, shading_table[(shader->shading + SHADING_COUNT - i) % SHADING_COUNT].vertex,
                       i == 0 ? failure : &other);
    }
    if (program)
        g_clear_pointer(failure, g_free);
    return program;
}

static GPtrArray *list_vectors(const struct program *program)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < program->extras->len; i++) {
        const struct extra *extra = &g_array_index(program->extras, struct extra, i);
        if (extra_size(extra) > 1 && !extra->supply && !extra_measured_sampler(program, extra))
            g_ptr_array_add(names, (void *)extra->name);
    }
    return names;
}

static void unload(struct shader *shader)
{
    g_hash_table_remove_all(shader->variants);
    shader->pair = (struct shader_pair){0};
    g_clear_pointer(&shader->vectors, g_ptr_array_unref);
    g_clear_pointer(&shader->files[STAGE_VERTEX], g_free);
    g_clear_pointer(&shader->files[STAGE_FRAGMENT], g_free);
}

/* If they do not work, the last good ones stay. */
static void adopt(struct shader *shader, const struct shader_draft *draft)
{
    static unsigned last_serial = SHADER_KINDS;
    g_autofree char *vertex = g_strdup(draft->vertex);
    g_autofree char *fragment = g_strdup(draft->fragment);
    struct shader_pair pair = {{draft->vertex_path, draft->fragment_path}, {vertex, fragment}, 0};
    struct program *program = build_custom(shader, &pair, &shader->failure);
    if (program && !gpu_is_gles3() && !trial_passes(&pair, 0)) {
        shader->failure = g_strdup_printf("%s: it draws nothing on this GPU, perhaps for want of registers",
                                          draft->fragment_path);
        g_clear_pointer(&program, program_destroy);
    }
    if (!program)
        return;

    unload(shader);
    g_hash_table_insert(shader->variants, NULL, program);
    shader->pair = pair;
    shader->serial = ++last_serial;
    shader->vectors = list_vectors(program);
    shader->uses_library =
        source_find(fragment, "#\\s*include") || (vertex && source_find(vertex, "#\\s*include"));
    shader->reads_shadow_maps = source_find(fragment, "\\buShadowMaps\\b");
    shader->takes_derivatives = source_find(fragment, "\\b(dFd[xy]|fwidth)\\b");
    shader->files[STAGE_VERTEX] = g_steal_pointer(&vertex);
    shader->files[STAGE_FRAGMENT] = g_steal_pointer(&fragment);
}

static void hold_back(struct shader *shader, const struct shader_draft *draft, enum verdict verdict)
{
    /* The text on show is in doubt itself when its sliders have been given other ranges. */
    if (g_strcmp0(draft->vertex, shader->files[STAGE_VERTEX]) == 0 &&
        g_strcmp0(draft->fragment, shader->files[STAGE_FRAGMENT]) == 0)
        unload(shader);
    if (verdict != VERDICT_PENDING)
        shader->failure = g_strdup_printf(
            "%s%s%s: %s", draft->vertex ? draft->vertex_path : "", draft->vertex ? " with " : "",
            draft->fragment_path,
            verdict == VERDICT_CRASHED
                ? "it crashes the GPU's driver"
                : "it takes too long to compile or to draw; look for a loop that does not end");
}

/* Code that is copied from a web page comes with no-break spaces and typographic minus signs. */
static char *read_shader(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, MAX_SHADER_BYTES, error);
    return text ? text_plain(text) : NULL;
}

static bool load_custom(struct shader *shader, struct shader_gate gate)
{
    const char *const *paths = shader->paths;
    g_autoptr(GError) error = NULL;
    g_autofree char *fragment = read_shader(paths[STAGE_FRAGMENT], &error);
    g_autofree char *vertex =
        fragment && paths[STAGE_VERTEX] ? read_shader(paths[STAGE_VERTEX], &error) : NULL;
    const struct shader_draft draft = {paths[STAGE_VERTEX], paths[STAGE_FRAGMENT], vertex, fragment,
                                       shader->shading};
    const enum verdict verdict = !error && gate.judge ? gate.judge(gate.data, &draft) : VERDICT_PASSED;
    g_autofree char *attempt = error ? g_utf8_make_valid(error->message, -1)
                                     : g_strdup_printf("%d\f%s\f%s", verdict, vertex ? vertex : "", fragment);
    if (g_strcmp0(attempt, shader->attempt) == 0)
        return false;
    g_free(shader->attempt);
    shader->attempt = g_steal_pointer(&attempt);

    g_clear_pointer(&shader->failure, g_free);
    if (error)
        shader->failure = g_strdup(shader->attempt);
    else if (verdict == VERDICT_PASSED)
        adopt(shader, &draft);
    else
        hold_back(shader, &draft, verdict);
    return true;
}

struct shader *programs_custom(struct programs *programs, const char *vertex, const char *fragment,
                               enum shading shading)
{
    for (guint i = 0; i < programs->custom->len; i++) {
        struct shader *shader = programs->custom->pdata[i];
        if (shader->paths[STAGE_VERTEX] == vertex && shader->paths[STAGE_FRAGMENT] == fragment &&
            (vertex || shader->shading == shading)) {
            shader->unused = false;
            return shader;
        }
    }
    struct shader *shader = g_new(struct shader, 1);
    *shader = (struct shader){.variants = variants_new(), .paths = {vertex, fragment}, .shading = shading};
    g_ptr_array_add(programs->custom, shader);
    load_custom(shader, programs->gate);
    return shader;
}

bool programs_refresh(struct programs *programs)
{
    bool changed = false;
    for (guint i = 0; i < programs->custom->len; i++)
        changed |= load_custom(programs->custom->pdata[i], programs->gate);
    return changed;
}

void programs_sweep(struct programs *programs)
{
    for (guint i = programs->custom->len; i-- > 0;) {
        struct shader *shader = programs->custom->pdata[i];
        if (shader->unused)
            g_ptr_array_remove_index(programs->custom, i);
        else
            shader->unused = true;
    }
}

static void release_custom(void *data)
{
    struct shader *shader = data;
    unload(shader);
    g_hash_table_unref(shader->variants);
    g_free(shader->attempt);
    g_free(shader->failure);
    g_free(shader->not_100);
    g_free(shader);
}

void programs_init(struct programs *programs)
{
    static const char *const files[SHADER_KINDS][2] = {
        [SHADER_PLAIN] = {"phong.vert", "plain.frag"},   [SHADER_FIXTURE] = {"fixture.vert", "tint.frag"},
        [SHADER_EVEN_ROOM] = {"room.vert", "tint.frag"}, [SHADER_PATTERNED_ROOM] = {"room.vert", "room.frag"},
        [SHADER_BEAM] = {"beam.vert", "beam.frag"},      [SHADER_INK] = {"screen.vert", "ink.frag"},
        [SHADER_PLOT] = {"screen.vert", "plot.frag"},    [SHADER_FILL] = {"screen.vert", "plain.frag"},
        [SHADER_LOGO] = {"screen.vert", "logo.frag"},
    };
    *programs = (struct programs){.custom = g_ptr_array_new_with_free_func(release_custom)};
    for (int kind = 0; kind < SHADER_KINDS; kind++) {
        const char *vertex = kind < SHADING_COUNT ? shading_table[kind].vertex : files[kind][STAGE_VERTEX];
        const char *fragment =
            kind < SHADING_COUNT ? shading_table[kind].fragment : files[kind][STAGE_FRAGMENT];
        programs->built_in[kind] =
            (struct shader){.pair = {{vertex, fragment}, {embedded_text(vertex), embedded_text(fragment)}, 0},
                            .serial = (unsigned)kind + 1,
                            .variants = variants_new()};
    }
}

void programs_finish(struct programs *programs)
{
    for (int kind = 0; kind < SHADER_KINDS; kind++)
        g_hash_table_unref(programs->built_in[kind].variants);
    g_ptr_array_unref(programs->custom);
}

char *shader_beyond_gles2(const char *path, GError **error)
{
    /* Mesa holds GLSL ES 1.00 to its rules on every GPU, so only a directive can ask for more. */
    g_autofree char *source = read_shader(path, error);
    const int line =
        source ? source_find(source, "^[ \\t]*#\\s*(version\\s+3|extension\\s+\\w+\\s*:\\s*(enable|require))")
               : 0;
    if (!line)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    return g_strdup_printf("%s:%d: warning: \"%s\" would not run on plain GLES 2.0, as in a Raspberry Pi 0-3",
                           path, line, g_strstrip(lines[line - 1]));
}
