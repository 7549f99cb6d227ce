#include "import/landlock.h"

#include <fcntl.h>
#include <glib.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Every right that Landlock's first version knows, so that any kernel which has it accepts the list. */
#define ALL_RIGHTS (2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1)

static void allow_reading(int ruleset, const char *folder)
{
    const struct landlock_path_beneath_attr rule = {
        .allowed_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
        .parent_fd = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

void landlock_confine_to(const char *folder)
{
    /* iconv loads its code pages late, and an SVG may have text. */
    static const char *const system[] = {"/usr/lib",
                                         "/etc/fonts",
                                         "/usr/share/fontconfig",
                                         "/usr/share/fonts",
                                         "/usr/local/share/fonts",
                                         "/var/cache/fontconfig"};
    const struct landlock_ruleset_attr rights = {.handled_access_fs = ALL_RIGHTS};
    const int ruleset = (int)syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
    if (ruleset < 0)
        return;
    allow_reading(ruleset, folder);
    for (size_t i = 0; i < G_N_ELEMENTS(system); i++)
        allow_reading(ruleset, system[i]);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    syscall(SYS_landlock_restrict_self, ruleset, 0);
    close(ruleset);
}
