#include "stick/messenger.h"

#include "base/clock.h"
#include "kiosk/control.h"

enum {
    PROGRESS_SECONDS = 30
};

struct messenger {
    const char *socket;
    GAsyncQueue *queue; /* of static texts; an empty one ends the thread */
    GThread *thread;
};

char *messenger_ask(const struct messenger *messenger, const char *request)
{
    GString *reply = g_string_new("");
    return g_string_free(reply, control_ask(messenger->socket, request, reply, NULL) != 0);
}

char *messenger_reload(const struct messenger *messenger)
{
    enum {
        REFUSED = 2
    };
    GString *reply = g_string_new("");
    return g_string_free(reply, control_ask(messenger->socket, "reload", reply, NULL) != REFUSED);
}

static void announce(const struct messenger *messenger, const char *text, int seconds)
{
    g_autofree char *request = g_strdup_printf("announce %d %.1000s", seconds, text);
    g_free(messenger_ask(messenger, g_strdelimit(request, "\r\n", ' ')));
}

static void *repeat(void *data)
{
    struct messenger *messenger = data;
    for (const char *text = g_async_queue_pop(messenger->queue); *text;) {
        announce(messenger, text, PROGRESS_SECONDS);
        const char *next = g_async_queue_timeout_pop(messenger->queue, PROGRESS_SECONDS * SECOND / 3);
        text = next ? next : text;
    }
    return NULL;
}

struct messenger *messenger_create(const char *socket)
{
    struct messenger *messenger = g_new(struct messenger, 1);
    *messenger = (struct messenger){.socket = socket, .queue = g_async_queue_new()};
    messenger->thread = g_thread_new("messenger", repeat, messenger);
    return messenger;
}

void messenger_show(struct messenger *messenger, const char *progress)
{
    g_async_queue_push(messenger->queue, (void *)progress);
}

void messenger_finish(struct messenger *messenger, const char *outcome, int seconds)
{
    messenger_show(messenger, "");
    g_thread_join(messenger->thread);
    announce(messenger, outcome, seconds);
    g_async_queue_unref(messenger->queue);
    g_free(messenger);
}
