#include "targets.h"

#include "kiosk/kiosk.h"
#include "kiosk/ledger.h"
#include "mesh/shapes.h"
#include "overlay/listing.h"
#include "overlay/prose.h"
#include "render/source.h"
#include "render/toy.h"

#include <sys/mman.h>

static bool fuzz_exhibit(const uint8_t *data, size_t size)
{
    int fd = memfd_create("exhibit", MFD_CLOEXEC);
    g_assert_true(write(fd, data, size) == (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    struct exhibit *exhibit =
        exhibit_load(&(struct exhibit_sources){.files = (const char *[]){path, NULL}}, NULL);
    close(fd);
    if (!exhibit)
        return false;

    struct visit visit;
    visit_init(&visit, exhibit, 0);
    for (int i = 0; i < 60; i++)
        visit_act(&visit,
                  &(struct action){.type = i % 2 ? ACTION_STEP : (enum action_type)(i / 2 % ACTION_RESET)},
                  i * INT64_C(40000000));
    g_assert_nonnull(state_mesh(&visit.state));
    exhibit_destroy(exhibit);
    return true;
}

/* A real kiosk whose loop never runs, so it never looks for a display. */
static bool fuzz_command(const uint8_t *data, size_t size)
{
    static struct kiosk kiosk;
    if (!kiosk.exhibit) {
        g_autofree char *socket = g_strdup_printf("%s/kmslight-fuzz-%d", g_get_tmp_dir(), getpid());
        g_assert_cmpint(kiosk_init(&kiosk, &(struct kiosk_options){.socket = socket}), ==, 0);
        g_clear_pointer(&kiosk.control, control_destroy);
    }
    g_autofree char *line = g_strndup((const char *)data, size);
    g_autoptr(GString) reply = g_string_new("");
    int status = kiosk_obey(&kiosk, g_strdelimit(line, "\n", '\0'), reply);
    g_assert_true(status == 0 || reply->len > 0);
    g_assert_cmpint(kiosk_obey(&kiosk, "status", reply), ==, 0);
    return status == 0;
}

/* The input is a list of edits to a good block, which then gets a good checksum, so that all else is tried.
 */
static bool fuzz_cache(const uint8_t *data, size_t size)
{
    static GBytes *good;
    if (!good)
        good = shape_build(4, 1);
    size_t length = g_bytes_get_size(good);
    uint8_t *block = g_memdup2(g_bytes_get_data(good, NULL), length);
    for (size_t i = 0; i + 3 <= size; i += 3)
        block[(size_t)(data[i] << 8 | data[i + 1]) % length] = data[i + 2];
    ((struct model *)block)->checksum = model_checksum(block, length);

    g_autoptr(GBytes) bytes = g_bytes_new_take(block, length);
    const struct model *model = model_verify(bytes);
    vec3s position, normal;
    for (uint32_t i = 0; model && i < model->level_count; i++)
        model_raycast(model, &model->levels[i], VEC3(0.1f, 0.2f, 4), VEC3(0, 0, -1), &position, &normal);
    return model && model_is_current(model);
}

/* The parsers below get only what file_read_text() has found to be UTF-8. */
static char *as_text(const uint8_t *data, size_t size)
{
    return g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
}

/* The input is tried as the file, and as a scene's name, which must never make the file unreadable. */
static bool fuzz_figures(const uint8_t *data, size_t size)
{
    g_autofree char *text = as_text(data, size);
    g_autoptr(Ledger) read = ledger_parse("figures", text, NULL);
    g_autoptr(Ledger) named = ledger_create();
    ledger_add(named, "2027-03-14", "scene", text, 1, 2);
    g_autofree char *csv = ledger_to_csv(named);
    g_autoptr(Ledger) again = ledger_parse("figures", csv, NULL);
    g_assert_true(again && !ledger_is_empty(again));
    return read && ledger_last_undated(read) >= 0;
}

static char *without(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
}

/* Nothing but the signs and the spaces round them may go. */
static bool fuzz_prose(const uint8_t *data, size_t size)
{
    g_autofree char *typed = as_text(data, size);
    g_autoptr(GString) shown = g_string_new("");
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    prose_append(shown, typed, attributes);
    g_assert_true(g_utf8_validate(shown->str, -1, NULL));
    g_autofree char *before = without("[*/\\s]", typed), *after = without("[*/\\s]", shown->str);
    g_assert_cmpstr(before, ==, after);
    return !g_str_equal(typed, shown->str);
}

static bool fuzz_shader(const uint8_t *data, size_t size)
{
    g_autofree char *text = as_text(data, size);
    const unsigned manner = source_manner(text);
    g_free(source_assemble(text, STAGE_FRAGMENT, manner | VARIANT_SMOOTH));
    g_free(source_assemble(text, STAGE_VERTEX, manner & VARIANT_300));

    g_autofree char *zeroed = toy_with_zeroes(text);
    g_autofree char *before = without("[^\\n]+", text), *after = without("[^\\n]+", zeroed);
    g_assert_cmpstr(before, ==, after);

    struct listing listing = {0};
    listing_read(&listing, &(struct running_shader){.names = {"/a.vert", "/a.frag"}, .texts = {text, text}});
    const bool has_function = listing.functions->len > 0;
    listing_finish(&listing);
    return has_function;
}

const struct fuzz_target fuzz_targets[] = {
    {"exhibit", fuzz_exhibit},
    {"command", fuzz_command},
    {"cache", fuzz_cache},
    {"figures", fuzz_figures},
    {"prose", fuzz_prose},
    {"shader", fuzz_shader},
    {0},
};
