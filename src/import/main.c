/*
 * kmslight-import image PATH
 * kmslight-import UP,CREASE,BUDGET PATH
 *
 * Turns a file into the block of mesh/model.h on stdout. On stderr each form feed is a percent of progress,
 * and anything else says why it failed. kmslight runs it as a process of its own, so that no file can
 * crash or bloat the kiosk.
 */
#include "base/file.h"
#include "import/flatten.h"
#include "import/images.h"
#include "import/levels.h"
#include "import/surface.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>

static void confine(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    rlim_t limit = (rlim_t)MIN(memory / 4 * 3, UINT64_C(8) << 30);
    setrlimit(RLIMIT_DATA, &(struct rlimit){limit, limit});
    /* Should the board run short all the same, this is the process to end. */
    g_file_set_contents_full("/proc/self/oom_score_adj", "1000", -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL);
}

static void import_model(struct job *job, const char *options)
{
    g_auto(GStrv) option = g_strsplit(options, ",", -1);
    if (g_strv_length(option) != 3)
        job_fail(job, "expected UP,CREASE,BUDGET");
    job->up = option[0][0];
    if (job->up == 'a')
        job->up = file_has_extension(job->path, (const char *const[]){".stl", NULL}) ? 'z' : 'y';
    job->crease = (float)g_ascii_strtod(option[1], NULL);
    job->budget = (size_t)g_ascii_strtoull(option[2], NULL, 10);

    struct mesh mesh;
    flatten_file(job, &mesh);
    job_progress(job, 50);
    surface_repair(job, &mesh);
    job_progress(job, 65);
    levels_pack(job, &mesh);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        job_fail(NULL, "kmslight runs this helper itself; to look at a model, use kmslight inspect");
    confine();

    struct job job = {.path = argv[2], .folder = g_path_get_dirname(argv[2])};
    packer_init(&job.packer);
    packer_add_source(&job.packer, job.path);
    if (g_str_equal(argv[1], "image"))
        images_pack_file(&job);
    else
        import_model(&job, argv[1]);

    size_t size;
    const void *block = g_bytes_get_data(packer_finish(&job.packer), &size);
    if (fwrite(block, 1, size, stdout) != size || fflush(stdout) != 0)
        job_fail(&job, "there is no memory for the prepared model");
    return 0;
}
