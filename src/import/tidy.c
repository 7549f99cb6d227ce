#include "import/tidy.h"

#include "base/file.h"
#include "import/ply.h"

#define IS(path, extension) file_has_extension(path, (const char *const[]){extension, NULL})

enum {
    STL_HEADER = 84,
    STL_TRIANGLE = 50
};

struct tidier {
    struct job *job;
    bool stl;
    uint64_t faces;
};

void tidy_rebase(struct job *job, GString *text, size_t start)
{
    if (job->origin_chosen && !job->far_out)
        return;
    double position[3];
    char *end = text->str + start;
    for (int axis = 0; axis < 3; axis++)
        position[axis] = g_ascii_strtod(end, &end);
    if (!job_rebase(job, position))
        return;

    char numbers[96];
    g_snprintf(numbers, sizeof numbers, " %.9g %.9g %.9g", position[0], position[1], position[2]);
    g_string_erase(text, (gssize)start, end - text->str - (gssize)start);
    g_string_insert(text, (gssize)start, numbers);
}

bool tidy_next_line(const char **at, const char *end, GString *text)
{
    while (*at < end && g_ascii_isspace(**at))
        ++*at;
    const char *line = *at;
    while (*at < end && **at != '\n' && **at != '\r')
        ++*at;
    const char *last = *at;
    while (line < last && g_ascii_isspace(last[-1]))
        last--;
    g_string_append_len(text, line, last - line);
    return line < last;
}

static void tidy_line(struct tidier *tidier, GString *text, size_t start)
{
    char *word = text->str + start;
    size_t length = strcspn(word, " \t");
    for (size_t i = 0; i < (tidier->stl ? text->len - start : length); i++)
        word[i] = g_ascii_tolower(word[i]);

    const char *vertex = tidier->stl ? "vertex" : "v", *face = tidier->stl ? "facet" : "f";
    if (length == strlen(face) && strncmp(word, face, length) == 0)
        job_check_triangles(tidier->job, ++tidier->faces);
    else if (length == strlen(vertex) && strncmp(word, vertex, length) == 0)
        tidy_rebase(tidier->job, text, start + length);
    g_string_append_c(text, '\n');
}

static GBytes *tidy_lines(struct job *job, const char *data, size_t size, bool stl)
{
    struct tidier tidier = {.job = job, .stl = stl};
    GString *text = g_string_sized_new(size + 2);
    const char *at = data;
    for (size_t start = 0; tidy_next_line(&at, data + size, text); start = text->len)
        tidy_line(&tidier, text, start);
    return g_string_free_to_bytes(text);
}

GBytes *tidy_file(struct job *job, const char *path, GBytes *bytes)
{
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
        return ply_tidy(job, data + bom, size - bom);
    return g_bytes_new_from_bytes(bytes, bom, size - bom);
}
