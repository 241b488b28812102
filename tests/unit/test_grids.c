// The `sheet` setting's layouts, and how a sequence picks and orders its images.
#include "tests/support/fixture.h"

#define MAGENTA RGB(255, 0, 255)

// Three columns and two rows of cells that are 4x3, on magenta.
typedef struct TestGrid {
    int32_t width, height;
    int32_t left, top, gap_across, gap_down;
} TestGrid;

static Rgba cell_color(int32_t column, int32_t row) {
    return RGB((uint8_t)(50 * column), (uint8_t)(100 * row), 0);
}

static TestImage paint_grid(TestGrid grid) {
    TestImage sheet = test_image_solid(grid.width, grid.height, MAGENTA);
    for (int32_t i = 0; i < 6; i++)
        test_image_fill(&sheet, 0,
                        RECT(grid.left + i % 3 * (4 + grid.gap_across),
                             grid.top + i / 3 * (3 + grid.gap_down), 4, 3),
                        cell_color(i % 3, i / 3));
    return sheet;
}

static wisp_sprite load_grid(TestGrid grid, const char *keys) {
    char *settings = text_format("{'sheet': {%s}}", keys);
    const wisp_sprite sprite = load_test_image(paint_grid(grid), settings);
    free(settings);
    return sprite;
}

// `cells` has a digit for each image: the number of its cell, counted row by row.
static void assert_cells(wisp_sprite sprite, const char *cells) {
    assert_int_equal(sprite_of(sprite)->image_count, strlen(cells));
    for (uint32_t i = 0; cells[i]; i++) {
        const Rgba color = cell_color((cells[i] - '0') % 3, (cells[i] - '0') / 3);
        assert_int_equal(image_of(sprite, i)->width, 4);
        assert_int_equal(image_of(sprite, i)->height, 3);
        assert_color(pixel_of(sprite, i, 0, 0), color);
        assert_color(pixel_of(sprite, i, 3, 2), color);
    }
}

static const TestGrid TIGHT = {12, 6, 0, 0, 0, 0};
static const TestGrid PADDED = {18, 11, 2, 2, 1, 1};

TEST(a_grid_is_cut_by_its_counts_or_its_cell) {
    const struct {
        TestGrid grid;
        const char *keys, *cells;
    } cases[] = {
        {TIGHT, "'cell': [4, 3]", "012345"},
        {TIGHT, "'cell': [4, 3], 'frames': 4", "0123"},
        {TIGHT, "'cell': [4, 3], 'columns': 2", "0134"},
        {TIGHT, "'cell': [4, 3], 'order': 'columns'", "031425"},
        {TIGHT, "'columns': 3, 'rows': 2, 'order': 'Columns', 'frames': 3", "031"},
        {TIGHT, "'columns': 3, 'rows': 2, 'order': 'rows'", "012345"},
        {PADDED, "'columns': 3, 'rows': 2, 'margin': 2, 'spacing': 1", "012345"},
        {PADDED, "'cell': [4, 3], 'margin': 2, 'spacing': 1", "012345"},
        {{18, 10, 1, 0, 2, 4},
         "'columns': 3, 'rows': 2, 'margin': [1, 0], 'spacing': [2, 4]",
         "012345"},
        // This one has no margin at the right or the bottom.
        {{16, 9, 2, 2, 1, 1}, "'cell': [4, 3], 'margin': 2, 'spacing': 1", "012345"},
        // Here a gap follows every cell, even the last.
        {{15, 8, 0, 0, 1, 1}, "'cell': [4, 3], 'spacing': 1", "012345"},
        // This margin is wide enough for another cell.
        {{22, 16, 5, 5, 0, 0}, "'cell': [4, 3], 'margin': 5", "012345"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_cells(load_grid(cases[i].grid, cases[i].keys), cases[i].cells);
        assert_string_equal(take_log(), "");
    }
}

TEST(pixels_that_are_left_over_are_reported) {
    assert_cells(load_grid((TestGrid){14, 7, 0, 0, 0, 0}, "'cell': [4, 3]"), "012345");
    assert_contains(take_log(), "cells of 4x3 leave 2 pixels at the right and 1 at the bottom");
}

TEST(a_bad_grid_leaves_the_image_whole) {
    const char *const cases[][2] = {
        {"'cell': [19, 3]", "'sheet' must be a grid that fits the 18x11 image"},
        {"'cell': [4, 3], 'rows': 4", "fits the 18x11 image"},
        {"'cell': 4, 'margin': 16384", "fits the 18x11 image"},
        {"'columns': 3, 'margin': 8", "fits the 18x11 image"},
        {"'columns': 65535, 'spacing': 16384", "fits the 18x11 image"},
        {"'cell': [0, 3]", "'sheet.cell' must be [across, down] or one number for both"},
        {"'cell': [4, 3, 1]", "'sheet.cell' must be"},
        {"'cell': '4x3'", "'sheet.cell' must be"},
        {"'columns': 3, 'margin': -1", "in whole pixels from 0 to 16384"},
        {"'columns': 3, 'spacing': [1, 0.5]", "'sheet.spacing' must be"},
        {"'columns': 3, 'order': 'down'", "must be 'rows' or 'columns', not 'down'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(image_of(load_grid(PADDED, cases[i][0]), 0)->width, 18);
        const char *log = take_log();
        assert_contains(log, as_json(cases[i][1]));
    }
}

static wisp_sprite load_described(const char *name, const char *json) {
    put_text(name, as_json(json));
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, name, WISP_LOAD_KEEP_PIXELS, &sprite), WISP_OK);
    return sprite;
}

TEST(a_grids_own_file_takes_the_same_keys) {
    put_file("padded.png", test_image_encode(paint_grid(PADDED), encode_png));
    assert_cells(load_described("a.json", "{'texture': 'padded.png', 'cell': [4, 3], 'margin': 2, "
                                          "'spacing': 1, 'order': 'columns'}"),
                 "031425");
    assert_string_equal(take_log(), "");
    put_file("tight.png", test_image_encode(paint_grid(TIGHT), encode_png));
    assert_cells(
        load_described("b.json", "{'texture': 'tight.png', 'columns': 3, 'rows': 2, 'order': 7}"),
        "012345");
    assert_contains(take_log(), "\"sheet.order\" must be");
}

// `images` has a digit for each step of each view.
static void assert_images(wisp_sprite sprite, int32_t frame, const char *images) {
    const wisp_sequence_info *sequence = sequence_of(sprite, frame);
    assert_int_equal(sequence->rotations * sequence->steps, strlen(images));
    for (uint32_t i = 0; images[i]; i++)
        assert_int_equal(wisp_get_sequence_image(library, sprite, frame, i / sequence->steps,
                                                 i % sequence->steps),
                         images[i] - '0');
}

TEST(front_and_clockwise_order_the_blocks) {
    const char *const cases[][3] = {
        {"'rotations': 4, 'front': 1", "23456701", ""},
        {"'rotations': 4, 'clockwise': true", "01674523", ""},
        {"'rotations': 4, 'clockwise': true, 'front': 1", "23016745", ""},
        {"'rotations': 4, 'mirror': true, 'to': 5, 'front': 2", "45230123", ""},
        {"'rotations': 3, 'images': [7, 2, 4], 'front': 2", "472", ""},
        {"'rotations': 4, 'front': 4", "01234567", "front' must be a whole number from 0 to 3"},
        {"'rotations': 4, 'mirror': true, 'to': 2, 'front': 1", "0121", "front' must be 0 or 2"},
        {"'to': 1, 'front': 1", "01", "front' has no effect: the sequence has no 'rotations'"},
        {"'to': 1, 'clockwise': true", "01", "clockwise' has no effect"},
        {"'rotations': 8, 'clockwise': 1", "01234567", "clockwise' must be true or false"},
        {"'to': 1, 'images': ['walk']", "01", "from 0 to 7, as these frames have no names"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *settings = text_format("{'sequences': [{%s}]}", cases[i][0]);
        assert_images(load_test_image(test_image_blank(2, 2, 8), settings), 0, cases[i][1]);
        free(settings);
        const char *log = take_log();
        assert_contains(log, as_json(cases[i][2]));
        assert_int_equal(*log != '\0', *cases[i][2] != '\0');
    }
}

// The file lists the frames against the order of their numbers.
static wisp_sprite load_atlas(const char *sequence) {
    const char *const names[] = {"run/3.png", "run/2.png", "run/1.png", "v1.5/idle_1"};
    Writer json = {0};
    write_text(&json, "{'meta': {}, 'frames': {");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        write_format(&json, "'%s': {'frame': {'x': %zu, 'y': 0, 'w': 1, 'h': 1}},", names[i], i);
    write_text(&json, "}}");
    put_text("atlas.json", as_json(writer_text(&json)));
    writer_free(&json);
    put_file("atlas.png", test_image_encode(paint_grid(TIGHT), encode_png));
    char *settings = text_format("{'sequences': [{%s}]}", sequence);
    put_text("atlas.png.json", as_json(settings));
    free(settings);
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, "atlas.png", 0, &sprite), WISP_OK);
    return sprite;
}

TEST(a_sequence_may_name_its_frames) {
    const char *const cases[][3] = {
        {"'images': ['run/1.png', 'v1.5/idle_1', 0, 'run/2']", "2301", ""},
        {"'from': 'run/2', 'to': 'v1.5/idle_1'", "123", ""},
        {"'tag': 'run'", "210", ""},
        {"'tag': 'run', 'to': 1", "01", ""},
        {"'views': ['run', 'run']", "210210", ""},
        {"'images': ['run/4.png']", "0123", "not 'run/4.png' (did you mean 'run/3.png'?)"},
        {"'images': [0, 'something else']", "0123", "[1]' must be a whole number from 0 to 3 or a"},
        {"'images': ['v1']", "0123", "not 'v1'"},
        {"'images': ['']", "0123", "not ''"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const wisp_sprite sprite = load_atlas(cases[i][0]);
        const char *log = take_log();
        assert_contains(log, as_json(cases[i][2]));
        require((*log != '\0') == (*cases[i][2] != '\0'), "%s", log);
        assert_images(sprite, 0, cases[i][1]);
        assert_string_equal(image_of(sprite, 1)->name, "run/2.png");
        wisp_unload_sprite(library, sprite);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_grid_is_cut_by_its_counts_or_its_cell),
        FIXTURE_TEST(pixels_that_are_left_over_are_reported),
        FIXTURE_TEST(a_bad_grid_leaves_the_image_whole),
        FIXTURE_TEST(a_grids_own_file_takes_the_same_keys),
        FIXTURE_TEST(front_and_clockwise_order_the_blocks),
        FIXTURE_TEST(a_sequence_may_name_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
