/* When glibc gives freed memory back to the kernel. */
#pragma once

/* Call it first in main(). Freed memory is then kept for the next frame. */
void heap_init(void);

/* Has heap_trim() take in all of the calling thread's arena. A second call does nothing. */
void heap_enlist_thread(void);

void heap_trim(void);
