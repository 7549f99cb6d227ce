/* The time, the size and the pointer, under each of the names that shaders know them by. */
#pragma once

#include <GLES2/gl2.h>
#include <stdbool.h>

struct supply {
    const char *name;
    GLenum type;
    enum quantity {
        /* These change with time. */
        QUANTITY_SECONDS,
        QUANTITY_FRAME,
        QUANTITY_DATE,
        /* These do not. */
        QUANTITY_RESOLUTION,
        QUANTITY_POINTER,
        QUANTITY_FRAME_TIME,
        QUANTITY_FRAME_RATE,
        QUANTITY_SAMPLE_RATE,
        QUANTITY_CHANNEL_SIZES,
        QUANTITY_NOTHING,
    } quantity;
};

extern const struct supply supplies[]; /* up to one with no name */

/* The supply for a uniform of that name and type, or NULL. An array is named by its first element. */
const struct supply *supply_find(const char *name, GLenum type);
