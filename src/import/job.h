/* One run of the importer. The process ends with it, so a fault simply says why and exits. */
#pragma once

#include "mesh/pack.h"

#define MAX_FILE_BYTES (INT64_C(2047) << 20)

enum {
    MAX_TRIANGLES = 10000000
};

struct job {
    const char *path;
    char *folder;
    char up; /* 'y' or 'z' */
    float crease;
    size_t budget;
    struct packer packer;
    double origin[3]; /* what has been taken off the file's coordinates to keep them precise */
    bool origin_chosen, far_out;
    int percent;
};

G_GNUC_PRINTF(2, 3) _Noreturn void job_fail(const struct job *job, const char *format, ...);
G_GNUC_PRINTF(2, 3) void job_warn(struct job *job, const char *format, ...);
/* Records "COUNT WHAT" for `kmslight inspect`, unless the count is 0. */
void job_repaired(struct job *job, size_t count, const char *what);
void job_progress(struct job *job, int percent);
void job_check_triangles(const struct job *job, uint64_t count);

/* If the file's first vertex is too far out for a float, makes this one relative to it and returns true. */
bool job_rebase(struct job *job, double position[3]);
