/*
 * The real screen, through DRM/KMS, GBM and EGL. It waits for a card and a monitor.
 *
 *   no card -> card (a GL context) -> output (buffers to draw on) -> lit (after the one modeset)
 *
 * A hotplug event, a refused mode or a failed flip switches the output off and falls back to "card". A second
 * failed flip in a row, a GPU fault, the card's going, or a GPU's coming while the CPU draws falls back to
 * "no card". Either way the search runs again until it succeeds.
 */
#pragma once

#include "display/display.h"

struct display *kms_display_create(void);
