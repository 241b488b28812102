#include "tests/support/fixture.h"
#include "tests/support/spr_builder.h"

static Writer one_pixel(SprHeader header, uint8_t index) {
    header.frames = 1;
    Writer file = spr_begin(header);
    write_u32(&file, SPR_SINGLE);
    spr_image(&file, 0, 0, 1, 1, index);
    return file;
}

static wisp_sprite load_group(uint32_t sync, const float intervals[3]) {
    Writer file = spr_begin((SprHeader){.version = 1, .frames = 1, .sync = sync});
    spr_group(&file, SPR_GROUP, 3, intervals);
    for (int i = 0; i < 3; i++)
        spr_image(&file, 0, 0, 1, 1, 0);
    return load_file(file, NULL);
}

TEST(each_frame_is_a_sequence_and_each_image_has_its_own_origin) {
    Writer file = spr_begin((SprHeader){.version = 1, .frames = 2});
    write_u32(&file, SPR_SINGLE);
    spr_image(&file, -3, 7, 4, 5, 0);
    spr_group(&file, SPR_GROUP, 2, NULL);
    spr_image(&file, 2, -1, 6, 2, 0);
    spr_image(&file, 0, 0, 1, 1, 0);
    const wisp_sprite sprite = load_file(file, NULL);
    assert_int_equal(sprite_of(sprite)->sequence_count, 2);
    assert_int_equal(sequence_of(sprite, 1)->from, 1);
    assert_int_equal(sequence_of(sprite, 1)->to, 2);
    assert_true(isinf(sequence_of(sprite, 1)->duration));
    assert_near(image_of(sprite, 0)->duration_ms, 100, 0);
    assert_near(image_of(sprite, 0)->origin[0], 3, 0);
    assert_near(image_of(sprite, 0)->origin[1], 7, 0);
    const wisp_bounds bounds = sprite_of(sprite)->bounds;
    assert_true(bounds.left == 3 && bounds.right == 8 && bounds.up == 7 && bounds.down == 3);
}

TEST(the_type_is_the_orientation) {
    const char *const names[] = {"parallelUpright", "facingUpright", "parallel", "oriented",
                                 "parallelOriented"};
    for (uint32_t type = 0; type < COUNT_OF(names); type++) {
        const wisp_sprite sprite =
            load_file(one_pixel((SprHeader){.version = 1, .type = type}, 0), NULL);
        assert_string_equal(wisp_orientation_name(sprite_of(sprite)->orientation), names[type]);
    }
}

TEST(intervals_are_end_times_unless_they_are_equal) {
    const wisp_sprite rising = load_group(0, (float[]){0.1F, 0.3F, 0.35F});
    assert_near(image_of(rising, 1)->duration_ms, 200, 1e-9);
    assert_near(image_of(rising, 2)->duration_ms, 50, 1e-9);
    assert_int_equal(sprite_of(rising)->phase, WISP_PHASE_GLOBAL);
    const wisp_sprite equal = load_group(1, (float[]){0.05F, 0.05F, 0.05F});
    assert_near(image_of(equal, 2)->duration_ms, 50, 0);
    assert_int_equal(sprite_of(equal)->phase, WISP_PHASE_RANDOM);
    assert_string_equal(take_log(), "");
    assert_near(image_of(load_group(0, (float[]){0, NAN, -1}), 1)->duration_ms, 100, 0);
    assert_contains(take_log(), "warning: art3: a group has an interval");
}

TEST(quake_colours_come_from_the_game_or_the_standard_palette) {
    const SprHeader quake = {.version = 1};
    assert_color(pixel_of(load_file(one_pixel(quake, 251), NULL), 0, 0, 0), RED);
    assert_color(pixel_of(load_file(one_pixel(quake, 255), NULL), 0, 0, 0), CLEAR);
    Writer palette = {0};
    for (int i = 0; i < 256; i++)
        write_text(&palette, "\x10\x20\x30");
    put_file("gfx/palette.lmp", palette);
    assert_color(pixel_of(load_file(one_pixel(quake, 251), NULL), 0, 0, 0), RGB(16, 32, 48));
    put_text("gfx/palette.lmp", "short");
    assert_color(pixel_of(load_file(one_pixel(quake, 251), NULL), 0, 0, 0), RED);
    assert_contains(take_log(), "warning: gfx/palette.lmp: it has 5 bytes, not 768");
}

TEST(half_life_has_four_texture_formats) {
    const struct {
        wisp_blend blend;
        Rgba of_100, of_255;
    } formats[] = {
        {WISP_BLEND_ALPHA_TEST, RGB(100, 155, 7), RGB(255, 0, 7)},
        {WISP_BLEND_ADDITIVE, RGB(100, 155, 7), RGB(255, 0, 7)},
        {WISP_BLEND_ALPHA, RGBA(255, 0, 7, 100), RGB(255, 0, 7)},
        {WISP_BLEND_ALPHA_TEST, RGB(100, 155, 7), CLEAR},
    };
    for (uint32_t i = 0; i < COUNT_OF(formats); i++) {
        const SprHeader header = {.version = 2, .texture_format = i};
        const wisp_sprite sprite = load_file(one_pixel(header, 100), NULL);
        assert_int_equal(sprite_of(sprite)->blend, formats[i].blend);
        assert_color(pixel_of(sprite, 0, 0, 0), formats[i].of_100);
        assert_color(pixel_of(load_file(one_pixel(header, 255), NULL), 0, 0, 0), formats[i].of_255);
    }
}

TEST(broken_headers_say_what_is_wrong) {
    assert_int_equal(load_broken(one_pixel((SprHeader){.version = 7}, 0)), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "art1: .spr version 7 is not supported");
    assert_int_equal(load_broken(spr_begin((SprHeader){.version = 1, .frames = 3})),
                     WISP_ERROR_DAMAGED);
    assert_contains(take_log(), "art2: the file is cut short");
    assert_int_equal(load_broken(spr_begin((SprHeader){.version = 1, .frames = 70000})),
                     WISP_ERROR_LIMIT);
    assert_int_equal(load_broken(spr_begin((SprHeader){.version = 1})), WISP_ERROR_DAMAGED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_frame_is_a_sequence_and_each_image_has_its_own_origin),
        FIXTURE_TEST(the_type_is_the_orientation),
        FIXTURE_TEST(intervals_are_end_times_unless_they_are_equal),
        FIXTURE_TEST(quake_colours_come_from_the_game_or_the_standard_palette),
        FIXTURE_TEST(half_life_has_four_texture_formats),
        FIXTURE_TEST(broken_headers_say_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
