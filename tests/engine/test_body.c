// Moving among a painted level's pixels.
#include "engine/level/player/runner.h"
#include "engine/maps/painted/solid.h"
#include "tests/support/images.h"

enum { WIDTH = 300, HEIGHT = 200, FLOOR = 190 };

static CollisionMask solid;

// The ground is flat up to x = 100, and from there rises by `rise` pixels for each `run`.
static TestImage hill(int32_t rise, int32_t run) {
    TestImage level = test_image_blank(WIDTH, HEIGHT, 1);
    for (int32_t x = 0; x < WIDTH; x++) {
        const int32_t top = MAX(FLOOR - MAX(x - 99, 0) * rise / run, 40);
        test_image_fill(&level, 0, RECT(x, top, 1, HEIGHT - top), BLACK);
    }
    return level;
}

static void use(TestImage level) {
    solid_free(&solid);
    assert_true(solid_from_pixels(&solid, level.pixels, level.width, level.height));
    test_image_free(&level);
}

static int forget_level(void **state) {
    (void)state;
    solid_free(&solid);
    return 0;
}

#define LEVEL_TEST(name) cmocka_unit_test_teardown(name, forget_level)

static Body moved(wisp_rect box, float right, float down) {
    Body body = {.box = box, .speed = {right, down}};
    body_move(&body, &solid, 1);
    return body;
}

TEST(a_fast_body_never_passes_a_wall_one_pixel_thick) {
    TestImage level = test_image_blank(WIDTH, HEIGHT, 1);
    test_image_fill(&level, 0, RECT(128, 0, 1, HEIGHT), RGBA(0, 0, 0, 1)); // barely visible
    test_image_fill(&level, 0, RECT(0, 63, WIDTH, 1), BLACK);
    use(level);
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        const float speed = 200 + (float)next_random(&seed, 1000000);
        const int32_t side = 1 + (int32_t)next_random(&seed, 20);
        assert_int_equal(moved(RECT(10, 100, side, side), speed, 0).box.x, 128 - side);
        assert_int_equal(moved(RECT(250, 100, side, side), -speed, 0).box.x, 129);
        assert_int_equal(moved(RECT(10, 10, side, side), 0, speed).box.y, 63 - side);
        assert_int_equal(moved(RECT(10, 100, side, side), 0, -speed).box.y, 64);
    }
}

TEST(it_moves_all_of_x_and_then_y_and_loses_only_the_speed_that_hits) {
    TestImage level = test_image_blank(WIDTH, HEIGHT, 1);
    test_image_fill(&level, 0, RECT(30, 30, 10, 10), BLACK); // on the diagonal, so never touched
    test_image_fill(&level, 0, RECT(60, 50, 4, 1), BLACK);
    use(level);
    const Body body = moved(RECT(0, 0, 4, 4), 60, 60);
    assert_rect(body.box, 60, 46, 4, 4);
    assert_near(body.speed[0], 60, 0);
    assert_near(body.speed[1], 0, 0);
}

TEST(parts_of_a_pixel_add_up) {
    use(hill(0, 1));
    Body body = {.box = RECT(50, 0, 4, 4), .speed = {-0.25F, 0}};
    for (int i = 0; i < 8; i++)
        body_move(&body, &solid, 1);
    assert_int_equal(body.box.x, 48);
}

TEST(it_climbs_45_degrees_and_less) {
    for (int32_t run = 1; run <= 3; run++) {
        use(hill(1, run));
        // Its right edge ends on x = 189, which is 90 into the slope.
        const Body body = moved(RECT(80, FLOOR - 24, 10, 24), 100, 0);
        assert_rect(body.box, 180, FLOOR - 24 - 90 / run, 10, 24);
        assert_near(body.speed[0], 100, 0);
    }
}

TEST(anything_steeper_stops_it) {
    const int32_t slopes[][3] = {
        {2, 1, 0}, {3, 2, 1}, {11, 10, 9}, {100, 1, 0}}; // rise, run, columns climbed
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        use(hill(slopes[i][0], slopes[i][1]));
        const Body body = moved(RECT(80, FLOOR - 24, 10, 24), 100, 0);
        assert_int_equal(body.box.x, 90 + slopes[i][2]);
        assert_near(body.speed[0], 0, 0);
    }
}

TEST(the_sides_of_a_level_are_walls_and_its_top_is_open) {
    use(hill(0, 1));
    assert_int_equal(moved(RECT(5, 5, 10, 10), -1000, 0).box.x, 0);
    assert_int_equal(moved(RECT(5, 5, 10, 10), 1000, 0).box.x, WIDTH - 10);
    assert_int_equal(moved(RECT(5, 5, 10, 10), 0, -1000).box.y, -995);
}

TEST(empty_blocks_take_no_memory) {
    TestImage level = test_image_blank(WIDTH, HEIGHT, 1);
    test_image_fill(&level, 0, RECT(63, 70, 2, 1), BLACK);
    use(level);
    int used = 0;
    for (int32_t i = 0; i < solid.columns * solid.rows; i++)
        used += solid.blocks[i] != NULL;
    assert_int_equal(used, 2);
}

static float highest_jump(int frames_a_second, int frames_held) {
    Runner runner = {0};
    vec3s feet = {{50, 0, HEIGHT - FLOOR}};
    float highest = 0;
    for (int i = 0; i < 2 * frames_a_second; i++) {
        runner_step(&runner, &solid, &feet, 0, i < frames_held, 1.0F / (float)frames_a_second);
        highest = fmaxf(highest, feet.z - (HEIGHT - FLOOR));
    }
    assert_near(feet.z, HEIGHT - FLOOR, 0); // and holding the key does not jump again
    return highest;
}

TEST(the_runner_jumps_as_high_at_any_frame_rate_and_less_for_a_tap) {
    use(hill(0, 1));
    assert_near(highest_jump(60, 1000), 57, 1);
    assert_near(highest_jump(240, 1000), 57, 1);
    assert_in_range(highest_jump(60, 2), 10, 28);
}

TEST(the_runner_keeps_to_the_ground_down_a_slope) {
    use(hill(1, 1));
    Runner runner = {0};
    vec3s feet = {{220, 0, 0}}; // deep in the hill, so it is put on top
    for (int i = 0; i < 90; i++) {
        runner_step(&runner, &solid, &feet, -1, false, 1.0F / 60);
        assert_near(feet.z, HEIGHT - FLOOR + fmaxf(feet.x + 4 - 99, 0), 0);
    }
    assert_true(feet.x < 90 && runner.faces_left);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(a_fast_body_never_passes_a_wall_one_pixel_thick),
        LEVEL_TEST(it_moves_all_of_x_and_then_y_and_loses_only_the_speed_that_hits),
        LEVEL_TEST(parts_of_a_pixel_add_up),
        LEVEL_TEST(it_climbs_45_degrees_and_less),
        LEVEL_TEST(anything_steeper_stops_it),
        LEVEL_TEST(the_sides_of_a_level_are_walls_and_its_top_is_open),
        LEVEL_TEST(empty_blocks_take_no_memory),
        LEVEL_TEST(the_runner_jumps_as_high_at_any_frame_rate_and_less_for_a_tap),
        LEVEL_TEST(the_runner_keeps_to_the_ground_down_a_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
