/* Which uniforms the scene's knobs drive, and the values that this frame gives them. */
#pragma once

#include "stage/stage.h"

struct reading {
    const char *name;
    bool is_field; /* of a Light */
    int knob;      /* among the scene's */
    int size;      /* how many numbers; 0 for true or false */
    vec4s value;
};

/* Those of the selected knob come first. */
struct readings {
    struct reading of[3 * MAX_KNOBS];
    int count;
};

void readings_take(struct readings *readings, const struct stage *stage);
