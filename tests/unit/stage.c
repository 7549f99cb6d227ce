/* The frame's description, read as data, and what a finger does to it. */
#include "unit.h"

#include "easel.h"
#include "input/gesture.h"

struct touched {
    struct composer *composer;
    struct state state;
    struct moment moment;
    struct gesture gesture;
};

static const struct pane *look(struct touched *t)
{
    composer_describe_complete(t->composer, &t->moment);
    return t->composer->stage.panes;
}

static struct touched *touched_create(const char *text)
{
    static const struct attached touch = {.touch = true};
    struct touched *t = g_new0(struct touched, 1);
    g_test_queue_free(t);
    t->composer = composer_for_test();
    state_init(&t->state, exhibit_of(text));
    t->moment = (struct moment){&t->state, .width = 1280, .height = 720, .status.attached = &touch};
    look(t);
    return t;
}

static void fingers(struct touched *t, int count, vec2s first, vec2s second)
{
    struct action actions[2];
    const int made =
        gesture_update(&t->gesture, &t->composer->overlay->targets, (vec2s[]){first, second}, count, actions);
    for (int i = 0; i < made; i++)
        state_apply(&t->state, &actions[i]);
    look(t);
}

static void finger(struct touched *t, vec2s at)
{
    fingers(t, 1, at, at);
}

static void lift(struct touched *t)
{
    fingers(t, 0, VEC2(0, 0), VEC2(0, 0));
}

static void shuffle(struct state *state, GRand *random, const int *ids, size_t count)
{
    for (size_t i = 0; i < count; i++)
        state_apply(state, &(struct action){.type = ACTION_SLIDE,
                                            .id = ids[i],
                                            .value.number = (float)g_rand_double(random)});
}

TEST(every_lamp_is_in_sight_and_can_be_gripped_wherever_it_is_moved)
{
    static const int moved[] = {SET_LIGHT_YAW,  SET_LIGHT_PITCH,  SET_LIGHT_DISTANCE,
                                SET_CAMERA_YAW, SET_CAMERA_PITCH, SET_CAMERA_ZOOM};
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    struct touched *t = touched_create("detail = 2");
    for (int i = 0; i < 10 * t->state.exhibit->scene_count; i++) {
        state_enter(&t->state, i % t->state.exhibit->scene_count);
        shuffle(&t->state, random, moved, G_N_ELEMENTS(moved));
        const struct pane *pane = look(t);
        g_assert_true(pane->lamp_count == pane->view->light_count &&
                      pane->view->draw_count == 1 + pane->lamp_count);
        for (const struct lamp *lamp = pane->lamps; lamp < pane->lamps + pane->lamp_count; lamp++) {
            const struct targets *targets = &t->composer->overlay->targets;
            bool gripped = false;
            for (const struct target *target = targets->of; target < targets->of + targets->count; target++)
                gripped |= target->kind == TARGET_LAMP && rect_contains(target->area, lamp->pixel);
            g_assert_true(gripped && rect_contains(pane->cell, lamp->pixel));
        }
    }
}

/* The lowest point of the room that the picture shows. */
static float lowest_scenery(struct touched *t)
{
    look(t);
    const GArray *vertices = t->composer->frame.scenery_vertices;
    float lowest = INFINITY;
    for (guint i = 0; i < vertices->len; i++)
        lowest = fminf(lowest, g_array_index(vertices, struct scenery_vertex, i).position.y);
    return lowest;
}

TEST(the_floor_sinks_ahead_of_any_lamp_and_otherwise_bears_the_object)
{
    static const int pitches[] = {SET_LIGHT_PITCH, SET_LIGHT2_PITCH, SET_LIGHT3_PITCH};
    struct touched *t = touched_create("scenes = colors\n[scene colors]\nmesh = sphere\ncamera.pitch = 60");
    for (int lamp = 0; lamp < MAX_LIGHTS; lamp++) {
        state_enter(&t->state, 0);
        assert_near(lowest_scenery(t), -MESH_RADIUS, 0.01);
        for (int degrees = -25; degrees >= -80; degrees -= 5) {
            settings_put(&t->state.settings, pitches[lamp], (struct value){.number = (float)degrees});
            assert_near(lowest_scenery(t), 3.6 * sin(degrees * G_PI / 180) - 0.1, 0.01);
        }
    }
}

TEST(a_dragged_lamp_follows_the_finger_and_leaves_the_others)
{
    struct touched *t = touched_create("scenes = colors\nlight3.pitch = 20");
    const struct pane *pane = look(t);
    const vec2s from = pane->lamps[2].pixel, to = glms_vec2_add(from, VEC2(-60, -140)),
                red = pane->lamps[0].pixel;
    finger(t, glms_vec2_adds(from, 5));
    assert_near(glms_vec2_distance(pane->lamps[2].pixel, from), 0, 0.5);
    finger(t, glms_vec2_adds(to, 5));
    assert_near(glms_vec2_distance(pane->lamps[2].pixel, to), 0, 1);
    g_assert_true(glms_vec2_eqv(pane->lamps[0].pixel, red));
}

TEST(a_tap_on_the_object_sends_the_lamp_to_that_side_and_a_drag_orbits)
{
    struct touched *t = touched_create("scenes = phong");
    const struct pane *pane = look(t);
    const vec2s right = VEC2(pane->object.x + 0.75f * pane->object.width, rect_centre(pane->object).y);
    g_assert_cmpfloat(pane->view->lights[0].position.x, <, 0);
    finger(t, right);
    lift(t);
    const vec3s lamp = pane->view->lights[0].position;
    g_assert_true(lamp.x > 1 && settings_number(&t->state.settings, SET_CAMERA_YAW) == 0);

    finger(t, rect_centre(pane->object));
    finger(t, glms_vec2_add(rect_centre(pane->object), VEC2(-100, 0)));
    lift(t);
    g_assert_true(glms_vec3_eqv(lamp, pane->view->lights[0].position) &&
                  settings_number(&t->state.settings, SET_CAMERA_YAW) > 10);
}

/* How near the spotlight's axis passes to a point. */
static float miss(const struct light *light, vec3s point)
{
    return glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(point, light->position), light->axis));
}

TEST(the_spotlight_goes_where_a_finger_points_from_any_side)
{
    struct touched *t = touched_create("scenes = spotlight\nspot.angle = 6\nmesh = sphere\ndetail = 2");
    for (int i = 0; i < 8; i++) {
        state_apply(&t->state, &(struct action){
                                   .type = ACTION_SLIDE, .id = SET_CAMERA_YAW, .value.number = (float)i / 8});
        const struct pane *pane = look(t);
        const vec2s at = vec2_along(rect_centre(pane->object),
                                    VEC2(i % 2 ? 0.2f : -0.2f, i % 3 ? -0.1f : 0.2f), pane->object.width);
        if (glms_vec2_distance(at, pane->lamps[0].pixel) < 4 * pane->lamps[0].radius)
            continue;
        finger(t, at);
        lift(t);
        /* Somewhere under the finger, the axis goes by. */
        float nearest = INFINITY;
        for (int step = 0; step < 300; step++)
            nearest = fminf(nearest, miss(pane->view->lights, vec3_along(pane->view->camera.eye,
                                                                         camera_ray(&pane->view->camera, at),
                                                                         7.5f + (float)step / 100)));
        g_assert_cmpfloat(nearest, <, 0.12);
    }
}

TEST(no_orbit_takes_either_spotlight_off_the_side_that_is_seen)
{
    static const int moved[] = {SET_CAMERA_YAW, SET_CAMERA_PITCH};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    struct touched *t = touched_create("[scene a]\nshading = spotlight\ndetail = 1");
    for (int i = 0; i < 100; i++) {
        press(&t->state, i % 2 ? "set:spot.lamp=eye" : "set:spot.lamp=stage");
        shuffle(&t->state, random, moved, G_N_ELEMENTS(moved));
        g_assert_cmpfloat(miss(look(t)->view->lights, glms_vec3_zero()), <, 0.65 * MESH_RADIUS);
    }
}

TEST(a_slider_stays_when_its_finger_lifts_while_another_rests)
{
    for (int first = 0; first < 2; first++) {
        struct touched *t = touched_create("[scene a]\nknobs = ambient");
        const struct targets *targets = &t->composer->overlay->targets;
        const struct target *slider = targets->of;
        while (slider->across != SET_AMBIENT)
            slider++;
        const vec2s held = rect_centre(slider->travel), resting = VEC2(1270, 700);
        finger(t, held);
        fingers(t, 2, first ? resting : held, first ? held : resting);
        finger(t, resting);
        finger(t, glms_vec2_subs(resting, 3));
        assert_near(settings_number(&t->state.settings, SET_AMBIENT), 0.5, 0.01);
    }
}

TEST(a_file_can_place_and_tint_three_lamps_in_any_layout)
{
    struct touched *t = touched_create("light2.position = 3,1,2\nlight2.color = 0,1,0\nlight2.power = "
                                       "50%\nlight2.pitch = 0\nlight3.yaw = 10\ndetail = 1");
    for (int scene = 0; scene < t->state.exhibit->scene_count; scene++, press(&t->state, "next")) {
        look(t);
        const struct frame *frame = &t->composer->frame;
        g_assert_cmpint(frame->shadow_count, ==, 3);
        for (const struct view *view = frame->views; view < frame->views + frame->view_count; view++) {
            g_assert_true(view->light_count == 3 && glms_vec3_eqv(view->lights[1].color, VEC3(0, 0.5f, 0)));
            assert_near(glms_vec3_distance(view->lights[1].position, VEC3(3, 1, 2)), 0, 1e-5);
        }
    }
}

TEST(a_sphere_is_round_on_a_panel_whose_pixels_are_not_square)
{
    struct touched *t = touched_create("[scene a]\nmesh = sphere\ndetail = 2");
    t->moment.pixel_aspect = 1.08f;
    for (t->moment.rotation = 0; t->moment.rotation <= 90; t->moment.rotation += 90) {
        const struct camera *camera = &look(t)->view->camera;
        const vec2s corner =
            glms_vec2_sub(camera_project(camera, VEC3(1, -1, 0)), camera_project(camera, VEC3(0, 0, 0)));
        assert_near(t->moment.rotation ? corner.x / corner.y : corner.y / corner.x, 1.08, 1e-3);
    }
}
