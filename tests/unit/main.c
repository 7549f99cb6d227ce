#include "unit.h"

#include <glib/gstdio.h>

static struct {
    const char *file, *name;
    void (*test)(void);
} tests[512];
static int count;

void unit_register(const char *file, const char *name, void (*test)(void))
{
    g_assert_cmpint(count, <, G_N_ELEMENTS(tests));
    tests[count].file = file;
    tests[count].name = name;
    tests[count++].test = test;
}

struct exhibit *try_exhibit(const char *first, const char *second, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *a = g_build_filename(folder, "a.ini", NULL);
    g_autofree char *b = g_build_filename(folder, "b.ini", NULL);
    g_assert_true(g_file_set_contents_full(a, first, -1, 0, 0600, NULL));
    g_assert_true(g_file_set_contents_full(b, second ? second : "", -1, 0, 0600, NULL));
    struct exhibit *exhibit =
        exhibit_load(&(struct exhibit_sources){.files = (const char *[]){a, b, NULL}}, error);
    g_unlink(a);
    g_unlink(b);
    g_rmdir(folder);
    return exhibit;
}

const struct exhibit *exhibit_of(const char *text)
{
    GError *error = NULL;
    struct exhibit *exhibit = try_exhibit(text, NULL, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)exhibit_destroy, exhibit);
    return exhibit;
}

struct action action_of(const char *text)
{
    struct action action;
    g_assert_true(action_parse(text, NULL, &action, NULL));
    return action;
}

void press(struct state *state, const char *action)
{
    struct action parsed = action_of(action);
    state_apply(state, &parsed);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("%s/%s", strrchr(tests[i].file, '/'), tests[i].name);
        g_test_add_func(path, tests[i].test);
    }
    return g_test_run();
}
