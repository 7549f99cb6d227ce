#include "render/supplies.h"

#include <glib.h>

const struct supply supplies[] = {
    {"uTime", GL_FLOAT, QUANTITY_SECONDS},
    {"uResolution", GL_FLOAT_VEC2, QUANTITY_RESOLUTION},

    /* The Book of Shaders */
    {"u_time", GL_FLOAT, QUANTITY_SECONDS},
    {"u_delta", GL_FLOAT, QUANTITY_FRAME_TIME},
    {"u_date", GL_FLOAT_VEC4, QUANTITY_DATE},
    {"u_resolution", GL_FLOAT_VEC2, QUANTITY_RESOLUTION},
    {"u_mouse", GL_FLOAT_VEC2, QUANTITY_POINTER},

    /* Shadertoy, whose shaders get these declared for them. Its names, and no others, start with an i. */
    {"iTime", GL_FLOAT, QUANTITY_SECONDS},
    {"iGlobalTime", GL_FLOAT, QUANTITY_SECONDS},
    {"iTimeDelta", GL_FLOAT, QUANTITY_FRAME_TIME},
    {"iFrame", GL_INT, QUANTITY_FRAME},
    {"iFrameRate", GL_FLOAT, QUANTITY_FRAME_RATE},
    {"iDate", GL_FLOAT_VEC4, QUANTITY_DATE},
    {"iResolution", GL_FLOAT_VEC3, QUANTITY_RESOLUTION},
    {"iMouse", GL_FLOAT_VEC4, QUANTITY_POINTER},
    {"iSampleRate", GL_FLOAT, QUANTITY_SAMPLE_RATE},
    {"iChannelResolution[0]", GL_FLOAT_VEC3, QUANTITY_CHANNEL_SIZES},
    {"iChannelTime[0]", GL_FLOAT, QUANTITY_NOTHING},
    {0},
};

const struct supply *supply_find(const char *name, GLenum type)
{
    for (const struct supply *supply = supplies; supply->name; supply++)
        if (supply->type == type && g_str_equal(supply->name, name))
            return supply;
    return NULL;
}
