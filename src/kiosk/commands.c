#include "base/clock.h"
#include "base/log.h"
#include "kiosk/status.h"

enum {
    DONE,
    FAILED,
    BAD_REQUEST
};

static int press(struct kiosk *kiosk, const char *text, GError **error)
{
    struct action action;
    if (!action_parse(text, NULL, &action, error) || !exhibit_accepts(kiosk->exhibit, &action, error))
        return BAD_REQUEST;
    const struct scene *scene = state_scene(&kiosk->visit.state);
    if (action.id < 0 && scene_find_setting(scene, action.name) < 0) {
        fail(error, "the scene on show, %s, has no \"%s\"", scene->name, action.name);
        return BAD_REQUEST;
    }
    if (action.type != ACTION_PRESENCE &&
        chatter_detect(&kiosk->control_chatter, (struct stir){.kind = STIR_PRESS}, kiosk->exhibit,
                       clock_now())) {
        fail(error, "a flood of commands has kept the tour off for four times the idle time; pause for two "
                    "seconds, or set idle = 0");
        return FAILED;
    }
    /* Unlike a visitor's first press in the dark, a command says what it means. */
    if (kiosk->visit.phase == VISIT_ASLEEP && action.type != ACTION_PRESENCE)
        kiosk_act(kiosk, &(struct action){.type = ACTION_NONE});
    kiosk_act(kiosk, &action);
    return DONE;
}

/* A scene's setting changes as a knob would change it. Any other, or a folder of models, becomes one more
 * --set. */
static int set(struct kiosk *kiosk, const char *assignment, GError **error)
{
    g_autofree char *key = g_strstrip(g_strndup(assignment, strcspn(assignment, "=")));
    int id = setting_find(key);
    const char *path = strchr(assignment, '/');
    if (id >= 0 && (setting_table[id].section != SECTION_SCENE ||
                    (id == SET_MESH && path && g_file_test(path, G_FILE_TEST_IS_DIR))))
        return kiosk_reload(kiosk, assignment, error) ? DONE : BAD_REQUEST;
    g_autofree char *action = g_strconcat("set:", assignment, NULL);
    return press(kiosk, action, error);
}

/* "SECONDS TEXT", from `kmslight stick`. */
static int announce(struct kiosk *kiosk, const char *request, GError **error)
{
    char *text;
    const int64_t seconds = g_ascii_strtoll(request, &text, 10);
    if (seconds < 1 || seconds > 3600 || *text != ' ') {
        fail(error, "expected from 1 to 3600 seconds, and a text");
        return BAD_REQUEST;
    }
    g_autofree char *valid = g_utf8_make_valid(text + 1, -1);
    kiosk_announce(kiosk, valid, seconds * SECOND);
    return DONE;
}

static int give_figures(struct kiosk *kiosk, GString *reply, GError **error)
{
    if (!kiosk->figures)
        fail(error, "a preview keeps no figures");
    return kiosk->figures && figures_describe(kiosk->figures, reply, error) ? DONE : FAILED;
}

static int run(struct kiosk *kiosk, const char *line, GString *reply, GError **error)
{
    if (g_str_has_prefix(line, "press "))
        return press(kiosk, line + strlen("press "), error);
    if (g_str_has_prefix(line, "set "))
        return set(kiosk, line + strlen("set "), error);
    if (g_str_has_prefix(line, "announce "))
        return announce(kiosk, line + strlen("announce "), error);
    if (g_str_equal(line, "figures"))
        return give_figures(kiosk, reply, error);
    if (g_str_equal(line, "reload"))
        return kiosk_reload(kiosk, NULL, error) ? DONE : BAD_REQUEST;
    if (g_str_equal(line, "screenshot"))
        return screen_capture(&kiosk->screen, reply, error) ? DONE : FAILED;

    if (g_str_equal(line, "status"))
        status_describe(kiosk, reply);
    else if (g_str_equal(line, "sleep") || g_str_equal(line, "wake"))
        visit_set_open(&kiosk->visit, g_str_equal(line, "wake"), clock_now());
    else if (!fail(error, "unknown command; there are status, figures, press, set, screenshot, reload, sleep "
                          "and wake"))
        return BAD_REQUEST;
    return DONE;
}

int kiosk_obey(void *kiosk, const char *line, GString *reply)
{
    g_autoptr(GError) error = NULL;
    int status = run(kiosk, line, reply, &error);
    if (error)
        g_string_append(reply, error->message);
    kiosk_update(kiosk);
    return status;
}
