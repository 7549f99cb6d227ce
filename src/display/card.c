#include "display/card.h"

#include "base/hotplug.h"
#include "base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <xf86drm.h>

int card_open(const char *path, GError **error)
{
    int fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0) {
        g_autofree char *why = hotplug_explain(path, errno);
        fail(error, "%s", why);
        return -1;
    }
    if (drmIsKMS(fd) && (drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) == 0 ||
                         fail(error, "%s: its driver has no atomic modesetting", path)))
        return fd;
    close(fd);
    return -1;
}

/* The name of another process that has the card open, among those that this user may look into. */
static char *find_holder(const char *path)
{
    g_auto(GStrv) links = hotplug_list("/proc/[0-9]*/fd/*");
    for (char **link = links; *link; link++) {
        guint64 pid = g_ascii_strtoull(*link + strlen("/proc/"), NULL, 10);
        g_autofree char *target = g_file_read_link(*link, NULL);
        if (g_strcmp0(target, path) != 0 || pid == (guint64)getpid())
            continue;
        g_autofree char *comm = g_strdup_printf("/proc/%u/comm", (unsigned)pid);
        g_autofree char *name = NULL;
        /* systemd and logind keep a copy on a desktop's behalf. */
        if (g_file_get_contents(comm, &name, NULL, NULL) && !g_str_has_prefix(name, "systemd"))
            return g_strchomp(g_steal_pointer(&name));
    }
    return NULL;
}

bool card_check_master(int fd, const char *path, GError **error)
{
    if (drmIsMaster(fd))
        return true;
    g_autofree char *holder = find_holder(path);
    if (g_strcmp0(holder, "kmslight") == 0)
        return fail(error, "%s is held by another kmslight; sudo systemctl stop kmslight ends the service",
                    path);
    return fail(
        error,
        "%s is held by %s; switch to a text console (Ctrl+Alt+F3) and start there, or stop the desktop "
        "(sudo systemctl stop display-manager)",
        path, holder ? holder : "a desktop or a boot splash");
}

static void explain_absence(const struct card_search *search, bool any_display, GError **error)
{
    if (!any_display)
        fail(error, "there is no display card%s%s; on a Raspberry Pi, config.txt needs dtoverlay=vc4-kms-v3d",
             search->only ? " at " : "", search->only ? search->only : "");
    else
        fail(error, "no monitor is connected%s%s; kmslight doctor lists the connectors",
             search->wish.connector ? " to " : "", search->wish.connector ? search->wish.connector : "");
}

int card_search(struct card_search *search, GError **error)
{
    g_auto(GStrv) paths = hotplug_list("/dev/dri/card*");
    g_autofree char *only = search->only ? realpath(search->only, NULL) : NULL;
    g_autoptr(GError) obstacle = NULL;
    int best = -1, best_rank = search->least_rank - 1;
    bool any_display = search->skip;

    for (char **path = paths; *path; path++) {
        if ((search->only && g_strcmp0(only, *path) != 0) || g_strcmp0(search->skip, *path) == 0)
            continue;
        int fd = card_open(*path, obstacle ? NULL : &obstacle);
        if (fd < 0)
            continue;
        any_display = true;
        struct output output;
        if (output_find(&output, fd, &search->wish) && output.rank > best_rank) {
            int previous = best;
            best = fd;
            fd = previous;
            best_rank = output.rank;
            search->output = output;
            g_free(search->path);
            search->path = g_strdup(*path);
        }
        if (fd >= 0)
            close(fd);
    }

    /* A card opened while another was master can never become master itself, so it is closed and tried
     * afresh. */
    search->busy = best >= 0 && !card_check_master(best, search->path, error);
    if (search->busy) {
        close(best);
        g_clear_pointer(&search->path, g_free);
        return -1;
    }
    if (best < 0 && obstacle)
        g_propagate_error(error, g_steal_pointer(&obstacle));
    else if (best < 0)
        explain_absence(search, any_display, error);
    return best;
}
