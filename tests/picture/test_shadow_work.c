// The work that shadows skip, and the maps that they keep, must never show in the picture.
#include "engine/platform/headless.h"
#include "tests/picture/shadow_scene.h"

#include <cglm/cglm.h>
#include <glad/gl.h>

static const WorldQuad ROOM[] = {LEVEL_AT(0), {{-10, 30, 0}, {30, 0, 0}, {0, 0, 20}}};

static const GLubyte *GLAD_API_PTR get_string(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)"a GPU" : glGetString(name);
}

static wisp_gl_function load_as_gpu(void *user, const char *name) {
    return strcmp(name, "glGetString") == 0 ? (wisp_gl_function)get_string
                                            : headless_load_gl(user, name);
}

// Compares the picture with that of a new renderer, which has no maps to keep, and which takes the
// driver for a GPU, and so draws the world in one step.
static void assert_same_as_fresh(size_t quad_count) {
    render();
    TestImage got = copy_picture();
    wisp_renderer *renderer = scene.renderer;
    wisp_world *world = scene.world;
    const wisp_renderer_desc desc = {.library = library, .load_gl = load_as_gpu};
    assert_int_equal(wisp_create_renderer(&desc, &scene.renderer), WISP_OK);
    scene.world = NULL;
    build_world(GRAY(FLOOR_GRAY), quad_count, ROOM);
    assert_in_range(test_image_difference(render(), &got), 0, 1);
    wisp_destroy_world(scene.renderer, scene.world);
    wisp_destroy_renderer(scene.renderer);
    scene.renderer = renderer;
    scene.world = world;
    test_image_free(&got);
}

static wisp_sprite place_figures(void) {
    const wisp_sprite figure = load_caster(
        test_image_bars(4),
        ", 'blend': 'alphaTest', 'orientation': 'facingUpright', 'fps': 10, 'scale': 0.5");
    for (int i = 0; i < 5; i++)
        place(figure, (float)(23 * i - 50), (float)(i % 2 * 40 - 30), 13);
    return figure;
}

TEST(a_lights_map_is_drawn_only_when_it_changes) {
    scene.options.shadows = false;
    // The feet of these stay where they are while the eye keeps its heading.
    wisp_set_setting(library, place_figures(), "orientation", "\"parallelUpright\"");
    add_light(-30, 0, 30, 60, true);
    add_light(300, 0, 30, 300, true);
    render();
    assert_int_equal(stats()->shadow_draws, 4); // the clearing, the casters and the world twice
    set_camera(200, 0, 300, 90, 90, 0);         // the other light is now the nearer
    render_at(0.05);
    assert_int_equal(stats()->shadow_draws, 0);
    scene.entities.items[0].origin[0] -= 1; // this is out of the far light's reach
    render();
    assert_int_equal(stats()->shadow_draws, 3);
}

TEST(a_kept_map_follows_every_kind_of_change) {
    enum { ROUNDS = 13 };
    scene.options.shadows = false;
    const wisp_sprite figure = place_figures();
    wisp_light *light = add_light(-30, 0, 30, 120, true), *other = add_light(40, 10, 25, 90, true);
    size_t quad_count = 1;
    render();
    for (int round = 0; round < ROUNDS; round++) {
        TestImage before = copy_picture();
        wisp_entity *entity = &scene.entities.items[2];
        scene.view.time += round == 0 ? 0.1 : 0;
        entity->origin[1] += round == 1 ? 45 : 0;
        entity->scale *= round == 2 ? 1.5F : 1;
        entity->flags |= round == 3 ? WISP_ENTITY_MIRRORED : 0;
        scene.entities.count -= round == 4;
        light->origin[2] += round == 5 ? 9 : 0;
        other->radius += round == 6 ? 30 : 0;
        light->shadow = round != 7;
        scene.options.shadow_size = round < 9 ? 1024 : 128;
        if (round == 10)
            set_camera(30, 0, 64, 90, 90, 0);
        if (round == 11)
            wisp_set_setting(library, figure, "aspect", "2");
        if (round == 12)
            build_world(GRAY(FLOOR_GRAY), quad_count = 2, ROOM);
        assert_same_as_fresh(quad_count);
        assert_true(test_image_difference(&scene.picture, &before) > 5);
        test_image_free(&before);
    }
}

// From high up the eye sees all three cascades, and shadows in the bands where they blend.
TEST(drawing_the_world_in_steps_changes_no_pixel) {
    const wisp_sprite slab = load_caster(test_image_solid(32, 32, WHITE), "");
    for (int i = 0; i < 60; i++)
        place(slab, 35.0F * (float)i * cosf((float)i), 35.0F * (float)i * sinf((float)i), 40)
            ->scale = 1 + (float)i / 10;
    add_light(100, 0, 90, 500, true);
    scene.options.shadow_pitch = -70;
    for (int round = 0; round < 4; round++) {
        scene.options.shadow_size = round < 2 ? 1024 : 128;
        set_camera(37.0F * (float)round, 11, round % 2 ? 2000 : 600, 90, 90, 0);
        assert_same_as_fresh(1);
        assert_true(darker_than(FLOOR_GRAY - 10).width > SIDE / 2);
    }
}

TEST(an_upright_caster_under_a_light_from_straight_above_draws_no_map) {
    place_figures();
    render();
    assert_int_equal(stats()->shadow_draws, 0);
    scene.options.shadow_pitch = -60;
    render();
    assert_true(stats()->shadow_draws > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHADOW_TEST(a_lights_map_is_drawn_only_when_it_changes),
        SHADOW_TEST(a_kept_map_follows_every_kind_of_change),
        SHADOW_TEST(drawing_the_world_in_steps_changes_no_pixel),
        SHADOW_TEST(an_upright_caster_under_a_light_from_straight_above_draws_no_map),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
