#include "input/gesture.h"

#include "base/clock.h"

bool gesture_admit(struct gesture *gesture, int contact, const vec2s *at, int64_t now)
{
    const float wobble = 12; /* pixels */
    struct rest *rest = &gesture->rests[contact];
    if (!at || !rest->since || glms_vec2_distance(*at, rest->at) > wobble) {
        *rest = at ? (struct rest){*at, now, false} : (struct rest){0};
    } else if (!rest->stuck && now - rest->since > 8 * SECOND) {
        rest->stuck = true;
        gesture->phase = GESTURE_IDLE;
    }
    return at && !rest->stuck;
}

vec2s gesture_locate(vec2s raw, const struct settings *settings, int rotation, struct rect screen)
{
    vec2s p = settings_int(settings, SET_TOUCH_SWAP) ? VEC2(raw.y, raw.x) : raw;
    p = VEC2(settings_int(settings, SET_TOUCH_INVERT_X) ? 1 - p.x : p.x,
             settings_int(settings, SET_TOUCH_INVERT_Y) ? 1 - p.y : p.y);
    for (; rotation > 0; rotation -= 90)
        p = VEC2(p.y, 1 - p.x);
    return VEC2(p.x * screen.width, p.y * screen.height);
}

static struct action move(enum action_type type, int id, float amount)
{
    return (struct action){.type = type, .id = id, .value.number = amount};
}

static int slide(const struct target *grip, vec2s at, struct action actions[2])
{
    const struct rect *travel = &grip->travel;
    int count = 0;
    if (grip->up >= 0)
        actions[count++] = move(ACTION_SLIDE, grip->up, 1 - (at.y - travel->y) / fmaxf(travel->height, 1));
    actions[count++] = move(ACTION_SLIDE, grip->across, (at.x - travel->x) / fmaxf(travel->width, 1));
    return count;
}

static int touch_down(struct gesture *gesture, const struct targets *targets, vec2s at,
                      struct action actions[2])
{
    gesture->phase = rect_contains(targets->stage, at) ? GESTURE_ORBITING : GESTURE_SPENT;
    actions[0] = (struct action){.type = ACTION_NONE};
    for (int i = targets->count - 1; i >= 0; i--) {
        if (!rect_contains(targets->of[i].area, at))
            continue;
        gesture->grip = targets->of[i];
        gesture->phase = gesture->grip.across >= 0 ? GESTURE_SLIDING : GESTURE_SPENT;
        if (gesture->phase == GESTURE_SLIDING)
            return slide(&gesture->grip, at, actions);
        actions[0] = gesture->grip.tap;
        break;
    }
    return 1;
}

int gesture_update(struct gesture *gesture, const struct targets *targets, const vec2s contacts[2], int count,
                   struct action actions[2])
{
    if (count == 0) {
        gesture->phase = GESTURE_IDLE;
        return 0;
    }
    const vec2s moved = glms_vec2_sub(contacts[0], gesture->last);
    const float spread = count > 1 ? glms_vec2_distance(contacts[0], contacts[1]) : 0,
                growth = spread - gesture->spread;
    const float size = fmaxf(fminf(targets->stage.width, targets->stage.height), 1);
    gesture->last = contacts[0];
    gesture->spread = spread;

    if (gesture->phase == GESTURE_IDLE)
        return touch_down(gesture, targets, contacts[0], actions);
    if (gesture->phase == GESTURE_SPENT)
        return 0;
    if (gesture->phase == GESTURE_SLIDING)
        return glms_vec2_eq(moved, 0) ? 0 : slide(&gesture->grip, contacts[0], actions);

    if ((gesture->phase == GESTURE_PINCHING) != (count > 1)) {
        gesture->phase = count > 1 ? GESTURE_PINCHING : GESTURE_ORBITING;
        return 0;
    }
    if (gesture->phase == GESTURE_PINCHING) {
        actions[0] =
            move(ACTION_NUDGE, SET_CAMERA_ZOOM, 2 * growth / size / setting_table[SET_CAMERA_ZOOM].step);
        return growth != 0;
    }
    /* Across the stage is half a turn, with the object following the finger. */
    actions[0] =
        move(ACTION_NUDGE, SET_CAMERA_YAW, -180 * moved.x / size / setting_table[SET_CAMERA_YAW].step);
    actions[1] =
        move(ACTION_NUDGE, SET_CAMERA_PITCH, 180 * moved.y / size / setting_table[SET_CAMERA_PITCH].step);
    return glms_vec2_eq(moved, 0) ? 0 : 2;
}
