#include "mesh/importer.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "mesh/cache.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

/*
 * Reads the helper's stderr to its end: each form feed is a percent of progress, and the rest is its
 * complaint. Returns false if time runs out or the work is cancelled first.
 */
static bool listen_to(int fd, int64_t deadline, GCancellable *cancellable, int *percent, GString *complaint)
{
    struct pollfd fds[] = {{.fd = fd, .events = POLLIN},
                           {.fd = g_cancellable_get_fd(cancellable), .events = POLLIN}};
    ssize_t length = 1;
    while (length != 0 && clock_now() < deadline && !g_cancellable_is_cancelled(cancellable)) {
        char text[256];
        if (poll(fds, G_N_ELEMENTS(fds), (int)((deadline - clock_now()) / MILLISECOND) + 1) <= 0 ||
            !fds[0].revents)
            continue;
        length = read(fd, text, sizeof text);
        for (ssize_t i = 0; i < length; i++) {
            if (text[i] == '\f')
                g_atomic_int_inc(percent);
            else if (complaint->len < 1000)
                g_string_append_c(complaint, text[i]);
        }
    }
    g_cancellable_release_fd(cancellable);
    return length == 0;
}

static bool run_helper(const struct asset_key *key, const char *job, int output, GCancellable *cancellable,
                       int *percent, GError **error)
{
    g_autofree char *helper = file_of_helper("kmslight-import");
    const char *const argv[] = {helper, job, key->source, NULL};
    GPid pid;
    int messages, status = 0;
    if (!g_spawn_async_with_pipes_and_fds(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, -1, output,
                                          -1, NULL, NULL, 0, &pid, NULL, NULL, &messages, error))
        return false;

    g_autoptr(GString) complaint = g_string_new("");
    bool in_time = listen_to(messages, clock_now() + key->seconds * SECOND, cancellable, percent, complaint);
    close(messages);
    if (!in_time)
        kill(pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));

    g_autofree char *words = g_strstrip(g_utf8_make_valid(complaint->str, -1));
    if (!in_time)
        return fail(error, "%s: loading took longer than %d s; use a smaller model or raise import.time",
                    key->source, key->seconds);
    if (WIFSIGNALED(status))
        return fail(
            error,
            "%s: the importer crashed (%s); the file is damaged, or too large for this machine's memory",
            key->source, g_strsignal(WTERMSIG(status)));
    return status == 0 || fail(error, "%s", *words ? words : "the importer failed without a word");
}

GBytes *importer_fetch(const struct asset_key *key, GCancellable *cancellable, int *percent, GError **error)
{
    g_autofree char *job = key->kind == ASSET_IMAGE ? g_strdup("image")
                           : key->kind == ASSET_LOGO
                               ? g_strdup_printf("logo,%dx%d", key->width, key->height)
                               : g_strdup_printf("%c,%d,%d", key->up, key->crease, key->budget);
    g_autofree char *entry = cache_path(job, key->source);
    GBytes *block = cache_read(entry);
    if (block)
        return block;

    /* The result comes back in memory, so a read-only disk costs only the caching. */
    int output = memfd_create("kmslight-model", MFD_CLOEXEC);
    if (output < 0) {
        fail_for_file(error, key->source);
        return NULL;
    }
    if (run_helper(key, job, output, cancellable, percent, error) && !(block = cache_map(output)))
        fail(error, "%s: the importer's result is damaged; are kmslight and kmslight-import one version?",
             key->source);
    close(output);
    if (block)
        cache_write(entry, block);
    return block;
}
