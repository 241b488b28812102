// The settings that need no arithmetic: named origins, `height`, `aspect` and colours.
#include "tests/support/ase_builder.h"
#include "tests/support/fixture.h"
#include "tests/support/spr_builder.h"

static void assert_origin(wisp_sprite sprite, uint32_t image, double x, double y) {
    assert_near(image_of(sprite, image)->origin[0], x, 1e-9);
    assert_near(image_of(sprite, image)->origin[1], y, 1e-9);
}

static void assert_setting(wisp_sprite sprite, const char *key, const char *json) {
    char text[64];
    wisp_format_setting(library, sprite, key, text, sizeof text);
    assert_string_equal(text, as_json(json));
}

// Three images of 40x30. Together they are visible from row 4 to row 23. Two reach that row, where
// they span the columns from 10 to 15. The last one jumps, far to the right.
static wisp_sprite load_walker(const char *settings) {
    TestImage picture = test_image_blank(40, 30, 3);
    test_image_fill(&picture, 0, RECT(2, 8, 30, 10), RED);
    test_image_fill(&picture, 0, RECT(10, 18, 2, 6), RED);
    test_image_fill(&picture, 1, RECT(13, 9, 3, 15), RED);
    test_image_fill(&picture, 2, RECT(30, 4, 8, 16), RED);
    return load_test_image(picture, settings);
}

TEST(an_origin_may_be_named) {
    const struct {
        const char *settings;
        double x, y;
    } cases[] = {{"{'origin': 'center'}", 20, 15},
                 {"{'origin': 'top'}", 20, 0},
                 {"{'origin': 'Bottom'}", 20, 30},
                 {"{'origin': 'feet'}", 13, 24}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const wisp_sprite sprite = load_walker(cases[i].settings);
        for (uint32_t image = 0; image < 3; image++)
            assert_origin(sprite, image, cases[i].x, cases[i].y);
    }
    assert_string_equal(take_log(), "");
}

// Two solid images, of 4x10 and 6x4. A .spr gives the left and top edges, measured from the origin.
static wisp_sprite load_two_sizes(int32_t second_left, int32_t second_top, const char *settings) {
    Writer file = spr_begin((SprHeader){.version = 1, .frames = 2});
    write_u32(&file, 0);
    spr_image(&file, -2, 5, 4, 10, 1);
    write_u32(&file, 0);
    spr_image(&file, second_left, second_top, 6, 4, 1);
    return load_file(file, settings);
}

TEST(feet_keeps_the_files_own_alignment_or_else_stands_all_on_one_line) {
    // The second image floats, and stays 5 above the first one's bottom.
    wisp_sprite sprite = load_two_sizes(0, 4, "{'origin': 'feet', 'height': 20}");
    assert_origin(sprite, 0, 2, 10);
    assert_origin(sprite, 1, 0, 9);
    assert_near(sprite_of(sprite)->scale, 2, 1e-12);
    sprite = load_two_sizes(-3, 2, "{'origin': 'feet'}");
    assert_origin(sprite, 0, 2, 10);
    assert_origin(sprite, 1, 3, 4);
    assert_origin(load_two_sizes(0, 4, "{'origin': 'center'}"), 1, 3, 2);
}

TEST(what_is_visible_depends_on_the_blend) {
    const struct {
        const char *settings;
        double bottom;
    } cases[] = {{"{'origin': 'feet', 'height': 12, 'blend': 'alpha'}", 4},
                 {"{'origin': 'feet', 'height': 12, 'blend': 'alphaTest'}", 3},
                 {"{'origin': 'feet', 'height': 12, 'blend': 'additive'}", 2},
                 {"{'origin': 'feet', 'height': 12, 'blend': 'alphaTest', 'colorKey': '#000'}", 2}};
    const Rgba rows[] = {RED, RED, BLACK, RGBA(0, 0, 0, 40), RGBA(255, 255, 255, 3)};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestImage picture = test_image_blank(2, 8, 1);
        for (int32_t y = 0; y < (int32_t)COUNT_OF(rows); y++)
            test_image_fill(&picture, 0, RECT(0, y, 2, 1), rows[y]);
        const wisp_sprite sprite = load_test_image(picture, cases[i].settings);
        assert_origin(sprite, 0, 1, cases[i].bottom);
        assert_near(sprite_of(sprite)->scale, 12 / cases[i].bottom, 1e-12);
    }
}

TEST(height_and_aspect_give_the_scale_and_the_bounds) {
    // Twenty rows make 60 units, so a pixel is 3 high and 2 wide.
    const wisp_sprite sprite = load_walker("{'height': 60, 'aspect': 1.5, 'origin': 'feet'}");
    const wisp_sprite_info *info = sprite_of(sprite);
    assert_true(info->scale == 2 && info->aspect == 1.5);
    assert_true(info->bounds.left == 26 && info->bounds.right == 54);
    assert_true(info->bounds.up == 72 && info->bounds.down == 18);
    assert_near(info->bounds.radius, 90, 1e-4);
    assert_setting(sprite, "scale", "2");
    assert_setting(sprite, "height", "60");
    assert_setting(sprite, "aspect", "1.5");
    assert_setting(sprite, "origin", "'feet'");
}

static double scale_after(wisp_sprite sprite, const char *key, const char *json) {
    assert_int_equal(wisp_set_setting(library, sprite, key, json), WISP_OK);
    return sprite_of(sprite)->scale;
}

TEST(height_outranks_scale_in_one_file_and_an_override_outranks_both) {
    for (int i = 0; i < 2; i++) {
        const wisp_sprite sprite =
            load_walker(i ? "{'height': 60, 'scale': 7}" : "{'scale': 7, 'height': 60}");
        assert_near(sprite_of(sprite)->scale, 3, 0);
        assert_contains(take_log(), "\"scale\" has no effect: \"height\" outranks it");
    }
    const wisp_sprite by_height = load_walker("{'height': 60}"),
                      by_scale = load_walker("{'scale': 7}");
    assert_near(scale_after(by_height, "scale", "5"), 5, 0);
    assert_near(scale_after(by_height, "scale", NULL), 3, 0);
    assert_near(scale_after(by_scale, "height", "10"), 0.5, 0);
    assert_near(scale_after(by_scale, "height", NULL), 7, 0);
    assert_string_equal(take_log(), "");
}

TEST(an_override_replaces_that_of_its_alternative) {
    const wisp_sprite sprite = load_walker(NULL);
    assert_near(scale_after(sprite, "Height", "10"), 0.5, 0);
    assert_near(scale_after(sprite, "scale", "5"), 5, 0);
    assert_near(scale_after(sprite, "height", NULL), 5, 0);
    assert_int_equal(wisp_set_setting(library, sprite, "origins", "[[1, 1], [2, 2], [3, 3]]"),
                     WISP_OK);
    assert_int_equal(wisp_set_setting(library, sprite, "origin", "\"top\""), WISP_OK);
    assert_origin(sprite, 1, 20, 0);
    assert_string_equal(take_log(), "");
    const char *key, *json;
    assert_true(wisp_get_setting(library, sprite, 0, &key, &json) && strcmp(key, "scale") == 0);
    assert_true(wisp_get_setting(library, sprite, 1, &key, &json) && strcmp(key, "origin") == 0);
    assert_false(wisp_get_setting(library, sprite, 2, &key, &json));
}

TEST(every_skin_is_measured_on_the_first) {
    // The hat covers the top 8 rows, and the body all 16.
    const wisp_sprite sprite = load_file(
        ase_figure(), "{'origin': 'feet', 'height': 32, 'skins': {'a': ['hat'], 'b': ['body']}}");
    wisp_sprite skinned;
    assert_int_equal(wisp_load_skin(library, sprite, 1, &skinned), WISP_OK);
    assert_int_not_equal(skinned.id, sprite.id);
    assert_origin(skinned, 0, 8, 8);
    assert_near(sprite_of(skinned)->scale, 4, 0);
}

TEST(settings_count_in_the_pixels_of_a_spr_whose_image_is_replaced) {
    Writer file = spr_begin((SprHeader){.version = 1, .frames = 1});
    write_u32(&file, SPR_SINGLE);
    spr_image(&file, -4, 4, 8, 8, 1);
    put_file("e.spr", file);
    put_file("e.spr_0.png", test_image_encode(test_image_solid(32, 16, GREEN), encode_png));
    put_text("e.spr.json",
             as_json("{'scale': 3, 'origin': [2, 8], 'regions': {'a': [1, 2, 3, 4]}}"));
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, "e.spr", 0, &sprite), WISP_OK);
    const wisp_bounds bounds = sprite_of(sprite)->bounds;
    assert_true(bounds.left == 6 && bounds.right == 18 && bounds.up == 24 && bounds.down == 0);
    assert_rect(wisp_get_region(library, sprite, 0)->rect, 4, 4, 12, 8);
    assert_setting(sprite, "scale", "3");
    assert_setting(sprite, "aspect", "1");
    assert_setting(sprite, "regions", "{'a':[1,2,3,4]}");
    assert_near(scale_after(sprite, "height", "16"), 0.5, 0);
    assert_near(sprite_of(sprite)->bounds.up, 16, 0);
}

TEST(an_aseprite_files_pixel_ratio_holds_unless_it_is_set) {
    for (int i = 0; i < 2; i++) {
        Writer file = ase_figure();
        file.data[34] = 2; // a pixel's width
        file.data[35] = 1;
        const wisp_sprite_info *info = sprite_of(load_file(file, i ? "{'aspect': 3}" : NULL));
        assert_true(info->bounds.right == 8 && info->bounds.up == (i ? 24 : 4));
    }
    assert_string_equal(take_log(), "");
}

TEST(a_colour_may_be_a_list_or_hexadecimal) {
    const char *const keys[] = {"'#ff00cc'",     "'#FF00CC'",
                                "'ff00cc'",      "'#f0c'",
                                "[255, 0, 204]", "{'color': '#fe00cc', 'tolerance': 1}"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        TestImage picture = test_image_solid(2, 1, RGB(255, 0, 204));
        test_image_fill(&picture, 0, RECT(1, 0, 1, 1), RGB(255, 0, 202));
        char *settings = text_format("{'colorKey': %s}", keys[i]);
        const wisp_sprite sprite = load_test_image(picture, settings);
        free(settings);
        assert_int_equal(pixel_of(sprite, 0, 0, 0).a, 0);
        assert_int_equal(pixel_of(sprite, 0, 1, 0).a, 255);
    }
    const float *light = sprite_of(load_walker("{'light': {'color': '#ff3300'}}"))->light.color;
    assert_true(light[0] == 1 && light[1] == 0.2F && light[2] == 0);
    assert_string_equal(take_log(), "");
}

TEST(a_bad_value_says_what_is_allowed) {
    const char *const cases[][2] = {
        {"{'origin': 'foot'}", "be [x, y], 'center', 'top', 'bottom' or 'feet', not 'foot'"},
        {"{'origin': 3}", "'origin' must be [x, y], 'center', 'top', 'bottom' or 'feet'"},
        {"{'height': 0}", "'height' must be a number above 0"},
        {"{'aspect': '1:2'}", "'aspect' must be a number above 0"},
        {"{'aspect': 1001}", "'aspect' must be a number from 0.001 to 1000"},
        {"{'colorKey': 'red'}", "each a whole number from 0 to 255, or '#rrggbb'"},
        {"{'colorKey': '#ff0000ff'}", "'colorKey' must be"},
        {"{'colorKey': [255, 0]}", "'colorKey' must be"},
        {"{'colorKey': '#f00', 'height': 9}", "'height' has no effect: no pixel is visible"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const wisp_sprite sprite = load_walker(cases[i][0]);
        const char *log = take_log();
        assert_contains(log, as_json(cases[i][1]));
        assert_true(sprite_of(sprite)->scale == 1 && sprite_of(sprite)->aspect == 1);
        assert_origin(sprite, 0, 20, 15);
    }
    load_walker("{'colorKey': '#f00', 'origin': 'feet'}");
    assert_contains(take_log(), "\"origin\" has no effect: no pixel is visible");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_origin_may_be_named),
        FIXTURE_TEST(feet_keeps_the_files_own_alignment_or_else_stands_all_on_one_line),
        FIXTURE_TEST(what_is_visible_depends_on_the_blend),
        FIXTURE_TEST(height_and_aspect_give_the_scale_and_the_bounds),
        FIXTURE_TEST(height_outranks_scale_in_one_file_and_an_override_outranks_both),
        FIXTURE_TEST(an_override_replaces_that_of_its_alternative),
        FIXTURE_TEST(every_skin_is_measured_on_the_first),
        FIXTURE_TEST(settings_count_in_the_pixels_of_a_spr_whose_image_is_replaced),
        FIXTURE_TEST(an_aseprite_files_pixel_ratio_holds_unless_it_is_set),
        FIXTURE_TEST(a_colour_may_be_a_list_or_hexadecimal),
        FIXTURE_TEST(a_bad_value_says_what_is_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
