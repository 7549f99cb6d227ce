#include "cli/cli.h"
#include "kiosk/kiosk.h"

int command_run(int argc, char **argv)
{
    g_auto(GStrv) files = NULL;
    g_auto(GStrv) overrides = NULL;
    g_autofree char *socket = NULL;
    gboolean service = false, no_wait = false;
    const GOptionEntry options[] = {
        OPTIONS_EXHIBIT(&files, &overrides),
        OPTION_TEXT("socket", &socket, "Where to listen for kmslight ctl", "PATH"),
        OPTION_FLAG("service", &service, "Also read the exhibit files in /etc and on the boot partition"),
        OPTION_FLAG("no-wait", &no_wait, "Fail if there is no display, rather than wait for one"),
        {0}};
    if (!cli_parse(&(struct usage){.options = options}, &argc, &argv))
        return EXIT_BAD_INPUT;

    g_autofree struct kiosk *kiosk = g_new(struct kiosk, 1);
    int status =
        kiosk_init(kiosk, &(struct kiosk_options){(const char *const *)files, (const char *const *)overrides,
                                                  socket, service, no_wait});
    if (status == EXIT_SUCCESS)
        status = kiosk_run(kiosk);
    kiosk_finish(kiosk);
    return status;
}
