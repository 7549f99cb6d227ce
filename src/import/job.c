#include "import/job.h"

#include "base/log.h"

#include <stdio.h>

void job_fail(const struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (job)
        say("%s: %s", job->path, cause);
    else
        say("%s", cause);
    _exit(2);
}

void job_warn(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *warning = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GString *warnings = job->packer.warnings;
    if (warnings->len < 2000 && !strstr(warnings->str, warning))
        g_string_append_printf(warnings, "%s\n", g_strdelimit(warning, "\n", ' '));
}

void job_repaired(struct job *job, size_t count, const char *what)
{
    if (count > 0)
        g_string_append_printf(job->packer.repairs, "%zu %s\n", count, what);
}

void job_progress(struct job *job, int percent)
{
    for (; job->percent < percent; job->percent++)
        fputc('\f', stderr);
}

void job_check_triangles(const struct job *job, uint64_t count)
{
    if (count > MAX_TRIANGLES)
        job_fail(job, "has more triangles than the limit of %d million; decimate it in MeshLab or Blender",
                 MAX_TRIANGLES / 1000000);
}

bool job_rebase(struct job *job, double position[3])
{
    if (!job->origin_chosen) {
        double distance = fabs(position[0]) + fabs(position[1]) + fabs(position[2]);
        job->origin_chosen = true;
        job->far_out = distance > 1000 && isfinite(distance);
        if (job->far_out)
            memcpy(job->origin, position, sizeof job->origin);
    }
    for (int axis = 0; axis < 3; axis++)
        position[axis] -= job->origin[axis];
    return job->far_out;
}
