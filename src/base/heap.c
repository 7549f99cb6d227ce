#include "base/heap.h"

#include <glib.h>
#include <malloc.h>
#include <stdbool.h>

enum {
    /* Mesa frees and allocates megabytes in each frame. Handed back to the kernel, they fault in again. */
    KEPT_BETWEEN_FRAMES = 32 << 20,
    LEAST_MAPPED = 512 << 10,
    FOOTHOLD_BYTES = 4096, /* too many for the thread's cache, which holds blocks of any arena */
};

static GSList *footholds; /* a block in each enlisted thread's arena */
G_LOCK_DEFINE_STATIC(footholds);

void heap_init(void)
{
    mallopt(M_TRIM_THRESHOLD, KEPT_BETWEEN_FRAMES);
    mallopt(M_MMAP_THRESHOLD, LEAST_MAPPED);
    /*
     * An arena has one lock, so the frame loop must not share its own with a thread of low priority. glibc
     * would start sharing at two arenas a core on a 32-bit board. They are made only as threads need them.
     */
    mallopt(M_ARENA_MAX, 64);
}

void heap_enlist_thread(void)
{
    static _Thread_local bool enlisted;
    if (enlisted)
        return;
    enlisted = true;
    G_LOCK(footholds);
    footholds = g_slist_prepend(footholds, g_malloc(FOOTHOLD_BYTES));
    G_UNLOCK(footholds);
}

/*
 * malloc_trim() passes over the top of a thread's arena. That shrinks only when 64 KiB or more are freed in
 * the arena while it is over the threshold. realloc() stays in the block's arena, whichever thread calls it.
 */
void heap_trim(void)
{
    mallopt(M_TRIM_THRESHOLD, 0);
    G_LOCK(footholds);
    for (GSList *link = footholds; link; link = link->next)
        link->data = g_realloc(g_realloc(link->data, LEAST_MAPPED / 2), FOOTHOLD_BYTES);
    G_UNLOCK(footholds);
    mallopt(M_TRIM_THRESHOLD, KEPT_BETWEEN_FRAMES);
    malloc_trim(0);
}
