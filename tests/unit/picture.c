#include "unit.h"

#include "display/gpu.h"
#include "kiosk/rehearsal.h"
#include "render/surface.h"

enum {
    WIDTH = 480,
    HEIGHT = 360
};

struct easel {
    struct offscreen offscreen;
    struct library *library;
    struct overlay *overlay;
    struct renderer *renderer;
};

/* Mesa keeps a little for the life of the process. */
__attribute__((weak)) void __lsan_disable(void), __lsan_enable(void); // NOLINT(bugprone-reserved-identifier)

static bool easel_init(struct easel *easel)
{
    g_autoptr(GError) error = NULL;
    *easel = (struct easel){0};
    if (g_getenv("EMULATOR")) {
        g_test_skip("llvmpipe is too slow under qemu-user; tests/drivers covers drawing on Arm");
        return false;
    }
    if (__lsan_disable)
        __lsan_disable();
    offscreen_init(&easel->offscreen, WIDTH, HEIGHT, false, &error);
    g_assert_no_error(error);
    easel->library = library_create(NULL, NULL);
    easel->overlay = overlay_create();
    easel->renderer = renderer_create(easel->library, easel->overlay);
    return true;
}

static void easel_finish(struct easel *easel)
{
    renderer_destroy(easel->renderer);
    overlay_destroy(easel->overlay);
    library_destroy(easel->library);
    offscreen_finish(&easel->offscreen);
    if (__lsan_enable)
        __lsan_enable();
}

static uint8_t *draw(struct easel *easel, struct frame frame, struct outcome *outcome)
{
    frame.width = WIDTH;
    frame.height = HEIGHT;
    *outcome = renderer_draw_complete(easel->renderer, &frame);
    g_assert_true(!outcome->failure && renderer_check(NULL));
    return surface_read_screen(WIDTH, HEIGHT);
}

TEST(the_probes_numbers_agree_with_the_pixel_under_it)
{
    struct easel easel;
    if (!easel_init(&easel))
        return;
    /* Bare, so that the probe's own dot is not in the way. */
    const char *overrides[] = {"probe=yes",   "texture=none", "color=1,1,1", "ambient=0.1",
                               "diffuse=0.5", "specular=0.4", "shininess=6", NULL};
    struct exhibit *exhibit =
        exhibit_load(&(struct exhibit_sources){.overrides = overrides, .bare = true}, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    struct state state;
    state_init(&state, exhibit);
    int found = 0;
    for (int i = 0; i < 60; i++) {
        press(&state, i % 2 ? "set:shading=phong" : "set:shading=blinn-phong");
        press(&state, "next-mesh");
        static const int moved[] = {SET_PROBE_X, SET_PROBE_Y, SET_LIGHT_YAW, SET_CAMERA_PITCH, SET_SPIN};
        for (size_t k = 0; k < G_N_ELEMENTS(moved); k++)
            state_apply(&state, &(struct action){.type = ACTION_SLIDE,
                                                 .id = moved[k],
                                                 .value.number = (float)g_rand_double(random)});

        struct outcome outcome;
        g_autofree uint8_t *pixels = draw(&easel, (struct frame){.state = &state}, &outcome);
        const struct probe *p = &outcome.probe;
        if (!p->found)
            continue;
        float cosine = i % 2 ? glms_vec3_dot(p->r, p->v) : glms_vec3_dot(p->n, p->h);
        float expected = 0.1f + 0.5f * fmaxf(glms_vec3_dot(p->n, p->l), 0) + 0.4f * powf(fmaxf(cosine, 0), 6);
        assert_near(pixels[3 * ((size_t)outcome.probe_pixel.y * WIDTH + (size_t)outcome.probe_pixel.x)],
                    255 * expected, 2);
        found++;
    }
    g_assert_cmpint(found, >, 50);
    exhibit_destroy(exhibit);
    easel_finish(&easel);
}

TEST(a_lower_resolution_blurs_the_object_and_leaves_the_text_alone)
{
    struct easel easel;
    if (!easel_init(&easel))
        return;
    struct state state;
    state_init(&state, exhibit_of(""));
    struct outcome outcome;
    g_autofree uint8_t *full = draw(&easel, (struct frame){.state = &state}, &outcome);
    g_autofree uint8_t *half = draw(&easel, (struct frame){.state = &state, .resolution = 0.5f}, &outcome);
    int total = 0;
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        g_assert_true(full[i] == half[i] || (float)(i / 3 % WIDTH) < easel.overlay->stage_area.width);
        total += abs(full[i] - half[i]);
    }
    g_assert_true(total > 0 && total < 3 * WIDTH * HEIGHT);
    easel_finish(&easel);
}

TEST(a_frame_owes_nothing_to_those_before_it)
{
    struct easel easel;
    if (!easel_init(&easel))
        return;
    struct state state, other;
    state_init(&state, exhibit_of(""));
    struct outcome outcome;
    g_autofree uint8_t *first = draw(&easel, (struct frame){.state = &state}, &outcome);
    for (int i = 0; i < 40; i++) {
        other = state;
        state_enter(&other, i % state.exhibit->scene_count);
        g_free(
            draw(&easel,
                 (struct frame){
                     .state = &other, .turn = 9 * (float)i, .resolution = i % 3 ? 1 : 0.5f, .follows = true},
                 &outcome));
        g_autofree uint8_t *again = draw(&easel, (struct frame){.state = &state, .follows = true}, &outcome);
        int differing = 0;
        for (int k = 0; k < 3 * WIDTH * HEIGHT; k++)
            differing += first[k] != again[k];
        g_assert_cmpint(differing, <, 10); /* a tie in depth may fall either way */
    }
    easel_finish(&easel);
}

static unsigned count_prepared(const struct easel *easel)
{
    const struct typesetter *typesetter = &easel->overlay->typesetter;
    unsigned count = g_hash_table_size(typesetter->texts) + g_hash_table_size(typesetter->glyphs) +
                     g_hash_table_size(easel->overlay->canvas.shapes);
    for (GLuint name = 1; name < 500; name++)
        count += glIsProgram(name);
    return count;
}

TEST(after_the_rehearsal_no_button_compiles_or_typesets_anything)
{
    static const char *const buttons[] = {"next",         "next-preset", "next-language", "next-setting",
                                          "next-setting", "increase",    "increase",      "decrease",
                                          "decrease",     "next-mesh"};
    struct easel easel;
    if (!easel_init(&easel))
        return;
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    struct attached attached = {0};
    memset(attached.keys, true, KEY_COMPOSE);
    struct state state;
    state_init(&state, exhibit_of(""));

    /* One screen with room for all knobs, and one that shows only the selected. */
    for (int scale = 1; scale <= 4; scale += 3) {
        struct frame frame = {&state, .width = 320 * scale, .height = 240 * scale,
                              .news.attached = &attached};
        for (struct rehearsal rehearsal = {0}; !rehearsal.over; library_wait(easel.library))
            rehearsal_step(&rehearsal, easel.renderer, easel.overlay, &frame);
        const unsigned prepared = count_prepared(&easel);
        for (int i = 0; i < 1500; i++) {
            press(&state, buttons[g_rand_int_range(random, 0, G_N_ELEMENTS(buttons))]);
            while (renderer_lay_out(easel.renderer, &frame).incomplete)
                library_wait(easel.library);
            if (count_prepared(&easel) != prepared)
                g_error("press %d, in %s, called for something new", i, state_scene(&state)->name);
        }
    }
    easel_finish(&easel);
}
