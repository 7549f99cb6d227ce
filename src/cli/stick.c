/*
 * kmslight-stick@.service runs this on a stick that it has mounted. It is a process of its own, so a slow
 * stick never holds up the picture, and the way back works even if some content has brought the kiosk down.
 */
#include "base/file.h"
#include "base/keep.h"
#include "cli/cli.h"
#include "kiosk/control.h"
#include "kiosk/sources.h"
#include "stick/content.h"
#include "stick/handover.h"
#include "stick/messenger.h"
#include "stick/store.h"

#include <jansson.h>
#include <sys/stat.h>

enum {
    SUCCESS_SECONDS = 20,
    FAULT_SECONDS = 120,
};

struct errand {
    const char *stick, *keep;
    GPtrArray *board_files;
    struct messenger *messenger;
    char *copy;   /* of the stick's content, in the store */
    char *output; /* of `kmslight check` */
};

/* Staff know the files by their names on the stick. */
static char *without_folders(const struct errand *errand, const char *text)
{
    const char *const folders[] = {errand->copy, errand->stick};
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *plain = g_string_new(valid);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *prefix = folders[i] ? g_strconcat(folders[i], "/", NULL) : NULL;
        if (prefix)
            g_string_replace(plain, prefix, "", 0);
    }
    return g_string_free(plain, false);
}

/* Warnings come before the faults, and so may a driver's own remarks. */
static bool fail_with_first_fault(const struct errand *errand, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(errand->output, "\n", -1);
    const char *fault = NULL;
    for (char **line = lines; *line; line++)
        if (**line && !strstr(*line, "warning: ") &&
            (!fault || (!strstr(fault, errand->copy) && strstr(*line, errand->copy))))
            fault = *line;
    return fail(error, "%s", fault ? fault : "kmslight check ended without a word");
}

/* The copy is checked where it will stay, which also leaves its models ready in the cache. */
static bool check(struct errand *errand, GError **error)
{
    g_autofree char *file = file_locate(errand->copy, STORE_EXHIBIT);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "/proc/self/exe", "check", NULL);
    g_strv_builder_addv(words, (const char **)errand->board_files->pdata);
    g_strv_builder_add(words, file);
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_autofree char *summary = NULL;
    g_autofree char *complaints = NULL;
    int status;
    if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_DEFAULT, NULL, NULL, &summary, &complaints, &status,
                      error))
        return false;
    errand->output = g_strconcat(complaints, summary, NULL);
    return status == 0 || fail_with_first_fault(errand, error);
}

/* A kiosk that is not running will find it at its start. One that refuses it must keep the files that it
 * shows. */
static bool put_on_show(struct errand *errand, GError **error)
{
    g_autofree char *before = store_current(errand->keep);
    if (!store_choose(errand->keep, errand->copy, error))
        return false;
    g_autofree char *refusal = messenger_reload(errand->messenger);
    if (!refusal)
        return true;
    store_choose(errand->keep, before, NULL);
    return fail(error, "%.*s", (int)strcspn(refusal, "\n"), refusal);
}

/* Returns what has been done, in words, or NULL. */
static const char *follow(struct errand *errand, const struct content *content, GError **error)
{
    if (content->restore)
        return put_on_show(errand, error) ? "The board's own exhibit is back." : NULL;
    if (!content->folder)
        return "The stick has no " STORE_EXHIBIT ", so the exhibit stays as it is.";

    messenger_show(errand->messenger, "Copying the stick. Leave it in.");
    if (!(errand->copy = content_copy(content->folder, errand->keep, error)))
        return NULL;
    messenger_show(errand->messenger, "Checking the stick's exhibit. Large models take minutes.");
    return check(errand, error) && put_on_show(errand, error) ? "The stick's exhibit is on show." : NULL;
}

static const char *take_content(struct errand *errand, GError **error)
{
    /* Two sticks take turns. This is not the folder of the figures, which the kiosk must be able to lock. */
    g_autofree char *store = store_path(errand->keep, NULL);
    const int lock = keep_lock(store, NULL);
    struct content content;
    store_tidy(errand->keep);
    const char *done = content_find(errand->stick, &content, error) ? follow(errand, &content, error) : NULL;
    store_tidy(errand->keep);
    g_free(content.folder);
    if (lock >= 0)
        close(lock);
    return done;
}

static char *describe_clock(const struct errand *errand)
{
    g_autofree char *answer = messenger_ask(errand->messenger, "status");
    json_t *status = answer ? json_loads(answer, 0, NULL) : NULL;
    const char *clock = json_string_value(json_object_get(status, "clock"));
    char *words = g_strdup(clock    ? clock
                           : status ? "not set, so hours do not apply and the figures are undated"
                                    : "unknown, since the kiosk is not running");
    json_decref(status);
    return words;
}

static bool write_report(const struct errand *errand, const char *folder, const char *outcome, GError **error)
{
    g_autofree char *clock = describe_clock(errand);
    g_autofree char *output = without_folders(errand, errand->output ? errand->output : "");
    g_autofree char *report = g_strdup_printf(
        "%s\n\nkmslight " KMSLIGHT_VERSION "\nThe board's clock: %s\n\n%s", outcome, clock, output);
    g_autofree char *path = g_build_filename(folder, "report.txt", NULL);
    return keep_bytes(path, report, strlen(report), error);
}

/* The service is started even if the mount has failed, so that staff are told. */
static bool is_mounted(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    struct stat inner, outer;
    return stat(folder, &inner) == 0 && stat(parent, &outer) == 0 && inner.st_dev != outer.st_dev;
}

static int refuse_unmounted(struct messenger *messenger)
{
    static const char outcome[] =
        "The stick cannot be read. Repair it on a computer, or format it as FAT or exFAT.";
    say("%s", outcome);
    messenger_finish(messenger, outcome, FAULT_SECONDS);
    return EXIT_BAD_INPUT;
}

static int run_errand(struct errand *errand)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(GError) unwritten = NULL;
    messenger_show(errand->messenger, "Reading the stick. Leave it in.");
    g_autofree char *figures = messenger_ask(errand->messenger, "figures");
    g_autofree char *folder = handover_folder(errand->stick, errand->keep, &unwritten);
    if (folder)
        handover_figures(folder, errand->keep, figures, &unwritten);

    const char *done = take_content(errand, &fault);
    g_autofree char *cause = done ? NULL : without_folders(errand, fault->message);
    g_autofree char *outcome = done ? g_strdup(done) : g_strconcat("The stick was not used. ", cause, NULL);
    if (folder)
        write_report(errand, folder, outcome, unwritten ? NULL : &unwritten);
    say("%s", outcome);
    if (unwritten)
        say("%s", unwritten->message);

    g_autofree char *last_word =
        g_strconcat(outcome,
                    !done       ? ""
                    : unwritten ? " The report or the figures could not be written to the stick."
                                : " The figures are on the stick. You can pull it out.",
                    NULL);
    messenger_finish(errand->messenger, last_word, done && !unwritten ? SUCCESS_SECONDS : FAULT_SECONDS);
    g_free(errand->copy);
    g_free(errand->output);
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

/* A faulty file may well be the one that says no. */
static bool allows_sticks(const GPtrArray *files)
{
    struct exhibit *exhibit =
        exhibit_load(&(struct exhibit_sources){.files = (const char *const *)files->pdata}, NULL);
    const bool allowed = exhibit && settings_int(&exhibit->settings, SET_STICK);
    exhibit_destroy(exhibit);
    return allowed;
}

/* With no folder it only tells whether sticks are allowed, so that none is even mounted otherwise. */
int command_stick(int argc, char **argv)
{
    g_auto(GStrv) files = NULL;
    g_autofree char *socket = NULL;
    gboolean service = false;
    const GOptionEntry options[] = {
        OPTION_LIST("exhibit", &files, "One of the board's own exhibit files", "FILE"),
        OPTION_TEXT("socket", &socket, "Where the kiosk listens", "PATH"),
        OPTION_FLAG("service", &service, "Use the service's exhibit files, folder and socket"),
        {0}};
    if (!cli_parse(&(struct usage){.operands = "[FOLDER]", .most = 1, .options = options}, &argc, &argv))
        return EXIT_BAD_INPUT;
    if (!socket)
        socket = service ? g_strdup(SERVICE_SOCKET) : control_user_path();

    struct sources sources;
    sources_init(&sources, (const char *const *)files, NULL, service, NULL, NULL);
    g_autoptr(GPtrArray) board_files = sources_list(&sources);
    g_autofree char *stick = argc > 1 ? g_canonicalize_filename(argv[1], NULL) : NULL;
    int status = allows_sticks(board_files) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (status != EXIT_SUCCESS)
        say("the stick is left alone, since the board's exhibit file is faulty or does not say stick = yes");
    else if (stick && service && !is_mounted(stick))
        status = refuse_unmounted(messenger_create(socket));
    else if (stick && !g_file_test(stick, G_FILE_TEST_IS_DIR))
        status = cli_fail(g_error_new(G_FILE_ERROR, G_FILE_ERROR_NOTDIR, "%s: is not a folder", stick),
                          EXIT_BAD_INPUT);
    else if (stick)
        status = run_errand(&(struct errand){.stick = stick,
                                             .keep = sources.keep,
                                             .board_files = board_files,
                                             .messenger = messenger_create(socket)});
    sources_finish(&sources);
    return status;
}
