// After wisp_build_shaders no frame may link a program, whatever mix of sprites and lights it has.
#include "tests/picture/counted_calls.h"

static const char *const KINDS[] = {
    "{'blend': 'alphaTest', 'shadow': true}",
    "{'blend': 'alphaTest', 'receiveShadow': true, 'lit': true}",
    "{'blend': 'alphaTest', 'filter': 'nearest', 'interpolate': true, 'shadow': true}",
    "{'blend': 'alpha', 'soft': 8}",
    "{'blend': 'alphaTest', 'lit': true, 'normal': 'auto', 'shadow': true}",
    "{'blend': 'alphaTest', 'filter': 'sharp', 'depthBias': 4, 'contactShadow': true}",
    "{'blend': 'additive', 'filter': 'nearest'}",
    "{'blend': 'alpha', 'receiveShadow': true, 'interpolate': true}",
    "{'blend': 'alphaTest', 'scale': 0.1, 'shadow': true}", // this one has tiles
};

enum {
    KIND_COUNT = COUNT_OF(KINDS),
    FRAMES = 60,
    ALL_PASSES =
        WISP_BUILD_DARKENING | WISP_BUILD_CASTERS | WISP_BUILD_UNORDERED | WISP_BUILD_FLARES
};

static wisp_sprite sprites[KIND_COUNT];

static void load_sprites(void) {
    for (size_t i = 0; i < KIND_COUNT; i++)
        sprites[i] = load_test_image(test_image_noise(i + 1 < KIND_COUNT ? 16 : 400, 16, 2, i + 1),
                                     KINDS[i]);
}

// Draws every pass for a random choice of the sprites, lights and surfaces.
static void draw_random_frame(uint64_t *seed, wisp_set *set) {
    scene.entities.count = scene.view.light_count = 0;
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (next_random(seed, 3) == 0)
            place(sprites[i], (float)next_random(seed, 100) - 50,
                  (float)next_random(seed, 100) - 50, 10 + (float)i)
                ->alpha = next_random(seed, 4) ? 1 : 0.5F;
    if (next_random(seed, 4) == 0)
        place(sprites[0], 5, 5, 20)->flags = WISP_ENTITY_FLARE;
    for (uint32_t i = next_random(seed, 3); i > 0; i--)
        add_light((float)next_random(seed, 100) - 50, 0, 20, 40, next_random(seed, 2));
    wisp_member member;
    wisp_add_member(set,
                    scene.entities.count > 0 ? &scene.entities.items[--scene.entities.count]
                                             : &(wisp_entity){0},
                    &member);
    const wisp_picture card = {sprites[next_random(seed, KIND_COUNT)],
                               .width = 8,
                               .height = 8,
                               .color = {1, 1, 1, 1},
                               .next_image = 1,
                               .fade = 0.5F};
    const uint32_t surfaces[] = {0, 1, 2, 3, 4, 5, 6},
                   count = 6 + next_random(seed, 2); // the last is the glass
    wisp_renderer *renderer = scene.renderer;
    const wisp_view *view = &scene.view;
    scene.view.time += 0.03;
    clear_picture();
    require(wisp_draw_casters(renderer, view, WISP_LIGHT_POINT, scene.entities.items,
                              scene.entities.count) == WISP_OK &&
                wisp_prepare_frame(renderer, view, scene.entities.items, scene.entities.count) ==
                    WISP_OK &&
                wisp_draw_shadows(renderer, scene.world) == WISP_OK &&
                wisp_draw_cutouts(renderer) == WISP_OK &&
                wisp_draw_world(renderer, scene.world, surfaces, count) == WISP_OK &&
                wisp_darken_frame(renderer, 1) == WISP_OK &&
                wisp_draw_additive(renderer) == WISP_OK &&
                wisp_draw_translucent(renderer, scene.world, surfaces, count) == WISP_OK &&
                wisp_draw_2d(renderer, view->viewport, &card, 1) == WISP_OK,
            "%s", take_log());
    wisp_remove_member(set, member);
}

TEST(no_frame_links_a_program_afterwards) {
    wisp_set *set;
    wisp_create_set(scene.renderer, &set);
    scene.view.sets = &set;
    scene.view.set_count = 1;
    scene.view.fog.density = 0.1F;
    scene.options.sprite_compression = WISP_COMPRESS_TO_FIT; // which compresses nothing yet
    load_sprites();
    build_world_of_every_kind();
    clear_picture();
    assert_int_equal(wisp_build_shaders(scene.renderer, &scene.view, scene.world, ALL_PASSES, NULL),
                     WISP_OK);
    assert_int_equal(test_image_count(read_back(), BLACK), SIDE * SIDE);
    counted.links = 0;
    uint64_t seed = 1;
    for (int frame = 0; frame < FRAMES; frame++)
        draw_random_frame(&seed, set);
    assert_string_equal(take_log(), "");
    scene.options.sprite_compression = WISP_COMPRESS_ALWAYS;
    for (int frame = 0; frame < FRAMES / 2; frame++)
        draw_random_frame(&seed, set);
    assert_true(stats()->compressed_pages > 0);
    assert_int_equal(counted.links, 0);
    take_log();
    wisp_destroy_set(scene.renderer, set);
}

static void build_for_a_small_frame(void) {
    scene.options.sprite_compression = WISP_COMPRESS_TO_FIT;
    load_sprites();
    build_world_of_every_kind();
    clear_picture();
    assert_int_equal(wisp_build_shaders(scene.renderer, &scene.view, scene.world, 0, NULL),
                     WISP_OK);
    counted.new_texture_kinds = 0;
}

TEST(more_sprites_lights_or_pixels_need_no_other_kind_of_texture) {
    build_for_a_small_frame();
    for (int frame = 0; frame < 4; frame++) {
        for (int i = 0; i < 300 << frame; i++)
            place(sprites[i % 4], (float)(i % 100 - 50), 0, 10)->scale = 0.05F;
        add_light(0, (float)frame, 20, 40, true);
        scene.view.viewport[2] = SIDE - 3 + frame;
        assert_int_equal(wisp_prepare_frame(scene.renderer, &scene.view, scene.entities.items,
                                            scene.entities.count),
                         WISP_OK);
        assert_int_equal(wisp_draw_shadows(scene.renderer, scene.world), WISP_OK);
        assert_int_equal(
            wisp_draw_translucent(scene.renderer, scene.world, NULL, WISP_ALL_SURFACES), WISP_OK);
        assert_int_equal(counted.new_texture_kinds, 0);
    }
}

TEST(the_first_compressed_pages_are_no_other_kind_of_texture) {
    build_for_a_small_frame();
    assert_int_equal(stats()->compressed_pages, 0);
    scene.options.sprite_compression = WISP_COMPRESS_ALWAYS;
    render();
    assert_true(stats()->compressed_pages > 0);
    assert_int_equal(counted.new_texture_kinds, 0);
    take_log();
}

// With all the sprites loaded, the one that is shown gets a shader with features that it lacks.
TEST(a_substitute_draws_the_same_picture) {
    scene.options.shadows = false;
    scene.options.shadow_lights = 0;
    load_sprites();
    TestImage expected[KIND_COUNT];
    for (int is_built = 0; is_built < 2; is_built++) {
        for (size_t i = 0; i < KIND_COUNT; i++) {
            scene.entities.count = 0;
            place(sprites[i], 0.3F, 0.3F, 30)->alpha = 0.9F;
            render_at(0.03);
            if (is_built) {
                assert_in_range(test_image_difference(&scene.picture, &expected[i]), 0, 1);
                test_image_free(&expected[i]);
            } else {
                expected[i] = copy_picture();
                assert_true(test_image_count(&expected[i], BLACK) < SIDE * SIDE);
            }
        }
        replace_renderer(0);
        clear_picture();
        assert_int_equal(wisp_build_shaders(scene.renderer, &scene.view, NULL, 0, NULL), WISP_OK);
    }
}

TEST(the_work_can_be_done_in_steps_and_is_done_once) {
    uint32_t remaining, next;
    build_world(WHITE, 1, (WorldQuad[]){LEVEL_AT(0)});
    render();
    assert_int_equal(wisp_build_shaders(scene.renderer, &scene.view, scene.world, 0, &remaining),
                     WISP_OK);
    assert_int_equal(wisp_draw_cutouts(scene.renderer), WISP_ERROR_ARGUMENT);
    assert_logged_once("no prepared frame");
    for (assert_true(remaining > 1); remaining > 0; remaining = next) {
        assert_int_equal(wisp_build_shaders(scene.renderer, &scene.view, scene.world, 0, &next),
                         WISP_OK);
        assert_int_equal(next, remaining - 1);
    }
    counted = (CountedCalls){0};
    assert_int_equal(wisp_build_shaders(scene.renderer, &scene.view, scene.world, 0, NULL),
                     WISP_OK);
    assert_int_equal(counted.links + counted.queries, 0);

    place_caster(WHITE, "", 0, 0, 100);
    assert_int_equal(wisp_build_shaders(scene.renderer, &scene.view, scene.world, 0, NULL),
                     WISP_OK);
    assert_true(counted.links > 0);
    counted.links = 0;
    assert_near(test_image_pixel(render(), MIDDLE, MIDDLE).r, 255 / 2.0, 2);
    assert_int_equal(counted.links, 0);
}

TEST(wrong_arguments_are_errors) {
    assert_int_equal(wisp_build_shaders(scene.renderer, NULL, NULL, 0, NULL), WISP_ERROR_ARGUMENT);
    assert_logged_once("wisp_build_shaders: view is null");
    assert_int_equal(wisp_build_shaders(scene.renderer, &scene.view, NULL, 1U << 31, NULL),
                     WISP_ERROR_ARGUMENT);
    assert_logged_once("flags has an unknown bit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COUNTED_TEST(no_frame_links_a_program_afterwards),
        COUNTED_TEST(more_sprites_lights_or_pixels_need_no_other_kind_of_texture),
        COUNTED_TEST(the_first_compressed_pages_are_no_other_kind_of_texture),
        COUNTED_TEST(a_substitute_draws_the_same_picture),
        COUNTED_TEST(the_work_can_be_done_in_steps_and_is_done_once),
        COUNTED_TEST(wrong_arguments_are_errors),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
