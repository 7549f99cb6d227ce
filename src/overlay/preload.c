#include "overlay/preload.h"

struct font_preload {
    GThread *thread;
    struct typesetter typesetter;
    const char *font, *language;
    char *sample;
};

static void *load(void *data)
{
    struct font_preload *preload = data;
    typesetter_init(&preload->typesetter, NULL);
    typesetter_set_font(&preload->typesetter, preload->font);
    preload->typesetter.language = preload->language;
    for (int bold = 0; bold < 2; bold++)
        text_set(&preload->typesetter, preload->sample, (struct style){.size = SMALLEST_TEXT, .bold = bold});
    return NULL;
}

struct font_preload *font_preload_begin(const struct state *state)
{
    if (state->exhibit->bare)
        return NULL;
    struct font_preload *preload = g_new(struct font_preload, 1);
    *preload = (struct font_preload){
        .font = state->exhibit->settings.of[SET_FONT].text,
        .language = state_language(state),
        .sample = g_strconcat("0 ", state_text(state, state_scene(state)->owner, "title", ""), NULL)};
    preload->thread = g_thread_new("fonts", load, preload);
    return preload;
}

void font_preload_end(struct font_preload *preload, struct overlay *overlay)
{
    if (!preload)
        return;
    g_thread_join(preload->thread);
    overlay_forget(overlay);
    g_set_object(&overlay->typesetter.context, preload->typesetter.context);
    overlay->typesetter.face = preload->typesetter.face;
    typesetter_finish(&preload->typesetter);
    g_free(preload->sample);
    g_free(preload);
}
