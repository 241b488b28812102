#include "tests/support/ase_builder.h"
#include "tests/support/fixture.h"

static Rgba only_pixel(Ase *ase) {
    return pixel_of(load_file(ase_end(ase), NULL), 0, 0, 0);
}

static Rgba blended(size_t mode, Rgba below, Rgba above) {
    Ase ase = {.width = 1, .height = 1, .flags = 1};
    ase_layer(&ase, (LayerPlan){0});
    ase_layer(&ase, (LayerPlan){.mode = (uint16_t)mode});
    ase_dot(&ase, (CelPlan){.layer = 1}, above);
    ase_dot(&ase, (CelPlan){.layer = 0}, below);
    return only_pixel(&ase);
}

// Worked out from the W3C's formulas for (0.8, 0.4, 0.2) below (0.2, 0.6, 1).
TEST(all_nineteen_blend_modes) {
    const Rgba expected[] = {
        RGB(51, 153, 255),  RGB(41, 61, 51),    RGB(214, 194, 255), RGB(173, 122, 102),
        RGB(51, 102, 51),   RGB(204, 153, 255), RGB(255, 255, 255), RGB(0, 0, 51),
        RGB(82, 133, 255),  RGB(180, 114, 114), RGB(153, 51, 204),  RGB(173, 133, 204),
        RGB(65, 141, 218),  RGB(230, 94, 26),   RGB(44, 146, 248),  RGB(211, 109, 58),
        RGB(255, 255, 255), RGB(153, 0, 0),     RGB(255, 170, 51)};
    for (size_t mode = 0; mode < COUNT_OF(expected); mode++) {
        assert_color(blended(mode, RGB(204, 102, 51), RGB(51, 153, 255)), expected[mode]);
        assert_color(blended(mode, CLEAR, RGB(51, 153, 255)), RGB(51, 153, 255));
    }
}

TEST(layer_opacity_counts_only_with_header_flag_1) {
    for (uint32_t flags = 0; flags < 2; flags++) {
        Ase ase = {.width = 1, .height = 1, .flags = flags};
        ase_layer(&ase, (LayerPlan){.fade = 127});
        ase_dot(&ase, (CelPlan){.fade = 127}, RED);
        assert_color(only_pixel(&ase), RGBA(255, 0, 0, flags ? 64 : 128));
    }
}

TEST(a_group_blends_as_one_only_with_header_flag_2_and_flag_4_adds_uuids) {
    for (uint32_t flags = 1; flags < 8; flags += 2) {
        Ase ase = {.width = 1, .height = 1, .flags = flags};
        ase_layer(&ase, (LayerPlan){0});
        ase_layer(&ase,
                  (LayerPlan){.kind = ASE_GROUP, .mode = 1, .fade = 127}); // multiply, at half
        ase_layer(&ase, (LayerPlan){.level = 1});
        ase_layer(&ase, (LayerPlan){.level = 1});
        ase_dot(&ase, (CelPlan){.layer = 0}, RGB(200, 200, 200));
        ase_dot(&ase, (CelPlan){.layer = 2}, RED);
        ase_dot(&ase, (CelPlan){.layer = 3}, GREEN);
        assert_color(only_pixel(&ase), flags & 2 ? RGB(100, 200, 100) : GREEN);
    }
    assert_string_equal(take_log(), "");
}

TEST(hidden_groups_and_reference_layers_do_not_count_and_z_index_reorders) {
    Ase ase = {.width = 1, .height = 1, .flags = 1};
    const LayerPlan layers[] = {{0},
                                {0},
                                {.kind = ASE_GROUP, .flags = ASE_HIDDEN},
                                {.kind = ASE_GROUP, .level = 1},
                                {.level = 2},
                                {.flags = ASE_REFERENCE}};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        ase_layer(&ase, layers[i]);
    ase_chunk(&ase, 0x7777, ase_cel_start((CelPlan){0}, 0)); // a chunk of an unknown type
    ase_dot(&ase, (CelPlan){.layer = 0, .z_index = 1}, RED);
    ase_dot(&ase, (CelPlan){.layer = 1}, GREEN);
    ase_dot(&ase, (CelPlan){.layer = 4}, BLUE);
    ase_dot(&ase, (CelPlan){.layer = 5}, WHITE);
    assert_color(only_pixel(&ase), RED);
}

TEST(raw_linked_and_overhanging_cels_and_the_headers_speed) {
    Ase ase = {.width = 2, .height = 1, .flags = 1};
    ase_layer(&ase, (LayerPlan){0});
    Writer raw = ase_cel_start((CelPlan){.x = -1}, 0), link = ase_cel_start((CelPlan){.x = -1}, 1);
    write_u32(&raw, 1 << 16 | 4);
    write_bytes(&raw, (Rgba[]){WHITE, RED, GREEN, WHITE}, 16);
    ase_chunk(&ase, 0x2005, raw);
    ase_end_frame(&ase, 5);
    ase_end_frame(&ase, 0);
    write_u16(&link, 0);
    ase_chunk(&ase, 0x2005, link);
    const wisp_sprite sprite = load_file(ase_end(&ase), NULL);
    assert_color(pixel_of(sprite, 1, 0, 0), CLEAR);
    assert_color(pixel_of(sprite, 2, 0, 0), RED);
    assert_color(pixel_of(sprite, 2, 1, 0), GREEN);
    assert_near(image_of(sprite, 0)->duration_ms, 5, 0);
    assert_near(image_of(sprite, 1)->duration_ms, 40, 0);
    assert_true(isinf(sequence_of(sprite, 0)->duration));
}

TEST(only_a_background_paints_the_clear_index_and_the_old_palette_will_do) {
    for (int flags = 0; flags <= ASE_BACKGROUND; flags += ASE_BACKGROUND) {
        Ase ase = {.width = 2, .height = 1, .bits = 8, .flags = 1, .clear_index = 1};
        Writer palette = {0};
        write_bytes(&palette, (uint8_t[]){1, 0, 1, 2, 0, 63, 0, 0, 0, 63}, 10);
        ase_chunk(&ase, flags ? 0x0011 : 0x0004, palette); // the first has six bits a channel
        ase_layer(&ase, (LayerPlan){.flags = (uint16_t)flags});
        ase_cel(&ase, (CelPlan){0}, 2, "\1\2");
        const wisp_sprite sprite = load_file(ase_end(&ase), NULL);
        assert_color(pixel_of(sprite, 0, 0, 0), flags ? GREEN : CLEAR);
        assert_color(pixel_of(sprite, 0, 1, 0), flags ? BLUE : RGB(0, 0, 63));
    }
    Ase gray = {.width = 1, .height = 1, .bits = 16};
    ase_layer(&gray, (LayerPlan){0});
    ase_cel(&gray, (CelPlan){0}, 1, "\x40\x80");
    assert_color(only_pixel(&gray), RGBA(64, 64, 64, 128));
}

// Four tiles in a row: plain, then flipped across, down and diagonally.
static wisp_sprite load_tilemap(uint32_t tileset_flags) {
    Ase ase = {.width = 8, .height = 2, .flags = 5};
    Writer tileset = {0}, pixels = {0}, cel = ase_cel_start((CelPlan){0}, 3);
    const uint32_t head[] = {0, tileset_flags, 2, 2 << 16 | 2},
                   masks[] = {0xff, 0x100, 0x200, 0x400};
    write_bytes(&tileset, head, sizeof head);
    write_zeros(&tileset, tileset_flags & 1 ? 26 : 18);
    write_zlib(&pixels, (Rgba[]){WHITE, WHITE, WHITE, WHITE, RED, GREEN, BLUE, YELLOW}, 32,
               ZLIB_QUICK);
    write_u32(&tileset, (uint32_t)pixels.size);
    write_bytes(&tileset, pixels.data, pixels.size);
    writer_free(&pixels);
    ase_chunk(&ase, 0x2023, tileset);
    ase_layer(&ase, (LayerPlan){.kind = ASE_TILEMAP});
    write_bytes(&cel, (uint8_t[]){4, 0, 1, 0, 32, 0}, 6);
    write_bytes(&cel, masks, sizeof masks);
    write_zeros(&cel, 10);
    write_zlib(&cel, (uint32_t[]){1, 0x101, 0x201, 0x401}, 16, ZLIB_QUICK);
    ase_chunk(&ase, 0x2005, cel);
    return load_file(ase_end(&ase), NULL);
}

TEST(tiles_flip_and_an_external_tileset_only_warns) {
    const Rgba top_row[] = {RED, GREEN, GREEN, RED, BLUE, YELLOW, RED, BLUE};
    const wisp_sprite sprite = load_tilemap(6);
    for (int32_t x = 0; x < 8; x++)
        assert_color(pixel_of(sprite, 0, x, 0), top_row[x]);
    assert_color(pixel_of(load_tilemap(5), 0, 0, 0), CLEAR);
    assert_string_equal(
        take_log(),
        "warning: art2: a tileset is in an external file, so its layers are left out\n");
}

// Six frames of 8x8. The tags are "a" 0-1, "b" 2-3 (ping-pong, repeat 3) and "c" 4-5 (reverse,
// twice).
static wisp_sprite load_tagged(const char *settings) {
    Ase ase = {.width = 8, .height = 8};
    Writer tags = {0}, slice = {0};
    write_u16(&tags, 3);
    write_zeros(&tags, 8);
    for (uint8_t i = 0; i < 3; i++) {
        write_bytes(&tags, (uint8_t[17]){2 * i, 0, 2 * i + 1, 0, "\0\2\1"[i], "\0\3\2"[i]}, 17);
        write_counted_text(&tags, (char[]){(char)('a' + i), 0});
    }
    ase_chunk(&ase, 0x2018, tags);
    write_bytes(&slice, (uint32_t[]){2, 2, 0}, 12);
    write_counted_text(&slice, "feet");
    write_bytes(&slice, (int32_t[]){0, 1, 2, 3, 4, 1, 4, /* from frame 3: */ 3, 5, 2, 3, 4, -1, 4},
                56);
    ase_chunk(&ase, 0x2022, slice);
    for (int i = 0; i < 6; i++)
        ase_end_frame(&ase, 100);
    return load_file(ase_end(&ase), settings);
}

TEST(tags_are_sequences_and_slices_are_regions_and_origins) {
    const wisp_sprite sprite = load_tagged(NULL);
    assert_string_equal(sequence_of(sprite, 1)->name, "b");
    assert_int_equal(sequence_of(sprite, 1)->repeat, 2);
    assert_int_equal(sequence_of(sprite, 2)->direction, WISP_PLAY_REVERSE);
    assert_rect(wisp_get_region(library, sprite, 0)->rect, 1, 2, 3, 4);
    assert_true(image_of(sprite, 2)->origin[0] == 2 && image_of(sprite, 2)->origin[1] == 6);
    assert_near(image_of(sprite, 3)->origin[0], 4, 0);

    const wisp_sprite amended = load_tagged("{'repeat': 7, 'regions': {'feet': [0, 0, 1, 1]}}");
    assert_int_equal(sequence_of(amended, 1)->repeat, 7);
    assert_int_equal(sprite_of(amended)->region_count, 1);
    assert_rect(wisp_get_region(library, amended, 0)->rect, 0, 0, 1, 1);
}

TEST(settings_take_a_tag_or_a_tag_for_each_view) {
    const wisp_sprite sprite = load_tagged("{'sequences': [{'repeat': 9, 'tag': 'b'}, {'name': "
                                           "'turn', 'views': ['c', 'a', 'b'], 'mirror': true},"
                                           " {'tag': 'cc'}]}");
    assert_contains(
        take_log(),
        "\"sequences[2].tag\" must be one of the file's tags, not \"cc\" (did you mean \"c\"?)");
    const wisp_sequence_info *tagged = sequence_of(sprite, 0), *turning = sequence_of(sprite, 1);
    assert_true(tagged->from == 2 && tagged->direction == WISP_PLAY_PINGPONG &&
                tagged->repeat == 9);
    assert_string_equal(tagged->name, "b");
    assert_true(turning->rotations == 4 && turning->direction == WISP_PLAY_REVERSE &&
                turning->repeat == 2);
    const int32_t images[] = {5, 1, 3, 1};
    for (uint32_t view = 0; view < 4; view++)
        assert_int_equal(wisp_get_sequence_image(library, sprite, 1, view, 1), images[view]);
    assert_int_equal(wisp_set_setting(library, sprite, "sequences", "[{\"tag\": \"a\"}]"), WISP_OK);
}

TEST(a_skin_shows_the_layers_that_it_lists) {
    const wisp_sprite sprite =
        load_file(ase_figure(), "{'skins': {'cook': ['body', 'hat'], 'ghost': ['gear', 'bdoy']}}");
    assert_contains(take_log(),
                    "\"skins.ghost\": there is no layer \"bdoy\" (did you mean \"body\"?)");
    assert_color(pixel_of(sprite, 0, 0, 0), GREEN);
    assert_color(pixel_of(sprite, 0, 0, 15), RED);
    int32_t number;
    wisp_sprite ghost;
    assert_int_equal(wisp_find_skin(library, sprite, "ghost", &number), WISP_OK);
    assert_int_equal(wisp_load_skin(library, sprite, number, &ghost), WISP_OK);
    assert_color(pixel_of(ghost, 0, 0, 0), CLEAR);
    assert_color(pixel_of(ghost, 0, 0, 15), BLUE);
    wisp_unload_sprite(library, sprite);
    assert_null(wisp_get_sprite(library, ghost));
}

TEST(a_broken_file_names_the_frame_the_byte_and_the_cause) {
    Ase ase = {.width = 1, .height = 1};
    ase_end_frame(&ase, 1);
    ase_dot(&ase, (CelPlan){.layer = 3}, RED);
    assert_int_equal(load_broken(ase_end(&ase)), WISP_ERROR_DAMAGED);
    assert_contains(take_log(),
                    "art1: frame 1, at byte 166: a cel belongs to a layer that is not there");
    Writer cut = ase_figure();
    cut.size--;
    assert_int_equal(load_broken(cut), WISP_ERROR_DAMAGED);
    assert_contains(take_log(), "art2: frame 0, at byte 128: the file is cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(all_nineteen_blend_modes),
        FIXTURE_TEST(layer_opacity_counts_only_with_header_flag_1),
        FIXTURE_TEST(a_group_blends_as_one_only_with_header_flag_2_and_flag_4_adds_uuids),
        FIXTURE_TEST(hidden_groups_and_reference_layers_do_not_count_and_z_index_reorders),
        FIXTURE_TEST(raw_linked_and_overhanging_cels_and_the_headers_speed),
        FIXTURE_TEST(only_a_background_paints_the_clear_index_and_the_old_palette_will_do),
        FIXTURE_TEST(tiles_flip_and_an_external_tileset_only_warns),
        FIXTURE_TEST(tags_are_sequences_and_slices_are_regions_and_origins),
        FIXTURE_TEST(settings_take_a_tag_or_a_tag_for_each_view),
        FIXTURE_TEST(a_skin_shows_the_layers_that_it_lists),
        FIXTURE_TEST(a_broken_file_names_the_frame_the_byte_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
