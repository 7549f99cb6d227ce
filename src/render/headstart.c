#include "render/headstart.h"

struct headstart {
    GThread *thread;
    struct overlay *overlay;
    struct frame frame;
};

static void *typeset(void *data)
{
    const struct headstart *headstart = data;
    frame_resize_overlay(&headstart->frame, headstart->overlay);
    overlay_build(headstart->overlay, headstart->frame.state, &(struct stage){0}, NULL,
                  &headstart->frame.news);
    return NULL;
}

struct headstart *headstart_begin(struct overlay *overlay, const struct frame *frame)
{
    struct headstart *headstart = g_new(struct headstart, 1);
    *headstart = (struct headstart){.overlay = overlay, .frame = *frame};
    headstart->thread = g_thread_new("text", typeset, headstart);
    return headstart;
}

void headstart_end(struct headstart *headstart)
{
    g_thread_join(headstart->thread);
    g_free(headstart);
}
