// The shadows of dynamic lights. A light with a radius of 10,000 almost doubles the floor's level
// of 100.
#include "tests/picture/shadow_scene.h"

enum { WIDE = 10000, HALF_SHADE = 150 };

static int cubes_set_up(void **state) {
    const int status = shadow_scene_set_up(state);
    scene.options.shadows = false;
    return status;
}

#define CUBE_TEST(name) cmocka_unit_test_setup_teardown(name, cubes_set_up, scene_tear_down)

TEST(in_its_shadow_a_light_adds_nothing_and_half_clear_lets_half_through) {
    add_light(0, 0, 200, WIDE, true);
    wisp_entity *entity = place_caster(WHITE, "", 0, 0, 100);
    render();
    assert_near(floor_at(0, 0), 100, 1);
    assert_near(floor_at(40, 0), 198, 1);
    assert_near(darker_than(HALF_SHADE).x, 32, 1);
    assert_near(darker_than(HALF_SHADE).height, 64, 2); // twice as far, twice as large
    entity->animation.sprite = load_caster(test_image_solid(32, 32, RGBA(9, 9, 9, 128)), "");
    render();
    assert_near(floor_at(0, 0), 149, 1);
    entity->flags = WISP_ENTITY_NO_SHADOW;
    render();
    assert_rect(darker_than(196), 0, 0, 0, 0); // and the floor does not shade itself
}

TEST(the_world_blocks_a_light_that_casts) {
    build_world(GRAY(FLOOR_GRAY), 2,
                (WorldQuad[]){LEVEL_AT(0), {{-500, -500, 80}, {500, 0, 0}, {0, 1000, 0}}});
    wisp_light *light = add_light(0, 0, 200, WIDE, true);
    render();
    assert_rect(darker_than(HALF_SHADE), 0, 0, 64, 128);
    light->shadow = false;
    render();
    assert_rect(darker_than(HALF_SHADE), 0, 0, 0, 0);
}

TEST(only_the_nearest_lights_that_cast_get_a_cube) {
    place_caster(WHITE, "", 0, 0, 100);
    for (int i = 0; i < 3; i++) // blue is nearest, but does not cast
        memcpy(add_light(0, 0, 400 - 100 * (float)i, WIDE, i < 2)->color,
               (float[]){i == 0, i == 1, i == 2}, 12);
    const Rgba expected[] = {RGB(196, 197, 198), RGB(196, 100, 198), RGB(100, 100, 198)};
    for (uint32_t count = 0; count < 3; count++) {
        scene.options.shadow_lights = count;
        assert_color(test_image_pixel(render(), 64, 64), expected[count]);
    }
}

// Returns the distance by which the ray from the light to a point of the floor misses a square,
// which is halfway to the floor's origin and faces the light.
static float distance_outside(const float light[3], float x, float y, float half) {
    const float level = hypotf(light[0], light[1]), length = hypotf(level, light[2]);
    const float ray[] = {x - light[0], y - light[1], -light[2]};
    const float outward = (ray[0] * light[0] + ray[1] * light[1]) / level;
    const float ahead = -(outward * level + ray[2] * light[2]) / length;
    const float aside = (ray[0] * light[1] - ray[1] * light[0]) / level;
    const float up = (ray[2] * level - outward * light[2]) / length;
    return fmaxf(fabsf(aside), fabsf(up)) * length / 2 / ahead - half;
}

TEST(a_shadow_is_whole_across_the_edges_and_corners_of_the_cube) {
    const float places[][3] = {{200, 0, 200},    {0, -200, 200},    {200, 200, 200},
                               {-200, 200, 200}, {-220, -220, 150}, {10, 5, 200}};
    wisp_entity *entity = place_caster(WHITE, "", 0, 0, 0);
    wisp_light *light = add_light(0, 0, 0, WIDE, true);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        for (int axis = 0; axis < 3; axis++) {
            light->origin[axis] = places[i][axis];
            entity->origin[axis] = places[i][axis] / 2;
        }
        render();
        for (int32_t p = 0; p < SIDE * SIDE; p++) {
            const int32_t x = p % SIDE - MIDDLE, y = p / SIDE - MIDDLE;
            const float outside = distance_outside(places[i], (float)x + 0.5F, (float)y + 0.5F, 16);
            if (fabsf(outside) > 2)
                assert_near(floor_at(x, y), outside < 0 ? 100 : 196, 3);
        }
    }
}

TEST(the_shadow_shows_the_side_that_the_light_sees) {
    add_light(-200, 0, 200, WIDE, true);
    wisp_entity *entity =
        place(load_caster(test_image_bars(8), ", 'sequences': [{'rotations': 8}]"), -100, 0, 100);
    for (int view = 0; view < 8; view++) {
        entity->angles[1] = 180 - 45 * (float)view;
        render();
        // The light looks along +X, so its right is -Y. The shadow is twice the size of the bar.
        assert_near(floor_at(0, 3), 197, 2);
        assert_near(floor_at(0, -(8 + 4 * view) + 2), 100, 2);
        assert_near(floor_at(0, -(8 + 4 * view) - 3), 197, 2);
    }
}

TEST(a_sprite_is_never_striped_by_its_own_shadow) {
    scene.options.shadows = scene.options.shadow_contact = true;
    scene.options.shadow_pitch = -50;
    wisp_light *light = add_light(0, 0, 0, WIDE, true);
    set_camera(-64, 0, 30, 0, 0, 0);
    for (uint32_t trial = 0; trial < 5 * 8; trial++) {
        char *more =
            text_format(", 'lit': true, 'receiveShadow': true, 'orientation': '%s', 'blend': '%s'",
                        wisp_orientation_name(trial % 5), wisp_blend_name(trial % 2));
        scene.entities.count = 0;
        wisp_entity *entity = place_caster(RED, more, 0, 0, 30);
        free(more);
        entity->flags = WISP_ENTITY_OWN_LIGHT;
        entity->light[0] = 0.4F;
        scene.options.shadow_yaw = 47 * (float)(trial % 8);
        memcpy(light->origin, (float[]){70 * cosf((float)trial), 70 * sinf((float)trial), 60}, 12);
        light->color[0] = 0.4F;
        const size_t evenly_lit = test_image_count(render(), RGB(203, 0, 0));
        require(evenly_lit == (size_t)32 * 32, "in trial %u, %zu pixels are", trial, evenly_lit);
    }
}

TEST(a_lit_sprite_that_receives_loses_the_light_behind_another) {
    add_light(0, 0, 200, WIDE, true);
    place_caster(WHITE, "", 0, 0, 100);
    for (int i = 0; i < 2; i++) {
        wisp_entity *entity =
            place_caster(GRAY(200), i ? ", 'lit': true, 'receiveShadow': true" : ", 'lit': true",
                         32, i ? 16 : -16, 4);
        entity->flags = WISP_ENTITY_OWN_LIGHT;
        entity->light[0] = 0.25F;
    }
    render();
    assert_near(floor_at(24, 16), 50, 1);
    assert_near(floor_at(44, 16), 200, 1);
    assert_near(floor_at(24, -16), 200, 1);
}

TEST(draw_calls_do_not_grow_with_the_casters) {
    scene.options.shadows = true;
    add_light(0, 0, 200, WIDE, true);
    const wisp_sprite sprite = load_caster(test_image_solid(2, 2, WHITE), ", 'lit': true");
    uint64_t seed = 1;
    for (size_t count = 100; count <= 10000; count *= 100) {
        while (scene.entities.count < count)
            place(sprite, (float)next_random(&seed, 200) - 100,
                  (float)next_random(&seed, 200) - 100, 9);
        render();
        assert_int_equal(stats()->sprite_draws, 1);
        // The casters and the world go into the sun and the cube, and three maps are cleared.
        assert_int_equal(stats()->shadow_draws, 4 + 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CUBE_TEST(in_its_shadow_a_light_adds_nothing_and_half_clear_lets_half_through),
        CUBE_TEST(the_world_blocks_a_light_that_casts),
        CUBE_TEST(only_the_nearest_lights_that_cast_get_a_cube),
        CUBE_TEST(a_shadow_is_whole_across_the_edges_and_corners_of_the_cube),
        CUBE_TEST(the_shadow_shows_the_side_that_the_light_sees),
        CUBE_TEST(a_sprite_is_never_striped_by_its_own_shadow),
        CUBE_TEST(a_lit_sprite_that_receives_loses_the_light_behind_another),
        CUBE_TEST(draw_calls_do_not_grow_with_the_casters),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
