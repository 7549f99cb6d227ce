#include "mesh/cache.h"

#include "base/file.h"
#include "mesh/model.h"

#include <glib/gstdio.h>
#include <sys/mman.h>

#define CACHE_LIMIT (INT64_C(512) << 20)

char *cache_path(const char *job, const char *source)
{
    g_autofree char *key = g_strjoin("\n", KMSLIGHT_VERSION, job, source, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_strdup_printf("%s/kmslight/%.32s.mesh", g_get_user_cache_dir(), digest);
}

/* Reading a whole block makes it resident, yet only the level on screen will be read again. */
static void release_pages(GBytes *block)
{
    madvise((void *)g_bytes_get_data(block, NULL), g_bytes_get_size(block), MADV_DONTNEED);
}

GBytes *cache_map(int fd)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, NULL);
    g_autoptr(GBytes) block = file ? g_mapped_file_get_bytes(file) : NULL;
    if (!block || !model_verify(block))
        return NULL;
    release_pages(block);
    return g_steal_pointer(&block);
}

GBytes *cache_read(const char *path)
{
    int fd = file_open_regular(path, UINT32_MAX, NULL);
    if (fd < 0)
        return NULL;
    g_autoptr(GBytes) block = cache_map(fd);
    close(fd);
    return block && model_is_current(g_bytes_get_data(block, NULL)) ? g_steal_pointer(&block) : NULL;
}

/* Removes the oldest entries, and whatever a power cut left half written, until `room` bytes are free. */
static void make_room(const char *folder, int64_t room)
{
    for (;;) {
        g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
        g_autofree char *oldest = NULL;
        int64_t total = room, oldest_time = INT64_MAX;
        for (const char *name; dir && (name = g_dir_read_name(dir));) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            GStatBuf status;
            if (!strstr(name, ".mesh") || g_stat(path, &status) != 0)
                continue;
            total += status.st_size;
            if (status.st_mtime < oldest_time) {
                oldest_time = status.st_mtime;
                g_free(oldest);
                oldest = g_steal_pointer(&path);
            }
        }
        if (total <= CACHE_LIMIT || !oldest || g_unlink(oldest) != 0)
            return;
    }
}

void cache_write(const char *path, GBytes *block)
{
    g_autofree char *folder = g_path_get_dirname(path);
    size_t size;
    const char *data = g_bytes_get_data(block, &size);
    g_mkdir_with_parents(folder, 0700);
    make_room(folder, (int64_t)size);
    g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
    release_pages(block);
}
