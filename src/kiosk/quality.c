#include "kiosk/quality.h"

#include "base/clock.h"

#define FIRST_PATIENCE (5 * SECOND)
#define MOST_PATIENCE (3600 * SECOND)
#define TRIAL (600 * SECOND)

static const struct grade grades[] = {
    {"4x", true, 1, 1}, {"100%", false, 1, 2}, {"75%", false, 0.75f, 4}, {"50%", false, 0.5f, 4}};

void quality_init(struct quality *quality, bool multisample)
{
    *quality = (struct quality){.best = !multisample, .level = !multisample, .patience = FIRST_PATIENCE};
}

const struct grade *quality_grade(const struct quality *quality)
{
    return &grades[quality->level];
}

bool quality_is_miss(int64_t interval, int64_t refresh)
{
    return 2 * interval > 3 * refresh;
}

static void judge(struct quality *quality, int64_t refresh)
{
    if (quality->on_trial > 0 && (quality->on_trial -= quality->window) <= 0)
        quality->patience = FIRST_PATIENCE;

    bool roomy = quality->misses <= 1 && 2 * quality->busy < refresh * quality->frames;
    quality->calm = roomy ? quality->calm + quality->window : 0;

    if (4 * quality->misses >= quality->frames && quality->level + 1 < (int)G_N_ELEMENTS(grades)) {
        quality->level++;
        if (quality->on_trial > 0)
            quality->patience = MIN(4 * quality->patience, MOST_PATIENCE);
        quality->on_trial = 0;
    } else if (quality->calm >= quality->patience && quality->level > quality->best) {
        quality->level--;
        quality->calm = 0;
        quality->on_trial = TRIAL;
    }
}

bool quality_note(struct quality *quality, int64_t interval, int64_t busy, int64_t refresh)
{
    quality->frames++;
    quality->misses += quality_is_miss(interval, refresh);
    quality->window += interval;
    quality->busy += busy;
    if (quality->frames < 30 && (quality->window < SECOND || quality->frames < 5))
        return false;
    int level = quality->level;
    judge(quality, refresh);
    quality->frames = quality->misses = 0;
    quality->window = quality->busy = 0;
    return quality->level == level;
}
