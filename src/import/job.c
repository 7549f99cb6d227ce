#include "import/job.h"

#include "base/file.h"
#include "base/log.h"
#include "import/textures.h"

#include <stdio.h>

enum {
    MAX_LEFT_OUT = 24
};

void job_init(struct job *job, const char *path)
{
    *job = (struct job){
        .path = path,
        .folder = g_path_get_dirname(path),
        .fence = file_fence(path),
        .side_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .textures = g_array_new(false, false, sizeof(struct texture)),
        .left_out = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(job->textures, texture_clear);
    packer_init(&job->packer);
    packer_add_source(&job->packer, path);
}

GBytes *job_finish(struct job *job)
{
    if (job->left_out->len > 0) {
        g_ptr_array_add(job->left_out, NULL);
        g_autofree char *list = g_strjoinv(", ", (char **)job->left_out->pdata);
        job_warn(job, "left out: %s", list);
    }
    g_ptr_array_unref(job->left_out);
    g_array_unref(job->textures);
    g_hash_table_unref(job->side_files);
    g_free(job->folder);
    g_free(job->fence);
    return packer_finish(&job->packer);
}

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
    exit(EXIT_REFUSED);
}

void job_fail_for_memory(const struct job *job)
{
    /* Nothing here may allocate. */
    fprintf(stderr, "%s: needs more memory than the importer may have on this machine\n", job->path);
    exit(EXIT_REFUSED);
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

void job_lack(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (job->fence)
        job_fail(job, "%s; copy that file to the stick, or save the model without it", cause);
    job_warn(job, "%s", cause);
}

void job_leave_out(struct job *job, const char *what)
{
    if (job->left_out->len < MAX_LEFT_OUT &&
        !g_ptr_array_find_with_equal_func(job->left_out, what, g_str_equal, NULL))
        g_ptr_array_add(job->left_out, g_strdup(what));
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
