#include "base/log.h"

#include "base/clock.h"

#include <errno.h>
#include <stdio.h>

enum {
    BURST = 30
};

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(g_quark_from_static_string("kmslight"), 0, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_for_file(GError **error, const char *path)
{
    return fail(error, "%s: %s", path, g_strerror(errno));
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    for (char *c = message; *c; c++)
        if (g_ascii_iscntrl(*c) && *c != '\n')
            *c = '?';
    fprintf(stderr, "%s\n", message);
}

void say_sparingly(const char *format, ...)
{
    static struct {
        guint hash;
        int64_t muted_until;
    } recent[BURST];

    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    int64_t now = clock_now();
    guint hash = g_str_hash(message);
    int vacant = -1;
    for (int i = 0; i < BURST; i++) {
        if (recent[i].muted_until <= now)
            vacant = i;
        else if (recent[i].hash == hash)
            return;
    }
    if (vacant < 0)
        return;
    recent[vacant].hash = hash;
    recent[vacant].muted_until = now + 60 * SECOND;
    say("%s", message);
}

void say_once(char **last, const char *message)
{
    if (g_strcmp0(*last, message) == 0)
        return;
    g_free(*last);
    *last = g_strdup(message);
    if (message)
        say_sparingly("%s", message);
}
