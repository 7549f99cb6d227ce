#pragma once

#include <sys/resource.h>

/* Lets the picture and the controls have the CPU before this thread and its children. On Linux, no other
 * changes. */
static inline void thread_give_way(void)
{
    setpriority(PRIO_PROCESS, 0, 10);
}
