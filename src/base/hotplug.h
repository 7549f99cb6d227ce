/* Device nodes coming, going and changing, as udev announces them once their permissions are set. */
#pragma once

#include <glib.h>
#include <libudev.h>

struct hotplug;

/* Where udev cannot be reached, this says so and never calls back. */
struct hotplug *hotplug_create(const char *subsystem, void (*changed)(void *data, struct udev_device *device),
                               void *data);
void hotplug_destroy(struct hotplug *hotplug);

/* The paths that match a pattern such as "/dev/dri/card*", with card2 before card10. */
char **hotplug_list(const char *pattern);

/* Why a node could not be opened, given errno; for want of permission, the group to join. The caller frees
 * it. */
char *hotplug_explain(const char *path, int code);
