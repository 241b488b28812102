// Shadows that start at the feet, and contact shadows. The eye looks down with +X to its right, so
// an upright sprite at the origin stands along the X axis, edge-on.
#include "tests/picture/shadow_scene.h"

#include <cglm/cglm.h>

enum { SHADED = 80 };

// A post whose middle is 16 units left of the origin, with an arm to the right at a height of 30.
static TestImage make_gallows(void) {
    TestImage image = test_image_blank(40, 32, 1);
    test_image_fill(&image, 0, RECT(0, 0, 8, 32), WHITE);
    test_image_fill(&image, 0, RECT(0, 0, 40, 4), WHITE);
    return image;
}

// The same, with a second post 16 units to the right.
static TestImage make_gate(void) {
    TestImage image = make_gallows();
    test_image_fill(&image, 0, RECT(32, 0, 8, 32), WHITE);
    return image;
}

#define UPRIGHT ", 'origin': [20, 32], 'orientation': 'parallelUpright'"

// Returns the floor at a distance from (x, 0), in the direction of a yaw.
static int floor_beyond(float x, float yaw, float distance) {
    return floor_at((int32_t)floorf(x + distance * cosf(glm_rad(yaw))),
                    (int32_t)floorf(distance * sinf(glm_rad(yaw))));
}

static void render_with_sun(int yaw) {
    scene.options.shadow_pitch = -45;
    scene.options.shadow_yaw = (float)yaw;
    render();
}

TEST(the_suns_shadow_starts_at_the_foot_from_every_side) {
    static const char *const SETTINGS[] = {UPRIGHT,
                                           ", 'origin': [20, 32], 'orientation': 'facingUpright'"};
    for (size_t i = 0; i < 2 * COUNT_OF(SETTINGS); i++) {
        scene.entities.count = 0;
        place(load_caster(make_gallows(), SETTINGS[i / 2]), 0, 0, 0)->flags =
            i % 2 ? WISP_ENTITY_MIRRORED : 0;
        const float foot = i % 2 ? 16 : -16;
        for (int yaw = 0; yaw < 360; yaw += 30) {
            render_with_sun(yaw);
            require(floor_beyond(foot, (float)yaw, 3) < SHADED &&
                        floor_beyond(foot, (float)yaw, -4) > SHADED,
                    "case %zu is off its foot at a yaw of %d", i, yaw);
        }
    }
}

TEST(a_light_behind_does_not_mirror_the_shadow) {
    place(load_caster(make_gallows(), UPRIGHT), 0, 0, 0);
    for (int side = -1; side <= 1; side += 2) {
        render_with_sun(90 * side);
        assert_near(floor_at(-16, 15 * side), FLOOR_GRAY / 2.0, 2);
        assert_near(floor_at(16, 15 * side), FLOOR_GRAY, 2);
        assert_near(floor_at(16, 30 * side), FLOOR_GRAY / 2.0, 4);
    }
}

TEST(a_parallel_sprites_shadow_is_not_mirrored_either) {
    static const char *const SETTINGS[] = {"", ", 'orientation': 'parallelOriented'"};
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        scene.entities.count = 0;
        place(load_caster(make_gallows(), SETTINGS[i]), 0, 100, 100);
        render_with_sun(270);
        assert_near(floor_at(-16, 0), FLOOR_GRAY / 2.0, 2);
        assert_near(floor_at(16, 0), FLOOR_GRAY, 2);
    }
}

TEST(a_point_lights_shadow_starts_at_the_foot_and_follows_the_eye) {
    scene.options.shadows = false;
    place(load_caster(make_gallows(), UPRIGHT), 0, 0, 0);
    add_light(0, 80, 80, 600, true);
    for (int heading = 90; heading < 450; heading += 45) {
        set_camera(0, 0, 64, 90, (float)heading, 0);
        render();
        const float travel = (float)(360 - heading); // the light's yaw in the picture
        assert_near(floor_beyond(-16, travel, 4), FLOOR_GRAY, 4);
        assert_true(floor_beyond(-16, travel, -5) > FLOOR_GRAY + 50);
    }
}

TEST(both_feet_keep_their_shadows_and_side_light_leaves_some_width) {
    place(load_caster(make_gate(), UPRIGHT), 0, 0, 0);
    for (int yaw = 30; yaw < 360; yaw += yaw == 150 ? 60 : 30) {
        render_with_sun(yaw);
        require(floor_beyond(-16, (float)yaw, 5) < SHADED &&
                    floor_beyond(16, (float)yaw, 5) < SHADED,
                "a foot has no shadow at a yaw of %d", yaw);
    }
    render_with_sun(0);
    assert_near(darker_than(SHADED).height, 0.4 * 40, 2);
}

TEST(a_pinned_shadow_does_not_fall_on_its_own_sprite) {
    set_camera(-50, 0, 50, 40, 0, 0);
    wisp_light *light = add_light(0, 0, 60, 600, true);
    glm_vec3_fill(light->color, 0.1F);
    for (int i = 0; i < 4; i++) {
        scene.entities.count = 0;
        wisp_entity *entity =
            place(load_caster(i % 2 ? make_gate() : make_gallows(),
                              i / 2 ? UPRIGHT ", 'receiveShadow': true, 'lit': true, 'lean': 1"
                                    : UPRIGHT ", 'receiveShadow': true, 'lit': true"),
                  0, 0, 0);
        entity->flags = WISP_ENTITY_OWN_LIGHT | WISP_ENTITY_NO_SHADOW;
        glm_vec3_fill(entity->light, 0.95F);
        const size_t whole = test_image_count(render(), WHITE);
        assert_true(whole > 200);
        entity->flags = WISP_ENTITY_OWN_LIGHT;
        for (int yaw = 0; yaw < 360; yaw += 40) {
            glm_vec2_copy((vec2){90 * cosf(glm_rad((float)yaw)), 90 * sinf(glm_rad((float)yaw))},
                          light->origin);
            render_with_sun(yaw);
            assert_int_equal(test_image_count(&scene.picture, WHITE), whole);
        }
    }
}

// The set has so many copies that they are taken in clusters.
static void assert_same_in_a_set(void) {
    render();
    TestImage listed = copy_picture();
    wisp_set *set;
    assert_int_equal(wisp_create_set(scene.renderer, &set), WISP_OK);
    for (int i = 0; i < 300; i++) {
        wisp_entity copy = scene.entities.items[0];
        copy.origin[0] += i > 0 ? 300 : 0;
        assert_int_equal(wisp_add_member(set, &copy, NULL), WISP_OK);
    }
    scene.entities.count = 0;
    scene.view.sets = &set;
    scene.view.set_count = 1;
    assert_int_equal(test_image_difference(render(), &listed), 0);
    scene.view.set_count = 0;
    wisp_destroy_set(scene.renderer, set);
    test_image_free(&listed);
}

TEST(a_set_has_the_same_shadows) {
    place(load_caster(make_gallows(), UPRIGHT), 0, 0, 0);
    render_with_sun(200);
    assert_same_in_a_set();
    place(load_caster(make_gate(), UPRIGHT), 0, 0, 0);
    assert_same_in_a_set();
    place(load_caster(make_gate(), UPRIGHT ", 'contactShadow': true"), 0, 0, 0);
    assert_same_in_a_set();
}

TEST(contact_shadow_gives_one_sprite_the_patch_that_the_option_gives_all) {
    const wisp_sprite sprite =
        load_caster(test_image_solid(32, 32, WHITE), ", 'orientation': 'parallelUpright'");
    wisp_entity *entity = place(sprite, 0, 0, 100);
    scene.options.shadow_contact = true;
    render();
    assert_near(floor_at(0, 0), FLOOR_GRAY / 2.0, 2);
    TestImage by_option = copy_picture();
    scene.options.shadow_contact = false;
    wisp_set_setting(library, sprite, "contactShadow", "true");
    assert_int_equal(test_image_difference(render(), &by_option), 0);
    wisp_set_setting(library, sprite, "shadow", "false");
    wisp_set_setting(library, sprite, "orientation", "\"parallel\"");
    assert_int_equal(test_image_difference(render(), &by_option), 0);
    test_image_free(&by_option);
    entity->flags = WISP_ENTITY_NO_SHADOW;
    render();
    assert_near(floor_at(0, 0), FLOOR_GRAY, 1);
    assert_string_equal(take_log(), "");
}

TEST(the_patch_lies_under_a_foot_that_is_off_centre) {
    place(load_caster(make_gallows(), UPRIGHT ", 'contactShadow': true"), 0, 0, 100);
    render();
    assert_near(floor_at(-16, 0), FLOOR_GRAY / 2.0, 2);
    assert_near(floor_at(12, 0), FLOOR_GRAY, 1);
}

TEST(a_slanted_light_leaves_a_patch_on_the_floor_as_it_is) {
    place(load_test_image(test_image_solid(40, 32, WHITE), "{'contactShadow': true" UPRIGHT "}"), 0,
          0, 0);
    render();
    TestImage from_above = copy_picture();
    scene.options.shadow_pitch = -30;
    scene.options.shadow_yaw = 124;
    assert_in_range(test_image_difference(render(), &from_above), 0, 3);
    test_image_free(&from_above);
}

TEST(a_caster_that_can_cast_nothing_is_named_once_with_both_remedies) {
    const wisp_sprite sprite = load_caster(make_gate(), UPRIGHT);
    place(sprite, 0, 0, 0);
    render_with_sun(0);
    assert_string_equal(take_log(), "");
    scene.options.shadow_pitch = -90;
    render();
    const char *log = take_log();
    assert_contains(log, sprite_of(sprite)->name);
    assert_contains(log, "contactShadow");
    assert_contains(log, "r_shadow_pitch");
    render();
    assert_string_equal(take_log(), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHADOW_TEST(the_suns_shadow_starts_at_the_foot_from_every_side),
        SHADOW_TEST(a_light_behind_does_not_mirror_the_shadow),
        SHADOW_TEST(a_parallel_sprites_shadow_is_not_mirrored_either),
        SHADOW_TEST(a_point_lights_shadow_starts_at_the_foot_and_follows_the_eye),
        SHADOW_TEST(both_feet_keep_their_shadows_and_side_light_leaves_some_width),
        SHADOW_TEST(a_pinned_shadow_does_not_fall_on_its_own_sprite),
        SHADOW_TEST(a_set_has_the_same_shadows),
        SHADOW_TEST(contact_shadow_gives_one_sprite_the_patch_that_the_option_gives_all),
        SHADOW_TEST(the_patch_lies_under_a_foot_that_is_off_centre),
        SHADOW_TEST(a_slanted_light_leaves_a_patch_on_the_floor_as_it_is),
        SHADOW_TEST(a_caster_that_can_cast_nothing_is_named_once_with_both_remedies),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
