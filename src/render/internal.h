/* What the renderer's own files share. */
#pragma once

#include "render/geometry.h"
#include "render/programs.h"
#include "render/renderer.h"
#include "render/surface.h"

struct renderer {
    struct library *library;
    struct programs programs;
    struct shared_buffers shared;
    struct surface shadow_maps[MAX_SHADOWS], plot_rows;
    GLuint white, no_shadow;
    GLuint scenery_vertices, scenery_indices;
    GLuint atlas, canvas, square;
    int atlas_height;
};

/* A view on its way onto a surface. */
struct pass {
    struct renderer *renderer;
    const struct frame *frame;
    const struct view *view;
    const struct camera *camera; /* the view's, or a lamp's */
    const struct shadow *shadow; /* if this makes a shadow map */
    mat4s projection;            /* with the surface's turn */
    vec2s pixel;                 /* the size of one of the surface's, in clip coordinates */
    bool fins;
};

/*
 * The coordinates in which a shader is given places: the stage's, less `origin`, times `scale`. A scene's own
 * shader gets the stage's themselves. The others get ones that a half float can square.
 */
struct space {
    vec3s origin;
    float scale;
};

struct space space_for(const struct pass *pass, const struct material *material);

/* The bits of a variant that say how the view is lit. */
unsigned lighting_variant(const struct view *view, const struct material *material);

/* Starts using a program, and sets all that lighting.glsl and vertex.glsl declare. */
void uniforms_set(const struct pass *pass, const struct program *program, const struct material *material,
                  mat4s model, struct space space);
void uniforms_set_light(const struct pass *pass, const struct program *program, int index,
                        const struct light *light, struct space space);

/* Sets what a program that is in use has beyond that. */
void extras_set(struct renderer *renderer, const struct frame *frame, const struct program *program,
                const struct material *material);
/* Binds a picture to the active unit, or white for NULL. */
void texture_bind(struct renderer *renderer, const struct frame *frame, struct asset *texture);

/* The parts of a mesh, in the order that they must be drawn in. */
enum part {
    PART_SOLID,
    PART_CUT_OUT,
    PART_FINS,
    PART_BLENDED,
    PART_WIREFRAME,
};

/* The shader that a material asks for. It may have failed to compile. */
struct shader *material_shader(struct renderer *renderer, const struct material *material);
/* Compiles what object_draw() will need, so that a scene's own shader has had its trials. */
void object_compile(const struct pass *pass, const struct draw *draw);
void object_draw(const struct pass *pass, const struct draw *draw, enum part part);

void scenery_upload(struct renderer *renderer, const struct frame *frame);
void scenery_draw_room(const struct pass *pass);
void scenery_draw_beam(const struct pass *pass);

/* Sends the canvas, and those rows of its atlas that have changed. */
void flat_upload(struct renderer *renderer, struct canvas *canvas);
void flat_draw_canvas(struct renderer *renderer, const struct canvas *canvas, const struct surface *surface);
void flat_draw_plot(struct renderer *renderer, const struct plot *plot, int row,
                    const struct surface *surface);
void flat_draw_picture(struct renderer *renderer, const struct frame *frame, const struct surface *surface);
/* Paints all round the stage, if that has another color. */
void flat_draw_ground(struct renderer *renderer, const struct frame *frame, const struct surface *surface);
void flat_draw_logo(struct renderer *renderer, const struct frame *frame, const struct surface *surface);
