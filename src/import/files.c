#include "import/files.h"

#include "base/file.h"
#include "base/log.h"
#include "import/tidy.h"

static GBytes *map_file(const char *path, GError **error)
{
    int fd = file_open_regular(path, MAX_FILE_BYTES, error);
    if (fd < 0)
        return NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, error);
    close(fd);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

GBytes *files_read_main(struct job *job)
{
    GError *error = NULL;
    GBytes *bytes = map_file(job->path, &error);
    if (!bytes)
        job_fail(NULL, "%s", error->message);
    if (g_bytes_get_size(bytes) == 0)
        job_fail(job, "is empty");
    return bytes;
}

static char *find_reference(struct job *job, const char *reference)
{
    g_autofree char *written =
        g_strstrip(g_strdelimit(g_strdelimit(g_strdup(reference), "\\", '/'), "\"", ' '));
    g_autofree char *unescaped = g_uri_unescape_string(written, NULL);
    g_autofree char *name = g_path_get_basename(unescaped ? unescaped : written);
    g_autofree char *tucked_away = g_build_filename("textures", name, NULL);

    const char *const guesses[] = {written, unescaped ? unescaped : written, name, tucked_away};
    for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++) {
        g_autofree char *path = file_locate(job->folder, guesses[i]);
        packer_add_source(&job->packer, path);
        if (access(path, F_OK) == 0)
            return g_steal_pointer(&path);
    }
    /* It may turn up under yet another spelling. */
    packer_add_source(&job->packer, job->folder);
    return NULL;
}

GBytes *files_read_reference(struct job *job, const char *reference, const char *const *extensions)
{
    g_autofree char *path = find_reference(job, reference);
    g_autofree char *target = path ? realpath(path, NULL) : NULL;
    g_autoptr(GError) error = NULL;
    GBytes *bytes = NULL;
    if (!target) {
        fail(&error, "%s: not found", reference);
    } else if (!file_has_extension(target, extensions)) {
        g_autofree char *kinds = g_strjoinv(" ", (char **)extensions);
        fail(&error, "%s: not opened, since only %s files are", reference, kinds);
    } else {
        bytes = map_file(target, &error);
    }
    if (!bytes)
        job_warn(job, "%s", error->message);
    return bytes;
}

struct system {
    struct aiFileIO io;
    struct job *job;
    GBytes *model;
};

struct stream {
    struct aiFile file;
    struct system *system;
    GBytes *bytes;
    size_t position;
};

static size_t stream_size(struct aiFile *file)
{
    return g_bytes_get_size(((struct stream *)file)->bytes);
}

static size_t stream_tell(struct aiFile *file)
{
    return ((struct stream *)file)->position;
}

static size_t stream_read(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    struct stream *stream = (struct stream *)file;
    count = size ? MIN(count, (stream_size(file) - stream->position) / size) : 0;
    if (count == 0)
        return 0;
    memcpy(buffer, (const char *)g_bytes_get_data(stream->bytes, NULL) + stream->position, size * count);
    stream->position += size * count;
    if (stream->bytes == stream->system->model)
        job_progress(stream->system->job, (int)(35 * (uint64_t)stream->position / stream_size(file)));
    return count;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    size_t to = offset + (origin == aiOrigin_SET   ? 0
                          : origin == aiOrigin_CUR ? stream_tell(file)
                                                   : stream_size(file));
    if (to > stream_size(file))
        return aiReturn_FAILURE;
    ((struct stream *)file)->position = to;
    return aiReturn_SUCCESS;
}

static struct aiFile *stream_open(struct aiFileIO *io, const char *path, const char *mode)
{
    static const char *const side_files[] = {".mtl", ".bin", ".glbin", ".glbuf", NULL};
    struct system *system = (struct system *)io;
    GBytes *bytes = g_str_equal(path, system->job->path)
                        ? g_bytes_ref(system->model)
                        : files_read_reference(system->job, path, side_files);
    if (!bytes)
        return NULL;
    if (file_has_extension(path, (const char *const[]){".mtl", NULL})) {
        g_autoptr(GBytes) raw = bytes;
        bytes = tidy_file(system->job, path, raw);
    }

    struct stream *stream = g_new(struct stream, 1);
    *stream = (struct stream){.file = {.ReadProc = stream_read,
                                       .TellProc = stream_tell,
                                       .FileSizeProc = stream_size,
                                       .SeekProc = stream_seek},
                              .system = system,
                              .bytes = bytes};
    return &stream->file;
}

static void stream_close(struct aiFileIO *io, struct aiFile *file)
{
    g_bytes_unref(((struct stream *)file)->bytes);
    g_free(file);
}

struct aiFileIO *files_for_assimp(struct job *job, GBytes *model)
{
    struct system *system = g_new(struct system, 1);
    *system = (struct system){{.OpenProc = stream_open, .CloseProc = stream_close}, job, model};
    return &system->io;
}
