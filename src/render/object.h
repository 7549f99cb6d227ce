/* Draws the object in one view: picks its program and surface, and works out the uniforms. */
#pragma once

#include "render/geometry.h"
#include "render/surface.h"
#include "stage/stage.h"

/* What all views of a frame share. */
struct object {
    struct programs *programs;
    const struct state *state;
    const struct stage *stage;
    struct asset *mesh;
    struct asset *texture; /* the `texture` setting's or the built-in one, if it is needed and loaded */
    GLuint white;
    float phase;
};

/* Whether that shading would wrap the mesh in `texture`. `model` may be NULL while it is loading. */
bool object_wants_texture(const struct state *state, enum shading shading, const struct model *model);

/* The program that the view asks for. It may have failed to compile. */
struct program *object_program(const struct object *object, const struct view *view);

/* Draws what the view shows in `window` onto the part `to` of a surface, with that program. */
void object_draw(const struct object *object, const struct view *view, const struct program *program,
                 struct rect window, const struct surface *surface, struct rect to);

void object_draw_edges(const struct object *object, const struct view *view, const struct surface *surface);
