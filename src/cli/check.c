#include "cli/checker.h"
#include "exhibit/translation.h"
#include "frame/keys.h"
#include "overlay/coverage.h"

static const struct state *state_at(const struct checker *checker, guint index)
{
    return &g_array_index(checker->states, struct state, index);
}

void checker_say(struct checker *checker, struct origin origin, const char *message)
{
    char *line = origin_describe(origin, message);
    if (g_hash_table_add(checker->said, line))
        say("%s", line);
}

void checker_refuse(struct checker *checker, struct origin origin, const char *cause)
{
    checker_say(checker, origin, cause);
    if (checker->status == EXIT_SUCCESS)
        checker->status = EXIT_BAD_INPUT;
}

static void check_asset(struct checker *checker, struct asset_key key, struct origin origin)
{
    const struct asset *asset = library_get(checker->library, &key, true);
    library_wait(checker->library);
    if (asset->failure)
        checker_refuse(checker, origin, asset->failure);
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
        checker_say(checker, origin,
                    "warning: texture shows only with shading = blinn-phong or a shader of your own");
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
    checker_say(checker, checker->exhibit->origins[id], warning);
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
        checker_say(checker, (struct origin){0}, exhibit->warnings->pdata[i]);
    for (guint n = 0; n < checker->states->len; n++) {
        check_shaders(checker, state_at(checker, n));
        check_colors(checker, state_at(checker, n));
    }
    exhibit_each_path(exhibit, check_path, checker);

    bool users;
    g_autoptr(GPtrArray) missing = coverage_gaps(exhibit, &users);
    for (guint i = 0; i < missing->len; i++)
        (users ? checker_refuse : checker_say)(checker, (struct origin){0}, missing->pdata[i]);
    if (checker->status == EXIT_SUCCESS)
        check_text(checker);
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
