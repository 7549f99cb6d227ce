/* KMS properties by name, and atomic requests. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <xf86drmMode.h>

/* clang-format off */
#define KMS_PROPERTIES(X) \
    X(ACTIVE, "ACTIVE") X(MODE_ID, "MODE_ID") X(CRTC_ID, "CRTC_ID") X(FB_ID, "FB_ID") \
    X(SRC_X, "SRC_X") X(SRC_Y, "SRC_Y") X(SRC_W, "SRC_W") X(SRC_H, "SRC_H") X(CRTC_X, "CRTC_X") \
    X(CRTC_Y, "CRTC_Y") X(CRTC_W, "CRTC_W") X(CRTC_H, "CRTC_H") X(TYPE, "type") \
    X(IN_FORMATS, "IN_FORMATS") X(ROTATION, "rotation") X(ORIENTATION, "panel orientation") \
    X(LINK_STATUS, "link-status")
/* clang-format on */

enum property {
#define X(id, name) PROP_##id,
    KMS_PROPERTIES(X)
#undef X
    PROPERTY_COUNT
};

/* A connector, CRTC or plane. A property that it lacks has id 0 and value 0. */
struct kms_object {
    uint32_t id;
    uint32_t properties[PROPERTY_COUNT];
    uint64_t values[PROPERTY_COUNT]; /* when it was read */
};

struct kms_object kms_object_read(int fd, uint32_t id);

/* A failure to add sticks, so it is checked once, at commit. */
struct request {
    drmModeAtomicReq *changes;
    bool failed;
};

void request_init(struct request *request);
void request_finish(struct request *request);
void request_add(struct request *request, const struct kms_object *object, enum property property,
                 uint64_t value);
/* Returns 0 or an errno, and empties the request for the next use. */
int request_commit(struct request *request, int fd, uint32_t flags, void *event_data);
