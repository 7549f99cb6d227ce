#include "unit.h"

#include "easel.h"
#include "overlay/glyphs.h"

static const int sizes[][2] = {{320, 240},  {240, 320}, {800, 480},   {720, 1280},
                               {1280, 400}, {720, 720}, {1920, 1080}, {2160, 3840}};

struct rig {
    struct overlay *overlay;
    struct composer *composer;
    struct attached attached;
};

static struct rig *rig_create(void)
{
    struct rig *rig = g_new0(struct rig, 1);
    rig->composer = composer_for_test();
    rig->overlay = rig->composer->overlay;
    g_test_queue_free(rig);
    return rig;
}

static void build(struct rig *rig, const struct state *state, int width, int height, bool with_object)
{
    const struct moment moment = {state, .width = width, .height = height, .status.attached = &rig->attached};
    if (with_object) {
        composer_describe_complete(rig->composer, &moment);
        return;
    }
    overlay_resize(rig->overlay, state, false, width, height);
    overlay_build(rig->overlay, &(struct stage){.frame = &(struct frame){0}, .state = state}, NULL,
                  &moment.status);
}

/* With no object nothing is written on the stage, so all that is left is the panel. */
static void assert_panel_fits(struct rig *rig, const struct state *state, int width, int height)
{
    const struct overlay *overlay = rig->overlay;
    build(rig, state, width, height, false);
    g_assert_true(overlay->canvas.count > 0 && !overlay->canvas.atlas.overflowed &&
                  overlay->canvas.atlas.height <= 2048);
    for (int i = 0; i < overlay->canvas.count; i++) {
        vec2s at = overlay->canvas.vertices[i].position;
        if (!rect_contains(rect_inset(overlay->panel, -3 - overlay->em / 8), at) ||
            rect_contains(rect_inset(overlay->stage_area, 2), at))
            g_error("%s at %dx%d has a vertex at %g,%g", state_scene(state)->name, width, height, at.x, at.y);
    }
}

TEST(every_scene_fits_every_screen_in_every_language)
{
    struct rig *rig = rig_create();
    const struct exhibit *exhibit = exhibit_of("languages = en, zh, fr, de, es, ja");
    memset(rig->attached.keys, true, KEY_COMPOSE);
    for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++) {
        for (int i = 0; i < exhibit->language_count * exhibit->scene_count; i++) {
            struct state state = {.exhibit = exhibit, .language = i / exhibit->scene_count};
            state_enter(&state, i % exhibit->scene_count);
            rig->attached.touch = i % 4 > 1;
            assert_panel_fits(rig, &state, sizes[size][0], sizes[size][1]);
            g_assert_cmpfloat(rig->overlay->fit.caption_height, >,
                              rig->overlay->panel.height); /* nothing is cut off */
        }
    }
}

TEST(the_text_has_one_size_in_every_scene_and_never_shrinks_as_text_size_grows)
{
    static const int screens[][2] = {{800, 480}, {1920, 1080}, {1080, 1920}};
    struct rig *rig = rig_create();
    memset(rig->attached.keys, true, KEY_COMPOSE);
    for (size_t screen = 0; screen < G_N_ELEMENTS(screens); screen++) {
        float last = 0;
        for (int tenths = 10; tenths <= 17; tenths += tenths == 10 ? 4 : 1) {
            g_autofree char *text = g_strdup_printf("[display]\ntext-size = %d.%d", tenths / 10, tenths % 10);
            struct state state;
            state_init(&state, exhibit_of(text));
            state.been_round = true;
            build(rig, &state, screens[screen][0], screens[screen][1], false);
            const float em = rig->overlay->fit.em;
            g_assert_cmpfloat(em, >=, last);
            last = em;
            for (press(&state, "step"); state.scene > 0 || state.preset >= 0; press(&state, "step")) {
                if (state.preset >= 0)
                    continue;
                build(rig, &state, screens[screen][0], screens[screen][1], false);
                g_assert_true(rig->overlay->fit.em == em && !rig->overlay->fit.cramped);
            }
        }
    }
}

static int count_targets(const struct rig *rig, enum action_type tap)
{
    int count = 0;
    for (int i = 0; i < rig->overlay->targets.count; i++)
        count += rig->overlay->targets.of[i].tap.type == tap;
    return count;
}

TEST(knobs_that_do_not_fit_can_all_be_paged_to)
{
    struct rig *rig = rig_create();
    struct state state;
    state_init(&state, exhibit_of("scenes = colors\n[display]\ntext-size = 1.7"));
    bool seen[SETTING_COUNT] = {0};
    for (int page = 0; page < MAX_KNOBS; page++) {
        build(rig, &state, 1080, 1920, false);
        g_assert_cmpint(count_targets(rig, ACTION_NEXT_SETTING), ==, 1);
        const struct targets *targets = &rig->overlay->targets;
        for (const struct target *target = targets->of; target < targets->of + targets->count; target++) {
            seen[target->across] |= target->kind == TARGET_SLIDER;
            if (target->tap.type == ACTION_NEXT_SETTING)
                state_apply(&state, &target->tap);
        }
    }
    for (int i = 0; i < state_scene(&state)->knob_count; i++)
        g_assert_true(seen[state_scene(&state)->knobs[i]]);
}

TEST(every_wired_control_has_a_hint)
{
    static const char *const actions[] = {"previous",          "reset",          "pause", "scene:colors",
                                          "set:wireframe=yes", "set:color=1,0,0"};
    struct rig *rig = rig_create();
    rig->attached.gpio = true;
    int plain = 0;
    for (size_t i = 0; i <= G_N_ELEMENTS(actions); i++) {
        g_autofree char *text = g_strconcat("[input]\ngpio.17 = ", i ? actions[i - 1] : "none", NULL);
        struct state state;
        state_init(&state, exhibit_of(text));
        build(rig, &state, 800, 480, false);
        g_assert_cmpint(rig->overlay->canvas.count, >, plain);
        plain = i ? plain : rig->overlay->canvas.count;
    }
}

TEST(huge_text_and_endless_captions_stay_off_the_object_and_inside_the_margin)
{
    g_autoptr(GString) text =
        g_string_new("[display]\ntext-size = 3\nmargin = 10\n[scene a]\nknobs = detail, shading\ncaption =");
    for (int i = 0; i < 500; i++)
        g_string_append(text, i % 50 ? " light" : " Unbrokenunbrokenunbrokenunbrokenunbrokenunbroken");
    g_string_append(text, "\n[scene b]\ntitle = ضوء\ncaption = هذا نص طويل يُكتب من اليمين إلى اليسار");
    struct rig *rig = rig_create();
    struct state state;
    state_init(&state, exhibit_of(text->str));
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        const int *size = sizes[i / 2];
        press(&state, "next");
        assert_panel_fits(rig, &state, size[0], size[1]);
        g_assert_cmpfloat(rig->overlay->panel.x + rig->overlay->panel.width, <=, 0.9 * size[0] + 1);
    }
    g_assert_true(
        text_set(&rig->overlay->typesetter, "Phong نموذج إضاءة", (struct style){.size = 20})->right_to_left);
}

TEST(moving_a_slider_draws_nothing_anew)
{
    struct rig *rig = rig_create();
    struct state state;
    state_init(&state, exhibit_of("scenes = arrows"));
    build(rig, &state, 1920, 1080, true);
    struct atlas *atlas = &rig->overlay->canvas.atlas;
    g_assert_cmpint(atlas->dirty_bottom, >, 0);
    atlas->dirty_top = atlas->dirty_bottom = 0;
    for (int i = 0; i < 30; i++) {
        press(&state, "increase");
        build(rig, &state, 1920, 1080, true);
    }
    g_assert_cmpint(atlas->dirty_bottom, ==, 0);
}

TEST(hints_appear_only_for_controls_that_are_attached)
{
    struct rig *rig = rig_create();
    struct state state;
    state_init(&state, exhibit_of("[input]\ngpio.17 = step"));
    int counts[3];
    for (int i = 0; i < 3; i++) {
        rig->attached.keys[KEY_Z] = i > 0; /* bound to nothing */
        rig->attached.gpio = i > 1;
        build(rig, &state, 800, 480, true);
        counts[i] = rig->overlay->canvas.count;
    }
    g_assert_true(counts[0] == counts[1] && counts[1] < counts[2]);
}

static unsigned sum_of_ink(const uint8_t *pixels, int count)
{
    unsigned sum = 0;
    while (count > 0)
        sum += pixels[--count];
    return sum;
}

TEST(the_atlas_holds_all_the_ink_that_pango_draws)
{
    /* A descender, an accent, Chinese, and the box for a character that no font has. */
    static const char *const strings[] = {"j", "\u00c5", "\u5149", "\U0010fffd"};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++) {
        struct overlay *overlay = rig_create()->overlay;
        g_autoptr(PangoLayout) layout = pango_layout_new(overlay->typesetter.context);
        g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Inter 60px");
        pango_layout_set_font_description(layout, font);
        pango_layout_set_text(layout, strings[i], -1);
        struct atlas *atlas = &overlay->canvas.atlas;
        g_array_unref(glyphs_place(overlay->typesetter.glyphs, atlas, layout));

        cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 256, 256);
        cairo_t *cairo = cairo_create(surface);
        cairo_move_to(cairo, 64, 64);
        pango_cairo_show_layout(cairo, layout);
        cairo_destroy(cairo);
        double expected = sum_of_ink(cairo_image_surface_get_data(surface), 256 * 256);
        cairo_surface_destroy(surface);
        g_assert_cmpfloat(expected, >, 0);
        assert_near(sum_of_ink(atlas->pixels, ATLAS_SIDE * atlas->height), expected, expected / 50);
    }
}
