#include "base/embedded.h"

#include <glib.h>

const char *embedded_text(const char *name)
{
    for (const struct embedded_file *file = embedded_files; file->name; file++)
        if (g_str_equal(file->name, name))
            return file->text;
    g_error("%s is not compiled in", name);
}
