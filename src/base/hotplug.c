#include "base/hotplug.h"

#include "base/file.h"
#include "base/log.h"

#include <errno.h>
#include <glib-unix.h>
#include <glob.h>
#include <grp.h>
#include <sys/stat.h>

struct hotplug {
    struct udev *udev;
    struct udev_monitor *monitor;
    guint watch;
    void (*changed)(void *data, struct udev_device *device);
    void *data;
};

static gboolean on_readable(int fd, GIOCondition condition, void *data)
{
    struct hotplug *hotplug = data;
    /* With no device, the socket overflowed: something changed, but it is not known what. */
    struct udev_device *device = udev_monitor_receive_device(hotplug->monitor);
    if (device ? udev_device_get_devnode(device) != NULL : errno == ENOBUFS)
        hotplug->changed(hotplug->data, device);
    udev_device_unref(device);
    return G_SOURCE_CONTINUE;
}

struct hotplug *hotplug_create(const char *subsystem, void (*changed)(void *data, struct udev_device *device),
                               void *data)
{
    struct hotplug *hotplug = g_new(struct hotplug, 1);
    *hotplug = (struct hotplug){.udev = udev_new(), .changed = changed, .data = data};
    hotplug->monitor = udev_monitor_new_from_netlink(hotplug->udev, "udev");
    if (hotplug->monitor &&
        udev_monitor_filter_add_match_subsystem_devtype(hotplug->monitor, subsystem, NULL) >= 0 &&
        udev_monitor_enable_receiving(hotplug->monitor) >= 0)
        hotplug->watch = g_unix_fd_add(udev_monitor_get_fd(hotplug->monitor), G_IO_IN, on_readable, hotplug);
    else
        say("udev cannot be reached, so %s devices that are plugged in later will be missed", subsystem);
    return hotplug;
}

void hotplug_destroy(struct hotplug *hotplug)
{
    if (!hotplug)
        return;
    g_clear_handle_id(&hotplug->watch, g_source_remove);
    udev_monitor_unref(hotplug->monitor);
    udev_unref(hotplug->udev);
    g_free(hotplug);
}

char **hotplug_list(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, GLOB_NOSORT, NULL, &found);
    char **paths = found.gl_pathc ? g_strdupv(found.gl_pathv) : g_new0(char *, 1);
    qsort(paths, found.gl_pathc, sizeof *paths, file_compare_names);
    globfree(&found);
    return paths;
}

char *hotplug_explain(const char *path, int code)
{
    struct stat status;
    if (code != EACCES || stat(path, &status) != 0)
        return g_strdup_printf("%s: %s", path, g_strerror(code));
    const struct group *group = status.st_gid != 0 ? getgrgid(status.st_gid) : NULL;
    if (!group)
        return g_strdup_printf(
            "%s: permission denied, and it belongs to no group but root's; install the kmslight package, "
            "whose udev rule gives it one",
            path);
    return g_strdup_printf(
        "%s: permission denied; join the group %s (sudo usermod -aG %s %s) and log in again", path,
        group->gr_name, group->gr_name, g_get_user_name());
}
