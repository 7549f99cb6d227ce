/*
 * kmslight-import image PATH
 * kmslight-import logo,WIDTHxHEIGHT PATH
 * kmslight-import UP,CREASE,BUDGET PATH
 *
 * Turns a file into the block of mesh/model.h on stdout. On stderr each form feed is a percent of progress,
 * and anything else says why it failed. kmslight runs it as a process of its own, so that no file can
 * crash or bloat the kiosk.
 */
#include "import/import.h"
#include "import/landlock.h"
#include "import/textures.h"

#include <meshoptimizer.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>

/* The only fatal errors here, GLib's or our own, are those of an allocation. */
static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *job)
{
    job_fail_for_memory(job);
}

static void confine(struct job *job)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    rlim_t limit = (rlim_t)MIN(memory / 4 * 3, UINT64_C(8) << 30);
    setrlimit(RLIMIT_DATA, &(struct rlimit){limit, limit});
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, job);
    g_log_set_handler(NULL, G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, job);
    meshopt_setAllocator(g_malloc, g_free);
    /* Should the board run short all the same, this is the process to end. */
    g_file_set_contents_full("/proc/self/oom_score_adj", "1000", -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL);
    if (job->fence)
        landlock_confine_to(job->fence);
}

static void read_options(struct job *job, const char *options)
{
    g_auto(GStrv) option = g_strsplit(options, ",", -1);
    if (g_strv_length(option) != 3)
        job_fail(job, "expected UP,CREASE,BUDGET");
    job->up = option[0][0];
    job->crease = (float)g_ascii_strtod(option[1], NULL);
    job->budget = (size_t)g_ascii_strtoull(option[2], NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        job_fail(NULL, "kmslight runs this helper itself; to look at a model, use kmslight inspect");
    struct job job;
    job_init(&job, argv[2]);
    confine(&job);
    if (g_str_equal(argv[1], "image")) {
        textures_pack_main(&job);
    } else if (g_str_has_prefix(argv[1], "logo,")) {
        textures_pack_logo(&job, argv[1] + strlen("logo,"));
    } else {
        read_options(&job, argv[1]);
        import_model(&job);
    }

    size_t size;
    const void *block = g_bytes_get_data(job_finish(&job), &size);
    if (fwrite(block, 1, size, stdout) != size || fflush(stdout) != 0)
        job_fail_for_memory(&job);
    return 0;
}
