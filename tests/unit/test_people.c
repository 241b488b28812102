// No real people file is available, so these tests write theirs from the layout in docs/formats.md.
#include "tests/support/ase_builder.h"
#include "tests/support/fixture.h"

#define NAME "data/PeopleSprites1.dat"
#define BYTES(file, ...) write_bytes(file, (uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]){__VA_ARGS__})

// Bitmap n is 3x1 at (n, 5), and is stored as indexes 10n + 1, 10n + 2 and 0. Group 0 has the
// choices 0 and 2, and group 24 the choice 4. Skin 0 wears both groups' first; skin 1 wears group
// 0's second and hides group 24.
static Writer people_file(void) {
    Writer file = {0};
    write_u16(&file, 2);
    write_zeros(&file, 25);
    write_u8(&file, 1);
    write_zeros(&file, 23);
    write_u8(&file, 255);
    BYTES(&file, 2, 0, /**/ 1, 0, 9, 9, 9, 9, 0, 9, 9, 9, /**/ 0, 0, 9, 9, 1, 9, 9, 9, 9, 9);
    BYTES(&file, 2, /* none: */ 0, /* two directions of one frame: */ 2);
    BYTES(&file, 1, 1, 0, 0, 0, 9, /**/ 1, 2, 1, 0, 0, 0, 0, 24, 9);
    BYTES(&file, 5, 0, 9, 9);
    for (uint8_t n = 0; n < 5; n++)
        BYTES(&file, 3, 0, 1, 0, n, 0, 5, 0, 128, 0, 96, 0, 9, 9, 9, 9, 10 * n + 1, 10 * n + 2, 0);
    BYTES(&file, 2, 0, 0, 9, 9, 2, 0, 9, 9);
    write_zeros(&file, 23);
    BYTES(&file, 1, 4, 0, 9, 9);
    return file;
}

static wisp_sprite load_people(const char *settings) {
    wisp_sprite sprite;
    put_file(NAME, people_file());
    put_text(NAME ".json", as_json(settings));
    require(wisp_load_sprite(library, NAME, WISP_LOAD_KEEP_PIXELS, &sprite) == WISP_OK, "%s",
            take_log());
    return sprite;
}

TEST(directions_are_rotations_and_a_skin_picks_each_groups_bitmaps) {
    const wisp_sprite sprite = load_people("");
    assert_contains(take_log(), "no \"palette\" is set, so it is grey");
    assert_true(sprite_of(sprite)->sequence_count == 2 && sprite_of(sprite)->skin_count == 2);
    assert_true(sequence_of(sprite, 1)->rotations == 2 && sequence_of(sprite, 1)->cycle == 0.1);
    const uint32_t back = (uint32_t)wisp_get_sequence_image(library, sprite, 1, 1, 0);
    assert_true(image_of(sprite, back)->origin[0] == 64 && image_of(sprite, back)->origin[1] == 48);
    wisp_sprite second;
    assert_int_equal(wisp_load_skin(library, sprite, 1, &second), WISP_OK);
    const uint8_t rows[2][8] = {{0, 0, 11, 12, 0, 41, 42, 0}, {0, 0, 0, 0, 31, 32, 0, 0}};
    for (int32_t i = 0; i < 16; i++) {
        const Rgba pixel = pixel_of(i < 8 ? sprite : second, back, i % 8, 5);
        assert_true(pixel.r == rows[i / 8][i % 8] && (pixel.a == 0) == (pixel.r == 0));
    }
}

TEST(the_palette_and_the_column_shift_are_settings) {
    Writer palette = {0};
    for (int i = 0; i < 256; i++)
        BYTES(&palette, 0, (uint8_t)i, 200);
    put_file("data/colors.pal", palette);
    const wisp_sprite sprite = load_people("{'palette': 'colors.pal', 'columnShift': 0}");
    assert_string_equal(take_log(), "");
    assert_true(pixel_of(sprite, 1, 0, 5).g == 1 && pixel_of(sprite, 1, 0, 5).b == 200);
    assert_int_equal(pixel_of(sprite, 1, 2, 5).a, 0);
}

TEST(a_file_cut_anywhere_says_in_which_part) {
    Writer whole = people_file();
    for (size_t size = 0; size < whole.size; size++) {
        Writer cut = {0};
        write_bytes(&cut, whole.data, size);
        put_file(NAME, cut);
        wisp_sprite sprite;
        assert_int_equal(wisp_load_sprite(library, NAME, 0, &sprite), WISP_ERROR_DAMAGED);
        assert_contains(take_log(), NAME ": the file is cut short in its ");
        wisp_unload_sprite(library, sprite);
    }
    writer_free(&whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(directions_are_rotations_and_a_skin_picks_each_groups_bitmaps),
        FIXTURE_TEST(the_palette_and_the_column_shift_are_settings),
        FIXTURE_TEST(a_file_cut_anywhere_says_in_which_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
