#include "easel.h"

#include "render/surface.h"

/* Mesa keeps a little for the life of the process. */
__attribute__((weak)) void __lsan_disable(void), __lsan_enable(void); // NOLINT(bugprone-reserved-identifier)

struct composer *composer_for_test(void)
{
    struct composer *composer = composer_create(library_create(NULL, NULL));
    g_test_queue_destroy((GDestroyNotify)library_destroy, composer->library);
    g_test_queue_destroy((GDestroyNotify)composer_destroy, composer);
    return composer;
}

static void easel_destroy(void *data)
{
    struct easel *easel = data;
    renderer_destroy(easel->renderer);
    offscreen_finish(&easel->offscreen);
    g_free(easel);
    if (__lsan_enable)
        __lsan_enable();
}

struct easel *easel_create(int width, int height)
{
    if (g_getenv("EMULATOR")) {
        g_test_skip("llvmpipe is too slow under qemu-user; tests/drivers covers drawing on Arm");
        return NULL;
    }
    if (__lsan_disable)
        __lsan_disable();
    g_autoptr(GError) error = NULL;
    struct easel *easel = g_new(struct easel, 1);
    *easel = (struct easel){width, height, .composer = composer_for_test()};
    offscreen_init(&easel->offscreen, width, height, false, &error);
    g_assert_no_error(error);
    easel->library = easel->composer->library;
    easel->renderer = renderer_create(easel->library);
    g_test_queue_destroy(easel_destroy, easel);
    return easel;
}

uint8_t *easel_draw(struct easel *easel, struct moment moment)
{
    moment.shaders = renderer_shaders(easel->renderer);
    moment.width = easel->width;
    moment.height = easel->height;
    renderer_draw(easel->renderer, composer_describe_complete(easel->composer, &moment));
    g_assert_true(!easel->composer->failure && renderer_check(NULL));
    return surface_read_screen(easel->width, easel->height);
}
