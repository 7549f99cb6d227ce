#include "frame/fetch.h"

#include "frame/keys.h"

struct asset *fetch_asset(struct composer *composer, struct asset_key key, struct status *status)
{
    struct asset *asset = library_get(composer->library, &key, true);
    composer->incomplete |= asset->loading && !asset->failure;
    if (asset->failure) {
        composer->failure = composer->failure ? composer->failure : asset->failure;
        return NULL;
    }
    if (asset->loading && asset_key_is_file(&key) && key.kind != ASSET_LOGO) {
        status->loading = true;
        status->percent = g_atomic_int_get(&asset->percent);
    }
    return asset->model ? asset : NULL;
}

static bool has_failed(struct composer *composer, struct asset_key key)
{
    return library_get(composer->library, &key, true)->failure;
}

struct asset *fetch_texture(struct composer *composer, const struct state *state, const char *name,
                            struct status *status)
{
    if (g_str_equal(name, "none"))
        return NULL;
    const struct asset_key key = key_for_texture(state, name);
    struct asset *texture = fetch_asset(composer, key, status);
    return has_failed(composer, key)
               ? fetch_asset(composer, key_for_texture(state, g_intern_static_string("auto")), status)
               : texture;
}

/*
 * The last mesh stands in for one that is loading, and the teapot for one that has failed. But no text may
 * stand beside another object than its own, and no object lose its credit, so then the stage stays empty.
 */
struct asset *fetch_mesh(struct composer *composer, const struct moment *moment, bool for_show,
                         struct status *status)
{
    const struct state *state = moment->state;
    const struct asset_key key = key_for_mesh(state, state_mesh(state), moment->gles3);
    const bool described = state_describes_mesh(state);
    struct asset *mesh = fetch_asset(composer, key, status);
    if (has_failed(composer, key) && !described)
        mesh = fetch_asset(composer, key_for_mesh(state, g_intern_static_string("teapot"), false), status);
    if (for_show && mesh) {
        composer->last_mesh = mesh->key;
        composer->last_has_credit = state_object(state) || *state_credit(state);
    } else if (for_show && composer->last_mesh.source && !has_failed(composer, composer->last_mesh) &&
               (composer->last_mesh.source == key.source || !(described || composer->last_has_credit))) {
        mesh = library_get(composer->library, &composer->last_mesh, false);
    }
    return mesh && mesh->model ? mesh : NULL;
}
