#include "stick/content.h"

#include "base/file.h"
#include "base/log.h"
#include "kiosk/sources.h"
#include "stick/store.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

enum {
    MAX_ITEMS = 20000,
    MAX_DEPTH = 16,
    SPARE_BYTES = 32 << 20, /* stay free on the board, for the figures */
    BLOCK = 4096,           /* that each file may waste */
};

struct item {
    bool is_folder;
    char name[]; /* from the top of the content; a folder comes before what it holds */
};

struct listing {
    const char *top;
    GPtrArray *items;
    uint64_t bytes;
};

/* Leaves out what Windows, macOS and the kiosk itself put on a stick. */
static int is_users(const struct dirent *entry)
{
    return entry->d_name[0] != '.' &&
           !g_regex_match_simple("^(System Volume Information|\\$RECYCLE\\.BIN|Thumbs\\.db|" CONTENT_REPORTS
                                 ")$",
                                 entry->d_name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool fail_to_read(GError **error, const char *path)
{
    return fail(error, "%s: cannot be read (%s); the stick was pulled out, or is damaged", path,
                g_strerror(errno));
}

/* GDir would take a read error for the end of the folder. */
static char **list_folder(const char *path, GError **error)
{
    struct dirent **entries;
    const int count = scandir(path, &entries, is_users, alphasort);
    if (count < 0) {
        fail_to_read(error, path);
        return NULL;
    }
    char **names = g_new0(char *, (gsize)count + 1);
    for (int i = 0; i < count; i++) {
        names[i] = g_strdup(entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return names;
}

static bool has_exhibit(const char *folder)
{
    g_autofree char *path = file_locate(folder, STORE_EXHIBIT);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool check_exhibit(const struct content *content, GError **error)
{
    g_autofree char *path = file_locate(content->folder, STORE_EXHIBIT);
    struct stat status;
    if (content->restore)
        return fail(error, "the stick has both restore.txt and %s; delete one of them", path);
    return (stat(path, &status) == 0 && status.st_size > 0) ||
           fail(error, "%s: is empty; copy it again, and eject the stick before pulling it out", path);
}

bool content_find(const char *stick, struct content *content, GError **error)
{
    const bool at_top = has_exhibit(stick);
    *content = (struct content){.folder = at_top ? g_strdup(stick) : NULL};
    g_autofree char *stray = sources_find_lookalike(stick);
    g_auto(GStrv) names = list_folder(stick, error);
    if (!names)
        return false;
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(stick, *name, NULL);
        content->restore |=
            g_regex_match_simple("^restore(\\.txt|\\.rtf)*$", *name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
        if (!stray)
            stray = sources_find_lookalike(path);
        if (at_top || !has_exhibit(path))
            continue;
        if (content->folder)
            return fail(error, "both %s and %s have an " STORE_EXHIBIT "; leave only one", content->folder,
                        path);
        content->folder = g_steal_pointer(&path);
    }
    if (content->folder)
        return check_exhibit(content, error);
    return !stray || content->restore || fail(error, "%s is not read; rename it to " STORE_EXHIBIT, stray);
}

/* Only files and folders are taken. FAT has nothing else, and a link could lead out of the copy. */
static bool list_items(struct listing *listing, const char *inside, int depth, GError **error)
{
    g_autofree char *folder = g_build_filename(listing->top, inside, NULL);
    if (depth > MAX_DEPTH)
        return fail(error, "%s: is more than %d folders deep", folder, MAX_DEPTH);
    g_auto(GStrv) names = list_folder(folder, error);
    for (char **name = names; names && *name; name++) {
        g_autofree char *relative = g_build_filename(inside, *name, NULL);
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        struct stat status;
        if (lstat(path, &status) != 0)
            return fail_to_read(error, path);
        if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode))
            continue;
        if (listing->items->len == MAX_ITEMS)
            return fail(error, "the stick has more than %d files and folders", MAX_ITEMS);

        struct item *item = g_malloc(sizeof *item + strlen(relative) + 1);
        item->is_folder = S_ISDIR(status.st_mode);
        memcpy(item->name, relative, strlen(relative) + 1);
        g_ptr_array_add(listing->items, item);
        listing->bytes += BLOCK + (item->is_folder ? 0 : (uint64_t)status.st_size);
        if (item->is_folder && !list_items(listing, relative, depth + 1, error))
            return false;
    }
    return names;
}

/* Adds a file to the digest, and copies it unless `to` is NULL. */
static bool pour_file(const char *from, const char *to, GChecksum *digest, GError **error)
{
    FILE *in = fopen(from, "re"), *out = in && to ? fopen(to, "wxe") : NULL;
    bool fine = in ? out || !to || fail_for_file(error, to) : fail_to_read(error, from);
    unsigned char chunk[65536];
    uint64_t total = 0;
    for (size_t length = sizeof chunk; fine && length == sizeof chunk; total += length) {
        length = fread(chunk, 1, sizeof chunk, in);
        g_checksum_update(digest, chunk, (gssize)length);
        if (ferror(in))
            fine = fail_to_read(error, from);
        else if (out && fwrite(chunk, 1, length, out) != length)
            fine = fail_for_file(error, to);
    }
    g_checksum_update(digest, (const guchar *)&total, sizeof total);
    if (out && fclose(out) != 0 && fine)
        fine = fail_for_file(error, to);
    if (in)
        fclose(in);
    return fine;
}

/* Returns the digest of all the names and bytes, which it copies unless `copy` is NULL. */
static char *pour(const struct listing *listing, const char *copy, GError **error)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < listing->items->len; i++) {
        const struct item *item = listing->items->pdata[i];
        g_autofree char *from = g_build_filename(listing->top, item->name, NULL);
        g_autofree char *to = copy ? g_build_filename(copy, item->name, NULL) : NULL;
        g_checksum_update(digest, (const guchar *)item->name, (gssize)strlen(item->name) + 1);
        const bool fine = !item->is_folder ? pour_file(from, to, digest, error)
                                           : !to || mkdir(to, 0700) == 0 || fail_for_file(error, to);
        if (!fine)
            return NULL;
    }
    return g_strndup(g_checksum_get_string(digest), FENCE_NAME_LENGTH);
}

/* `used` is what a copy on show takes up already. */
static bool fits(const struct listing *listing, const char *keep, uint64_t used, GError **error)
{
    struct statvfs disk;
    if (statvfs(keep, &disk) != 0)
        return fail_for_file(error, keep);
    if (disk.f_flag & ST_RDONLY && !used)
        return fail(error, "the board cannot keep it, since %s is read-only", keep);
    const uint64_t available = (uint64_t)disk.f_bavail * disk.f_frsize;
    const uint64_t room = available - MIN(available, SPARE_BYTES);
    return listing->bytes <= MAX(room, used) ||
           fail(error, "the stick holds %.0f MB, and the board has room for %.0f MB",
                ceil((double)listing->bytes / 1e6), floor((double)room / 1e6));
}

static uint64_t size_of_copy(const char *copy)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    struct listing listing = {.top = copy, .items = items};
    return copy && list_items(&listing, "", 0, NULL) ? listing.bytes : 0;
}

/*
 * FAT can pass over a part of a folder that it fails to read. But all is listed before any file is opened, so
 * if the stick was pulled during the listing, the reading fails.
 */
char *content_copy(const char *folder, const char *keep, GError **error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *current = store_current(keep);
    struct listing listing = {.top = folder, .items = items};
    if (!list_items(&listing, "", 0, error) || !fits(&listing, keep, size_of_copy(current), error))
        return NULL;

    /* A stick that is left in comes here at every boot, and should not wear out the card. */
    g_autofree char *digest = pour(&listing, NULL, error);
    g_autofree char *copy = digest ? store_path(keep, digest) : NULL;
    if (!copy || g_strcmp0(copy, current) == 0)
        return g_steal_pointer(&copy);
    if (!fits(&listing, keep, 0, error) ||
        (g_mkdir_with_parents(copy, 0700) != 0 && !fail_for_file(error, copy)))
        return NULL;
    g_autofree char *again = pour(&listing, copy, error);
    if (!again || (!g_str_equal(again, digest) && !fail(error, "the stick gives other data at each reading")))
        return NULL;
    return g_steal_pointer(&copy);
}
