/* Which assets a state calls for. */
#pragma once

#include "exhibit/state.h"
#include "mesh/importer.h"

/* `mesh` is an interned shape name or path. `gles3` picks the triangle budget, unless the exhibit sets it. */
struct asset_key key_for_mesh(const struct state *state, const char *mesh, bool gles3);
struct asset_key key_for_texture(const struct state *state, const char *texture);
/* "bulb" or "spotlight". */
struct asset_key key_for_fixture(const char *name);
struct asset_key key_for_logo(const struct state *state, struct rect box);
