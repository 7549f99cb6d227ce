#include "overlay/internal.h"

enum {
    MAX_TEXTS = 3000
};

struct overlay *overlay_create(void)
{
    struct overlay *overlay = g_new0(struct overlay, 1);
    overlay->code = code_view_create();
    overlay->cut_short = g_ptr_array_new();
    overlay->themed_for.x = -1;
    canvas_init(&overlay->canvas);
    typesetter_init(&overlay->typesetter, &overlay->canvas);
    return overlay;
}

void overlay_destroy(struct overlay *overlay)
{
    if (!overlay)
        return;
    code_view_destroy(overlay->code);
    g_ptr_array_unref(overlay->cut_short);
    typesetter_finish(&overlay->typesetter);
    canvas_finish(&overlay->canvas);
    g_free(overlay);
}

static void forget_texts(struct overlay *overlay)
{
    typesetter_clear(&overlay->typesetter);
    canvas_finish(&overlay->canvas);
    canvas_init(&overlay->canvas);
}

void overlay_forget(struct overlay *overlay)
{
    overlay->common.exhibit = NULL;
    overlay->font = NULL;
    overlay->themed_for.x = -1;
    forget_texts(overlay);
}

static void choose_themes(struct overlay *overlay, const struct state *state)
{
    const struct settings *settings = &state->exhibit->settings;
    const vec3s background = state->settings.of[SET_BACKGROUND].vector,
                stage = theme_stage_ground(background);
    if (glms_vec3_eqv(background, overlay->themed_for))
        return;
    overlay->themed_for = background;
    overlay->panel_theme = overlay->stage_theme = theme_derive(settings, background);
    if (glms_vec3_eqv(stage, background))
        return;
    /* Colors that were chosen for a light background are too dark for the stage. */
    struct settings on_stage = *settings;
    on_stage.given[SET_TEXT_COLOR] = false;
    overlay->stage_theme = theme_derive(&on_stage, stage);
    overlay->stage_theme.accent = overlay->stage_theme.accent_text;
    overlay->stage_theme.on_accent = overlay->stage_theme.ground;
}

/* Code needs long lines, so it gets all that the panel may take. */
static void divide(struct overlay *overlay, struct rect safe, float padding, bool for_code)
{
    const float em = for_code ? INFINITY : overlay->wanted_em;
    struct rect stage = safe, panel = rect_inset(safe, padding);
    if (safe.width > 1.15f * safe.height) {
        stage.width = roundf(safe.width - glm_clamp(21 * em, 0.34f * safe.width, 0.52f * safe.width));
        float gutter = fmaxf(roundf(0.85f * padding), 3);
        panel.width -= stage.x + stage.width + gutter - panel.x;
        panel.x = stage.x + stage.width + gutter;
    } else {
        /* On a dark background the stage's own margin adds to the gutter. */
        const bool window = overlay->panel_theme.ground != overlay->stage_theme.ground;
        /* The logo and the placard come out of the stage, so the panel takes less where there are any. */
        const struct exhibit *exhibit = overlay->state->exhibit;
        const float most = 0.55f - (exhibit->objects->len > 0 && !for_code ? 0.09f : 0) -
                           (settings_text(&exhibit->settings, SET_LOGO) && !for_code ? 0.04f : 0);
        stage.height = roundf(safe.height - glm_clamp(25 * em, 0.42f * safe.height, most * safe.height));
        float gutter = roundf((window ? 0.7f : 0.5f) * padding);
        panel.height -= stage.height + gutter - padding;
        panel.y = stage.y + stage.height + gutter;
    }
    overlay->panel = panel;
    overlay->stage_area = stage;
}

/* It heads the panel where that is beside the stage, and else the whole screen. */
static void make_room_for_logo(struct overlay *overlay, float size, float padding)
{
    const bool portrait = overlay_is_portrait(overlay);
    struct rect *below = portrait ? &overlay->stage_area : &overlay->panel;
    const float height = roundf(fminf(2.2f * size, 0.2f * below->height)),
                above = portrait ? roundf(fmaxf(0.5f * padding, 3)) : 0,
                gap = portrait ? above : roundf(0.3f * height);
    overlay->logo = (struct rect){overlay->panel.x, below->y + above, overlay->panel.width, height};
    below->y += above + height + gap;
    below->height -= above + height + gap;
}

void overlay_resize(struct overlay *overlay, const struct state *state, bool hidden, int width, int height)
{
    const struct settings *settings = &state->exhibit->settings;
    const struct rect screen = {0, 0, (float)width, (float)height};
    const char *font = settings->of[SET_FONT].text;
    if (!rect_equal(screen, overlay->targets.screen) || (!hidden && overlay->font != font))
        overlay_forget(overlay);
    if (!hidden && !overlay->font)
        typesetter_set_font(&overlay->typesetter, overlay->font = font);
    overlay->state = state;
    overlay->typesetter.language = state_language(state);
    overlay->targets.screen = overlay->targets.stage = overlay->stage_area = screen;
    overlay->logo = (struct rect){0};
    overlay->placard = (struct placard){0};
    choose_themes(overlay, state);

    /* Small screens are read from closer, but their text still cannot shrink in proportion. */
    float scale = sqrtf(screen.width * screen.height) / 1440, size = settings_number(settings, SET_TEXT_SIZE);
    const float natural = fmaxf(33 * (scale < 1 ? powf(scale, 0.72f) : scale), 11);
    overlay->wanted_em = roundf(natural * size);
    overlay->em = roundf(natural * fminf(size, 1.3f));
    if (state->exhibit->bare)
        return;

    float margin = settings_number(settings, SET_MARGIN) / 100;
    struct rect safe = {roundf(screen.width * margin), roundf(screen.height * margin),
                        roundf(screen.width * (1 - 2 * margin)), roundf(screen.height * (1 - 2 * margin))};
    const float padding = overlay->padding =
        roundf(glm_clamp(fminf(safe.width, safe.height) * 0.06f - 9, 0, 2 * natural));
    divide(overlay, safe, padding, state_shows_code(state));
    if (settings_text(settings, SET_LOGO))
        make_room_for_logo(overlay, natural * settings_number(settings, SET_LOGO_SIZE), padding);
    overlay->targets.stage = overlay->stage_area;
}

void overlay_add_target(struct overlay *overlay, struct target target)
{
    if (!overlay->canvas.measuring && overlay->targets.count < MAX_TARGETS)
        overlay->targets.of[overlay->targets.count++] = target;
}

void overlay_add_button(struct overlay *overlay, struct rect area, struct action tap)
{
    overlay_add_target(overlay, (struct target){.area = area, .tap = tap});
}

static void draw_all(struct overlay *overlay, void (*annotate)(struct overlay *, const struct stage *))
{
    const struct stage *stage = overlay->stage;
    const struct pane *end = stage->panes + stage->frame->view_count;
    overlay->canvas.count = overlay->targets.count = 0;
    g_ptr_array_set_size(overlay->cut_short, 0);
    if (overlay->state->exhibit->bare || overlay->status->hidden)
        return;
    overlay->theme = overlay->stage_theme;
    for (const struct pane *pane = stage->panes; pane < end; pane++)
        lamps_draw(overlay, pane);
    if (end > stage->panes)
        annotate(overlay, stage);
    for (const struct pane *pane = stage->panes; pane < end; pane++)
        lamps_add_targets(overlay, pane);
    if (overlay->status->wordless)
        return;
    /* A finger is such a shader's mouse. */
    if (stage->frame->has_picture)
        overlay_add_target(overlay, (struct target){.kind = TARGET_SLIDER,
                                                    .area = stage->area,
                                                    .across = SET_PROBE_X,
                                                    .up = SET_PROBE_Y,
                                                    .travel = stage->area});
    overlay->theme = overlay->panel_theme;
    placard_draw(overlay);
    panel_draw(overlay);
    overlay->theme = overlay->stage_theme;
    status_draw(overlay);
}

void overlay_build(struct overlay *overlay, const struct stage *stage,
                   void (*annotate)(struct overlay *, const struct stage *), const struct status *status)
{
    overlay->state = stage->state;
    overlay->stage = stage;
    overlay->status = status;
    overlay->typesetter.language = state_language(stage->state);
    const struct atlas *atlas = &overlay->canvas.atlas;
    int height = atlas->height;
    draw_all(overlay, annotate);
    if (atlas->overflowed || g_hash_table_size(overlay->typesetter.texts) > MAX_TEXTS) {
        forget_texts(overlay);
        height = atlas->height;
        draw_all(overlay, annotate);
    }
    /* The vertices from before the atlas grew have their UVs in the wrong scale. */
    if (atlas->height != height)
        draw_all(overlay, annotate);
}

bool overlay_has_room(const struct overlay *overlay)
{
    return overlay->canvas.atlas.used_rows < ATLAS_SIDE * 3 / 4 &&
           g_hash_table_size(overlay->typesetter.texts) < MAX_TEXTS * 3 / 4;
}
