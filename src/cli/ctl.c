#include "cli/cli.h"
#include "exhibit/action.h"
#include "kiosk/control.h"

#include <stdio.h>

/* The kiosk has another working directory, so a path in an action is made absolute here. */
static char *make_request(const char *verb, const char *argument)
{
    bool set = g_str_equal(verb, "set");
    g_autofree char *text = g_strconcat(set ? "set:" : "", argument, NULL);
    struct action action;
    if (!action_parse(text, NULL, &action, NULL) || !action.value.text)
        return g_strconcat(verb, " ", argument, NULL);
    g_autofree char *absolute = action_to_string(&action);
    return g_strconcat(verb, " ", absolute + (set ? strlen("set:") : 0), NULL);
}

static int save_screenshot(const GString *reply, const char *path)
{
    char *at = reply->str + MIN(reply->len, strlen("P6"));
    guint64 width = g_ascii_strtoull(at, &at, 10), height = g_ascii_strtoull(at, &at, 10);
    const char *pixels = strchr(at, '\n');
    GError *error = NULL;
    if (!pixels || width > UINT16_MAX || height > UINT16_MAX ||
        (guint64)(reply->str + reply->len - ++pixels) != 3 * width * height)
        fail(&error, "the kiosk's picture arrived incomplete");
    else
        png_write(path, (const unsigned char *)pixels, (int)width, (int)height, &error);
    return error ? cli_fail(error, EXIT_FAILURE) : EXIT_SUCCESS;
}

static int ask(const char *socket, const char *request, GString *reply, GError **error)
{
    if (socket)
        return control_ask(socket, request, reply, error);
    /* The user's own kiosk if one is running, and else the service. */
    g_autofree char *own = control_user_path();
    int status = control_ask(own, request, reply, NULL);
    return status >= 0 ? status : control_ask(SERVICE_SOCKET, request, g_string_truncate(reply, 0), error);
}

int command_ctl(int argc, char **argv)
{
    static const char operands[] =
        "status | figures | press ACTION | set KEY=VALUE | screenshot FILE | reload | sleep | wake";
    g_autofree char *socket = NULL;
    const GOptionEntry options[] = {OPTION_TEXT("socket", &socket, "Where the kiosk listens", "PATH"), {0}};
    if (!cli_parse(&(struct usage){.operands = operands, .least = 1, .most = 2, .options = options}, &argc,
                   &argv))
        return EXIT_BAD_INPUT;

    const char *verb = argv[1];
    bool screenshot = g_str_equal(verb, "screenshot"),
         acts = g_str_equal(verb, "press") || g_str_equal(verb, "set");
    bool plain =
        g_strv_contains((const char *const[]){"status", "figures", "reload", "sleep", "wake", NULL}, verb);
    if (argc == 2 ? !plain
                  : !(screenshot || acts) ||
                        (acts && (strchr(argv[2], '\n') || strlen(argv[2]) > MAX_REQUEST / 2))) {
        say("kmslight ctl: expected %s", operands);
        return EXIT_BAD_INPUT;
    }

    g_autofree char *request = acts ? make_request(verb, argv[2]) : g_strdup(verb);
    g_autoptr(GString) reply = g_string_new("");
    GError *error = NULL;
    int status = ask(socket, request, reply, &error);
    if (status < 0)
        return cli_fail(error, EXIT_FAILURE);
    if (status != EXIT_SUCCESS)
        say("%s", reply->str);
    else if (screenshot)
        return save_screenshot(reply, argv[2]);
    else
        fputs(reply->str, stdout);
    return status;
}
