/* One run of the importer. The process ends with it, so a fault simply says why and exits. */
#pragma once

#include "mesh/pack.h"

#define MAX_FILE_BYTES (INT64_C(2047) << 20)

enum {
    MAX_TRIANGLES = 10000000,
    EXIT_REFUSED = 2,
};

struct job {
    const char *path;
    char *folder;
    char *fence; /* the folder of a stick's content that the file is in, or NULL */
    char up;     /* 'y' or 'z' */
    float crease;
    size_t budget;
    struct packer packer;
    GHashTable *side_files; /* path → GBytes, of those read so far */
    GArray *textures;       /* struct texture, not yet decoded */
    GPtrArray *left_out;
    int percent;
};

void job_init(struct job *job, const char *path);
/* Returns the block of mesh/model.h, and frees the rest. */
GBytes *job_finish(struct job *job);

G_GNUC_PRINTF(2, 3) _Noreturn void job_fail(const struct job *job, const char *format, ...);
/* For any shortage of memory. Going on without something would put the loss in the cache. */
_Noreturn void job_fail_for_memory(const struct job *job);
G_GNUC_PRINTF(2, 3) void job_warn(struct job *job, const char *format, ...);
/* Warns of a side file that is missing or damaged. A stick that lacks one may be half copied, and is refused.
 */
G_GNUC_PRINTF(2, 3) void job_lack(struct job *job, const char *format, ...);
/* Names something in the file that the picture will lack. All such names make one warning. */
void job_leave_out(struct job *job, const char *what);
/* Records "COUNT WHAT" for `kmslight inspect`, unless the count is 0. */
void job_repaired(struct job *job, size_t count, const char *what);
void job_progress(struct job *job, int percent);
void job_check_triangles(const struct job *job, uint64_t count);
