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
