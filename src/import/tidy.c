#include "import/tidy.h"

#include "base/file.h"

#include <stdio.h>

#define IS(path, extension) file_has_extension(path, (const char *const[]){extension, NULL})

enum {
    STL_HEADER = 84,
    STL_TRIANGLE = 50
};

struct tidier {
    struct job *job;
    bool stl, seen_vertex, far;
    uint64_t faces;
};

/* Rewrites the three numbers from `start` to be relative to the file's first vertex, if that is far out. */
static void rebase(struct tidier *tidier, GString *text, size_t start)
{
    if (tidier->seen_vertex && !tidier->far)
        return;
    double position[3], *origin = tidier->job->origin;
    char *end = text->str + start;
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = g_ascii_strtod(end, &end);
        tidier->far |= fabs(position[axis]) > 1000 && isfinite(position[axis]);
    }
    if (!tidier->seen_vertex && tidier->far)
        memcpy(origin, position, sizeof position);
    tidier->seen_vertex = true;
    if (!tidier->far)
        return;

    char numbers[96];
    g_snprintf(numbers, sizeof numbers, " %.9g %.9g %.9g", position[0] - origin[0], position[1] - origin[1],
               position[2] - origin[2]);
    g_string_erase(text, (gssize)start, end - text->str - (gssize)start);
    g_string_insert(text, (gssize)start, numbers);
}

static void add_line(struct tidier *tidier, GString *text, const char *line, const char *end)
{
    while (line < end && g_ascii_isspace(*line))
        line++;
    while (line < end && g_ascii_isspace(end[-1]))
        end--;
    if (line == end)
        return;

    size_t start = text->len;
    g_string_append_len(text, line, end - line);
    char *word = text->str + start;
    size_t length = strcspn(word, " \t");
    for (size_t i = 0; i < (tidier->stl ? text->len - start : length); i++)
        word[i] = g_ascii_tolower(word[i]);

    const char *vertex = tidier->stl ? "vertex" : "v", *face = tidier->stl ? "facet" : "f";
    if (length == strlen(face) && strncmp(word, face, length) == 0)
        job_check_triangles(tidier->job, ++tidier->faces);
    else if (length == strlen(vertex) && strncmp(word, vertex, length) == 0)
        rebase(tidier, text, start + length);
    g_string_append_c(text, '\n');
}

static GBytes *tidy_lines(struct job *job, const char *data, size_t size, bool stl)
{
    struct tidier tidier = {.job = job, .stl = stl};
    GString *text = g_string_sized_new(size + 2);
    for (const char *line = data, *end = data; line < data + size; line = ++end) {
        while (end < data + size && *end != '\n' && *end != '\r')
            end++;
        add_line(&tidier, text, line, end);
    }
    return g_string_free_to_bytes(text);
}

static int ply_size(const char *type)
{
    return strstr(type, "char") || strchr(type, '8')      ? 1
           : strstr(type, "short") || strstr(type, "16")  ? 2
           : strstr(type, "double") || strstr(type, "64") ? 8
                                                          : 4;
}

/* Assimp makes up the missing end of a short PLY file, or loops on it, so hold it to what its header announces. */
static void check_ply(struct job *job, const char *data, size_t size)
{
    const char *end = memmem(data, MIN(size, 1 << 20), "end_header", strlen("end_header"));
    if (!end)
        job_fail(job, "is cut short, or is not a PLY file");
    g_autofree char *header = g_strndup(data, (gsize)(end - data));
    g_auto(GStrv) lines = g_strsplit_set(header, "\r\n", -1);
    bool text = strstr(header, "format ascii");
    double count = 0, least = text ? 0 : (double)(end - data); /* lines of text, or bytes */

    for (char **line = lines; *line; line++) {
        char name[32], type[32];
        int offset = 0;
        if (sscanf(*line, " element %31s %n", name, &offset) == 1 && offset > 0) {
            count = (double)g_ascii_strtoull(*line + offset, NULL, 10);
            job_check_triangles(job, (uint64_t)fmin(g_str_equal(name, "face") ? count : 0, 1e18));
            least += text ? count : 0;
        } else if (!text && sscanf(*line, " property list %31s %31s", name, type) == 2) {
            least += count * (ply_size(name) + (strstr(*line, "vertex_ind") ? 3 : 0) * ply_size(type));
        } else if (!text && sscanf(*line, " property %31s", type) == 1) {
            least += count * ply_size(type);
        }
    }
    double present = text ? 0 : (double)size;
    for (const char *at = end; text && at < data + size; at++)
        present += *at == '\n' || (*at == '\r' && at + 1 < data + size && at[1] != '\n');
    if (present < least)
        job_fail(job, "is cut short: it holds less than its header announces");
}

GBytes *tidy_file(struct job *job, const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) original = bytes;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);

    if (IS(path, ".stl") && size >= STL_HEADER) {
        uint32_t count;
        memcpy(&count, data + STL_HEADER - sizeof count, sizeof count);
        uint64_t announced = STL_HEADER + (uint64_t)GUINT32_FROM_LE(count) * STL_TRIANGLE;
        /* A binary header may start with "solid" too, but only a binary file's count has a byte below a tab.
         */
        if (GUINT32_FROM_LE(count) >> 24 < '\t') {
            job_check_triangles(job, GUINT32_FROM_LE(count));
            if (announced > size)
                job_fail(job, "is cut short, or is not an STL file");
            return g_bytes_new_from_bytes(bytes, 0, (size_t)announced);
        }
    }

    size_t bom = size >= 3 && memcmp(data, "\ufeff", 3) == 0 ? 3 : 0;
    if (IS(path, ".obj") || IS(path, ".mtl") || IS(path, ".stl")) {
        if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0))
            job_fail(NULL, "%s: is UTF-16 text; save it with the UTF-8 encoding", path);
        return tidy_lines(job, data + bom, size - bom, IS(path, ".stl"));
    }
    if (IS(path, ".ply"))
        check_ply(job, data, size);
    return g_bytes_new_from_bytes(bytes, bom, size - bom);
}
