#include "import/ply.h"

#include "import/tidy.h"

#include <stdio.h>

struct header {
    bool text, big_endian;
    int elements;
    double lines, bytes; /* that the body must have at least */
    /* The first element, if it is the vertices and starts with x, y and z. */
    double vertices;
    size_t stride;
    int axes;
    bool doubles;
};

static size_t size_of(const char *type)
{
    return strstr(type, "char") || strchr(type, '8')      ? 1
           : strstr(type, "short") || strstr(type, "16")  ? 2
           : strstr(type, "double") || strstr(type, "64") ? 8
                                                          : 4;
}

static void read_header_line(struct job *job, struct header *header, const char *line, double *count)
{
    char type[32], name[32], item[32];
    if (sscanf(line, "format %31s", type) == 1) {
        header->text = g_str_equal(type, "ascii");
        header->big_endian = strstr(type, "big");
    } else if (sscanf(line, "element %31s %31s", name, item) == 2) {
        uint64_t announced = g_ascii_strtoull(item, NULL, 10);
        job_check_triangles(job, g_str_equal(name, "face") ? announced : 0);
        header->lines += *count = (double)announced;
        if (header->elements++ == 0 && g_str_equal(name, "vertex"))
            header->vertices = *count;
    } else if (sscanf(line, "property list %31s %31s %31s", type, item, name) == 3) {
        header->bytes +=
            *count * (double)(size_of(type) + (g_str_has_prefix(name, "vertex_ind") ? 3 : 0) * size_of(item));
        if (header->elements == 1)
            header->vertices = 0;
    } else if (sscanf(line, "property %31s %31s", type, name) == 2) {
        header->bytes += *count * (double)size_of(type);
        if (header->elements != 1)
            return;
        header->doubles |= header->stride == 0 && size_of(type) == 8;
        if (header->axes < 3 && name[0] == "xyz"[header->axes] && !name[1] &&
            header->stride == (size_t)header->axes * size_of(type))
            header->axes++;
        header->stride += size_of(type);
    }
}

static void rebase_doubles(struct job *job, const struct header *header, char *vertex)
{
    union {
        uint64_t words[3];
        double position[3];
    } at;
    for (size_t i = 0; i < (size_t)header->vertices; i++, vertex += header->stride) {
        memcpy(&at, vertex, sizeof at);
        for (int axis = 0; axis < 3; axis++)
            at.words[axis] =
                header->big_endian ? GUINT64_FROM_BE(at.words[axis]) : GUINT64_FROM_LE(at.words[axis]);
        if (!job_rebase(job, at.position))
            return;
        for (int axis = 0; axis < 3; axis++)
            at.words[axis] =
                header->big_endian ? GUINT64_TO_BE(at.words[axis]) : GUINT64_TO_LE(at.words[axis]);
        memcpy(vertex, &at, sizeof at);
    }
}

GBytes *ply_tidy(struct job *job, const char *data, size_t size)
{
    const char *end = data + size, *at = data;
    struct header header = {0};
    GString *out = g_string_sized_new(size + 64);
    double count = 0;
    size_t first_element = 0;
    for (bool done = false; !done;) {
        size_t start = out->len;
        if (!tidy_next_line(&at, end, out) || out->len > 1 << 20)
            job_fail(job, "is cut short, or is not a PLY file");
        done = g_str_equal(out->str + start, "end_header");
        read_header_line(job, &header, out->str + start, &count);
        first_element = header.elements == 0 ? out->len + 1 : first_element;
        g_string_append_c(out, '\n');
    }
    if (header.axes < 3)
        header.vertices = 0;

    /* Assimp makes up the missing end of a short file, or loops on it. */
    for (size_t start = out->len; header.text && tidy_next_line(&at, end, out);
         start = out->len, header.lines--) {
        if (header.vertices-- > 0)
            tidy_rebase(job, out, start);
        g_string_append_c(out, '\n');
    }
    if (header.text ? header.lines > 0 : header.bytes > (double)(end - at - 1))
        job_fail(job, "is cut short: it holds less than its header announces");

    if (!header.text) {
        /* Assimp 5.2 takes a first byte of 10 for part of the header's last line, so an unused element goes
         * first. */
        at += *at == '\r' && memchr(data, '\n', (size_t)(at - data)) ? 2 : 1;
        g_string_insert(out, (gssize)first_element, "element edge 1\nproperty uchar padding\n");
        size_t body = g_string_append_c(out, 'x')->len;
        g_string_append_len(out, at, MAX(end - at, 0));
        if (header.doubles && header.bytes <= (double)(out->len - body))
            rebase_doubles(job, &header, out->str + body);
    }
    return g_string_free_to_bytes(out);
}
