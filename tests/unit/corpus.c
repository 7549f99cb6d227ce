#include "unit.h"

#include "../fuzz/targets.h"

/* The fuzzer's seeds, and every input that it has ever failed on. The sanitizers are the judge. */
TEST(the_fuzzers_inputs_do_no_harm)
{
    for (const struct fuzz_target *target = fuzz_targets; target->name; target++) {
        g_autofree char *folder = g_build_filename("tests/fuzz/corpus", target->name, NULL);
        g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
        int accepted = 0;
        for (const char *name; (name = g_dir_read_name(dir));) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_autofree char *data = NULL;
            gsize size;
            g_assert_true(g_file_get_contents(path, &data, &size, NULL));
            accepted += target->run((const uint8_t *)data, size);
        }
        g_assert_cmpint(accepted, >, 0);
    }
}
