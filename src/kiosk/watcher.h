/* Tells when files have been saved. It watches their folders, since editors save by renaming. */
#pragma once

struct watcher;

/* `settled` is called once a burst of changes is over. It may be for some other file in a watched folder. */
struct watcher *watcher_create(void (*settled)(void *data), void *data);
void watcher_destroy(struct watcher *watcher);

/* Between these two, add all that is still of interest; the rest is dropped. */
void watcher_begin(struct watcher *watcher);
void watcher_end(struct watcher *watcher);

/* A file or a folder, which need not exist yet. */
void watcher_add(struct watcher *watcher, const char *path);
