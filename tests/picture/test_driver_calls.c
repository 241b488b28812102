// Counts what a frame asks of the driver when the host resets its own state.
#include "tests/picture/counted_calls.h"

#include <glad/gl.h>

static void build_scene(void) {
    build_world_of_every_kind();
    place_caster(RED, ", 'blend': 'alphaTest', 'receiveShadow': true", -40, 0, 16);
    place_caster(GREEN, "", -20, -20, 8);
    place(load_test_image(test_image_noise(16, 16, 2, 1),
                          "{'soft': 8, 'interpolate': true, 'lit': true, 'receiveShadow': true}"),
          0, 0, 12);
    add_light(-30, 0, 60, 200, true);
    add_light(30, 0, 50, 100, true);
    GLint bound;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    scene.view.framebuffer = (uint32_t)bound;
}

// The eye, a light and the clock all move, and the lightmap changes.
static void draw_frame(int frame) {
    wisp_renderer *renderer = scene.renderer;
    const wisp_picture card = {scene.entities.items->animation.sprite, .width = 8, .height = 8,
                               .color = {1, 1, 1, 1}};
    set_camera((float)frame, 0, 64, 90, 90, 0);
    ((wisp_light *)scene.view.lights)->origin[1] = (float)frame;
    scene.view.time = 0.03 * frame;
    glDepthMask(GL_TRUE);
    clear_picture();
    require(wisp_update_lightmap(renderer, scene.world, 0, 1, &GRAY(128).r) == WISP_OK &&
                wisp_prepare_frame(renderer, &scene.view, scene.entities.items,
                                   scene.entities.count) == WISP_OK &&
                wisp_draw_shadows(renderer, scene.world) == WISP_OK &&
                wisp_draw_world(renderer, scene.world, NULL, WISP_ALL_SURFACES) == WISP_OK &&
                wisp_darken_frame(renderer, 1) == WISP_OK &&
                wisp_draw_cutouts(renderer) == WISP_OK &&
                wisp_draw_translucent(renderer, scene.world, NULL, WISP_ALL_SURFACES) == WISP_OK &&
                wisp_draw_2d(renderer, scene.view.viewport, &card, 1) == WISP_OK,
            "%s", take_log());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene.view.framebuffer);
}

TEST(a_frame_asks_the_driver_nothing) {
    build_scene();
    for (int frame = 0; frame < 2; frame++)
        draw_frame(frame);
    counted = (CountedCalls){0};
    draw_frame(2);
    assert_true(counted.queries > 100); // by default, each pass reads the host's state

    scene.options.host_resets_state = true;
    for (int frame = 3; frame < 10; frame++) {
        counted = (CountedCalls){0};
        draw_frame(frame);
        assert_int_equal(counted.queries, 0);
        assert_in_range(counted.maps, 0, 3);
    }
}

TEST(the_picture_is_the_same_whatever_state_the_host_left) {
    build_scene();
    draw_frame(1);
    read_back();
    TestImage expected = copy_picture();
    assert_true(test_image_count(&expected, BLACK) < SIDE * SIDE / 2);
    scene.options.host_resets_state = true;
    for (int turn = 0; turn < 2; turn++) {
        glEnable(GL_CULL_FACE);
        glCullFace(GL_FRONT_AND_BACK);
        glEnable(GL_COLOR_LOGIC_OP);
        glLogicOp(GL_CLEAR);
        glActiveTexture(GL_TEXTURE5);
        glPixelStorei(GL_UNPACK_SKIP_ROWS, 1000);
        draw_frame(1);
        assert_int_equal(test_image_difference(read_back(), &expected), 0);
    }
    test_image_free(&expected);
}

TEST(the_hosts_framebuffer_stays_bound_and_no_vertex_array_does) {
    build_scene();
    scene.options.host_resets_state = true;
    draw_frame(0);
    GLint framebuffer, vertex_array;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &vertex_array);
    assert_int_equal(framebuffer, scene.view.framebuffer);
    assert_int_equal(vertex_array, 0);
}

TEST(a_depth_texture_is_checked_until_it_exists) {
    build_scene();
    scene.options.host_resets_state = true;
    draw_frame(0);
    glGenTextures(1, &scene.view.depth_texture);
    wisp_prepare_frame(scene.renderer, &scene.view, scene.entities.items, scene.entities.count);
    wisp_draw_shadows(scene.renderer, NULL);
    assert_int_equal(wisp_darken_frame(scene.renderer, 1), WISP_ERROR_OPENGL);
    assert_logged_once("depth_texture is not a texture");
    glBindTexture(GL_TEXTURE_2D, scene.view.depth_texture);
    assert_int_equal(wisp_darken_frame(scene.renderer, 1), WISP_OK);
    counted = (CountedCalls){0};
    assert_int_equal(wisp_darken_frame(scene.renderer, 1), WISP_OK);
    assert_int_equal(counted.queries, 0);
    glDeleteTextures(1, &scene.view.depth_texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COUNTED_TEST(a_frame_asks_the_driver_nothing),
        COUNTED_TEST(the_picture_is_the_same_whatever_state_the_host_left),
        COUNTED_TEST(the_hosts_framebuffer_stays_bound_and_no_vertex_array_does),
        COUNTED_TEST(a_depth_texture_is_checked_until_it_exists),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
