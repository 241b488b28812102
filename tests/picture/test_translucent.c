#include "tests/picture/scene.h"

#include <cglm/cglm.h>

static const Rgba WATER = {0, 0, 200, 255};

// Builds a water surface that is half transparent and visible from both sides.
static void add_water_at(float height) {
    const WorldQuad quads[] = {{{-500, -500, height}, {1000, 0, 0}, {0, 1000, 0}},
                               {{-500, -500, height}, {0, 1000, 0}, {1000, 0, 0}}};
    build_world_of(2, quads, 1,
                   &(wisp_material){WISP_MATERIAL_LIQUID, 1, 1, &WATER.r, .clearness = 0.5F});
}

static wisp_sprite load_square(Rgba color, const char *blend) {
    char *settings = text_format("{'blend': '%s'}", blend);
    const wisp_sprite sprite = load_test_image(test_image_solid(32, 32, color), settings);
    free(settings);
    return sprite;
}

TEST(a_clear_liquid_is_left_out_of_the_opaque_world) {
    add_water_at(-20);
    scene.background = RGB(100, 0, 0);
    assert_color(test_image_pixel(render(), MIDDLE, 100), RGB(50, 0, 100));
    clear_picture();
    assert_int_equal(wisp_draw_world(scene.renderer, scene.world, NULL, WISP_ALL_SURFACES),
                     WISP_OK);
    assert_color(test_image_pixel(read_back(), MIDDLE, 100), RGB(100, 0, 0));
}

// The surface crosses the sprite 20 pixels from the middle of the picture.
TEST(a_sprite_is_tinted_only_beyond_the_surface_from_above_and_from_below) {
    const char *blends[] = {"alpha", "alphaTest"};
    for (int i = 0; i < 4; i++) {
        const int32_t down = i % 2 ? 1 : -1;
        add_water_at(-20.0F * (float)down);
        scene.entities.count = 0;
        place(load_square(RGB(200, 0, 0), blends[i / 2]), 64, 0, -20.0F * (float)down);
        render();
        assert_color(pixel_at(MIDDLE, MIDDLE + 18 * down), RGB(200, 0, 0));
        assert_color(pixel_at(MIDDLE, MIDDLE + 22 * down), RGB(100, 0, 100));
        assert_color(pixel_at(MIDDLE + 30, MIDDLE + 22 * down), RGB(0, 0, 100));
    }
}

TEST(each_pixel_of_a_sprite_is_drawn_once_in_two_draws_for_any_number) {
    add_water_at(-20);
    const wisp_sprite glow = load_square(RGB(0, 4, 0), "additive");
    for (int i = 0; i < 40; i++)
        place(glow, 64, 0, -20);
    render();
    assert_color(pixel_at(MIDDLE, MIDDLE + 18), RGB(0, 160, 100));
    assert_color(pixel_at(MIDDLE, MIDDLE + 22), RGB(0, 80, 100));
    assert_int_equal(stats()->sprite_draws, 2);
    assert_int_equal(stats()->world_draws, 2);
}

TEST(glass_is_lit_and_clear) {
    const Rgba color = {0, 200, 0, 0};
    build_world_of(1, &(WorldQuad){{50, 50, -50}, {0, -100, 0}, {0, 0, 100}}, 1,
                   &(wisp_material){WISP_MATERIAL_LIT, 1, 1, &color.r, .clearness = 0.75F});
    place(load_square(RGB(200, 0, 0), "alpha"), 64, 0, 0);
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), RGB(150, 50, 0));
}

TEST(a_sky_box_shows_the_face_that_the_ray_meets) {
    const Rgba faces[] = {RED, WHITE, GREEN, BLUE, YELLOW, WHITE};
    build_world_of(1, &(WorldQuad){{50, 5000, -5000}, {0, -10000, 0}, {0, 0, 10000}}, 1,
                   &(wisp_material){WISP_MATERIAL_SKY_BOX, 1, 6, .pixels = &faces->r});
    const float angles[][2] = {{0, 0}, {0, 60}, {0, -60}, {-60, 0}};
    for (int i = 0; i < 4; i++) {
        set_camera(0, 0, 0, angles[i][0], angles[i][1], 0);
        assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), faces[i ? i + 1 : 0]);
    }
}

TEST(an_empty_list_draws_no_surface) {
    add_water_at(-20);
    render();
    clear_picture();
    assert_int_equal(wisp_draw_translucent(scene.renderer, scene.world, NULL, 0), WISP_OK);
    assert_color(test_image_pixel(read_back(), MIDDLE, 100), BLACK);
    assert_int_equal(wisp_draw_world(scene.renderer, scene.world, NULL, 1), WISP_ERROR_ARGUMENT);
}

TEST(a_clearness_out_of_range_is_refused) {
    const wisp_material material = {WISP_MATERIAL_LIQUID, 1, 1, &WATER.r, .clearness = NAN};
    wisp_world *world;
    assert_int_equal(
        wisp_create_world(scene.renderer,
                          &(wisp_world_desc){.materials = &material, .material_count = 1}, &world),
        WISP_ERROR_ARGUMENT);
}

static void look_side_on(void) {
    mat4 projection;
    glm_ortho(-MIDDLE, MIDDLE, -MIDDLE, MIDDLE, 1, 1000, projection);
    memcpy(scene.view.projection, projection, sizeof projection);
}

// Returns a square tile whose top left corner is drawn at pixel (x, y).
static WorldQuad tile_at(float depth, int32_t x, int32_t y, float side) {
    return (WorldQuad){
        {depth, MIDDLE - x, (float)(MIDDLE - y) - side}, {0, -side, 0}, {0, 0, side}};
}

TEST(a_sprite_goes_between_the_pictures_behind_and_before_it) {
    static const Rgba colors[] = {{0, 200, 0, 255}, {0, 0, 100, 128}};
    const wisp_material materials[] = {{WISP_MATERIAL_PICTURE, 1, 1, .pixels = &colors[0].r},
                                       {WISP_MATERIAL_PICTURE, 1, 1, .pixels = &colors[1].r}};
    look_side_on();
    build_world_of(2, (WorldQuad[]){tile_at(70, 0, 0, SIDE), tile_at(50, MIDDLE, 0, SIDE)}, 2,
                   materials);
    place(load_square(RGB(200, 0, 0), "alpha"), 60, 0, 30);
    place(load_square(RGB(200, 0, 0), "alphaTest"), 60, 0, -30);
    render();
    for (int32_t y = MIDDLE - 30; y <= MIDDLE + 30; y += 60) {
        assert_color(pixel_at(MIDDLE - 30, y), RGB(0, 200, 0));
        assert_color(pixel_at(MIDDLE - 4, y), RGB(200, 0, 0));
        assert_color(pixel_at(MIDDLE + 4, y), RGB(100, 0, 100));
        assert_color(pixel_at(MIDDLE + 30, y), RGB(0, 100, 100));
    }
    assert_int_equal(stats()->world_draws, 2);
}

TEST(thousands_of_pictures_keep_their_hard_texels_and_share_a_draw) {
    enum { ACROSS = SIDE / 2, TILES = ACROSS * ACROSS, TEXELS = 32 };
    static Rgba pixels[TILES][TEXELS * TEXELS];
    static wisp_material materials[TILES];
    static WorldQuad quads[TILES];
    // Each tile covers 2 x 2 pixels, and each quarter of its texture holds that pixel's place.
    for (int32_t i = 0; i < TILES; i++) {
        const int32_t x = i % ACROSS * 2, y = i / ACROSS * 2;
        for (int32_t k = 0; k < TEXELS * TEXELS; k++)
            pixels[i][k] =
                RGB((uint8_t)(2 * (x + k % TEXELS / 16)), (uint8_t)(2 * (y + k / TEXELS / 16)), 0);
        materials[i] =
            (wisp_material){WISP_MATERIAL_PICTURE, TEXELS, TEXELS, .pixels = &pixels[i]->r};
        quads[i] = tile_at(50, x, y, 2);
    }
    look_side_on();
    build_world_of(TILES, quads, TILES, materials);
    render();
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(scene.picture.pixels[i].r + 256 * scene.picture.pixels[i].g,
                         2 * (i % SIDE) + 512 * (i / SIDE));
    assert_int_equal(stats()->world_draws, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_clear_liquid_is_left_out_of_the_opaque_world),
        SCENE_TEST(a_sprite_is_tinted_only_beyond_the_surface_from_above_and_from_below),
        SCENE_TEST(each_pixel_of_a_sprite_is_drawn_once_in_two_draws_for_any_number),
        SCENE_TEST(glass_is_lit_and_clear),
        SCENE_TEST(a_sky_box_shows_the_face_that_the_ray_meets),
        SCENE_TEST(an_empty_list_draws_no_surface),
        SCENE_TEST(a_clearness_out_of_range_is_refused),
        SCENE_TEST(a_sprite_goes_between_the_pictures_behind_and_before_it),
        SCENE_TEST(thousands_of_pictures_keep_their_hard_texels_and_share_a_draw),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
