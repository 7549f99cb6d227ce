#include "cli/ffmpeg.h"

#include "base/file.h"
#include "base/log.h"

#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

/* Players guess the matrix of a clip that names none from its size, and then shift its colors. */
#define TO_VIDEO "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p"
#define VIDEO_TAGS "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "

/*
 * A palette made from the clip itself would hold all frames in memory until the last. Ordered dither stays
 * put where the picture does, so a GIF need store only what moves.
 */
#define TO_PALETTE                                                                                  \
    "split[a][b];[a]trim=end_frame=%d,palettegen[p];[b]trim=start_frame=%d,setpts=PTS-STARTPTS[c];" \
    "[c][p]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle"

static const struct clip_format formats[] = {
    {".mp4", 30, 120, .even_sides = true,
     .options = VIDEO_TAGS "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4"},
    {".webm", 30, 120,
     .options = VIDEO_TAGS "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 24 -b:v 0 -f webm"},
    /* A GIF's delays are in hundredths of a second, and browsers slow down one of less than two. */
    {".gif", 25, 50, .palette = true, .options = "-loop 0 -f gif"},
};

const struct clip_format *clip_format_of(const char *path)
{
    for (const struct clip_format *format = formats; format < formats + G_N_ELEMENTS(formats); format++)
        if (file_has_extension(path, (const char *const[]){format->extension, NULL}))
            return format;
    return NULL;
}

bool ffmpeg_init(struct ffmpeg *ffmpeg, const struct clip_format *format, int width, int height, int rate,
                 int samples, GError **error)
{
    *ffmpeg = (struct ffmpeg){.file = -1, .frame_size = 4 * (size_t)width * (size_t)height};
    g_autofree char *program = g_find_program_in_path("ffmpeg");
    if (!program)
        return fail(error,
                    "clips are encoded by ffmpeg, which is not installed; try sudo apt install ffmpeg");
    g_autofree char *name = NULL;
    ffmpeg->file = g_file_open_tmp("kmslight-XXXXXX", &name, error);
    if (ffmpeg->file < 0)
        return false;
    unlink(name);

    g_autofree char *filters =
        format->palette ? g_strdup_printf(TO_PALETTE, samples, samples) : g_strdup(TO_VIDEO);
    /* ffmpeg 7 would give a GIF's last frame one hundredth of a second, and the loop would stumble there. */
    g_autofree char *last =
        format->palette ? g_strdup_printf("-final_delay %ld ", lround(100.0 / rate)) : g_strdup("");
    /* Without -xerror, ffmpeg 5 exits with 0 when the disk fills up as the clip ends. */
    g_autofree char *command = g_strdup_printf(
        "ffmpeg -nostdin -loglevel error -xerror -f rawvideo -pixel_format bgr0 -video_size %dx%d "
        "-framerate %d -i pipe:0 -vf vflip,%s %s%s -y file:/dev/stdout",
        width, height, rate, filters, last, format->options);
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE);
    g_subprocess_launcher_take_stdout_fd(launcher, dup(ffmpeg->file));
    ffmpeg->process = g_subprocess_launcher_spawnv(launcher, (const char *const *)words, error);
    if (!ffmpeg->process)
        return false;

    signal(SIGPIPE, SIG_IGN);
    /* The usual 64 KiB would have the two programs take turns over a hundred times for a frame of 1080p. */
    GOutputStream *frames = g_subprocess_get_stdin_pipe(ffmpeg->process);
    fcntl(g_unix_output_stream_get_fd(G_UNIX_OUTPUT_STREAM(frames)), F_SETPIPE_SZ, 1 << 20);
    return true;
}

void ffmpeg_finish(struct ffmpeg *ffmpeg)
{
    if (ffmpeg->process) {
        g_subprocess_force_exit(ffmpeg->process);
        g_subprocess_wait(ffmpeg->process, NULL, NULL);
        g_object_unref(ffmpeg->process);
    }
    if (ffmpeg->file >= 0)
        close(ffmpeg->file);
}

/* It has told its own reasons on our stderr. */
static bool await_end(struct ffmpeg *ffmpeg, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_output_stream_close(g_subprocess_get_stdin_pipe(ffmpeg->process), NULL, NULL);
    return g_subprocess_wait_check(ffmpeg->process, NULL, &cause) ||
           fail(error, "ffmpeg failed, so nothing was written: %s", cause->message);
}

bool ffmpeg_send(struct ffmpeg *ffmpeg, const uint8_t *bgrx, GError **error)
{
    return g_output_stream_write_all(g_subprocess_get_stdin_pipe(ffmpeg->process), bgrx, ffmpeg->frame_size,
                                     NULL, NULL, NULL) ||
           (await_end(ffmpeg, error) && fail(error, "ffmpeg stopped early, so nothing was written"));
}

GBytes *ffmpeg_collect(struct ffmpeg *ffmpeg, GError **error)
{
    g_autoptr(GMappedFile) clip =
        await_end(ffmpeg, error) ? g_mapped_file_new_from_fd(ffmpeg->file, false, error) : NULL;
    if (clip && g_mapped_file_get_length(clip) > 0)
        return g_mapped_file_get_bytes(clip);
    if (clip)
        fail(error, "ffmpeg made an empty clip, so nothing was written");
    return NULL;
}
