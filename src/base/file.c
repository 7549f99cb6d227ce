#include "base/file.h"

#include "base/log.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const model_extensions[] = {".obj", ".stl", ".ply", ".gltf", ".glb", NULL};

/* Those with two bytes to a letter come first, since they can reject a wrong guess. */
const char *const file_code_pages[] = {"GB18030", "CP932",  "CP949",  "BIG5",      "CP1252", "CP1250",
                                       "CP1251",  "CP1253", "CP1254", "CP1255",    "CP1256", "CP1257",
                                       "CP874",   "CP850",  "CP866",  "MACINTOSH", NULL};

/* One spelling for all of a name's letter cases and Unicode forms. NULL if it is not in that encoding. */
static char *fold(const char *name, const char *encoding)
{
    g_autofree char *text = g_convert(name, -1, "UTF-8", encoding, NULL, NULL, NULL);
    g_autofree char *lower = text ? g_utf8_casefold(text, -1) : NULL;
    return lower ? g_utf8_normalize(lower, -1, G_NORMALIZE_NFD) : NULL;
}

static bool is_spelling_of(const char *entry, const char *name)
{
    static const char *const unicode[] = {"UTF-8", NULL};
    g_autofree char *wanted = fold(name, "UTF-8");
    /* Unpacking a ZIP file from Windows can leave names in a code page. */
    for (const char *const *encoding = g_utf8_validate(entry, -1, NULL) ? unicode : file_code_pages;
         wanted && *encoding; encoding++) {
        g_autofree char *folded = fold(entry, *encoding);
        if (g_strcmp0(folded, wanted) == 0)
            return true;
    }
    return g_ascii_strcasecmp(entry, name) == 0;
}

static char *respell(const char *path)
{
    if (access(path, F_OK) == 0)
        return g_strdup(path);

    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = respell(parent);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *entry; dir && (entry = g_dir_read_name(dir));)
        if (is_spelling_of(entry, name))
            return g_build_filename(folder, entry, NULL);
    return g_build_filename(folder, name, NULL);
}

char *file_fence(const char *path)
{
    static const char store[] = "/kmslight/" FENCE_STORE "/";
    const char *name = path ? strstr(path, store) : NULL;
    const char *end = name ? name + strlen(store) + strspn(name + strlen(store), "0123456789abcdef") : NULL;
    if (!end || end != name + strlen(store) + FENCE_NAME_LENGTH || (*end && *end != '/'))
        return NULL;
    return g_strndup(path, (gsize)(end - path));
}

bool file_fence_is_current(const char *fence)
{
    g_autofree char *link = g_build_filename(fence, "..", FENCE_CURRENT, NULL);
    g_autofree char *name = g_file_read_link(link, NULL);
    return name && g_str_equal(name, strrchr(fence, '/') + 1);
}

char *file_locate(const char *folder, const char *name)
{
    g_autofree char *fence = file_fence(folder);
    g_autofree char *base = fence ? g_canonicalize_filename(folder + strlen(fence), "/")
                                  : g_canonicalize_filename(folder ? folder : ".", NULL);
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *inside = g_canonicalize_filename(slashed, base);
    g_autofree char *path = fence ? g_build_filename(fence, inside, NULL) : g_steal_pointer(&inside);
    return strlen(path) < PATH_MAX ? respell(path) : g_steal_pointer(&path);
}

char *file_of_helper(const char *name)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : "");
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    if (g_file_test(beside, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&beside);
    g_autofree char *installed = g_build_filename("../libexec/kmslight", name, NULL);
    return g_canonicalize_filename(installed, folder);
}

int file_open_regular(const char *path, int64_t limit, GError **error)
{
    /* Opening some devices is enough to set them going, so look first. */
    struct stat status;
    bool found = stat(path, &status) == 0;
    int fd = -1;
    if (found && !S_ISREG(status.st_mode)) {
        fail(error, "%s: is %s", path,
             S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a regular file");
    } else if (found && status.st_size > limit) {
        fail(error, "%s: is larger than the limit of %d MiB", path, (int)(limit >> 20));
    } else {
        fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
        if (fd < 0)
            fail_for_file(error, path);
    }
    return fd;
}

char *file_read_text(const char *path, int64_t limit, GError **error)
{
    int fd = file_open_regular(path, limit, error);
    if (fd < 0)
        return NULL;
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(fd);
    g_io_channel_set_close_on_unref(channel, true);
    g_io_channel_set_encoding(channel, NULL, NULL);
    g_autofree char *text = NULL;
    gsize length = 0;
    if (g_io_channel_read_to_end(channel, &text, &length, error) != G_IO_STATUS_NORMAL)
        return NULL;

    const char *end;
    bool valid = g_utf8_validate_len(text, length, &end);
    char *out = text;
    int line = 1;
    for (const char *in = text + (g_str_has_prefix(text, "\ufeff") ? 3 : 0); in < end; in++) {
        if (in[0] == '\r' && in[1] == '\n')
            continue;
        *out = (char)(*in == '\r' ? '\n' : *in);
        line += *out++ == '\n';
    }
    *out = '\0';
    if (!valid) {
        fail(error, "%s:%d: this is not UTF-8 text; save the file with the UTF-8 encoding", path, line);
        return NULL;
    }
    return g_steal_pointer(&text);
}

uint64_t file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    /* ctime catches an edit that puts mtime back. The inode is left out: FAT makes it up at each mount. */
    const int64_t parts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                             status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    uint64_t stamp = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        stamp = stamp * UINT64_C(0x9e3779b97f4a7c15) + (uint64_t)parts[i];
    return stamp;
}

bool file_has_extension(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    for (; dot && *extensions; extensions++)
        if (g_ascii_strcasecmp(dot, *extensions) == 0)
            return true;
    return false;
}

int file_compare_names(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}
