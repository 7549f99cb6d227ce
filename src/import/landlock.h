/* The kernel's own guard round a stick's content, behind the one in file_locate(). */
#pragma once

/*
 * From now on the process can write no file, and read only that folder, libraries and fonts. It does nothing
 * on a kernel without Landlock.
 */
void landlock_confine_to(const char *folder);
