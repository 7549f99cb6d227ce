#include "stick/store.h"

#include "base/file.h"
#include "base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

char *store_path(const char *keep, const char *name)
{
    return g_build_filename(keep, FENCE_STORE, name, NULL);
}

char *store_link(const char *keep)
{
    return store_path(keep, FENCE_CURRENT);
}

char *store_current(const char *keep)
{
    g_autofree char *link = store_link(keep);
    g_autofree char *name = g_file_read_link(link, NULL);
    g_autofree char *path = name ? store_path(keep, name) : NULL;
    return file_fence(path);
}

static bool sync_disk(const char *keep, GError **error)
{
    const int fd = open(keep, O_DIRECTORY | O_CLOEXEC);
    const bool synced = (fd >= 0 && syncfs(fd) == 0) || fail_for_file(error, keep);
    if (fd >= 0)
        close(fd);
    return synced;
}

bool store_choose(const char *keep, const char *copy, GError **error)
{
    g_autofree char *link = store_link(keep);
    g_autofree char *next = store_path(keep, "next");
    g_autofree char *name = copy ? g_path_get_basename(copy) : NULL;
    if (!sync_disk(keep, error))
        return false;
    const bool done =
        copy ? symlink(name, next) == 0 && rename(next, link) == 0 : unlink(link) == 0 || errno == ENOENT;
    return done ? sync_disk(keep, error) : fail_for_file(error, link);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    remove(path);
    return 0;
}

void store_tidy(const char *keep)
{
    g_autofree char *folder = store_path(keep, NULL);
    g_autofree char *link = store_link(keep);
    g_autofree char *current = store_current(keep);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = store_path(keep, name);
        if (!g_str_equal(path, link) && g_strcmp0(path, current) != 0)
            nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    }
}
