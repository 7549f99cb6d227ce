#include "overlay/parts.h"

enum {
    MAX_TEXTS = 3000
};

struct overlay *overlay_create(void)
{
    struct overlay *overlay = g_new0(struct overlay, 1);
    canvas_init(&overlay->canvas);
    typesetter_init(&overlay->typesetter, &overlay->canvas);
    return overlay;
}

void overlay_destroy(struct overlay *overlay)
{
    if (!overlay)
        return;
    typesetter_finish(&overlay->typesetter);
    canvas_finish(&overlay->canvas);
    g_free(overlay);
}

void overlay_forget(struct overlay *overlay)
{
    typesetter_clear(&overlay->typesetter);
    canvas_finish(&overlay->canvas);
    canvas_init(&overlay->canvas);
}

void overlay_resize(struct overlay *overlay, const struct exhibit *exhibit, int width, int height)
{
    const struct settings *settings = &exhibit->settings;
    struct rect screen = {0, 0, (float)width, (float)height};
    if (!rect_equal(screen, overlay->targets.screen) ||
        overlay->typesetter.font != settings->of[SET_FONT].text)
        overlay_forget(overlay);
    overlay->typesetter.font = settings->of[SET_FONT].text;
    overlay->targets.screen = overlay->targets.stage = overlay->stage_area = screen;

    /* Small screens are read from closer, but their text still cannot shrink in proportion. */
    float scale = sqrtf(screen.width * screen.height) / 1440, size = settings_number(settings, SET_TEXT_SIZE);
    overlay->em = roundf(fmaxf(33 * (scale < 1 ? powf(scale, 0.72f) : scale), 11) * size);
    if (exhibit->bare)
        return;

    float margin = settings_number(settings, SET_MARGIN) / 100;
    struct rect safe = {roundf(screen.width * margin), roundf(screen.height * margin),
                        roundf(screen.width * (1 - 2 * margin)), roundf(screen.height * (1 - 2 * margin))};
    float padding = roundf(glm_clamp(fminf(safe.width, safe.height) * 0.06f - 9, 0, 2 * overlay->em));
    struct rect stage = safe, panel = rect_inset(safe, padding);
    if (safe.width > 1.15f * safe.height) {
        stage.width =
            roundf(safe.width - glm_clamp(21 * overlay->em, 0.34f * safe.width, 0.52f * safe.width));
        float gutter = roundf(padding / 2);
        panel.width -= stage.x + stage.width + gutter - panel.x;
        panel.x = stage.x + stage.width + gutter;
    } else {
        stage.height =
            roundf(safe.height - glm_clamp(26 * overlay->em, 0.42f * safe.height, 0.55f * safe.height));
        panel.height -= stage.height - padding;
        panel.y = stage.y + stage.height;
    }
    overlay->panel = panel;
    overlay->targets.stage = overlay->stage_area = stage;
}

void overlay_add_target(struct overlay *overlay, struct target target)
{
    if (!overlay->canvas.measuring && overlay->targets.count < MAX_TARGETS)
        overlay->targets.of[overlay->targets.count++] = target;
}

void overlay_add_button(struct overlay *overlay, struct rect area, struct action tap)
{
    overlay_add_target(overlay, (struct target){.area = area, .tap = tap, .across = -1, .up = -1});
}

static void draw_status(struct overlay *overlay)
{
    const struct news *news = overlay->news;
    struct typesetter *typesetter = &overlay->typesetter;
    struct style small = {.size = fmaxf(0.6f * overlay->em, 9)};
    struct rect area = rect_inset(overlay->stage_area, small.size);

    if (news->notice) {
        char notice[512];
        g_snprintf(notice, sizeof notice, "%s: %.*s", state_word(overlay->state, "staff"),
                   (int)strcspn(news->notice, "\n"), news->notice);
        const char *end;
        g_utf8_validate(notice, -1, &end);
        notice[end - notice] = '\0';
        const struct text *text =
            text_set(typesetter, notice, (struct style){small.size, area.width, 4.5f * small.size, false});
        canvas_box(&overlay->canvas,
                   rect_inset((struct rect){area.x, area.y, text->width, text->height}, -small.size / 2),
                   small.size / 2, SLATE);
        text_draw(typesetter, text, VEC2(area.x, area.y), GOLD);
        area.y += text->height + 1.5f * small.size;
    }
    if (news->loading) {
        const struct text *text = text_set(typesetter, state_word(overlay->state, "loading"), small);
        struct rect box = {area.x, area.y, text->width + 9 * small.size, text->height};
        canvas_box(&overlay->canvas, rect_inset(box, -small.size / 2), small.size / 2, SLATE);
        text_draw(typesetter, text, VEC2(box.x, box.y), INK);
        vec2s from = VEC2(box.x + text->width + small.size, rect_centre(box).y),
              length = VEC2(8 * small.size, 0);
        canvas_line(&overlay->canvas, from, glms_vec2_add(from, length), small.size / 4, STEEL);
        canvas_line(&overlay->canvas, from,
                    vec2_along(from, length, glm_clamp_zo((float)news->percent / 100)), small.size / 4, GOLD);
        area.y += text->height + 1.5f * small.size;
    }
    if (news->meter) {
        struct rect box = {area.x, area.y, text_draw_figures(typesetter, news->meter, small, VEC2(0, 0), 0),
                           small.size};
        canvas_box(&overlay->canvas, rect_inset(box, -small.size / 2), small.size / 2, SLATE);
        text_draw_figures(typesetter, news->meter, small, VEC2(box.x, rect_centre(box).y), INK);
    }
    if (news->has_cursor) {
        canvas_disc(&overlay->canvas, news->cursor, 0.9f * overlay->em, NIGHT);
        canvas_disc(&overlay->canvas, news->cursor, 0.65f * overlay->em, INK);
    }
}

static void draw_all(struct overlay *overlay, const struct model *model)
{
    overlay->canvas.count = overlay->targets.count = overlay->floor_marks = 0;
    if (overlay->state->exhibit->bare)
        return;
    if (model) {
        floor_draw(overlay, model);
        overlay->floor_marks = overlay->canvas.count;
        annotations_draw(overlay);
    }
    panel_draw(overlay);
    draw_status(overlay);
}

void overlay_build(struct overlay *overlay, const struct state *state, const struct stage *stage,
                   const struct model *model, const struct news *news)
{
    overlay->state = state;
    overlay->stage = stage;
    overlay->news = news;
    overlay->typesetter.language = state_language(state);
    const struct atlas *atlas = &overlay->canvas.atlas;
    int height = atlas->height;
    draw_all(overlay, model);
    if (atlas->overflowed || g_hash_table_size(overlay->typesetter.texts) > MAX_TEXTS) {
        overlay_forget(overlay);
        height = atlas->height;
        draw_all(overlay, model);
    }
    /* The marks from before the atlas grew have their UVs in the wrong scale. */
    if (atlas->height != height)
        draw_all(overlay, model);
}

bool overlay_has_room(const struct overlay *overlay)
{
    return overlay->canvas.atlas.used_rows < ATLAS_SIDE * 3 / 4 &&
           g_hash_table_size(overlay->typesetter.texts) < MAX_TEXTS * 3 / 4;
}
