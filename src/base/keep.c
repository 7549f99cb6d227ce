#include "base/keep.h"

#include "base/log.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

const char *keep_folder(bool service)
{
    g_autofree char *folder =
        g_build_filename(service ? "/var/lib" : g_get_user_state_dir(), "kmslight", NULL);
    return g_intern_string(folder);
}

int keep_lock(const char *folder, GError **error)
{
    const int fd = g_mkdir_with_parents(folder, 0700) == 0 ? open(folder, O_DIRECTORY | O_CLOEXEC) : -1;
    if (fd < 0)
        fail_for_file(error, folder);
    else
        TEMP_FAILURE_RETRY(flock(fd, LOCK_EX));
    return fd;
}

bool keep_bytes(const char *path, const char *bytes, size_t length, GError **error)
{
    return g_file_set_contents_full(path, bytes, (gssize)length,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0644,
                                    error);
}

char *keep_aside(const char *path, const char *word, GError **error)
{
    const char *extension = strrchr(path, '.');
    for (int number = 1;; number++) {
        g_autofree char *other =
            g_strdup_printf("%.*s-%s-%d%s", (int)(extension - path), path, word, number, extension);
        if (g_file_test(other, G_FILE_TEST_EXISTS))
            continue;
        return rename(path, other) == 0 || fail_for_file(error, path) ? g_steal_pointer(&other) : NULL;
    }
}
