#include "unit.h"

#include "input/lever.h"

#define PERIOD (40 * MILLISECOND)

struct bench {
    struct steady steady;
    GRand *random;
    int64_t now;
    float noise; /* how far a reading may be out, either way */
    bool bell;   /* it is out by a third of that in the mean square, and else evenly */
};

static float noisy(struct bench *bench, float position)
{
    double error = 0;
    for (int i = 0; i < (bench->bell ? 3 : 1); i++)
        error += g_rand_double_range(bench->random, -1, 1) / (bench->bell ? 3 : 1);
    return position + bench->noise * (float)error;
}

static bool read_at(struct bench *bench, float position)
{
    return steady_follow(&bench->steady, noisy(bench, position), bench->now += PERIOD);
}

/* How many readings were taken for a hand. */
static int leave(struct bench *bench, float position, int64_t time)
{
    int moves = 0;
    for (const int64_t end = bench->now + time; bench->now < end;)
        moves += read_at(bench, position);
    return moves;
}

static struct bench bench_at(float position, float noise, GRand *random)
{
    struct bench bench = {.random = random, .now = SECOND, .noise = noise, .bell = g_rand_boolean(random)};
    while (bench.now < SECOND + LEVER_SETTLING)
        steady_rest(&bench.steady, noisy(&bench, position), bench.now += PERIOD);
    return bench;
}

TEST(noise_is_never_a_visitor)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 100; trial++) {
        const float place = (float)g_rand_double_range(random, 0.1, 0.9);
        struct bench bench = bench_at(place, 0.015f * (float)trial / 100, random);
        g_assert_cmpint(leave(&bench, place, 120 * SECOND), ==, 0);
    }
}

TEST(nor_is_a_drift_nor_noise_that_grows_as_a_track_wears)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    struct bench bench = bench_at(0.4f, 0, random);
    for (int minute = 0; minute < 60; minute++) {
        bench.noise = 0.025f * (float)minute / 60;
        g_assert_cmpint(leave(&bench, 0.4f + 0.002f * (float)minute, 60 * SECOND), ==, 0);
    }
}

TEST(a_turn_is_followed_with_no_lag_and_then_the_knob_falls_silent)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int trial = 0; trial < 300; trial++) {
        const float noise = (float)g_rand_double_range(random, 0, 0.01);
        const float from = (float)g_rand_double_range(random, 0, 0.4), to = from + 0.5f;
        const int readings = g_rand_int_range(random, 1, 200);
        struct bench bench = bench_at(from, noise, random);
        leave(&bench, from, 5 * SECOND);
        for (int i = 1; i <= readings; i++) {
            const float hand = glm_lerp(from, to, (float)i / (float)readings);
            read_at(&bench, hand);
            if (hand - from > 0.06f)
                assert_near(bench.steady.place, hand, noise + 1e-6f);
        }
        leave(&bench, to, 4 * SECOND);
        assert_near(bench.steady.place, to, noise + 1e-6f);
        g_assert_cmpint(leave(&bench, to, 20 * SECOND), ==, 0);
    }
}

TEST(a_clean_knob_can_be_set_finely_both_ways)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    struct bench bench = bench_at(0.5f, 0, random);
    g_assert_false(read_at(&bench, 0.51f));
    g_assert_true(read_at(&bench, 0.52f));
    g_assert_true(read_at(&bench, 0.521f));
    leave(&bench, 0.521f, 300 * MILLISECOND);
    g_assert_false(read_at(&bench, 0.518f));
    g_assert_true(read_at(&bench, 0.512f));
}

TEST(scrubbing_is_not_learnt_as_noise)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    struct bench bench = bench_at(0.5f, 0, random);
    const float gate = steady_gate(&bench.steady);
    for (int i = 0; i < 250; i++)
        read_at(&bench, 0.5f + 0.2f * sinf(2 * GLM_PIf * 3 * (float)clock_seconds(i * PERIOD)));
    assert_near(steady_gate(&bench.steady), gate, 1e-6);
}
