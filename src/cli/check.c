#include "cli/standalone.h"
#include "exhibit/translation.h"
#include "exhibit/uniform.h"
#include "frame/keys.h"
#include "kiosk/vetting.h"
#include "overlay/coverage.h"
#include "render/programs.h"

struct checker {
    const struct exhibit *exhibit;
    GArray *states; /* each scene, with each of its presets and with each object */
    struct library *library;
    GHashTable *said;
    int status;
    bool has_gl;
    struct offscreen offscreen;
    struct programs programs;
    struct vetting *vetting;
};

static const struct state *state_at(const struct checker *checker, guint index)
{
    return &g_array_index(checker->states, struct state, index);
}

static void say_new(struct checker *checker, struct origin origin, const char *message)
{
    char *line = origin_describe(origin, message);
    if (g_hash_table_add(checker->said, line))
        say("%s", line);
}

static void refuse(struct checker *checker, struct origin origin, const char *cause)
{
    say_new(checker, origin, cause);
    if (checker->status == EXIT_SUCCESS)
        checker->status = EXIT_BAD_INPUT;
}

static void check_asset(struct checker *checker, struct asset_key key, struct origin origin)
{
    const struct asset *asset = library_get(checker->library, &key, true);
    library_wait(checker->library);
    if (asset->failure)
        refuse(checker, origin, asset->failure);
}

/* Whether a line that sets `id` can take effect in that state. A control's can in any. */
static bool reaches(const struct checker *checker, const struct state *state, int id, struct origin line)
{
    const GArray *bindings = checker->exhibit->bindings;
    for (guint i = 0; i < bindings->len; i++)
        if (origin_equal(g_array_index(bindings, struct binding, i).origin, line))
            return true;
    const struct scene *scene = state_scene(state);
    const struct preset *preset = state->preset < 0 ? NULL : &scene->presets[state->preset];
    const struct preset *layer = preset && preset->settings.given[id] ? preset : state_object(state);
    return origin_equal(layer && layer->settings.given[id] ? layer->origins[id] : scene->origins[id], line);
}

/* With the `up`, `crease` and `simplify` of each scene that shows it. */
static void check_mesh(struct checker *checker, const char *path, struct origin origin)
{
    const GPtrArray *folder = g_hash_table_lookup(checker->exhibit->folders, path);
    for (guint i = 0; i < (folder ? folder->len : 1); i++)
        for (guint n = 0; n < checker->states->len; n++)
            if (reaches(checker, state_at(checker, n), SET_MESH, origin))
                check_asset(checker,
                            key_for_mesh(state_at(checker, n), folder ? folder->pdata[i] : path, true),
                            origin);
}

static bool can_show_texture(const struct state *state)
{
    const struct scene *scene = state_scene(state);
    const int layout = settings_int(&state->settings, SET_LAYOUT);
    if (layout == LAYOUT_SPLIT && (shading_table[settings_int(&state->settings, SET_COMPARE)].shows_texture ||
                                   scene_has_knob(scene, SET_COMPARE)))
        return true;
    return shading_table[state_shading(state)].shows_texture || layout == LAYOUT_GRID ||
           scene_has_knob(scene, SET_SHADING) || scene_has_knob(scene, SET_LAYOUT);
}

static void check_texture(struct checker *checker, const char *path, struct origin origin)
{
    bool shown = false;
    for (guint n = 0; n < checker->states->len; n++) {
        const struct state *state = state_at(checker, n);
        shown |= reaches(checker, state, SET_TEXTURE, origin) && can_show_texture(state);
        for (int i = 0; i < state_scene(state)->uniform_count; i++)
            shown |=
                reaches(checker, state, SETTING_COUNT + i, origin) && state_shading(state) == SHADING_CUSTOM;
    }
    check_asset(checker, key_for_texture(state_at(checker, 0), path), origin);
    if (!shown)
        say_new(checker, origin,
                "warning: texture shows only with shading = blinn-phong or a shader of your own");
}

static void check_shader_file(struct checker *checker, const char *path, struct origin origin)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *beyond = shader_beyond_gles2(path, &error);
    if (error)
        refuse(checker, origin, error->message);
    if (beyond)
        say_new(checker, (struct origin){0}, beyond);
}

static void check_path(void *data, int id, const char *path, struct origin origin)
{
    if (id == SET_MESH)
        check_mesh(data, path, origin);
    else if (id == SET_TEXTURE)
        check_texture(data, path, origin);
    else if (id == SET_LOGO)
        check_asset(data, key_for_logo(state_at(data, 0), (struct rect){0, 0, 512, 64}), origin);
    else if (id != SET_FONT) /* which coverage_gaps() tries */
        check_shader_file(data, path, origin);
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
            say_new(checker, scene->origins[SETTING_COUNT + i], warning);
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
            refuse(checker, (struct origin){.file = settings_text(&state->settings, SET_FRAGMENT)}, cause);
    }
}

static void check_shaders(struct checker *checker, const struct state *state)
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
        refuse(checker, (struct origin){0}, shader->failure);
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
    say_new(checker, (struct origin){.file = fragment}, warning);
}

/* The kiosk never shows text that is hard to read, so a color that would be is changed. */
static void check_color(struct checker *checker, int id, uint32_t shown, uint32_t ground, const char *use)
{
    const uint32_t wanted = color_pack(checker->exhibit->settings.of[id].vector, 1);
    if (!checker->exhibit->settings.given[id] || shown == wanted)
        return;
    g_autofree char *warning =
        g_strdup_printf("warning: %s has a contrast of only %.1f:1 on the background #%06x, so %s #%06x",
                        setting_table[id].name, floorf(10 * color_contrast(wanted, ground)) / 10, ground >> 8,
                        use, shown >> 8);
    say_new(checker, checker->exhibit->origins[id], warning);
}

static void check_colors(struct checker *checker, const struct state *state)
{
    const struct theme theme =
        theme_derive(&checker->exhibit->settings, state->settings.of[SET_BACKGROUND].vector);
    check_color(checker, SET_TEXT_COLOR, theme.text, theme.ground, "to have 4.5:1 the text is");
    check_color(checker, SET_ACCENT, theme.accent, theme.ground, "to be seen the buttons are");
}

static GArray *list_states(const struct exhibit *exhibit)
{
    GArray *states = g_array_new(false, false, sizeof(struct state));
    for (int i = 0; i < exhibit->scene_count; i++) {
        struct state state = {.exhibit = exhibit};
        state_enter(&state, i);
        for (int preset = 0; preset <= exhibit->scenes[i].preset_count; preset++) {
            g_array_append_val(states, state);
            state_apply(&state, &(struct action){.type = ACTION_NEXT_PRESET});
        }
        for (state.mesh_steps = 1; state.mesh_steps < exhibit->objects->len; state.mesh_steps++) {
            state_enter(&state, i);
            g_array_append_val(states, state);
        }
    }
    return states;
}

static void check_exhibit(struct checker *checker)
{
    const struct exhibit *exhibit = checker->exhibit;
    for (guint i = 0; i < exhibit->warnings->len; i++)
        say_new(checker, (struct origin){0}, exhibit->warnings->pdata[i]);
    for (guint n = 0; n < checker->states->len; n++) {
        check_shaders(checker, state_at(checker, n));
        check_colors(checker, state_at(checker, n));
    }
    exhibit_each_path(exhibit, check_path, checker);

    bool users;
    g_autoptr(GPtrArray) missing = coverage_gaps(exhibit, &users);
    for (guint i = 0; i < missing->len; i++)
        (users ? refuse : say_new)(checker, (struct origin){0}, missing->pdata[i]);
}

static void print_summary(const struct exhibit *exhibit, bool warned)
{
    printf("ok%s; scenes:", warned ? ", but for the warnings" : "");
    for (int i = 0; i < exhibit->scene_count; i++)
        printf("%s %s", i ? "," : "", exhibit->scenes[i].name);
    for (guint i = 0; i < exhibit->objects->len; i++)
        printf("%s %s", i ? "," : "; objects:", exhibit_object(exhibit, i)->name);
    printf("; languages:");
    for (int i = 0; i < exhibit->language_count; i++)
        printf("%s %s", i ? "," : "", exhibit->languages[i]);
    for (guint i = 0; i < exhibit->left_out->len; i++)
        printf("%s %s", i ? "," : "\nscenes left out:", (const char *)exhibit->left_out->pdata[i]);
    putchar('\n');
    for (int i = 0; i < exhibit->language_count; i++) {
        g_autofree char *gaps = translation_gaps(exhibit, exhibit->languages[i]);
        if (*gaps)
            printf("not translated into %s:\n%s", exhibit->languages[i], gaps);
    }
}

int command_check(int argc, char **argv)
{
    if (!cli_parse(&(struct usage){.operands = "FILE...", .least = 1, .most = INT_MAX - 1}, &argc, &argv))
        return EXIT_BAD_INPUT;
    GError *error = NULL;
    argv[argc] = NULL;
    struct exhibit *exhibit =
        exhibit_load(&(struct exhibit_sources){.files = (const char *const *)argv + 1}, &error);
    if (!exhibit)
        return cli_fail(error, EXIT_BAD_INPUT);

    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) states = list_states(exhibit);
    struct checker checker = {
        .exhibit = exhibit, .states = states, .library = library_create(say_warnings, NULL), .said = said};
    check_exhibit(&checker);
    if (checker.status == EXIT_SUCCESS)
        print_summary(exhibit, g_hash_table_size(said) > 0);
    if (checker.has_gl)
        programs_finish(&checker.programs);
    vetting_destroy(checker.vetting);
    offscreen_finish(&checker.offscreen);
    library_destroy(checker.library);
    exhibit_destroy(exhibit);
    return checker.status;
}
