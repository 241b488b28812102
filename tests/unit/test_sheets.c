#include "tests/support/named_sprites.h"

// 12x8, where the pixel at x, y is (10x, 10y, 0).
static Writer sheet_file(void) {
    TestImage sheet = test_image_blank(12, 8, 1);
    for (int32_t i = 0; i < 12 * 8; i++)
        test_image_fill(&sheet, 0, RECT(i % 12, i / 12, 1, 1),
                        RGB((uint8_t)(i % 12 * 10), (uint8_t)(i / 12 * 10), 0));
    return test_image_encode(sheet, encode_png);
}

#define FROM(x, y) RGB(10 * (x), 10 * (y), 0)

static void assert_images(wisp_sprite sprite, uint32_t count, int32_t width, int32_t height) {
    assert_int_equal(sprite_of(sprite)->image_count, count);
    assert_int_equal(image_of(sprite, count - 1)->width, width);
    assert_int_equal(image_of(sprite, count - 1)->height, height);
}

TEST(a_grid_reads_across_then_down_and_a_narrow_width_is_not_the_stride) {
    const wisp_sprite sprite =
        load_file(sheet_file(), "{'sequences': [{'from': 3}], 'sheet': {'columns': 3, 'rows': 2, "
                                "'frames': 5, 'width': 3, 'duration': 8}}");
    assert_images(sprite, 5, 3, 4);
    assert_color(pixel_of(sprite, 2, 0, 0), FROM(8, 0));
    assert_color(pixel_of(sprite, 4, 2, 3), FROM(6, 7));
    assert_near(image_of(sprite, 4)->origin[0], 1.5, 0);
    assert_near(sequence_of(sprite, 0)->cycle, 0.016, 1e-12);
    assert_string_equal(take_log(), "");
}

TEST(frames_alone_are_a_strip_and_none_is_the_whole_image) {
    assert_images(load_file(sheet_file(), "{'sheet': {'frames': 4}}"), 4, 3, 8);
    assert_images(load_file(sheet_file(), "{'sheet': {'frames': 0}}"), 1, 12, 8);
    assert_images(load_file(sheet_file(), "{'sheet': {'rows': 2}}"), 2, 12, 4);
    assert_string_equal(take_log(), "");
    assert_images(load_file(sheet_file(), "{'sheet': {'columns': 13}}"), 1, 12, 8);
    assert_contains(take_log(), "art4.json: \"sheet\" must be a grid that fits the 12x8 image");
    assert_images(load_file(sheet_file(), "{'sheet': {'columns': 5}}"), 5, 2, 8);
    assert_contains(take_log(), "12x8 does not divide into 5 columns");

    const wisp_sprite live = load_file(sheet_file(), NULL);
    assert_int_equal(wisp_set_setting(library, live, "sheet", "{\"columns\": 0}"),
                     WISP_ERROR_SETTING);
    assert_int_equal(wisp_set_setting(library, live, "sheet", "{\"columns\": 2}"), WISP_OK);
    assert_images(live, 2, 6, 8);
}

TEST(a_json_file_with_a_texture_is_itself_a_sprite) {
    put_file("gfx/strip.png", sheet_file());
    put_text("gfx/a.json", as_json("{'texture': 'strip.png', 'frames': 3, 'author': 'me'}"));
    put_text(
        "b.json",
        as_json(
            "\xef\xbb\xbf {'animation': {'texture': 'gfx/strip.png', 'columns': 2, 'rows': 2}}"));
    assert_images(load_named("gfx/a.json"), 3, 4, 8);
    assert_images(load_named("b.json"), 4, 6, 4);
    assert_string_equal(take_log(), "");
}

TEST(a_named_file_cannot_leave_the_search_path) {
    const char *const names[] = {"../strip.png", "/strip.png", "a\\\\..\\\\..\\\\strip.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_file(names[i], sheet_file());
        Writer json = {0};
        write_format(&json, "{\"texture\": \"%s\"}", names[i]);
        assert_int_equal(load_broken(json), WISP_ERROR_NOT_FOUND);
        assert_contains(take_log(), "a name may not be absolute or hold \"..\"");
    }
}

static const char PACKED[] =
    "{'frames': {"
    " 'trimmed': {'frame': {'x': 1, 'y': 2, 'w': 3, 'h': 2}, 'duration': 5, 'pivot': {'x': 0.25, "
    "'y': 1},"
    "   'spriteSourceSize': {'x': 4, 'y': 1, 'w': 3, 'h': 2}, 'sourceSize': {'w': 8, 'h': 6}},"
    " 'turned': {'frame': {'x': 9, 'y': 0, 'w': 5, 'h': 3}, 'rotated': true},"
    " 'padded': {'frame': {'x': 4, 'y': 4, 'w': 5, 'h': 4},"
    "   'spriteSourceSize': {'x': 0, 'y': 0, 'w': 3, 'h': 2}, 'sourceSize': {'w': 3, 'h': 2}}},"
    " 'meta': {'image': 'C:/old/name.png', 'slices': [{'name': 'eye', 'keys': [{'frame': 0,"
    "   'bounds': {'x': 1, 'y': 1, 'w': 2, 'h': 2}}]}],"
    "  'frameTags': [{'name': 'go', 'from': 1, 'to': 2, 'direction': 'pingpong_reverse', 'repeat': "
    "'3'}]}}";

static void assert_packed(wisp_sprite sprite) {
    assert_images(sprite, 3, 3, 2);
    assert_color(pixel_of(sprite, 0, 3, 1), CLEAR);
    assert_color(pixel_of(sprite, 0, 6, 2), FROM(3, 3));
    assert_true(image_of(sprite, 0)->origin[0] == 2 && image_of(sprite, 0)->origin[1] == 6);
    assert_near(image_of(sprite, 0)->duration_ms, 5, 0);
    assert_color(pixel_of(sprite, 1, 0, 0), FROM(11, 0)); // a clockwise turn took it to the right
    assert_color(pixel_of(sprite, 1, 4, 2), FROM(9, 4));
    assert_color(pixel_of(sprite, 2, 0, 0), FROM(5, 5));
    assert_true(sequence_of(sprite, 0)->direction == WISP_PLAY_PINGPONG_REVERSE &&
                sequence_of(sprite, 0)->repeat == 2);
    assert_rect(wisp_get_region(library, sprite, 0)->rect, 1, 1, 2, 2);
    assert_string_equal(take_log(), "");
}

TEST(a_packed_sheet_is_the_same_sprite_by_either_name) {
    put_file("hero.png", sheet_file());
    put_text("hero.json", as_json(PACKED));
    put_text("hero.png.json", "{\"scale\": 3}");
    put_file("name.png", test_image_encode(test_image_solid(12, 8, RED), encode_png));
    for (int i = 0; i < 2; i++) {
        const wisp_sprite sprite = load_named(i ? "hero.json" : "hero.png");
        assert_packed(sprite);
        assert_near(sprite_of(sprite)->scale, 3, 0);
    }
    put_file("name.png", sheet_file());
    put_text("other.json", as_json(PACKED));
    assert_packed(load_named("other.json"));
}

TEST(a_packed_sheets_json_is_never_mistaken_for_settings) {
    put_file("hero.png", sheet_file());
    put_text("hero.aseprite.json", as_json(PACKED));
    put_file("hero.aseprite", test_image_encode(test_image_blank(2, 2, 2), encode_spr));
    assert_images(load_named("hero.aseprite"), 2, 2, 2);
    assert_packed(load_named("hero.aseprite.json"));
    assert_packed(load_file(sheet_file(), PACKED)); // as art1.json
}

TEST(a_bad_sheet_names_its_file_the_place_and_the_cause) {
    wisp_sprite sprite;
    put_file("a.png", sheet_file());
    put_text("a.json", as_json("{'frames': [{'filename': 'far', 'frame': {'x': 9, 'y': 0, 'w': 4, "
                               "'h': 1}}], 'meta': {}}"));
    assert_int_equal(wisp_load_sprite(library, "a.png", 0, &sprite), WISP_ERROR_DAMAGED);
    assert_contains(take_log(), "a.png: in a.json: frame 0 (\"far\"): it lies outside the image");
    put_text("a.json", as_json("{'frames': [{'frame': {'x' 9"));
    assert_images(load_named("a.png"), 1, 12, 8);
    assert_contains(take_log(), "warning: a.json: broken JSON at line 1, column 28");
}

TEST(stray_text_before_a_sheets_json_is_placed_by_line_and_column) {
    put_text("hero.json", "```json\n{}\n```\n");
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, "hero.json", 0, &sprite), WISP_ERROR_DAMAGED);
    assert_contains(take_log(), "hero.json: broken JSON at line 1, column 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(stray_text_before_a_sheets_json_is_placed_by_line_and_column),
        FIXTURE_TEST(a_grid_reads_across_then_down_and_a_narrow_width_is_not_the_stride),
        FIXTURE_TEST(frames_alone_are_a_strip_and_none_is_the_whole_image),
        FIXTURE_TEST(a_json_file_with_a_texture_is_itself_a_sprite),
        FIXTURE_TEST(a_named_file_cannot_leave_the_search_path),
        FIXTURE_TEST(a_packed_sheet_is_the_same_sprite_by_either_name),
        FIXTURE_TEST(a_packed_sheets_json_is_never_mistaken_for_settings),
        FIXTURE_TEST(a_bad_sheet_names_its_file_the_place_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
