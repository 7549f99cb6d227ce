#include "unit.h"

#include "kiosk/quality.h"

#define REFRESH (SECOND / 60)

/* Microseconds of consecutive frames of the turning teapot, recorded on a shared machine, hiccups and all. */
static const int recorded[] = {
#include "frame_times.txt"
};

struct run {
    struct quality quality;
    size_t frame;
    int changes;
    double missed_share;
};

/* Plays the recording, scaled so that each level's mean is that many refreshes. The GPU's time is hidden. */
static void play(struct run *run, const double cost[4], int seconds)
{
    double mean = 0, frames = 0, misses = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(recorded); i++)
        mean += recorded[i];
    mean /= (double)G_N_ELEMENTS(recorded);
    run->changes = 0;
    for (int64_t left = seconds * SECOND; left > 0; frames++) {
        int level = run->quality.level;
        int64_t interval =
            REFRESH * (int64_t)ceil(cost[level] * recorded[run->frame++ % G_N_ELEMENTS(recorded)] / mean);
        quality_note(&run->quality, interval, MILLISECOND, REFRESH);
        run->changes += run->quality.level != level;
        misses += interval > REFRESH;
        left -= interval;
    }
    run->missed_share = misses / frames;
}

TEST(hiccups_cost_no_quality)
{
    struct run run = {0};
    quality_init(&run.quality, true);
    play(&run, (double[]){0.6, 0.4, 0.3, 0.2}, 3600);
    g_assert_cmpint(run.changes, ==, 0);
}

TEST(a_slow_board_settles_and_does_not_oscillate)
{
    const double cost[] = {2.6, 1.3, 0.6, 0.3};
    struct run run = {0};
    quality_init(&run.quality, true);
    play(&run, cost, 4);
    g_assert_cmpstr(quality_grade(&run.quality)->name, ==, "75%");
    play(&run, cost, 3600);
    play(&run, cost, 24 * 3600);
    g_assert_cmpint(run.changes, <=, 2 * 24); /* one short trial an hour */
    g_assert_cmpfloat(run.missed_share, <, 0.02);
}

TEST(quality_comes_back_when_there_is_room_but_not_past_the_setting)
{
    for (int multisample = 0; multisample < 2; multisample++) {
        struct run run = {0};
        quality_init(&run.quality, multisample);
        play(&run, (double[]){9, 7, 5, 3}, 10);
        g_assert_cmpstr(quality_grade(&run.quality)->name, ==, "50%");
        play(&run, (double[]){0.5, 0.4, 0.3, 0.2}, 30);
        g_assert_cmpstr(quality_grade(&run.quality)->name, ==, multisample ? "4x" : "100%");
    }
}
