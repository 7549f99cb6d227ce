/* What the stage's own files share. Each function fills in its part of a pane's view. */
#pragma once

#include "stage/stage.h"

static inline vec3s stage_centre(const struct stage *stage)
{
    return glms_vec3(stage->model.col[3]);
}

/* The height of the object's lowest point. */
static inline float stage_foot(const struct stage *stage)
{
    return stage->middle.y + stage->mesh->model->bottom * stage->scale;
}

/* What the model covers as it turns, for a focal length of 1 from that distance and elevation. */
struct rect swept_outline(const struct model *model, float distance, float pitch);

bool pane_has_eye_lamp(const struct stage *stage, const struct pane *pane);

/* The height of the lowest lamp that stands in the room; infinity if none does. */
float lights_lowest(const struct stage *stage);
void lights_place(struct stage *stage, struct pane *pane);
/* The shadow of a lamp at that place: its index in the frame, or -1 if it cannot cast one. */
int shadow_add(struct stage *stage, vec3s lamp);
void fixtures_place(const struct stage *stage, struct pane *pane);
/* The floor is at the object's foot, but sinks ahead of a lamp, which would otherwise shine through it. */
float room_floor(const struct stage *stage);
void room_build(const struct stage *stage, struct pane *pane);
/* `light` stands where the lamp is seen, and its beam starts `mouth` further on. */
void beam_build(const struct stage *stage, struct view *view, struct light light, float mouth);

/* Where a ray first meets the room, as a multiple of `direction`; infinity if it never does. */
float room_hit(const struct stage *stage, vec3s from, vec3s direction, vec3s *normal);

/* Adds the two triangles of a grid's cell to a patch, which is the last in the frame. */
void patch_add_cell(struct frame *frame, struct patch *patch, int corner, int row_length);

struct material material_for(const struct stage *stage, const struct pane *pane);
const struct level *detail_choose(const struct stage *stage, const struct pane *pane,
                                  const struct material *material);
void probe_place(struct stage *stage);
