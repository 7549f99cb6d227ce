#include "overlay/face.h"

#include "base/file.h"
#include "base/log.h"
#include "exhibit/value.h"

#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_FONT_BYTES = 64 << 20,
    MAX_NEIGHBOURS = 64, /* font files that are looked at for the family's other styles */
    REGULAR = 400,
};

#define STAND_IN "Inter"

/* fontconfig has one set of files for the process. */
static struct {
    GMutex lock;
    const char *path;
    uint64_t stamp;
    struct face face;
    GHashTable *copies,
        *spare; /* descriptors by the digest of their bytes: of the face, and of the one before */
} loaded;

static int copy_of(const char *path, GBytes *bytes, GError **error)
{
    size_t size;
    const void *data = g_bytes_get_data(bytes, &size);
    const int copy = memfd_create("kmslight-font", MFD_CLOEXEC);
    if (copy >= 0 && write(copy, data, size) == (ssize_t)size)
        return copy;
    fail_for_file(error, path);
    if (copy >= 0)
        close(copy);
    return -1;
}

static GBytes *read_font(const char *path, GError **error)
{
    const int file = file_open_regular(path, MAX_FONT_BYTES, error);
    if (file < 0)
        return NULL;
    const size_t size = (size_t)CLAMP(lseek(file, 0, SEEK_END), 0, MAX_FONT_BYTES);
    void *data = g_malloc(size);
    const ssize_t length = pread(file, data, size, 0);
    close(file);
    return g_bytes_new_take(data, (size_t)MAX(length, 0));
}

/*
 * Adds the file if it is of the face's family, or gives the face its family if that has none. FreeType maps
 * its files, so one that was overwritten or unplugged would crash the kiosk. It gets a copy in memory.
 */
static bool add_file(const char *path, struct face *face, GError **error)
{
    g_autoptr(GBytes) bytes = read_font(path, error);
    if (!bytes)
        return false;
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes);
    void *known = NULL;
    const bool is_known = g_hash_table_lookup_extended(loaded.copies, digest, NULL, &known) ||
                          g_hash_table_lookup_extended(loaded.spare, digest, NULL, &known);
    const int copy = is_known ? GPOINTER_TO_INT(known) : copy_of(path, bytes, error);
    if (copy < 0)
        return false;
    char name[32];
    g_snprintf(name, sizeof name, "/proc/self/fd/%d", copy);
    int count, weight = FC_WEIGHT_REGULAR;
    FcChar8 *family = NULL;
    FcPattern *pattern = FcFreeTypeQuery((const FcChar8 *)name, 0, NULL, &count);
    if (pattern) {
        FcPatternGetString(pattern, FC_FAMILY, 0, &family);
        FcPatternGetInteger(pattern, FC_WEIGHT, 0, &weight);
    }
    const bool wanted = family && (!face->family || g_str_equal(face->family, family)) &&
                        FcConfigAppFontAddFile(NULL, (const FcChar8 *)name);
    if (wanted && !face->family)
        *face = (struct face){.family = g_intern_string((const char *)family),
                              .weight = FcWeightToOpenType(weight)};
    if (pattern)
        FcPatternDestroy(pattern);
    if (wanted) {
        g_hash_table_remove(loaded.spare, digest);
        g_hash_table_insert(loaded.copies, g_steal_pointer(&digest), GINT_TO_POINTER(copy));
    } else if (!is_known) {
        close(copy);
    }
    return wanted || fail(error, "%s: it is not a font that can be read; save it as TTF or OTF", path);
}

/* Bold and italic come as files of their own. */
static void add_neighbours(const char *path, struct face *face)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int left = MAX_NEIGHBOURS;
    for (const char *name; dir && left > 0 && (name = g_dir_read_name(dir));) {
        g_autofree char *other = g_build_filename(folder, name, NULL);
        if (name[0] == '.' || !file_has_extension(name, font_extensions) || g_str_equal(other, path))
            continue;
        add_file(other, face, NULL);
        left--;
    }
}

/*
 * Cairo knows a font by its file's name, so a descriptor's number must not come to mean another font. The
 * numbers stay taken, by an empty file, and the memory goes when FreeType lets go of it.
 */
static gboolean retire(void *digest, void *copy, void *unused)
{
    const int empty = memfd_create("kmslight-no-font", MFD_CLOEXEC);
    if (empty >= 0) {
        dup3(empty, GPOINTER_TO_INT(copy), O_CLOEXEC);
        close(empty);
    }
    return true;
}

/* A file that is being saved, or was saved badly, should not cost the font that is on show. */
static bool keeps_last(const char *path)
{
    g_autoptr(GError) error = NULL;
    if (path != loaded.path || g_hash_table_size(loaded.copies) == 0 ||
        add_file(path, &(struct face){0}, &error))
        return false;
    loaded.face.failure = g_intern_string(error->message);
    return true;
}

static void load(const char *path)
{
    g_autoptr(GError) error = NULL;
    struct face face = {0};
    GHashTable *before =
        loaded.copies ? loaded.copies : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    loaded.copies =
        loaded.spare ? loaded.spare : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    loaded.spare = before;
    FcConfigAppFontClear(NULL);
    if (add_file(path, &face, &error)) {
        add_neighbours(path, &face);
        g_autofree char *families = g_strconcat(face.family, "," STAND_IN, NULL);
        face.family = g_intern_string(families);
    } else {
        face = (struct face){STAND_IN, REGULAR, .failure = g_intern_string(error->message)};
    }
    g_hash_table_foreach_remove(loaded.spare, retire, NULL);
    face.generation = loaded.face.generation + 1;
    loaded.face = face;
}

struct face face_find(const char *font)
{
    const bool is_file = g_path_is_absolute(font);
    const uint64_t stamp = is_file ? file_stamp(font) : 0;
    g_mutex_lock(&loaded.lock);
    if (is_file && (font != loaded.path || stamp != loaded.stamp)) {
        if (!keeps_last(font))
            load(font);
        loaded.path = font;
        loaded.stamp = stamp;
    }
    const struct face face =
        is_file ? loaded.face : (struct face){font, REGULAR, loaded.face.generation, NULL};
    g_mutex_unlock(&loaded.lock);
    return face;
}
