// A setting, an option or a view that cannot take effect gives one warning.
#include "tests/picture/shadow_scene.h"

#include <glad/gl.h>

static void assert_frames_warn_once(const char *warning) {
    for (int frame = 0; frame < 3; frame++)
        render();
    assert_logged_once(warning);
}

static void assert_frame_is_silent(void) {
    render();
    assert_string_equal(take_log(), "");
}

static void place_soft_sprite(void) {
    place(load_test_image(test_image_solid(8, 8, GRAY(200)), "{'soft': 16}"), 0, 0, 4);
}

static int32_t driver_limit(GLenum name) {
    GLint values[2] = {0};
    glGetIntegerv(name, values);
    return values[0];
}

TEST(a_depth_texture_that_does_not_exist) {
    place_soft_sprite();
    assert_frame_is_silent();
    scene.view.depth_texture = 123456;
    assert_frames_warn_once("because the view's depth_texture is not a texture");
    assert_near(floor_at(0, 0), 200, 1);
}

// Sixteen lights' rows of faces, each half of 4096 high, need a texture of 32,768.
TEST(a_shadow_size_that_the_driver_cannot_hold) {
    scene.options.shadow_size = 4096;
    scene.options.shadow_lights = 16;
    if (driver_limit(GL_MAX_TEXTURE_SIZE) < 32768)
        assert_frames_warn_once("warning: a shadow size of 4096 is more than the driver's");
    else
        assert_frame_is_silent();
}

TEST(a_page_side_that_cannot_be_used) {
    wisp_destroy_renderer(make_renderer(128));
    assert_string_equal(take_log(), "");
    wisp_destroy_renderer(make_renderer(130));
    assert_logged_once("so it is 128");
    wisp_destroy_renderer(make_renderer(UINT32_MAX));
    assert_logged_once("warning: a page side of 4294967295");
}

// The pages are small, so that the largest texture which the driver allows is small too.
TEST(more_spare_bytes_than_the_driver_allows) {
    wisp_destroy_world(scene.renderer, scene.world);
    scene.world = NULL;
    replace_renderer(64);
    scene.options.spare_bytes = 1 << 20;
    assert_frame_is_silent();
    scene.options.spare_bytes = UINT64_MAX;
    assert_frames_warn_once("warning: the driver has no room to keep 18446744073709551615 spare");
}

TEST(a_memory_budget_that_nothing_fits) {
    load_test_image(test_image_solid(1, 1, RED), NULL);
    assert_frame_is_silent();
    scene.options.sprite_memory = 1;
    assert_frames_warn_once("warning: the sprites exceed their memory budget");
    wisp_destroy_world(scene.renderer, scene.world);
    scene.world = NULL;
    replace_renderer(0);
    scene.options.sprite_memory = UINT64_MAX;
    scene.options.sprite_memory_total = 1;
    assert_frames_warn_once("warning: the sprites exceed their memory budget");
}

TEST(jobs_without_a_host_that_runs_them) {
    scene.view.use_jobs = true;
    assert_frames_warn_once("warning: use_jobs has no effect");
}

TEST(more_lights_than_the_world_takes) {
    for (int i = 0; i < 64; i++)
        add_light(0, 0, 30, 40, false);
    add_light(9000, 0, 30, 40, false); // out of view
    assert_frame_is_silent();
    add_light(0, 0, 30, 40, false);
    assert_frames_warn_once("warning: 65 lights are in view, but only the nearest 64");
}

TEST(a_viewport_that_the_driver_clamps) {
    scene.view.viewport[2] = driver_limit(GL_MAX_VIEWPORT_DIMS);
    assert_frame_is_silent();
    scene.view.viewport[2]++;
    assert_frames_warn_once("is over the driver's limit");
}

TEST(frames_of_a_material_that_do_not_loop) {
    wisp_material materials[] = {{WISP_MATERIAL_LIT, 1, 1, &RED.r, .next_frame = 2},
                                 {WISP_MATERIAL_LIT, 1, 1, &BLUE.r, .next_frame = 1}};
    const WorldQuad floor = LEVEL_AT(0);
    build_world_of(1, &floor, COUNT_OF(materials), materials);
    assert_frame_is_silent();
    materials[1].next_frame = 0;
    build_world_of(1, &floor, COUNT_OF(materials), materials);
    assert_frames_warn_once("warning: the world's material 0 does not animate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHADOW_TEST(a_depth_texture_that_does_not_exist),
        SHADOW_TEST(a_shadow_size_that_the_driver_cannot_hold),
        SHADOW_TEST(a_page_side_that_cannot_be_used),
        SHADOW_TEST(more_spare_bytes_than_the_driver_allows),
        SHADOW_TEST(a_memory_budget_that_nothing_fits),
        SHADOW_TEST(jobs_without_a_host_that_runs_them),
        SHADOW_TEST(more_lights_than_the_world_takes),
        SHADOW_TEST(a_viewport_that_the_driver_clamps),
        SHADOW_TEST(frames_of_a_material_that_do_not_loop),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
