#include "cli/run.h"

bool run_line_init(struct run_line *line, bool preview, int argc, char **argv)
{
    *line = (struct run_line){0};
    g_autofree char *size = NULL, *controls = NULL;
    const GOptionEntry options[] = {
        OPTIONS_EXHIBIT(&line->files, &line->overrides),
        OPTION_TEXT("socket", &line->socket, "Where to listen for kmslight ctl", "PATH"),
        OPTION_FLAG("service", &line->service,
                    "Also read the exhibit files in /etc and on the boot partition"),
        OPTION_FLAG("no-wait", &line->no_wait, "Fail if there is no display, rather than wait for one"),
        {0}};
    const GOptionEntry window_options[] = {
        OPTION_TEXT("size", &size, "The panel's size (the exhibit's mode, or 1280x720)", "WxH"),
        OPTION_TEXT("controls", &controls, "Which of keyboard, gamepad and touch it has (all), or none",
                    "KIND,..."),
        {0}};
    if (!cli_parse(&(struct usage){.options = options, .more_options = preview ? window_options : NULL},
                   &argc, &argv))
        return false;
    g_autoptr(GError) error = NULL;
    if ((size && !cli_read_size(size, &line->width, &line->height, &error)) ||
        !cli_read_controls(controls ? controls : "keyboard,gamepad,touch", &line->controls, &error))
        say("%s", error->message);
    return !error;
}

void run_line_finish(struct run_line *line)
{
    g_strfreev(line->files);
    g_strfreev(line->overrides);
    g_free(line->socket);
}

struct kiosk_options run_line_options(const struct run_line *line)
{
    return (struct kiosk_options){.files = (const char *const *)line->files,
                                  .overrides = (const char *const *)line->overrides,
                                  .socket = line->socket,
                                  .service = line->service,
                                  .no_wait = line->no_wait};
}

int command_run(int argc, char **argv)
{
    struct run_line line;
    int status = EXIT_BAD_INPUT;
    if (run_line_init(&line, false, argc, argv)) {
        const struct kiosk_options options = run_line_options(&line);
        g_autofree struct kiosk *kiosk = g_new(struct kiosk, 1);
        status = kiosk_init(kiosk, &options);
        if (status == EXIT_SUCCESS)
            status = kiosk_run(kiosk);
        kiosk_finish(kiosk);
    }
    run_line_finish(&line);
    return status;
}
