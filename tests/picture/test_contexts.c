// One process with several OpenGL contexts, at once and one after another.
#include "engine/platform/headless.h"
#include "engine/platform/offscreen.h"
#include "tests/picture/scene.h"

#include <glad/gl.h>

static void make_current(const HeadlessContext *headless) {
    assert_true(headless_make_current(headless));
}

// Loads without WISP_LOAD_KEEP_PIXELS, as a game would, so that the first upload frees the pixels.
static wisp_sprite place_square(const char *name, Rgba color, float y) {
    put_file(name, test_image_encode(test_image_solid(16, 16, color), encode_png));
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, name, 0, &sprite), WISP_OK);
    place(sprite, 64, y, 0);
    return sprite;
}

static void assert_draws_red_and_green(void) {
    assert_rect(test_image_find(render(), RED), 56, 56, 16, 16);
    assert_rect(test_image_find(&scene.picture, GREEN), 24, 56, 16, 16);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

TEST(two_renderers_in_two_contexts_share_a_library) {
    const HeadlessContext first_context = *scene_context();
    wisp_renderer *first = scene.renderer;
    place_square("red", RED, 0);
    render();

    HeadlessContext second_context;
    Offscreen target;
    assert_true(headless_open(&second_context, PROFILE_COMPATIBILITY));
    assert_true(offscreen_create(&target, SIDE, SIDE, 0));
    wisp_renderer *second = scene.renderer = make_renderer(64);
    place_square("green", GREEN, 32);
    for (int turn = 0; turn < 4; turn++) {
        make_current(turn % 2 ? &first_context : &second_context);
        scene.renderer = turn % 2 ? first : second;
        assert_draws_red_and_green();
    }

    make_current(&second_context);
    wisp_destroy_renderer(second);
    headless_close(&second_context);
    make_current(&first_context);
    assert_draws_red_and_green();
}

TEST(two_libraries_keep_their_own_sprites_under_one_name) {
    wisp_library *first_library = library;
    const wisp_sprite red = place_square("sprite", RED, 0);
    wisp_renderer *first = scene.renderer;

    library = NULL;
    fixture_restart((wisp_host){0});
    scene.renderer = make_renderer(0);
    assert_int_equal(place_square("sprite", GREEN, 0).id, red.id);
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), GREEN);
    wisp_destroy_renderer(scene.renderer);
    wisp_destroy_library(library);

    library = first_library;
    scene.renderer = first;
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), RED);
}

static void remake_context(void) {
    context_close(NULL);
    assert_int_equal(context_open(NULL), 0);
}

TEST(sprites_come_back_in_a_new_context_without_their_files) {
    place_square("red", RED, 0);
    const wisp_sprite green = place_square("green", GREEN, 0);
    assert_int_equal(wisp_set_setting(library, green, "origin", "[40, 8]"), WISP_OK);
    assert_draws_red_and_green();
    hide_file("red");
    hide_file("green");
    for (int restart = 0; restart < 2; restart++) {
        wisp_destroy_renderer(scene.renderer);
        remake_context();
        scene.renderer = make_renderer(0);
        assert_draws_red_and_green();
    }
}

// The new context reuses the names of the old renderer's objects, so deleting those would break the
// new renderer.
TEST(a_renderer_of_a_lost_context_leaves_the_new_one_alone) {
    place_square("red", RED, 0);
    place_square("green", GREEN, 32);
    const WorldQuad wall = {{200, 400, -400}, {0, -800, 0}, {0, 0, 800}};
    build_world(BLUE, 1, &wall);
    render();
    wisp_renderer *lost = scene.renderer;
    wisp_world *lost_world = scene.world;

    remake_context();
    scene.renderer = make_renderer(0);
    scene.world = NULL;
    build_world(BLUE, 1, &wall);
    render();
    wisp_forget_context(lost);
    wisp_destroy_world(lost, lost_world);
    wisp_destroy_renderer(lost);
    assert_draws_red_and_green();
    assert_color(pixel_at(1, 1), BLUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(two_renderers_in_two_contexts_share_a_library),
        SCENE_TEST(two_libraries_keep_their_own_sprites_under_one_name),
        SCENE_TEST(sprites_come_back_in_a_new_context_without_their_files),
        SCENE_TEST(a_renderer_of_a_lost_context_leaves_the_new_one_alone),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
