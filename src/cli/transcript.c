#include "cli/transcript.h"

#include "base/log.h"

#include <stdio.h>

static struct {
    const char *path;
    FILE *file, *stdout, *stderr; /* the last two as they were */
} transcript;

static ssize_t write_both(void *original, const char *text, size_t length)
{
    /* Unbuffered, so that it is whole even if a driver aborts. A failure sticks to its stream. */
    if (transcript.file)
        fwrite(text, 1, length, transcript.file);
    fwrite(text, 1, length, original);
    return (ssize_t)length;
}

static FILE *tee_of(FILE *original)
{
    FILE *tee = fopencookie(original, "w", (cookie_io_functions_t){.write = write_both});
    if (!tee)
        g_error("there is no memory for a stream");
    setvbuf(tee, NULL, _IOLBF, 0);
    return tee;
}

bool transcript_begin(const char *path, GError **error)
{
    transcript.path = path;
    transcript.file = fopen(path, "we");
    if (!transcript.file)
        return fail_for_file(error, path);
    setvbuf(transcript.file, NULL, _IONBF, 0);

    /* In glibc these are ordinary variables. */
    transcript.stdout = stdout;
    transcript.stderr = stderr;
    stdout = tee_of(stdout);
    stderr = tee_of(stderr);
    return true;
}

bool transcript_end(GError **error)
{
    /* They stay open: a driver may have brought libstdc++ along, which keeps them and flushes them at exit.
     */
    fflush(stdout);
    fflush(stderr);
    stdout = transcript.stdout;
    stderr = transcript.stderr;
    bool whole = !ferror(transcript.file);
    whole &= fclose(g_steal_pointer(&transcript.file)) == 0;
    return whole || fail(error, "%s could not be written in full", transcript.path);
}
