#include "cli/cli.h"
#include "exhibit/value.h"

#include <stdio.h>

/* The output is docs/settings.md. */
int command_settings(int argc, char **argv)
{
    if (!cli_parse(&(struct usage){0}, &argc, &argv))
        return EXIT_BAD_INPUT;
    puts("# Settings\n\n`kmslight settings` prints this page. Each setting also works as `--set KEY=VALUE` "
         "and with `kmslight ctl set`.");
    for (enum section section = SECTION_SCENE; section <= SECTION_INPUT; section++) {
        if (section == SECTION_SCENE)
            puts("\n## `[scene NAME]`, `[preset NAME]`, or `[exhibit]` for all scenes\n\nNumbers, angles, "
                 "switches and choices can be knobs.");
        else
            printf("\n## `[%s]`\n", section_names[section]);
        puts("\n| Setting | Takes | Default | Meaning |\n|---|---|---|---|");
        for (const struct setting *setting = setting_table; setting < setting_table + SETTING_COUNT;
             setting++) {
            g_autofree char *range = value_describe_range(setting);
            if (setting->section == section)
                printf("| `%s` | %s | %s | %s |\n", setting->name, range, setting->initial, setting->help);
        }
    }
    return EXIT_SUCCESS;
}
