/* Lays out every state's texts, with no GPU, to find those that would end in "…". */
#include "cli/checker.h"
#include "kiosk/screen.h"

enum {
    /* The smallest panel that the built-in exhibit is written for. */
    SMALL_LONG_SIDE = 800,
    SMALL_SHORT_SIDE = 480,
};

struct proofreader {
    struct checker *checker;
    struct composer *composer;
    GHashTable *cut; /* the texts that have been told of */
};

static void tell(struct proofreader *reader, const char *text)
{
    const struct exhibit *exhibit = reader->checker->exhibit;
    const struct phrase *phrase = words_phrase_of(&exhibit->words, text);
    if (!phrase || phrase->built_in || !g_hash_table_add(reader->cut, (void *)text))
        return;
    const struct rect screen = reader->composer->frame.screen;
    g_autofree char *warning = g_strdup_printf(
        "warning: this text is cut short on a screen of %.0fx%.0f; shorten it%s", screen.width, screen.height,
        exhibit->settings.given[SET_MODE] ? ""
                                          : ", or if yours is larger, give its size as mode in [display]");
    checker_say(reader->checker, phrase->origin, warning);
}

static void try_screen(struct proofreader *reader, int width, int height, int rotation)
{
    const struct checker *checker = reader->checker;
    const GPtrArray *cut = reader->composer->overlay->cut_short;
    for (int language = 0; language < checker->exhibit->language_count; language++) {
        for (guint n = 0; n < checker->states->len; n++) {
            struct state state = g_array_index(checker->states, struct state, n);
            state.language = language;
            composer_describe_complete(
                reader->composer,
                &(struct moment){&state, .width = width, .height = height, .rotation = rotation,
                                 .gles3 = true, .status.attached = &(struct attached){.touch = true}});
            for (guint i = 0; i < cut->len; i++)
                tell(reader, cut->pdata[i]);
        }
    }
}

void check_text(struct checker *checker)
{
    const struct settings *settings = &checker->exhibit->settings;
    const struct display_wish wish = display_wish_of(settings);
    struct proofreader reader = {checker, composer_create(checker->library), g_hash_table_new(NULL, NULL)};
    if (wish.mode.width > 0) {
        try_screen(&reader, wish.mode.width, wish.mode.height, rotation_of(settings, 0));
    } else {
        try_screen(&reader, SMALL_LONG_SIDE, SMALL_SHORT_SIDE, 0);
        try_screen(&reader, SMALL_SHORT_SIDE, SMALL_LONG_SIDE, 0);
    }
    g_hash_table_unref(reader.cut);
    composer_destroy(reader.composer);
}
