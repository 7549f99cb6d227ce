#include "kiosk/control.h"

#include "base/log.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

enum {
    MAX_CLIENTS = 32,
    MAX_UNSENT = 64 << 20,
    PATIENCE_SECONDS = 30,
};

struct control {
    char *path;
    int fd;
    guint watch;
    GQueue clients; /* oldest first */
    size_t unsent;
    control_handler handler;
    void *data;
};

/* Never waited for: a client that stalls merely sits here until newer ones push it out. */
struct client {
    struct control *control;
    int fd;
    guint watch;
    GString *buffer; /* the request, and then the reply */
    size_t sent, held;
};

char *control_user_path(void)
{
    return g_build_filename(g_get_user_runtime_dir(), "kmslight", "control", NULL);
}

/* A socket that is bound or connected to `path`, or -1 and errno. */
static int open_socket(const char *path, int flags, int (*attach)(int, const struct sockaddr *, socklen_t))
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    /* The node takes the socket's mode when it is bound, so it is never open to others for a moment. */
    if (fd >= 0 && fchmod(fd, 0660) == 0 &&
        setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = PATIENCE_SECONDS},
                   sizeof(struct timeval)) == 0 &&
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = PATIENCE_SECONDS},
                   sizeof(struct timeval)) == 0 &&
        attach(fd, (const struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    int code = errno;
    if (fd >= 0)
        close(fd);
    errno = code;
    return -1;
}

static int do_bind(int fd, const struct sockaddr *address, socklen_t size)
{
    return bind(fd, address, size);
}

static int do_connect(int fd, const struct sockaddr *address, socklen_t size)
{
    return connect(fd, address, size);
}

static void drop(struct client *client)
{
    client->control->unsent -= client->held;
    g_queue_remove(&client->control->clients, client);
    g_source_remove(client->watch);
    close(client->fd);
    g_string_free(client->buffer, true);
    g_free(client);
}

static gboolean on_writable(int fd, GIOCondition condition, void *data)
{
    struct client *client = data;
    ssize_t length =
        send(fd, client->buffer->str + client->sent, client->buffer->len - client->sent, MSG_NOSIGNAL);
    client->sent += (size_t)MAX(length, 0);
    if (client->sent == client->buffer->len || (length < 0 && errno != EAGAIN))
        drop(client);
    return G_SOURCE_CONTINUE;
}

static gboolean on_readable(int fd, GIOCondition condition, void *data)
{
    struct client *client = data;
    struct control *control = client->control;
    char chunk[1024];
    ssize_t length = recv(fd, chunk, sizeof chunk, 0);
    g_string_append_len(client->buffer, chunk, MAX(length, 0));
    char *end = memchr(client->buffer->str, '\n', client->buffer->len);
    if (!end) {
        if (length == 0 || (length < 0 && errno != EAGAIN) || client->buffer->len > MAX_REQUEST)
            drop(client);
        return G_SOURCE_CONTINUE;
    }

    g_autofree char *line = g_strndup(client->buffer->str, (gsize)(end - client->buffer->str));
    g_string_assign(client->buffer, "0\n");
    int status = control->handler(control->data, line, client->buffer);
    client->buffer->str[0] = (char)('0' + status);
    control->unsent += client->held = client->buffer->len;
    while (control->unsent > MAX_UNSENT && g_queue_peek_head(&control->clients) != client)
        drop(g_queue_peek_head(&control->clients));
    client->watch = g_unix_fd_add(fd, G_IO_OUT, on_writable, client);
    return G_SOURCE_REMOVE;
}

static gboolean on_connection(int listener, GIOCondition condition, void *data)
{
    struct control *control = data;
    int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (fd < 0)
        return G_SOURCE_CONTINUE;
    if (control->clients.length == MAX_CLIENTS)
        drop(g_queue_peek_head(&control->clients));
    struct client *client = g_new(struct client, 1);
    *client = (struct client){control, fd, g_unix_fd_add(fd, G_IO_IN, on_readable, client),
                              .buffer = g_string_new("")};
    g_queue_push_tail(&control->clients, client);
    return G_SOURCE_CONTINUE;
}

struct control *control_create(const char *path, control_handler handler, void *data, bool *taken,
                               GError **error)
{
    int fd = open_socket(path, SOCK_NONBLOCK, do_connect);
    struct stat status;
    *taken = fd >= 0 || errno == EAGAIN;
    if (*taken) {
        if (fd >= 0)
            close(fd);
        fail(error, "another kmslight is running, and listens on %s", path);
        return NULL;
    }
    if (errno == ECONNREFUSED && lstat(path, &status) == 0 && S_ISSOCK(status.st_mode))
        unlink(path);

    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0750);
    fd = open_socket(path, SOCK_NONBLOCK, do_bind);
    if (fd < 0) {
        fail(error, "kmslight ctl will not work: %s: %s", path, g_strerror(errno));
        return NULL;
    }
    chmod(path, 0660); /* the umask may have taken the group's share */
    listen(fd, MAX_CLIENTS);

    struct control *control = g_new(struct control, 1);
    *control = (struct control){g_strdup(path), fd, g_unix_fd_add(fd, G_IO_IN, on_connection, control),
                                .handler = handler, .data = data};
    return control;
}

void control_destroy(struct control *control)
{
    if (!control)
        return;
    while (control->clients.length)
        drop(g_queue_peek_head(&control->clients));
    g_source_remove(control->watch);
    close(control->fd);
    unlink(control->path);
    g_free(control->path);
    g_free(control);
}

int control_ask(const char *path, const char *line, GString *reply, GError **error)
{
    int fd = open_socket(path, 0, do_connect);
    if (fd < 0) {
        if (errno == EACCES)
            fail(error, "%s: permission denied; use sudo, or join the group that the kiosk runs in", path);
        else
            fail(error, "no kiosk is listening on %s (%s)", path, g_strerror(errno));
        return -1;
    }
    g_autofree char *request = g_strconcat(line, "\n", NULL);
    char chunk[65536];
    ssize_t length = send(fd, request, strlen(request), MSG_NOSIGNAL);
    while (length > 0 && (length = recv(fd, chunk, sizeof chunk, 0)) > 0)
        g_string_append_len(reply, chunk, length);
    close(fd);
    if (length < 0 || reply->len < 2 || !g_ascii_isdigit(reply->str[0])) {
        fail(error, "the kiosk on %s gave no answer", path);
        return -1;
    }
    int status = reply->str[0] - '0';
    g_string_erase(reply, 0, 2);
    return status;
}
