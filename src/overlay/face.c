#include "overlay/face.h"

#include "base/file.h"
#include "base/log.h"
#include "exhibit/value.h"

#include <errno.h>
#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <sys/mman.h>
#include <sys/sendfile.h>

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
    GArray *copies; /* their descriptors */
} loaded;

/* FreeType maps its files, so one that was overwritten or unplugged would crash the kiosk. It gets a copy. */
static int copy_of(const char *path, GError **error)
{
    const int file = file_open_regular(path, MAX_FONT_BYTES, error);
    if (file < 0)
        return -1;
    int copy = memfd_create("kmslight-font", MFD_CLOEXEC);
    if (copy < 0 || sendfile(copy, file, NULL, MAX_FONT_BYTES) < 0) {
        fail(error, "%s: %s", path, g_strerror(errno));
        if (copy >= 0)
            close(copy);
        copy = -1;
    }
    close(file);
    return copy;
}

/* Adds the file if it is of the face's family, or gives the face its family if that has none. */
static bool add_file(const char *path, struct face *face, GError **error)
{
    const int copy = copy_of(path, error);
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
    if (wanted)
        g_array_append_val(loaded.copies, copy);
    else
        close(copy);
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
static void retire_copies(void)
{
    const int empty = memfd_create("kmslight-no-font", MFD_CLOEXEC);
    for (guint i = 0; empty >= 0 && i < loaded.copies->len; i++)
        dup3(empty, g_array_index(loaded.copies, int, i), O_CLOEXEC);
    if (empty >= 0)
        close(empty);
    g_array_set_size(loaded.copies, 0);
}

/* A file that is being saved, or was saved badly, should not cost the font that is on show. */
static bool keeps_last(const char *path)
{
    g_autoptr(GError) error = NULL;
    if (path != loaded.path || loaded.copies->len == 0 || add_file(path, &(struct face){0}, &error))
        return false;
    loaded.face.failure = g_intern_string(error->message);
    return true;
}

static void load(const char *path)
{
    g_autoptr(GError) error = NULL;
    struct face face = {0};
    if (!loaded.copies)
        loaded.copies = g_array_new(false, false, sizeof(int));
    FcConfigAppFontClear(NULL);
    retire_copies();
    if (add_file(path, &face, &error)) {
        add_neighbours(path, &face);
        g_autofree char *families = g_strconcat(face.family, "," STAND_IN, NULL);
        face.family = g_intern_string(families);
    } else {
        face = (struct face){STAND_IN, REGULAR, .failure = g_intern_string(error->message)};
    }
    face.generation = loaded.face.generation + 1;
    loaded.face = face;
}

struct face face_find(const char *font)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loaded.lock);
    if (!g_path_is_absolute(font))
        return (struct face){font, REGULAR, loaded.face.generation, NULL};
    const uint64_t stamp = file_stamp(font);
    if ((font != loaded.path || stamp != loaded.stamp) && !keeps_last(font))
        load(font);
    loaded.path = font;
    loaded.stamp = stamp;
    return loaded.face;
}
