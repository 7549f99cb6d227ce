#include "cli/save.h"

#include "base/log.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool folder_is_writable(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return access(folder, W_OK | X_OK) == 0;
}

bool save_is_possible(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "%s: is a folder, not a file", path);
    return access(path, W_OK) == 0 || (errno == ENOENT && *path && folder_is_writable(path)) ||
           fail_for_file(error, path);
}

static bool write_in_place(const char *path, const void *bytes, size_t size, GError **error)
{
    FILE *file = fopen(path, "wbe");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file)
        written &= fclose(file) == 0;
    return written || fail_for_file(error, path);
}

/* Such a name means a file that somebody has open, who would never see one that took its place. */
static bool names_a_descriptor(const char *path)
{
    return g_regex_match_simple("^/(dev/std(out|err)$|dev/fd/|proc/)", path, G_REGEX_RAW, 0);
}

bool save(const char *path, const void *bytes, size_t size, GError **error)
{
    if (!save_is_possible(path, error))
        return false;
    struct stat old;
    g_autofree char *target = realpath(path, NULL);
    const bool exists = lstat(target ? target : path, &old) == 0;
    if (exists &&
        (!target || !S_ISREG(old.st_mode) || names_a_descriptor(path) || !folder_is_writable(target)))
        return write_in_place(path, bytes, size, error);

    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(target ? target : path, bytes, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                    exists ? (int)(old.st_mode & ACCESSPERMS) : DEFFILEMODE, &cause) ||
           fail(error, "%s: %s", path, cause->message);
}
