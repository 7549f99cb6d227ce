/* The files and options that the running exhibit comes from, and whether they have changed. */
#pragma once

#include "exhibit/exhibit.h"
#include "kiosk/watcher.h"

struct sources {
    GPtrArray *files; /* absolute; the first `optional` of them may be absent */
    guint optional;
    GPtrArray *overrides; /* NULL-terminated */
    const char *keep;     /* the folder in which a stick's content would be */
    struct watcher *watcher;
    uint64_t stamp; /* of the files, and of the exhibit's folders of models */
};

/* The files that the service reads, in order, where they exist. */
extern const char *const service_files[];

/* `touched` is called when something in a watched folder has been saved. */
void sources_init(struct sources *sources, const char *const *files, const char *const *overrides,
                  bool service, void (*touched)(void *data), void *data);
void sources_finish(struct sources *sources);

/*
 * The files, then any content from a stick if they allow it, then the overrides.
 * `override` may be NULL. If it loads, it is kept, in place of any earlier one for its key.
 */
struct exhibit *sources_load(struct sources *sources, const char *override, GError **error);

/* The board's own files, less the optional ones that are absent. It ends with NULL. */
GPtrArray *sources_list(const struct sources *sources);

/* The exhibit without each file that is at fault: at worst, the built-in one. */
struct exhibit *sources_salvage(const struct sources *sources);

/*
 * A message about a file that was surely meant to be one of the optional ones, such as exhibit.ini.txt, or
 * NULL. The caller frees it.
 */
char *sources_describe_stray(const struct sources *sources);

/* The path of such a file in that folder, or NULL. The caller frees it. */
char *sources_find_lookalike(const char *folder);

/* Watches the files and all that the exhibit names. Returns whether the files have changed since the last
 * call. */
bool sources_watch(struct sources *sources, const struct exhibit *exhibit);
