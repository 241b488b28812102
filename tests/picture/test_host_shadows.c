// The two ways for a host with its own world to get shadows: wisp_draw_casters and
// wisp_darken_frame.
#include "tests/picture/shadow_scene.h"
#include "tests/support/ase_builder.h"

#include <glad/gl.h>

static float depths[SIDE * SIDE];

// Draws the casters with the scene's view as the light's. Returns how many texels they cover.
static size_t draw_into_depth(wisp_light_kind kind) {
    clear_picture();
    assert_int_equal(wisp_draw_casters(scene.renderer, &scene.view, kind, scene.entities.items,
                                       scene.entities.count),
                     WISP_OK);
    assert_rect(test_image_find_other(read_back(), BLACK), 0, 0, 0, 0);
    glReadPixels(0, 0, SIDE, SIDE, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    size_t covered = 0;
    for (size_t i = 0; i < COUNT_OF(depths); i++)
        covered += depths[i] < 1;
    return covered;
}

TEST(casters_go_into_the_hosts_map_by_their_alpha) {
    place_caster(WHITE, "", 0, 0, 0);
    place(load_test_image(test_image_solid(64, 64, WHITE), NULL), 0, 0, 10); // which does not cast
    assert_int_equal(draw_into_depth(WISP_LIGHT_DIRECTED), 32 * 32);
    assert_near(depths[MIDDLE * SIDE + MIDDLE], (1 / 4.0 - 1 / 64.0) / (1 / 4.0 - 1 / 16384.0),
                1e-5);
    wisp_entity *entity = &scene.entities.items[0];
    entity->animation.sprite = load_caster(test_image_solid(32, 32, RGBA(0, 0, 0, 128)), "");
    assert_int_equal(draw_into_depth(WISP_LIGHT_DIRECTED), 32 * 32 / 2);
    entity->animation.sprite =
        load_caster(test_image_solid(32, 32, RGBA(0, 0, 0, 64)), ", 'blend': 'alphaTest'");
    assert_int_equal(draw_into_depth(WISP_LIGHT_DIRECTED), 32 * 32);
}

// The frame's eye has +X to its right and the light has -X, so the post is on the light's right.
TEST(a_caster_stands_where_the_last_frame_showed_it) {
    TestImage post = test_image_blank(40, 32, 1);
    test_image_fill(&post, 0, RECT(0, 0, 8, 32), WHITE);
    place(load_caster(post, ", 'orientation': 'parallelUpright'"), 0, 0, 0);
    scene.options.shadows = false;
    render();
    set_camera(0, 64, 0, 0, 270, 0);
    assert_int_equal(draw_into_depth(WISP_LIGHT_DIRECTED), 8 * 32);
    assert_true(depths[MIDDLE * SIDE + MIDDLE + 16] < 1);
}

TEST(a_point_lights_faces_agree_along_their_edge) {
    place_caster(WHITE, "", 45, 45, 0);
    size_t covered[2];
    for (int face = 0; face < 2; face++) {
        set_camera(0, 0, 0, 0, 90 * (float)face, 0);
        covered[face] = draw_into_depth(WISP_LIGHT_POINT);
        // At the edge it is 32 tall at a depth of 45.
        size_t along_edge = 0;
        for (size_t y = 0; y < SIDE; y++)
            along_edge += depths[y * SIDE + (face ? SIDE - 1 : 0)] < 1;
        assert_near(along_edge, 45.5, 1);
    }
    assert_int_equal(covered[0], covered[1]);
    // Its outer edge is at (56.3, 33.7), 25.7 pixels in, where it is 36.4 tall.
    assert_near(covered[0], 25.7 * (45.5 + 36.4) / 2, 20);
}

// The host's world is drawn before the shadow maps exist, so it has light but no shadows.
static void render_darkened(wisp_world *blockers, GLuint depth_texture) {
    clear_picture();
    scene.view.depth_texture = depth_texture;
    wisp_prepare_frame(scene.renderer, &scene.view, scene.entities.items, scene.entities.count);
    wisp_draw_world(scene.renderer, scene.world, NULL, WISP_ALL_SURFACES);
    assert_int_equal(wisp_draw_shadows(scene.renderer, blockers), WISP_OK);
    assert_int_equal(wisp_darken_frame(scene.renderer, 1), WISP_OK);
    read_back();
}

TEST(a_new_skin_among_the_casters_waits_until_the_prepared_frame_is_drawn) {
    const wisp_entity *seen =
        place(load_file(ase_figure(), "{'skins': {'bare': [0], 'hat': [0, 1]}}"), 0, 0, 1);
    wisp_entity unseen = *seen;
    unseen.skin = 1;
    render();
    const uint64_t bytes = stats()->texture_bytes;
    assert_int_equal(wisp_prepare_frame(scene.renderer, &scene.view, seen, 1), WISP_OK);
    assert_int_equal(wisp_draw_casters(scene.renderer, &scene.view, WISP_LIGHT_POINT, &unseen, 1),
                     WISP_OK);
    assert_int_equal(stats()->texture_bytes, bytes);
    render();
    assert_true(stats()->texture_bytes > bytes);
}

TEST(a_frame_darkened_from_its_depth_matches_wisps_own_world) {
    place_caster(WHITE, "", -40, 0, 100);
    place_caster(RGBA(0, 0, 0, 128), "", 10, 30, 90);
    add_light(-60, -40, 200, 600, true);
    set_camera(-20, 10, 64, 70, 60, 0);
    render();
    TestImage own = copy_picture();
    assert_true(darker_than(95).width > 20);
    render_darkened(scene.world, 0);
    assert_in_range(test_image_difference(&scene.picture, &own), 0, 3);
    render_darkened(NULL, 0);
    assert_in_range(test_image_difference(&scene.picture, &own), 0, 3);
    test_image_free(&own);
}

TEST(the_hosts_depth_texture_is_what_is_read) {
    place_caster(WHITE, "", 0, 0, 100);
    for (size_t i = 0; i < COUNT_OF(depths); i++) // floor in the lower half, sky above
        depths[i] =
            i < COUNT_OF(depths) / 2 ? (1 / 4.0F - 1 / 64.0F) / (1 / 4.0F - 1 / 16384.0F) : 1;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, depths);
    render_darkened(NULL, texture);
    assert_rect(darker_than(75), 48, 64, 32, 16);
    glDeleteTextures(1, &texture);
}

TEST(the_debug_view_shows_the_casters_in_their_tiles) {
    place_caster(WHITE, "", 0, 0, 100)->scale = 4;
    add_light(0, 0, 200, 1000, true);
    render();
    assert_int_equal(wisp_draw_shadow_maps(scene.renderer, scene.view.viewport), WISP_OK);
    const Rgba caster = RGB(255, 153, 26);
    assert_color(test_image_pixel(read_back(), 21, 21), caster); // the first cascade's middle
    assert_color(pixel_at(117, 53), caster);                     // that of the face that looks down
    assert_color(pixel_at(96, 53), GRAY(20));                    // and of the one that looks up
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHADOW_TEST(casters_go_into_the_hosts_map_by_their_alpha),
        SHADOW_TEST(a_caster_stands_where_the_last_frame_showed_it),
        SHADOW_TEST(a_point_lights_faces_agree_along_their_edge),
        SHADOW_TEST(a_new_skin_among_the_casters_waits_until_the_prepared_frame_is_drawn),
        SHADOW_TEST(a_frame_darkened_from_its_depth_matches_wisps_own_world),
        SHADOW_TEST(the_hosts_depth_texture_is_what_is_read),
        SHADOW_TEST(the_debug_view_shows_the_casters_in_their_tiles),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
