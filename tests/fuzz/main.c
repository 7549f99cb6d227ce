#include "targets.h"

#include <glib.h>

/* FUZZ_TARGET picks the parser. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (const struct fuzz_target *target = fuzz_targets; target->name; target++)
        if (g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) == 0)
            target->run(data, size);
    return 0;
}
