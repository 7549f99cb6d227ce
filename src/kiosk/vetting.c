#include "kiosk/vetting.h"

#include "base/clock.h"
#include "base/log.h"
#include "exhibit/value.h"

#include <errno.h>
#include <gio/gio.h>
#include <sys/mman.h>
#include <sys/wait.h>

/* The child holds each frame to a limit of its own. This one is for whatever else may hang. */
#define LONGEST_TRIAL (120 * SECOND)

struct vetting {
    const struct exhibit *const *exhibit;
    void (*decided)(void *data);
    void *data;
    GHashTable *verdicts; /* by the digest of a trial */

    /* The trial that is running. */
    char *digest;
    GPid child;
    guint watch;
    struct alarm *deadline;
};

static void decide(struct vetting *vetting, enum verdict verdict)
{
    g_hash_table_insert(vetting->verdicts, g_steal_pointer(&vetting->digest), GINT_TO_POINTER(verdict));
}

/* A child that ends by itself has nothing against the shader, even if it found no GPU or a syntax error. */
static void on_child_ended(GPid child, int status, void *data)
{
    struct vetting *vetting = data;
    vetting->watch = 0;
    alarm_set(vetting->deadline, NEVER);
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    decide(vetting, !signal                                                       ? VERDICT_PASSED
                    : signal == SIGALRM || signal == SIGPROF || signal == SIGKILL ? VERDICT_TOO_SLOW
                                                                                  : VERDICT_CRASHED);
    vetting->decided(vetting->data);
}

static void stop_child(void *data)
{
    kill(((struct vetting *)data)->child, SIGKILL);
}

/* The child is given the very text that was read, since the file may change again meanwhile. */
static int file_of(const char *text)
{
    int fd = memfd_create("kmslight-shader", MFD_CLOEXEC);
    if (fd >= 0 && write(fd, text, strlen(text)) != (ssize_t)strlen(text)) {
        close(fd);
        return -1;
    }
    return fd;
}

static bool start(struct vetting *vetting, const struct shader_draft *draft, char **command, GError **error)
{
    const int files[] = {file_of(draft->fragment), file_of(draft->vertex ? draft->vertex : "")};
    const bool started =
        MIN(files[0], files[1]) < 0
            ? fail(error, "%s", g_strerror(errno))
            : g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)command, NULL,
                                               G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                                               NULL, -1, -1, -1, files, (const int[]){3, 4},
                                               G_N_ELEMENTS(files), &vetting->child, NULL, NULL, NULL, error);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i] >= 0)
            close(files[i]);
    if (!started)
        return false;
    vetting->watch = g_child_watch_add(vetting->child, on_child_ended, vetting);
    alarm_set(vetting->deadline, clock_now() + LONGEST_TRIAL);
    return true;
}

static char **command_for(const struct shader_draft *draft, const struct scene *scene)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *shading = g_strconcat("--set=shading=", shading_table[draft->stock].name, NULL);
    g_strv_builder_add_many(words, "/proc/self/exe", "try-shader", "--bare", "--size=384x384", shading,
                            "--set=fragment=/proc/self/fd/3", NULL);
    if (draft->vertex)
        g_strv_builder_add(words, "--set=vertex=/proc/self/fd/4");
    for (int i = 0; i < scene->uniform_count; i++) {
        const struct setting *uniform = &scene->uniforms[i];
        const struct value *value = &scene->settings.of[SETTING_COUNT + i];
        if (uniform->type == TYPE_TEXTURE)
            continue;
        g_autofree char *text = setting_is_slider(uniform) ? g_strdup_printf("%.8e, %.8e, %.8e", uniform->min,
                                                                             value->number, uniform->max)
                                                           : value_to_string(uniform, value);
        g_autofree char *line = g_strconcat("--set=", uniform->name, "=", text, NULL);
        g_strv_builder_add(words, line);
    }
    return g_strv_builder_end(words);
}

static enum verdict judge_in_scene(struct vetting *vetting, const struct shader_draft *draft,
                                   const struct scene *scene)
{
    g_auto(GStrv) command = command_for(draft, scene);
    g_autofree char *words = g_strjoinv(" ", command);
    g_autofree char *trial = g_strjoin("\f", words, draft->fragment, draft->vertex, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, trial, -1);
    void *verdict;
    if (g_hash_table_lookup_extended(vetting->verdicts, digest, NULL, &verdict))
        return (enum verdict)GPOINTER_TO_INT(verdict);
    if (vetting_is_busy(vetting))
        return VERDICT_PENDING;

    g_autoptr(GError) error = NULL;
    vetting->digest = g_steal_pointer(&digest);
    if (start(vetting, draft, command, &error))
        return VERDICT_PENDING;
    say_sparingly("%s: is used untried: %s", draft->fragment_path, error->message);
    decide(vetting, VERDICT_PASSED);
    return VERDICT_PASSED;
}

static bool names_shader(const struct scene *scene, const char *fragment)
{
    bool named = scene->settings.of[SET_FRAGMENT].text == fragment;
    for (int i = 0; i < scene->preset_count; i++)
        named |= scene->presets[i].settings.of[SET_FRAGMENT].text == fragment;
    return named;
}

/* It must pass with the sliders of each scene that names it. One that an action sets may turn up in any
 * scene. */
static enum verdict judge(void *data, const struct shader_draft *draft)
{
    struct vetting *vetting = data;
    const struct exhibit *exhibit = *vetting->exhibit;
    bool named = false;
    for (int i = 0; i < exhibit->scene_count; i++)
        named |= names_shader(&exhibit->scenes[i], draft->fragment_path);

    enum verdict verdict = VERDICT_PASSED;
    for (int i = 0; i < exhibit->scene_count && verdict == VERDICT_PASSED; i++)
        if (!named || names_shader(&exhibit->scenes[i], draft->fragment_path))
            verdict = judge_in_scene(vetting, draft, &exhibit->scenes[i]);
    return verdict;
}

struct vetting *vetting_create(const struct exhibit *const *exhibit, void (*decided)(void *data), void *data)
{
    struct vetting *vetting = g_new(struct vetting, 1);
    *vetting = (struct vetting){exhibit, decided, data,
                                .verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                .deadline = alarm_create(stop_child, vetting)};
    return vetting;
}

void vetting_destroy(struct vetting *vetting)
{
    if (!vetting)
        return;
    if (vetting_is_busy(vetting)) {
        stop_child(vetting);
        g_source_remove(vetting->watch);
    }
    alarm_destroy(vetting->deadline);
    g_hash_table_unref(vetting->verdicts);
    g_free(vetting->digest);
    g_free(vetting);
}

struct shader_gate vetting_gate(struct vetting *vetting)
{
    return (struct shader_gate){judge, vetting};
}

bool vetting_is_busy(const struct vetting *vetting)
{
    return vetting->digest;
}
