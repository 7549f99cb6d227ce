#include "import/tidy.h"

#include "base/file.h"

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
    if (IS(path, ".ply")) {
        g_autofree char *header = g_strndup(data, MIN(size, 4096));
        const char *faces = strstr(header, "element face ");
        if (faces)
            job_check_triangles(job, g_ascii_strtoull(faces + strlen("element face "), NULL, 10));
    }
    return g_bytes_new_from_bytes(bytes, bom, size - bom);
}
