/* Loads fonts and sets a frame's text on a thread, while the caller starts the GPU. Each takes about as long.
 */
#pragma once

#include "render/renderer.h"

struct headstart;

/* Until headstart_end(), the overlay is the thread's, and nothing that the frame points to may change. */
struct headstart *headstart_begin(struct overlay *overlay, const struct frame *frame);
void headstart_end(struct headstart *headstart);
