#include "display/atomic.h"

#include <errno.h>
#include <string.h>

static const char *const names[PROPERTY_COUNT] = {
#define X(id, name) name,
    KMS_PROPERTIES(X)
#undef X
};

struct kms_object kms_object_read(int fd, uint32_t id)
{
    struct kms_object object = {.id = id};
    drmModeObjectProperties *all = drmModeObjectGetProperties(fd, id, DRM_MODE_OBJECT_ANY);
    for (uint32_t i = 0; all && i < all->count_props; i++) {
        drmModePropertyRes *property = drmModeGetProperty(fd, all->props[i]);
        for (int known = 0; property && known < PROPERTY_COUNT; known++) {
            if (strcmp(property->name, names[known]) == 0) {
                object.properties[known] = property->prop_id;
                object.values[known] = all->prop_values[i];
            }
        }
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(all);
    return object;
}

void request_init(struct request *request)
{
    *request = (struct request){.changes = drmModeAtomicAlloc()};
}

void request_finish(struct request *request)
{
    drmModeAtomicFree(request->changes);
}

void request_add(struct request *request, const struct kms_object *object, enum property property,
                 uint64_t value)
{
    request->failed |=
        drmModeAtomicAddProperty(request->changes, object->id, object->properties[property], value) < 0;
}

int request_commit(struct request *request, int fd, uint32_t flags, void *event_data)
{
    int code = request->failed ? EINVAL : -drmModeAtomicCommit(fd, request->changes, flags, event_data);
    drmModeAtomicSetCursor(request->changes, 0);
    request->failed = false;
    return code;
}
