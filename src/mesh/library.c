#include "mesh/library.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/heap.h"
#include "mesh/shapes.h"

#include <sys/resource.h>

enum {
    /* The least recently used assets go once either limit is passed, but never the last few. */
    MAX_ASSETS = 32,
    MAX_BYTES = 48 << 20,
    MIN_ASSETS = 6,
};

/*
 * A failure may pass: the importer was killed, memory was short, a copy was half done. So it is tried again,
 * ever more rarely. A file that is not there costs only a look, so a late disk is noticed soon however late
 * it is.
 */
#define FIRST_PAUSE (2 * SECOND)
#define LONGEST_PAUSE (3600 * SECOND)

struct slot {
    struct asset asset;
    GList link; /* in library.slots */
    GBytes *block;
    bool unused;    /* since library_mark() */
    unsigned held;  /* by which frames */
    uint64_t stamp; /* of its file, when loading began */
    bool suspect;   /* files may have changed while it was loading */
    bool busy;      /* a worker has it. A retry is not announced, so the asset need not be `loading` */
    int64_t retry_time, pause; /* after a failure */
    /* The worker's, until it queues the slot as finished. */
    GBytes *result;
    GError *error;
    int64_t duration;
};

struct library {
    GSource source; /* ready when a worker has finished a slot */
    GQueue slots;   /* most recently used first */
    /* One worker each, so that a long import never holds up a built-in shape. */
    GThreadPool *shapes, *imports;
    GAsyncQueue *finished;
    GCancellable *cancellable;
    struct alarm *retry_alarm;
    int loading;
    enum library_frame frame; /* that is being described */
    void (*arrived)(void *data, const struct asset *asset);
    void *data;
};

static void work(void *job, void *data)
{
    struct slot *slot = job;
    struct library *library = data;
    const struct asset_key *key = &slot->asset.key;
    /* The picture comes first. On Linux this is for the one thread, and the importer that it starts. */
    setpriority(PRIO_PROCESS, 0, 10);
    heap_enlist_thread();
    int64_t began = clock_now();
    if (asset_key_is_file(key))
        slot->result = importer_fetch(key, library->cancellable, &slot->asset.percent, &slot->error);
    else
        slot->result = shape_build_asset(key);
    slot->duration = clock_now() - began;
    g_async_queue_push(library->finished, slot);
    g_source_set_ready_time(&library->source, 0);
}

static GThreadPool *pool_for(struct library *library, const struct slot *slot)
{
    return asset_key_is_file(&slot->asset.key) ? library->imports : library->shapes;
}

static void submit(struct library *library, struct slot *slot)
{
    slot->busy = true;
    slot->asset.percent = 0;
    slot->suspect = false;
    slot->stamp = asset_key_is_file(&slot->asset.key) ? file_stamp(slot->asset.key.source) : 0;
    g_thread_pool_push(pool_for(library, slot), slot, NULL);
}

static void start(struct library *library, struct slot *slot)
{
    slot->asset.loading = true;
    slot->pause = 0;
    library->loading++;
    if (!slot->busy)
        submit(library, slot);
}

static bool is_stale(const struct slot *slot)
{
    return slot->asset.model ? !model_is_current(slot->asset.model)
                             : file_stamp(slot->asset.key.source) != slot->stamp;
}

static void plan_retry(struct library *library, struct slot *slot)
{
    /* Trying takes a fifth of the time at most. */
    slot->pause = slot->stamp ? CLAMP(MAX(2 * slot->pause, 4 * slot->duration), FIRST_PAUSE, LONGEST_PAUSE)
                              : FIRST_PAUSE;
    slot->retry_time = clock_now() + slot->pause;
    alarm_hasten(library->retry_alarm, slot->retry_time);
}

static void retry_failures(void *data)
{
    struct library *library = data;
    for (GList *link = library->slots.head; link; link = link->next) {
        struct slot *slot = link->data;
        if (slot->busy || !slot->asset.failure)
            continue;
        if (clock_now() < slot->retry_time)
            alarm_hasten(library->retry_alarm, slot->retry_time);
        else if (slot->stamp || is_stale(slot))
            submit(library, slot);
        else
            plan_retry(library, slot);
    }
}

static void detach(struct asset *asset)
{
    if (asset->attachment)
        asset->detach(g_steal_pointer(&asset->attachment));
}

static void empty(struct slot *slot)
{
    detach(&slot->asset);
    slot->asset.model = NULL;
    g_clear_pointer(&slot->block, g_bytes_unref);
    g_clear_pointer(&slot->asset.failure, g_free);
}

static void discard(struct library *library, struct slot *slot)
{
    g_queue_unlink(&library->slots, &slot->link);
    empty(slot);
    g_clear_pointer(&slot->result, g_bytes_unref);
    g_clear_error(&slot->error);
    g_free(slot);
}

static void trim(struct library *library)
{
    size_t bytes = 0, count = 0;
    for (GList *link = library->slots.head, *next; link; link = next) {
        struct slot *slot = link->data;
        next = link->next;
        bytes += slot->block ? g_bytes_get_size(slot->block) : 0;
        if (++count > MIN_ASSETS && (count > MAX_ASSETS || bytes > MAX_BYTES) && !slot->busy && !slot->held)
            discard(library, slot);
    }
}

static void take_result(struct library *library, struct slot *slot)
{
    char *failure = slot->error ? g_utf8_make_valid(slot->error->message, -1) : NULL;
    bool is_news = slot->asset.loading || g_strcmp0(failure, slot->asset.failure) != 0;
    empty(slot);
    slot->block = g_steal_pointer(&slot->result);
    slot->asset.model = slot->block ? g_bytes_get_data(slot->block, NULL) : NULL;
    slot->asset.failure = failure;
    g_clear_error(&slot->error);
    library->loading -= slot->asset.loading;
    slot->busy = slot->asset.loading = false;
    if (slot->suspect && is_stale(slot)) {
        start(library, slot);
        return;
    }
    if (failure)
        plan_retry(library, slot);
    if (is_news && library->arrived)
        library->arrived(library->data, &slot->asset);
}

static gboolean collect(GSource *source, GSourceFunc unused, void *unused_data)
{
    struct library *library = (struct library *)source;
    g_source_set_ready_time(source, -1);
    for (struct slot *slot; (slot = g_async_queue_try_pop(library->finished));)
        take_result(library, slot);
    trim(library);
    return G_SOURCE_CONTINUE;
}

struct library *library_create(void (*arrived)(void *data, const struct asset *asset), void *data)
{
    static GSourceFuncs functions = {.dispatch = collect};
    struct library *library = (struct library *)g_source_new(&functions, sizeof *library);
    /* Exclusive threads sleep for good between jobs; shared ones wake up to retire. */
    library->shapes = g_thread_pool_new(work, library, 1, true, NULL);
    library->imports = g_thread_pool_new(work, library, 1, true, NULL);
    library->finished = g_async_queue_new();
    library->cancellable = g_cancellable_new();
    library->retry_alarm = alarm_create(retry_failures, library);
    library->arrived = arrived;
    library->data = data;
    g_source_attach(&library->source, NULL);
    return library;
}

void library_destroy(struct library *library)
{
    if (!library)
        return;
    g_cancellable_cancel(library->cancellable);
    g_thread_pool_free(library->shapes, true, true);
    g_thread_pool_free(library->imports, true, true);
    while (library->slots.head)
        discard(library, library->slots.head->data);
    alarm_destroy(library->retry_alarm);
    g_async_queue_unref(library->finished);
    g_object_unref(library->cancellable);
    g_source_destroy(&library->source);
    g_source_unref(&library->source);
}

struct asset *library_get(struct library *library, const struct asset_key *key, bool urgent)
{
    GList *link = library->slots.head;
    while (link && memcmp(&((struct slot *)link->data)->asset.key, key, sizeof *key) != 0)
        link = link->next;

    struct slot *slot = link ? link->data : g_new0(struct slot, 1);
    if (link) {
        g_queue_unlink(&library->slots, link);
    } else {
        slot->asset.key = *key;
        slot->link.data = slot;
        start(library, slot);
    }
    slot->unused = false;
    slot->held |= urgent ? library->frame : 0;
    g_queue_push_head_link(&library->slots, &slot->link);
    if (urgent && slot->asset.loading)
        g_thread_pool_move_to_front(pool_for(library, slot), slot);
    return &slot->asset;
}

void library_begin_frame(struct library *library, enum library_frame frame)
{
    library->frame = frame;
    for (GList *link = library->slots.head; link; link = link->next)
        ((struct slot *)link->data)->held &= ~(unsigned)frame;
}

void library_wait(struct library *library)
{
    while (library->loading > 0)
        g_main_context_iteration(NULL, true);
}

void library_refresh(struct library *library, bool retry)
{
    for (GList *link = library->slots.head; link; link = link->next) {
        struct slot *slot = link->data;
        slot->suspect = slot->busy;
        if (!slot->asset.loading && (is_stale(slot) || (retry && slot->asset.failure)))
            start(library, slot);
    }
}

void library_mark(struct library *library)
{
    for (GList *link = library->slots.head; link; link = link->next)
        ((struct slot *)link->data)->unused = true;
}

void library_sweep(struct library *library)
{
    for (GList *link = library->slots.head, *next; link; link = next) {
        struct slot *slot = link->data;
        next = link->next;
        if (slot->unused && !slot->busy)
            discard(library, slot);
    }
}

void library_detach_all(struct library *library)
{
    for (GList *link = library->slots.head; link; link = link->next)
        detach(link->data);
}
