#include "tests/support/fixture.h"
#include "tests/support/wad_builder.h"

// Loads MONS.
static wisp_sprite load_from(Writer wad, const char *settings) {
    wisp_sprite sprite = wisp_find_sprite(library, "a.wad:MONS");
    wisp_unload_sprite(library, sprite);
    put_file("a.wad", wad);
    put_text("a.wad.MONS.json", as_json(settings));
    require(wisp_load_sprite(library, "a.wad:MONS", WISP_LOAD_KEEP_PIXELS, &sprite) == WISP_OK,
            "%s", take_log());
    return sprite;
}

// The palette index in the middle of what shows.
static int index_shown(wisp_sprite sprite, int32_t frame, uint32_t view, uint32_t step) {
    return pixel_of(sprite, (uint32_t)wisp_get_sequence_image(library, sprite, frame, view, step),
                    4, 6)
        .r;
}

TEST(each_letter_is_a_sequence_with_its_views_in_order) {
    const wisp_sprite sprite = load_from(wad_monster(), "");
    const wisp_sprite_info *info = sprite_of(sprite);
    assert_true(info->blend == WISP_BLEND_ALPHA_TEST && info->filter == WISP_FILTER_NEAREST);
    assert_true(info->orientation == WISP_ORIENT_PARALLEL_UPRIGHT && info->image_count == 17);
    assert_string_equal(sequence_of(sprite, 1)->name, "B");
    assert_true(sequence_of(sprite, 1)->rotations == 8 && sequence_of(sprite, 2)->rotations == 1);
    const int rotations[] = {1, 2, 3, 4, 5, 4, 3, 2};
    for (uint32_t view = 0; view < 8; view++)
        assert_int_equal(pixel_of(sprite, 8 + view, 4, 6).r, 10 + rotations[view]);
    assert_string_equal(take_log(), "");
}

TEST(a_mirrored_view_flips_inside_the_patch_and_keeps_its_left_offset) {
    const wisp_sprite sprite = load_from(wad_monster(), "");
    assert_true(pixel_of(sprite, 1, 0, 0).a == 0 && pixel_of(sprite, 1, 7, 9).a == 255);
    assert_true(pixel_of(sprite, 7, 7, 0).a == 0 && pixel_of(sprite, 7, 0, 9).a == 255);
    assert_near(image_of(sprite, 7)->origin[0], 2, 0);
}

TEST(lift_keeps_the_feet_above_the_origin_unless_told_otherwise) {
    assert_near(sprite_of(load_from(wad_monster(), ""))->bounds.down, 0, 0);
    assert_near(sprite_of(load_from(wad_monster(), "{'lift': false}"))->bounds.down, 3, 0);
    assert_near(sprite_of(load_from(wad_monster(), "{'origin': [0, 5]}"))->bounds.down, 5, 0);
    assert_near(sprite_of(load_from(wad_monster(), "{'origin': [0, 30], 'lift': true}"))->bounds.up,
                30, 0);
}

TEST(letters_animate_frames_with_all_their_views) {
    const wisp_sprite sprite =
        load_from(wad_monster(), "{'sequences': [{'letters': 'BaC'}, {'letters': 'AZ'}]}");
    assert_contains(take_log(), "a.wad.MONS.json: \"sequences[1].letters\" must be frame letters "
                                "that the sprite has, and it has no \"Z\"");
    assert_true(sequence_of(sprite, 0)->rotations == 8 && isinf(sequence_of(sprite, 0)->duration));
    assert_near(sequence_of(sprite, 0)->cycle, 0.3, 1e-12);
    assert_int_equal(index_shown(sprite, 0, 2, 0), 13);
    assert_int_equal(index_shown(sprite, 0, 2, 1), 3);
    assert_int_equal(index_shown(sprite, 0, 2, 2), 20);
}

TEST(sixteen_rotations_go_round_as_1_9_2_A) {
    WadPlan wad = {0};
    wad_palette(&wad);
    for (const char *name = "123456789ABCDEFG"; *name; name++)
        wad_patch(&wad, (char[]){'m', 'o', 'n', 's', 'a', *name, 0}, (uint8_t)*name);
    wad_patch(&wad, "MONSB3", 77);
    const wisp_sprite sprite = load_from(wad_end(&wad), "");
    for (uint32_t view = 0; view < 16; view++)
        assert_int_equal(index_shown(sprite, 0, view, 0), "192A3B4C5D6E7F8G"[view]);
    assert_contains(take_log(), "frame B lacks some of its 8 rotations");
    for (uint32_t view = 0; view < 8; view++)
        assert_int_equal(index_shown(sprite, 1, view, 0), 77);
}

TEST(a_png_lump_takes_its_offsets_from_grab) {
    Writer png = test_image_encode(test_image_solid(5, 6, BLUE), encode_png), offsets = {0};
    png.size -= 12; // IEND, which comes again below
    write_u32_be(&offsets, (uint32_t)-3);
    write_u32_be(&offsets, 9);
    png_write_chunk(&png, "grAb", &offsets);
    writer_free(&offsets);
    png_write_chunk(&png, "IEND", &offsets);
    WadPlan wad = {0};
    wad_lump(&wad, "MONSA0", png);
    const wisp_sprite sprite = load_from(wad_end(&wad), "");
    assert_color(pixel_of(sprite, 0, 4, 5), BLUE);
    assert_true(image_of(sprite, 0)->origin[0] == -3 && image_of(sprite, 0)->origin[1] == 9);
    assert_string_equal(take_log(), "");
}

TEST(without_a_playpal_the_palette_setting_gives_the_colours) {
    put_file("iwad.wad", wad_monster());
    for (int i = 0; i < 3; i++) {
        WadPlan wad = {0};
        wad_patch(&wad, "MONSA0", 40);
        const char *const settings[] = {"", "{'palette': 'iwad.wad'}", "{'palette': 'gone.pal'}"};
        const char *const logged[] = {"no \"palette\" is set", "",
                                      "\"palette\": gone.pal: file not found"};
        assert_color(pixel_of(load_from(wad_end(&wad), settings[i]), 0, 4, 4),
                     i == 1 ? wad_color(40) : RGB(40, 40, 40));
        assert_contains(take_log(), logged[i]);
    }
}

TEST(what_is_wrong_is_named) {
    WadPlan wad = {0};
    wad_patch(&wad, "MONSA0", 1);
    wad.lumps.data[8] = 200; // the first column's offset
    put_file("b.wad", wad_end(&wad));
    const char *const cases[][2] = {
        {"b.wad:MONS", "b.wad:MONS: lump MONSA0: a column runs past its end"},
        {"b.wad:NOPE", "b.wad:NOPE: the WAD has no sprite \"NOPE\""},
        {"b.wad", "b.wad: a WAD holds many sprites; name one"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wisp_sprite sprite;
        assert_int_not_equal(wisp_load_sprite(library, cases[i][0], 0, &sprite), WISP_OK);
        assert_contains(take_log(), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_letter_is_a_sequence_with_its_views_in_order),
        FIXTURE_TEST(a_mirrored_view_flips_inside_the_patch_and_keeps_its_left_offset),
        FIXTURE_TEST(lift_keeps_the_feet_above_the_origin_unless_told_otherwise),
        FIXTURE_TEST(letters_animate_frames_with_all_their_views),
        FIXTURE_TEST(sixteen_rotations_go_round_as_1_9_2_A),
        FIXTURE_TEST(a_png_lump_takes_its_offsets_from_grab),
        FIXTURE_TEST(without_a_playpal_the_palette_setting_gives_the_colours),
        FIXTURE_TEST(what_is_wrong_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
