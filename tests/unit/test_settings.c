#include "tests/support/fixture.h"

// Four images of 8x4, 100 ms each, played twice.
static wisp_sprite load_with(const char *settings) {
    TestImage picture = test_image_blank(8, 4, 4);
    picture.plays = 2;
    return load_test_image(picture, settings);
}

TEST(with_none_a_file_is_one_centred_sequence) {
    const wisp_sprite sprite = load_with(NULL);
    const wisp_sprite_info *info = sprite_of(sprite);
    assert_true(info->scale == 1 && !info->interpolate && info->sequence_count == 1);
    assert_int_equal(info->orientation, WISP_ORIENT_PARALLEL);
    assert_int_equal(info->phase, WISP_PHASE_SPAWN);
    assert_int_equal(info->filter, WISP_FILTER_DEFAULT);
    assert_true(info->bounds.left == 4 && info->bounds.right == 4 && info->bounds.up == 2);
    assert_int_equal(sequence_of(sprite, 0)->to, 3);
    assert_near(sequence_of(sprite, 0)->duration, 0.8, 1e-12);
}

TEST(each_setting_applies) {
    const wisp_sprite sprite = load_with(
        "{'version': 1, 'scale': 2, 'origin': [-1, 4], 'blend': 'additive', 'filter': 'nearest',"
        " 'orientation': 'facingUpright', 'phase': 'random', 'fps': 500, 'repeat': 3,"
        " 'interpolate': true, 'regions': {'eye': [1, 2, 7, 2]}}");
    assert_string_equal(take_log(), "");
    const wisp_sprite_info *info = sprite_of(sprite);
    assert_true(info->blend == WISP_BLEND_ADDITIVE && info->filter == WISP_FILTER_NEAREST);
    assert_true(info->orientation == WISP_ORIENT_FACING_UPRIGHT &&
                info->phase == WISP_PHASE_RANDOM);
    assert_true(info->interpolate);
    const wisp_bounds bounds = info->bounds;
    assert_true(bounds.left == -2 && bounds.right == 18 && bounds.up == 8 && bounds.down == 0);
    assert_near(bounds.radius, sqrt(18 * 18 + 8 * 8), 1e-5);
    assert_near(image_of(sprite, 3)->duration_ms, 2, 0); // not slowed as a file's delay would be
    assert_near(sequence_of(sprite, 0)->duration, 0.024, 1e-12);
    assert_rect(wisp_get_region(library, sprite, 0)->rect, 1, 2, 7, 2);
}

TEST(origins_outrank_origin_in_either_order) {
    const wisp_sprite sprite =
        load_with("{'origins': [[0, 0], [1, 0], [2, 0], [3, 0.5]], 'origin': [9, 9]}");
    assert_near(image_of(sprite, 3)->origin[0], 3, 0);
    assert_near(image_of(sprite, 3)->origin[1], 0.5, 0);
}

TEST(a_colour_key_clears_what_is_within_tolerance_on_every_channel) {
    TestImage picture = test_image_solid(3, 1, RGB(10, 20, 30));
    test_image_fill(&picture, 0, RECT(1, 0, 1, 1), RGB(15, 15, 35));
    test_image_fill(&picture, 0, RECT(2, 0, 1, 1), RGB(10, 20, 36));
    const wisp_sprite sprite =
        load_test_image(picture, "{'colorKey': {'color': [10, 20, 30], 'tolerance': 5}}");
    assert_int_equal(pixel_of(sprite, 0, 0, 0).a, 0);
    assert_int_equal(pixel_of(sprite, 0, 1, 0).a, 0);
    assert_int_equal(pixel_of(sprite, 0, 2, 0).a, 255);
}

TEST(sequences_inherit_from_the_top_level_wherever_it_stands) {
    const wisp_sprite sprite = load_with(
        "{'sequences': [{'name': 'a'}, {'name': 'b', 'from': 1, 'fps': 10, 'repeat': 1},"
        " {'name': 'a', 'to': 2, 'direction': 'pingpong', 'repeat': 0}, {'from': 2, 'to': 2}],"
        " 'fps': 4, 'repeat': 5}");
    assert_near(sequence_of(sprite, 0)->duration, 5, 1e-12);
    assert_near(sequence_of(sprite, 1)->duration, 0.3, 1e-12);
    assert_near(sequence_of(sprite, 2)->cycle, 1, 1e-12);
    assert_true(isinf(sequence_of(sprite, 2)->duration));
    assert_near(sequence_of(sprite, 3)->duration, 0, 0);
    assert_ptr_equal(sequence_of(sprite, 4), sequence_of(sprite, 0));
    assert_ptr_equal(sequence_of(sprite, -1), sequence_of(sprite, 0));

    const struct {
        const char *name;
        int32_t frame;
    } lookups[] = {{"a", 0}, {"b", 1}, {"B", -1}, {"", -1}, {"c", -1}};
    for (size_t i = 0; i < COUNT_OF(lookups); i++) {
        int32_t frame;
        assert_int_equal(wisp_find_sequence(library, sprite, lookups[i].name, &frame), WISP_OK);
        assert_int_equal(frame, lookups[i].frame);
    }
}

TEST(a_bad_setting_warns_by_name_and_the_others_apply) {
    const char *const cases[][2] = {
        {"'scale': 0", "\"scale\" must be a number above 0"},
        {"'scale': '2'", "\"scale\" must be a number above 0"},
        {"'scale': 1e999", "\"scale\" must be between"},
        {"'scal': 2", "unknown setting \"scal\" (did you mean \"scale\"?)"},
        {"'colourkey': 2", "(did you mean \"colorKey\"?)"},
        {"'origin': [1]", "\"origin\" must be [x, y]"},
        {"'origin': [1, 2, 3]", "\"origin\" must be [x, y]"},
        {"'origins': [[1, 2]]", "each of the 4 images"},
        {"'origins': [[1, 2], [1, 2], 3, [1, 2]]", "\"origins[2]\" must be [x, y]"},
        {"'blend': 'add'",
         "\"blend\" must be \"alphaTest\", \"alpha\" or \"additive\", not \"add\""},
        {"'colorKey': {'color': [0, 0, 256]}", "\"colorKey.color\" must be"},
        {"'colorKey': {}", "\"colorKey\" must be"},
        {"'fps': -1", "\"fps\" must be"},
        {"'repeat': 1.5", "\"repeat\" must be a whole number"},
        {"'interpolate': 1", "\"interpolate\" must be true or false"},
        {"'regions': {'out': [4, 0, 5, 1]}", "\"regions.out\" must be whole pixels inside the 8x4"},
        {"'sequences': []", "\"sequences\" must be"},
        {"'sequences': [{'to': 4}]", "\"sequences[0].to\" must be a whole number from 0 to 3"},
        {"'sequences': [{'images': []}]", "\"sequences[0].images\" must be a list"},
        {"'sequences': [{'images': [0, 4]}]", "images[1]\" must be a whole number from 0 to 3"},
        {"'sequences': [{'form': 1}]", "\"form\" in sequences[0] (did you mean \"from\"?)"},
        {"'sequences': [{'rotations': 3}]", "4 images do not divide into 3 views"},
        {"'soft': -1", "\"soft\" must be a number from 0"},
        {"'light': {'color': [255, 128, 0]}", "\"light.color\" must be [r, g, b], where 1 is full"},
        {"'version': 2", "\"version\" 2 is later"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = text_format("{%s, 'phase': 'global'}", cases[i][0]);
        const wisp_sprite sprite = load_with(text);
        free(text);
        const wisp_sprite_info *info = sprite_of(sprite);
        assert_int_equal(info->warning_count, 1);
        assert_contains(info->warnings[0], ".json: ");
        assert_contains(take_log(), cases[i][1]);
        assert_true(info->phase == WISP_PHASE_GLOBAL && info->scale == 1 && info->bounds.left == 4);
        assert_true(info->blend == WISP_BLEND_ALPHA && info->region_count == 0);
        assert_near(sequence_of(sprite, 0)->duration, 0.8, 1e-12);
    }
}

TEST(a_list_of_images_is_played_in_its_order_and_divided_into_views) {
    const wisp_sprite sprite =
        load_with("{'sequences': [{'images': [3, 1, 1]}, "
                  "{'images': [3, 2, 1, 0, 0, 2], 'rotations': 4, 'mirror': true}]}");
    assert_int_equal(sprite_of(sprite)->warning_count, 0);
    const wisp_sequence_info *first = sequence_of(sprite, 0);
    assert_true(first->steps == 3 && first->from == 1 && first->to == 3);
    static const int32_t shown[4][2] = {{3, 2}, {1, 0}, {0, 2}, {1, 0}};
    for (uint32_t i = 0; i < 8; i++)
        assert_int_equal(wisp_get_sequence_image(library, sprite, 1, i / 2, i % 2),
                         shown[i / 2][i % 2]);
}

TEST(broken_json_is_placed_by_line_and_column) {
    const wisp_sprite sprite = load_with("{ /* one\r\n two */\r\n 'é': 2 ; 'fps': 1}");
    assert_contains(take_log(), "warning: art1.json: broken JSON at line 3, column 9");
    assert_near(image_of(sprite, 0)->duration_ms, 100, 0);
}

TEST(files_as_people_save_them_read_like_clean_ones) {
    const char *typed = as_json("// mine\r\n{'SCALE': 2, /* ,} */ 'Blend': 'ADDITIVE',\r\n"
                                "'sequences': [{'Name': 'é // 🔥,]',},],}\r\n");
    for (int form = 0; form < 6; form++) { // UTF-8, UTF-16LE, UTF-16BE; without and with a mark
        Writer text = {0}, file = {0};
        write_format(&text, "%s%s", form % 2 ? "\xef\xbb\xbf" : "", typed);
        void (*write_unit)(Writer *, uint32_t) = form < 4 ? write_u16 : write_u16_be;
        for (const char *next = writer_text(&text); form >= 2 && *next;) {
            const uint32_t character = text_next_character(&next);
            if (character > 0xffff)
                write_unit(&file, 0xd800 + ((character - 0x10000) >> 10));
            write_unit(&file, character > 0xffff ? 0xdc00 + (character & 0x3ff) : character);
        }
        if (form < 2)
            write_text(&file, writer_text(&text));
        writer_free(&text);
        char *name = text_format("art%d.json", form + 1);
        put_file(name, file);
        free(name);
        const wisp_sprite sprite = load_with(NULL);
        assert_string_equal(take_log(), "");
        assert_true(sprite_of(sprite)->scale == 2 &&
                    sprite_of(sprite)->blend == WISP_BLEND_ADDITIVE);
        assert_string_equal(sequence_of(sprite, 0)->name, "é // 🔥,]");
    }
}

TEST(too_much_json_is_left_out) {
    Writer file = {0};
    write_format(&file, "{\"scale\": 2%*s}", 16 << 20, "");
    put_file("art1.json", file);
    assert_near(sprite_of(load_with(NULL))->scale, 1, 0);
    assert_contains(take_log(), "art1.json: the file is over the limit of 16 MiB");
}

TEST(a_live_setting_lies_over_the_file_and_a_bad_one_is_refused) {
    const wisp_sprite sprite = load_with("{'scale': 2, 'fps': 5}");
    assert_int_equal(wisp_set_setting(library, sprite, "Scale", "3"), WISP_OK);
    assert_int_equal(wisp_set_setting(library, sprite, "scale", "-1"), WISP_ERROR_SETTING);
    assert_int_equal(wisp_set_setting(library, sprite, "scal", "4"), WISP_ERROR_SETTING);
    assert_int_equal(wisp_set_setting(library, sprite, "scale", "[4"), WISP_ERROR_SETTING);
    assert_contains(take_log(), "error: art1: \"scale\" must be a number above 0\n");
    assert_near(sprite_of(sprite)->bounds.left, 12, 0);
    assert_near(image_of(sprite, 0)->duration_ms, 200, 0);
    assert_int_equal(wisp_set_setting(library, sprite, "scale", NULL), WISP_OK);
    assert_near(sprite_of(sprite)->scale, 2, 0);
}

TEST(the_last_of_a_repeated_setting_holds) {
    const wisp_sprite sprite =
        load_test_image(test_image_blank(12, 1, 1),
                        "{'sheet': {'frames': 2}, 'scale': 5, 'Sheet': {'frames': 3}, 'scale': 7}");
    assert_true(sprite_of(sprite)->image_count == 3 && sprite_of(sprite)->scale == 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(with_none_a_file_is_one_centred_sequence),
        FIXTURE_TEST(each_setting_applies),
        FIXTURE_TEST(origins_outrank_origin_in_either_order),
        FIXTURE_TEST(a_colour_key_clears_what_is_within_tolerance_on_every_channel),
        FIXTURE_TEST(sequences_inherit_from_the_top_level_wherever_it_stands),
        FIXTURE_TEST(a_bad_setting_warns_by_name_and_the_others_apply),
        FIXTURE_TEST(a_list_of_images_is_played_in_its_order_and_divided_into_views),
        FIXTURE_TEST(broken_json_is_placed_by_line_and_column),
        FIXTURE_TEST(files_as_people_save_them_read_like_clean_ones),
        FIXTURE_TEST(too_much_json_is_left_out),
        FIXTURE_TEST(a_live_setting_lies_over_the_file_and_a_bad_one_is_refused),
        FIXTURE_TEST(the_last_of_a_repeated_setting_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
