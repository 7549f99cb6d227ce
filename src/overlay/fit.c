/*
 * Fits the panel into its place. The text has one size in all scenes: the largest, up to the one that is
 * asked for, at which the wordiest example fits with one knob. Each scene then shows as many knobs and
 * presets as it has room for. Only a scene that is far wordier than the rest, or a tiny screen, makes the
 * text smaller still.
 */
#include "overlay/internal.h"

/* Roughly how many letters' worth of space a state's text takes. */
static size_t wordiness(const struct state *state)
{
    const char *title = state_text(state, state_scene(state)->owner, "title", "");
    return 2 * strlen(title) + strlen(state_lesson(state, "caption")) + strlen(state_credit(state)) / 2 +
           (*state_lesson(state, "formula") ? 50 : 0) + (settings_int(&state->settings, SET_PROBE) ? 100 : 0);
}

static struct state example(const struct state *like, int scene, int preset)
{
    struct state state = *like;
    state_enter(&state, scene);
    if (preset >= 0)
        state_apply(&state, &(struct action){.type = ACTION_PRESET, .id = preset});
    return state;
}

/* The height that is left over, or lacking. */
static float slack(struct overlay *overlay)
{
    const float end =
        controls_draw(overlay, fmaxf(lesson_draw(overlay), overlay->panel.y + overlay->fit.lesson_height));
    return overlay->panel.y + overlay->panel.height - end - hints_draw(overlay, 0);
}

static struct fit least(const struct overlay *overlay, float em, bool cramped)
{
    return (struct fit){
        .em = em, .knob_rows = 1, .cramped = cramped, .caption_height = 2 * overlay->panel.height};
}

static float find_common_size(struct overlay *overlay)
{
    const struct state *shown = overlay->state;
    const struct status *status = overlay->status;
    struct state wordiest = example(shown, 0, -1);
    for (int scene = 0; scene < shown->exhibit->scene_count; scene++) {
        for (int preset = -1; preset < shown->exhibit->scenes[scene].preset_count; preset++) {
            const struct state state = example(shown, scene, preset);
            if (wordiness(&state) > wordiness(&wordiest))
                wordiest = state;
        }
    }

    overlay->state = &wordiest;
    overlay->status = &(struct status){.attached = status->attached};
    const float natural = overlay->wanted_em / settings_number(&shown->exhibit->settings, SET_TEXT_SIZE);
    const float smallest = fmaxf(roundf(0.66f * natural), SMALLEST_TEXT + 1);
    /* With a line to spare, since another scene's words may break less well. */
    float em = fmaxf(overlay->wanted_em, SMALLEST_TEXT);
    for (overlay->fit = least(overlay, em, false); em > smallest && slack(overlay) < 1.5f * em;)
        overlay->fit = least(overlay, --em, false);
    overlay->state = shown;
    overlay->status = status;
    return em;
}

static float common_size(struct overlay *overlay)
{
    static const struct attached nothing;
    struct common_size *common = &overlay->common;
    const struct attached *attached = overlay->status->attached ? overlay->status->attached : &nothing;
    if (common->exhibit != overlay->state->exhibit || common->language != overlay->state->language ||
        !rect_equal(common->panel, overlay->panel) ||
        memcmp(&common->attached, attached, sizeof *attached) != 0)
        *common = (struct common_size){find_common_size(overlay), overlay->state->exhibit,
                                       overlay->state->language, overlay->panel, *attached};
    return common->em;
}

/* So that the controls stay put, under the visitor's finger, when the example changes. */
static void reserve_lesson(struct overlay *overlay)
{
    const struct state *shown = overlay->state;
    for (int preset = -1; preset < state_scene(shown)->preset_count; preset++) {
        const struct state state = example(shown, shown->scene, preset);
        overlay->state = &state;
        overlay->fit.lesson_height =
            fmaxf(overlay->fit.lesson_height, lesson_draw(overlay) - overlay->panel.y);
    }
    overlay->state = shown;
}

static bool fits_at(struct overlay *overlay, float em, bool cramped)
{
    overlay->fit = least(overlay, em, cramped);
    reserve_lesson(overlay);
    return slack(overlay) >= 0;
}

/* Adds knobs up to that many, while there is room. */
static void add_knobs(struct overlay *overlay, int most)
{
    const int before = overlay->fit.knob_rows;
    overlay->fit.knob_rows = MAX(most, before);
    while (overlay->fit.knob_rows > before && slack(overlay) < 0)
        overlay->fit.knob_rows--;
}

void fit_choose(struct overlay *overlay)
{
    struct fit *fit = &overlay->fit;
    const int largest = (int)common_size(overlay), knobs = state_scene(overlay->state)->knob_count;
    for (int cramped = 0; cramped < 2; cramped++) {
        for (int em = largest; em >= (int)SMALLEST_TEXT + !cramped; em -= 1 + em / 16) {
            if (!fits_at(overlay, (float)em, cramped))
                continue;
            add_knobs(overlay, MIN(knobs, 2));
            fit->all_presets = true;
            fit->all_presets = slack(overlay) >= 0;
            add_knobs(overlay, knobs);
            return;
        }
    }
    /* Even the smallest text is too long, so the caption gets what is left and ends in "…". */
    *fit = (struct fit){.em = SMALLEST_TEXT, .knob_rows = 1, .cramped = true};
    fit->caption_height = slack(overlay) + SMALLEST_TEXT;
}
