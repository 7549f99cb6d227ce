/* Finding and reading the files that users name. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A stick's content is copied to a folder .../kmslight/FENCE_STORE/NAME, with a name of hexadecimal digits.
 */
#define FENCE_STORE "stick"
#define FENCE_CURRENT "current" /* a link in there to the one on show */
enum {
    FENCE_NAME_LENGTH = 32
};

/* That folder, if the path is or starts with one; else NULL. The caller frees it. */
char *file_fence(const char *path);
bool file_fence_is_current(const char *fence);

/*
 * The absolute path that `name` means from `folder` (NULL: the working directory). Backslashes separate
 * folders, and a part that exists only in another letter case, Unicode form or code page is respelt. The file
 * need not exist. From inside a fence no name leads out: the fence is the root, as after chroot().
 */
char *file_locate(const char *folder, const char *name);

/* Where another of our programs belongs: beside this one in a build folder, or else under the same prefix. */
char *file_of_helper(const char *name);

/* The encodings, as iconv names them, in which a name that is not UTF-8 may be. Ends with NULL. */
extern const char *const file_code_pages[];

/* Opens a regular file of at most `limit` bytes, without ever blocking on a pipe or device; else -1. */
int file_open_regular(const char *path, int64_t limit, GError **error);

/* The contents of such a file as UTF-8 with no BOM and "\n" line ends; else NULL. */
char *file_read_text(const char *path, int64_t limit, GError **error);

/* A number that changes whenever the file is written, replaced, created or removed. */
uint64_t file_stamp(const char *path);

/* Whether `path` ends in one of a NULL-terminated list of lower-case extensions, in any case. */
bool file_has_extension(const char *path, const char *const *extensions);

extern const char *const model_extensions[];

/* For sorting an array of strings, with numbers in them taken by value. */
int file_compare_names(const void *a, const void *b);
