/* The answer to `kmslight ctl status`. */
#pragma once

#include "kiosk/kiosk.h"

/* Appends one JSON object. docs/commands.md lists its fields. */
void status_describe(const struct kiosk *kiosk, GString *out);
