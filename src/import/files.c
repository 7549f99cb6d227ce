#include "import/files.h"

#include "base/file.h"
#include "base/log.h"

static GBytes *map_file(struct job *job, const char *path, GError **error)
{
    int fd = file_open_regular(path, MAX_FILE_BYTES, error);
    if (fd < 0)
        return NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, &failure);
    close(fd);
    if (!file)
        job_fail(job, "%s: %s", path, failure->message);
    return g_mapped_file_get_bytes(file);
}

GBytes *files_read_main(struct job *job)
{
    GError *error = NULL;
    GBytes *bytes = map_file(job, job->path, &error);
    if (!bytes)
        job_fail(NULL, "%s", error->message);
    if (g_bytes_get_size(bytes) == 0)
        job_fail(job, "is empty");
    return bytes;
}

static char *try_path(struct job *job, const char *folder, const char *name)
{
    g_autofree char *path = file_locate(folder, name);
    packer_add_source(&job->packer, path);
    return access(path, F_OK) == 0 ? g_steal_pointer(&path) : NULL;
}

/* Tries the path as it is, and then its last part wherever exporters and download sites put side files. */
static char *search(struct job *job, const char *folder, const char *reference)
{
    static const char *const places[] = {".",   "textures", "../textures", "texture",
                                         "tex", "images",   "maps",        "materials"};
    g_autofree char *written =
        g_strstrip(g_strdelimit(g_strdelimit(g_strdup(reference), "\\", '/'), "\"", ' '));
    g_autofree char *name = g_path_get_basename(written);
    char *path = try_path(job, folder, written);
    if (!path)
        path = try_path(job, job->folder, written);
    if (!path)
        path = try_path(job, folder, name);
    for (size_t i = 0; !path && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_build_filename(job->folder, places[i], NULL);
        path = try_path(job, place, name);
    }
    return path;
}

char *files_find(struct job *job, const char *folder, const char *reference)
{
    if (strlen(reference) >= PATH_MAX)
        return NULL;
    g_autofree char *unescaped = g_uri_unescape_string(reference, NULL);
    char *path = search(job, folder, reference);
    if (!path && unescaped && !g_str_equal(unescaped, reference))
        path = search(job, folder, unescaped);
    for (const char *const *page = file_code_pages; !path && *page && !g_utf8_validate(reference, -1, NULL);
         page++) {
        g_autofree char *converted = g_convert(reference, -1, "UTF-8", *page, NULL, NULL, NULL);
        path = converted ? search(job, folder, converted) : NULL;
    }
    /* It may turn up under yet another spelling. */
    if (!path)
        packer_add_source(&job->packer, folder);
    return path;
}

GBytes *files_read(struct job *job, const char *folder, const char *reference, const char *const *extensions,
                   GError **error)
{
    g_autofree char *path = files_find(job, folder, reference);
    g_autofree char *target = path ? realpath(path, NULL) : NULL;
    GBytes *bytes = target ? g_hash_table_lookup(job->side_files, target) : NULL;
    if (!target && !g_utf8_validate(reference, -1, NULL)) {
        g_autofree char *escaped = g_strescape(reference, NULL);
        fail(error, "%s: not found, and the encoding of its name is unknown", escaped);
    } else if (!target) {
        fail(error, "%s: not found", reference);
    } else if (!file_has_extension(target, extensions)) {
        g_autofree char *kinds = g_strjoinv(" ", (char **)extensions);
        fail(error, "%s: not opened, since only %s files are", reference, kinds);
        return NULL;
    } else if (!bytes && (bytes = map_file(job, target, error))) {
        g_hash_table_insert(job->side_files, g_steal_pointer(&target), bytes);
    }
    /* That is what FAT has of a file whose copying was cut off. */
    if (bytes && job->fence && g_bytes_get_size(bytes) == 0)
        job_lack(job, "%s: is empty", reference);
    return bytes;
}
