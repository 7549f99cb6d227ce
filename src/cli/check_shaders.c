#include "cli/checker.h"
#include "exhibit/uniform.h"

void check_shader_file(struct checker *checker, const char *path, struct origin origin)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *beyond = shader_beyond_gles2(path, &error);
    if (error)
        checker_refuse(checker, origin, error->message);
    if (beyond)
        checker_say(checker, (struct origin){0}, beyond);
}

static void on_verdict(void *programs)
{
    programs_refresh(programs);
}

static bool start_gl(struct checker *checker)
{
    if (checker->has_gl || checker->status == EXIT_FAILURE)
        return checker->has_gl;
    GError *error = NULL;
    if (!offscreen_init(&checker->offscreen, 16, 16, false, &error)) {
        checker->status = cli_fail(error, EXIT_FAILURE);
        return false;
    }
    programs_init(&checker->programs);
    checker->vetting = vetting_create(&checker->exhibit, on_verdict, &checker->programs);
    checker->programs.gate = vetting_gate(checker->vetting);
    return checker->has_gl = true;
}

/* How many numbers the shaders want in a uniform of that name: 0 for a sampler, -1 if they have none. */
static int size_wanted(const struct program *program, const char *name)
{
    GLenum type = 0;
    const GLint *own = program_own_uniform(program, name, &type);
    const struct extra *extra = program_extra(program, name);
    if (own && *own >= 0)
        return type == GL_FLOAT ? 1 : type == GL_FLOAT_VEC3 ? 3 : -1;
    return extra ? extra_size(extra) : -1;
}

static bool scene_sets(const struct scene *scene, const struct extra *extra)
{
    for (const struct setting *uniform = scene->uniforms; uniform < scene->uniforms + scene->uniform_count;
         uniform++)
        if (uniform_name_suits(uniform_name(uniform), extra->name) &&
            uniform_size_suits(uniform_size(uniform), extra_size(extra)))
            return true;
    return false;
}

static char *describe_unset(const struct scene *scene, const struct extra *extra)
{
    static const char *const samples[] = {"picture.png", "0, 0.5, 1", "(1, 0)", "(1, 0.5, 0)",
                                          "(1, 0.5, 0, 1)"};
    const int size = extra_size(extra);
    return g_strdup_printf("nothing sets the %s %s; give it a %s under [%s]: %s.%s = %s",
                           size ? "uniform" : "sampler", extra->name,
                           size == 0   ? "picture"
                           : size == 1 ? "slider"
                                       : "value",
                           scene->owner, size ? "uniform" : "texture", extra->name, samples[size]);
}

/* Each line of the scene needs a uniform, and each uniform a line. */
static void check_uniforms(struct checker *checker, const struct state *state, const struct program *program)
{
    static const char *const types[] = {"sampler2D", "float", "vec2", "vec3", "vec4"};
    const struct scene *scene = state_scene(state);
    for (int i = 0; i < scene->uniform_count && state->preset < 0; i++) {
        const char *name = uniform_name(&scene->uniforms[i]);
        const int size = uniform_size(&scene->uniforms[i]);
        g_autofree char *warning =
            g_strdup_printf("warning: the shaders read no uniform %s %s, so its %s does nothing", types[size],
                            name, size == 1 ? "slider" : "line");
        if (!uniform_size_suits(size, size_wanted(program, name)))
            checker_say(checker, scene->origins[SETTING_COUNT + i], warning);
    }

    /* One sampler may go without a line, whatever it is called, and read the scene's `texture`. */
    const struct extra *usual = program_extra(program, "uTexture");
    for (guint i = 0; i < program->extras->len; i++) {
        const struct extra *extra = &g_array_index(program->extras, struct extra, i);
        if (extra->supply || scene_sets(scene, extra) || extra_measured_sampler(program, extra))
            continue;
        if (!usual && extra->type == GL_SAMPLER_2D)
            usual = extra;
        g_autofree char *cause = describe_unset(scene, extra);
        if (extra != usual)
            checker_refuse(checker, (struct origin){.file = settings_text(&state->settings, SET_FRAGMENT)},
                           cause);
    }
}

void check_shaders(struct checker *checker, const struct state *state)
{
    const char *vertex = settings_text(&state->settings, SET_VERTEX),
               *fragment = settings_text(&state->settings, SET_FRAGMENT);
    if (!fragment || access(fragment, R_OK) != 0 || (vertex && access(vertex, R_OK) != 0) ||
        !start_gl(checker))
        return;
    struct shader *shader = programs_custom(&checker->programs, vertex, fragment,
                                            (enum shading)settings_int(&state->settings, SET_SHADING));
    while (vetting_is_busy(checker->vetting))
        g_main_context_iteration(NULL, true);
    if (shader->failure) {
        checker_refuse(checker, (struct origin){0}, shader->failure);
        return;
    }
    check_uniforms(checker, state, shader_program(shader, 0));
    if (!(shader->pair.manner & VARIANT_TOY) || !(shader->not_100 || shader->takes_derivatives))
        return;
    const char *cause = shader->not_100 ? shader->not_100 : "it has no dFdx, dFdy or fwidth";
    const char *first_error =
        g_strrstr_len(cause, strstr(cause, "error") ? strstr(cause, "error") - cause : 0, "\n");
    cause = first_error ? first_error + 1 : cause;
    g_autofree char *warning = g_strdup_printf("warning: it would not run on a Raspberry Pi 0-3 (%.*s)",
                                               (int)strcspn(cause, "\n"), cause);
    checker_say(checker, (struct origin){.file = fragment}, warning);
}
