// The top-down shadow. The floor is 100 in the light and 50 in full shadow.
#include "engine/platform/headless.h"
#include "tests/picture/shadow_scene.h"

#include <glad/gl.h>

enum { HALF_SHADE = 75 };

static bool is_shaded(void) {
    render();
    return darker_than(FLOOR_GRAY - 1).width > 0;
}

TEST(a_cutout_casts_its_drawn_shape_flat_and_unmirrored_with_a_soft_edge) {
    TestImage corner = test_image_solid(32, 32, RGBA(255, 255, 255, 60));
    test_image_fill(&corner, 0, RECT(0, 0, 16, 8), RGBA(255, 255, 255, 70));
    place(load_caster(corner, ", 'blend': 'alphaTest'"), 10, 20, 100);
    render();
    // The light is turned along +X, so the image's top is to +X and its left to +Y.
    assert_rect(darker_than(HALF_SHADE), 82, 28, 8, 16);
    assert_near(floor_at(22, 28), 50, 1);
    assert_in_range(floor_at(26, 28), 80, 97);
    scene.options.shadow_yaw = 90;
    scene.options.shadow_darkness = 0.8F;
    render();
    assert_rect(darker_than(60), 58, 28, 16, 8);
    assert_near(floor_at(0, 32), 20, 1);
}

TEST(a_half_clear_caster_gives_half_the_shadow_and_two_give_three_quarters) {
    place_caster(RGBA(255, 0, 0, 128), "", 0, 0, 100);
    place_caster(RGBA(0, 0, 0, 128), ", 'blend': 'additive'", 16, 0, 120);
    render();
    assert_near(floor_at(-8, 0), 75, 1);
    assert_near(floor_at(24, 0), 75, 1);
    assert_near(floor_at(8, 0), 62.5, 1);
}

TEST(only_opaque_entities_with_shadows_enabled_cast) {
    wisp_entity *entity = place_caster(WHITE, "", 0, 0, 100);
    const wisp_sprite sprite = entity->animation.sprite;
    assert_true(is_shaded()); // though it is out of view
    assert_int_equal(stats()->sprites, 0);
    entity->alpha = 0.99F;
    assert_false(is_shaded());
    entity->alpha = 1;
    entity->flags = WISP_ENTITY_NO_SHADOW;
    assert_false(is_shaded());
    entity->flags = 0;
    wisp_set_setting(library, sprite, "light", "{\"radius\": 1}");
    assert_false(is_shaded());
    wisp_set_setting(library, sprite, "light", NULL);
    scene.options.shadows = false;
    assert_false(is_shaded());
    scene.options.shadows = true;
    assert_true(is_shaded());
    wisp_set_setting(library, sprite, "shadow", "false");
    assert_false(is_shaded());
    assert_int_equal(stats()->shadow_draws, 0);
}

TEST(an_upright_caster_is_edge_on_until_the_light_slants_or_it_has_a_contact_shadow) {
    place_caster(WHITE, ", 'orientation': 'parallelUpright'", 0, 0, 100);
    assert_false(is_shaded());
    scene.options.shadow_contact = true;
    assert_true(is_shaded());
    assert_near(floor_at(0, 0), 50, 2);
    assert_in_range(floor_at(12, 0), 60, 90);
    assert_near(floor_at(20, 0), 100, 1);

    scene.options.shadow_contact = false;
    scene.options.shadow_pitch = -45;
    scene.entities.items[0].origin[0] = -100; // from 84 to 116 up, and so as far along
    render();
    assert_near(darker_than(HALF_SHADE).x, 48, 1);
    assert_near(darker_than(HALF_SHADE).width, 32, 1);
    assert_int_equal(darker_than(HALF_SHADE).height, 32);
}

TEST(the_shadow_shows_the_side_that_the_light_sees) {
    const wisp_sprite sprite = load_caster(
        test_image_bars(5),
        ", 'orientation': 'facingUpright', 'sequences': [{'rotations': 8, 'mirror': true}]");
    wisp_entity *entity = place(sprite, -100, 0, 100);
    scene.options.shadow_pitch = -45; // it travels along +X, so its right is -Y
    const int32_t tops[] = {64, 64, 64, 64, 64, 54, 56, 58},
                  heights[] = {4, 6, 8, 10, 12, 10, 8, 6};
    for (int view = 0; view < 8; view++) {
        entity->angles[1] = 180 - 45 * (float)view;
        render();
        assert_int_equal(darker_than(HALF_SHADE).y, tops[view]);
        assert_int_equal(darker_than(HALF_SHADE).height, heights[view]);
    }
}

TEST(the_shadow_reaches_only_so_far) {
    wisp_entity *high = place_caster(WHITE, "", 0, 0, 220);
    assert_true(is_shaded());
    high->origin[2] = 260;
    assert_false(is_shaded());
    scene.options.shadow_max_depth = 300;
    assert_true(is_shaded());
    high->origin[2] = 900; // nor does it hide a lower caster from the light
    place_caster(WHITE, "", 0, 0, 100);
    render();
    assert_near(floor_at(0, 0), 50, 1);
}

TEST(a_shadow_does_not_fall_through_a_floor_and_each_storey_keeps_its_own) {
    // A balcony at z = 80 over all that is left of x = 0.
    build_world(GRAY(FLOOR_GRAY), 2,
                (WorldQuad[]){LEVEL_AT(0), {{-500, -500, 80}, {500, 0, 0}, {0, 1000, 0}}});
    place_caster(WHITE, "", 0, 0, 100);
    render();
    assert_rect(darker_than(HALF_SHADE), 64, 48, 16, 32);
    place_caster(WHITE, "", -10, 0, 70);
    render();
    assert_rect(darker_than(HALF_SHADE), 38, 48, 42, 32);
    assert_near(floor_at(-8, 0), 50, 1);
    set_camera(0, 0, 96, 90, 90, 0);
    assert_near(test_image_pixel(render(), 40, 64).r, 50, 1); // on the balcony
}

TEST(the_shadow_neither_crawls_nor_pops_as_the_eye_moves) {
    place(load_caster(test_image_quarters(30), ", 'orientation': 'parallelOriented'"), -60.3F, 0.4F,
          100)
        ->angles[2] = 25;
    scene.options.shadow_pitch = -60;
    scene.options.shadow_yaw = 10;
    render();
    TestImage first = copy_picture();
    assert_true(darker_than(HALF_SHADE).width > 20);
    // Whole pixels on the floor, but no whole number of the slanted map's texels.
    for (int32_t step = 1; step < 30; step += 4) {
        set_camera((float)step, 0, 64, 90, 90, 0);
        render();
        for (int32_t i = 0; i < SIDE * SIDE; i++)
            if (i % SIDE + step < SIDE)
                assert_near(scene.picture.pixels[i].r, first.pixels[i + step].r, 1);
    }
    test_image_free(&first);
}

TEST(a_far_shadow_is_there_in_every_cascade) {
    wisp_entity *entity = place_caster(WHITE, "", 0, 0, 100);
    entity->scale = 8;
    scene.options.shadow_max_depth = 5000;
    for (int distance = 200; distance < 3600; distance += 130) {
        entity->origin[2] = (float)distance + 50;
        set_camera((float)-distance, 0, (float)distance, 45, 0, 0);
        assert_near(test_image_pixel(render(), 64, 64).r, 50, 1);
    }
}

TEST(only_a_sprite_with_receive_shadow_is_darkened) {
    place_caster(WHITE, "", 0, 0, 100);
    const char *const settings[] = {"{'blend': 'alphaTest'}",
                                    "{'receiveShadow': true, 'blend': 'alphaTest'}", NULL,
                                    "{'receiveShadow': true}"};
    for (int i = 0; i < 4; i++)
        place(load_test_image(test_image_solid(4, 4, GRAY(200)), settings[i]), (float)(6 * i - 9),
              0, 2);
    render();
    for (int32_t i = 0; i < 4; i++)
        assert_near(floor_at(6 * i - 9, 0), i % 2 ? 100 : 200, 1);
}

TEST(only_the_surfaces_that_a_shadow_or_a_light_reaches_get_their_own_draw) {
    const WorldQuad quads[] = {{{-64, -64, 0}, {64, 0, 0}, {0, 128, 0}},
                               {{0, -64, 0}, {64, 0, 0}, {0, 128, 0}}};
    build_world(GRAY(FLOOR_GRAY), 2, quads);
    wisp_entity *caster = place_caster(WHITE, "", 300, 0, 70);
    render();
    assert_int_equal(stats()->world_draws, 1);
    caster->origin[0] = 60;
    render();
    assert_in_range(stats()->world_draws, 2, 3); // a software renderer draws that one in two steps
    assert_near(floor_at(55, 0), FLOOR_GRAY / 2.0, 2);
    caster->origin[0] = 300;
    add_light(-40, 0, 10, 20, false);
    render();
    assert_int_equal(stats()->world_draws, 2);
    assert_near(floor_at(-40, 0), FLOOR_GRAY * 1.5, 2);
}

TEST(shadows_fall_the_same_with_depth_from_zero_to_one) {
    enum { LOWER_LEFT = 0x8CA1, NEGATIVE_ONE_TO_ONE = 0x935E, ZERO_TO_ONE = 0x935F };
    GLint major = 0, minor = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    if (major * 10 + minor < 45) {
        print_message("this driver has no glClipControl\n");
        return;
    }
    void (*clip_control)(GLenum, GLenum) =
        (void (*)(GLenum, GLenum))headless_load_gl(NULL, "glClipControl");
    place_caster(WHITE, "", 0, 0, 200);
    for (int column = 0; column < 4; column++) {
        float *entries = scene.view.projection + 4 * column;
        entries[2] = (entries[2] + entries[3]) / 2;
    }
    scene.view.depth_zero_to_one = true;
    clip_control(LOWER_LEFT, ZERO_TO_ONE);
    render();
    clip_control(LOWER_LEFT, NEGATIVE_ONE_TO_ONE);
    assert_near(floor_at(0, 0), FLOOR_GRAY / 2.0, 2);
    assert_near(floor_at(30, 0), FLOOR_GRAY, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHADOW_TEST(a_cutout_casts_its_drawn_shape_flat_and_unmirrored_with_a_soft_edge),
        SHADOW_TEST(a_half_clear_caster_gives_half_the_shadow_and_two_give_three_quarters),
        SHADOW_TEST(only_opaque_entities_with_shadows_enabled_cast),
        SHADOW_TEST(an_upright_caster_is_edge_on_until_the_light_slants_or_it_has_a_contact_shadow),
        SHADOW_TEST(the_shadow_shows_the_side_that_the_light_sees),
        SHADOW_TEST(the_shadow_reaches_only_so_far),
        SHADOW_TEST(a_shadow_does_not_fall_through_a_floor_and_each_storey_keeps_its_own),
        SHADOW_TEST(the_shadow_neither_crawls_nor_pops_as_the_eye_moves),
        SHADOW_TEST(a_far_shadow_is_there_in_every_cascade),
        SHADOW_TEST(only_a_sprite_with_receive_shadow_is_darkened),
        SHADOW_TEST(only_the_surfaces_that_a_shadow_or_a_light_reaches_get_their_own_draw),
        SHADOW_TEST(shadows_fall_the_same_with_depth_from_zero_to_one),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
