#include "import/orient.h"

struct orienter {
    struct mesh *mesh;
    const struct topology *topology;
    uint32_t *shells; /* 0 until visited */
    bool *flipped;
    uint32_t *queue;
};

static uint32_t point_at(const struct orienter *o, size_t corner, size_t steps)
{
    return topology_point(o->topology, o->mesh, corner_after(corner, steps));
}

static bool is_redundant(const struct orienter *o, size_t triangle)
{
    /* Search round the least busy corner: the hub of a fan may have a million triangles. */
    size_t corner = 3 * triangle;
    for (size_t other = corner + 1; other < 3 * triangle + 3; other++)
        if (topology_valence(o->topology, point_at(o, other, 0)) <
            topology_valence(o->topology, point_at(o, corner, 0)))
            corner = other;
    uint32_t a = point_at(o, corner, 0), b = point_at(o, corner, 1), c = point_at(o, corner, 2);
    if (a == b || b == c || c == a)
        return true;
    for (const uint32_t *other = o->topology->corners + o->topology->starts[a]; *other < corner; other++) {
        uint32_t next = point_at(o, *other, 1), last = point_at(o, *other, 2);
        if ((next == b && last == c) || (next == c && last == b))
            return true;
    }
    return false;
}

static size_t drop_redundant(struct orienter *o)
{
    struct mesh *mesh = o->mesh;
    size_t count = mesh->index_count / 3, kept = 0;
    g_autofree bool *redundant = g_new(bool, count);
    for (size_t t = 0; t < count; t++)
        redundant[t] = is_redundant(o, t);
    for (size_t t = 0; t < count; t++)
        if (!redundant[t])
            memmove(mesh->indices + 3 * kept++, mesh->indices + 3 * t, 3 * sizeof *mesh->indices);
    mesh->index_count = 3 * kept;
    return count - kept;
}

/* The one other triangle on the edge that leaves `corner`, and whether it runs along it the same way. */
static bool find_neighbour(const struct orienter *o, size_t corner, size_t *neighbour, bool *same_way)
{
    uint32_t from = point_at(o, corner, 0), to = point_at(o, corner, 1);
    bool backwards = topology_valence(o->topology, to) < topology_valence(o->topology, from);
    uint32_t hub = backwards ? to : from, end = backwards ? from : to;
    int found = 0;
    for (uint32_t i = o->topology->starts[hub]; i < o->topology->starts[hub + 1] && found < 2; i++) {
        size_t other = o->topology->corners[i];
        bool leaves = point_at(o, other, 1) == end;
        if (other / 3 == corner / 3 || (!leaves && point_at(o, other, 2) != end))
            continue;
        found++;
        *neighbour = other / 3;
        *same_way = leaves != backwards;
    }
    return found == 1;
}

/* Floods one shell from a seed triangle. Returns whether it is open. */
static bool orient_shell(struct orienter *o, uint32_t seed, uint32_t shell)
{
    size_t length = 0, flips = 0;
    bool open = false;
    double volume = 0;
    vec3s apex = mesh_corner(o->mesh, 3 * (size_t)seed);
    o->queue[length++] = seed;
    o->shells[seed] = shell;

    for (size_t head = 0; head < length; head++) {
        size_t t = o->queue[head];
        float cone =
            glms_vec3_dot(mesh_face_normal(o->mesh, t), glms_vec3_sub(mesh_corner(o->mesh, 3 * t), apex));
        volume += o->flipped[t] ? -cone : cone;
        flips += o->flipped[t];
        for (size_t corner = 3 * t; corner < 3 * t + 3; corner++) {
            size_t neighbour = 0;
            bool same_way = false;
            if (!find_neighbour(o, corner, &neighbour, &same_way)) {
                open = true;
            } else if (o->shells[neighbour]) {
                open |= o->flipped[neighbour] != (o->flipped[t] != same_way); /* a Möbius twist */
            } else {
                o->shells[neighbour] = shell;
                o->flipped[neighbour] = o->flipped[t] != same_way;
                o->queue[length++] = (uint32_t)neighbour;
            }
        }
    }

    bool inside_out = open ? 2 * flips > length : volume < 0;
    for (size_t i = 0; i < length; i++) {
        o->flipped[o->queue[i]] ^= inside_out;
        o->shells[o->queue[i]] |= open ? SHELL_OPEN : 0;
    }
    return open;
}

uint32_t *orient_shells(struct job *job, struct mesh *mesh, struct topology *topology)
{
    struct orienter o = {.mesh = mesh, .topology = topology};
    job_repaired(job, drop_redundant(&o), "collapsed or doubled triangles dropped");
    if (mesh->index_count == 0)
        job_fail(job, "has no surface: all its triangles are collapsed");
    topology_update(topology, mesh);

    size_t count = mesh->index_count / 3, open = 0, flips = 0;
    g_autofree bool *flipped = o.flipped = g_new0(bool, count);
    o.queue = g_new(uint32_t, count);
    o.shells = g_new0(uint32_t, count);
    for (uint32_t t = 0, shell = 0; t < count; t++)
        if (!o.shells[t])
            open += orient_shell(&o, t, ++shell);
    g_free(o.queue);

    for (size_t t = 0; t < count; t++) {
        if (flipped[t])
            triangle_flip(mesh->indices + 3 * t);
        flips += flipped[t];
    }
    topology_update(topology, mesh);
    job_repaired(job, flips, "triangles turned the right way out");
    job_repaired(job, open, "open surfaces given a back");
    return o.shells;
}
