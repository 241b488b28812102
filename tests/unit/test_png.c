#include "tests/support/fixture.h"

#include <ctype.h>
#include <libdeflate.h>
#include <stb_image.h>

enum { NONE, BACKGROUND, PREVIOUS };
enum { SOURCE, OVER };

typedef struct Apng {
    Writer file;
    uint32_t sequence;
    bool has_image_data;
} Apng;

static void chunk(Writer *file, const char *type, Writer body) {
    png_write_chunk(file, type, &body);
    writer_free(&body);
}

static Writer words(size_t count, const uint32_t *values) {
    Writer body = {0};
    for (size_t i = 0; i < count; i++)
        write_u32_be(&body, values[i]);
    return body;
}

static Writer bytes(size_t count, const char *values) {
    Writer body = {0};
    write_bytes(&body, values, count);
    return body;
}

static Writer png_begin(uint32_t width, uint32_t height, uint8_t depth, uint8_t type) {
    Writer file = bytes(8, "\x89PNG\r\n\x1a\n"), header = words(2, (uint32_t[]){width, height});
    write_bytes(&header, (uint8_t[]){depth, type, 0, 0, 0}, 5);
    chunk(&file, "IHDR", header);
    return file;
}

static wisp_sprite png_end(Writer file) {
    chunk(&file, "IEND", (Writer){0});
    return load_file(file, NULL);
}

static Apng apng_begin(uint32_t frames, uint32_t plays) {
    Apng apng = {.file = png_begin(2, 1, 8, 6)};
    chunk(&apng.file, "acTL", words(2, (uint32_t[]){frames, plays}));
    return apng;
}

static void apng_data(Apng *apng, uint32_t width, Rgba color) {
    Writer body = apng->has_image_data ? words(1, (uint32_t[]){apng->sequence++}) : (Writer){0};
    png_write_rows(&body, (Rgba[]){color, color}, (int32_t)width, 1);
    chunk(&apng->file, apng->has_image_data ? "fdAT" : "IDAT", body);
    apng->has_image_data = true;
}

// Begins a frame that is one row of `width` pixels, starts at x and lasts 1/4 s.
static void apng_control(Apng *apng, uint32_t x, uint32_t width, uint8_t dispose, uint8_t blend) {
    Writer body = words(6, (uint32_t[]){apng->sequence++, width, 1, x, 0, 1 << 16 | 4});
    write_bytes(&body, (uint8_t[]){dispose, blend}, 2);
    chunk(&apng->file, "fcTL", body);
}

static void apng_frame(Apng *apng, uint32_t x, uint32_t width, uint8_t dispose, uint8_t blend,
                       Rgba color) {
    apng_control(apng, x, width, dispose, blend);
    apng_data(apng, width, color);
}

TEST(a_frame_blends_over_the_canvas_or_replaces_it) {
    Apng apng = apng_begin(3, 5);
    apng_frame(&apng, 0, 2, NONE, SOURCE, RGBA(255, 0, 0, 128));
    apng_frame(&apng, 0, 1, NONE, OVER, RGBA(0, 0, 255, 128));
    apng_frame(&apng, 1, 1, NONE, SOURCE, RGBA(0, 0, 255, 128));
    const wisp_sprite sprite = png_end(apng.file);
    // Alpha is 1/2 + 1/4, of which blue has two thirds.
    assert_color(pixel_of(sprite, 2, 0, 0), RGBA(85, 0, 170, 191));
    assert_color(pixel_of(sprite, 2, 1, 0), RGBA(0, 0, 255, 128));
    assert_near(image_of(sprite, 1)->duration_ms, 250, 0);
    assert_int_equal(sequence_of(sprite, 0)->repeat, 5);
    assert_string_equal(sprite_of(sprite)->format, "apng");
}

TEST(each_disposal_leaves_its_own_canvas) {
    const Rgba left_behind[] = {[NONE] = GREEN, [BACKGROUND] = CLEAR, [PREVIOUS] = RED};
    for (int dispose = NONE; dispose <= PREVIOUS; dispose++) {
        Apng apng = apng_begin(3, 0);
        apng_frame(&apng, 0, 2, NONE, SOURCE, RED);
        apng_frame(&apng, 0, 1, (uint8_t)dispose, SOURCE, GREEN);
        apng_frame(&apng, 1, 1, NONE, SOURCE, BLUE);
        assert_color(pixel_of(png_end(apng.file), 2, 0, 0), left_behind[dispose]);
    }
}

TEST(a_default_image_outside_the_animation_is_left_out) {
    Apng apng = apng_begin(1, 0);
    apng_data(&apng, 2, RED);
    apng_frame(&apng, 1, 1, NONE, OVER, GREEN);
    const wisp_sprite sprite = png_end(apng.file);
    assert_int_equal(sprite_of(sprite)->image_count, 1);
    assert_color(pixel_of(sprite, 0, 0, 0), CLEAR);
    assert_color(pixel_of(sprite, 0, 1, 0), GREEN);
}

TEST(the_first_frame_control_may_come_before_the_animation_control) {
    Apng apng = {.file = png_begin(2, 1, 8, 6)};
    apng_control(&apng, 0, 2, NONE, SOURCE);
    chunk(&apng.file, "acTL", words(2, (uint32_t[]){2, 0}));
    apng_data(&apng, 2, RED);
    apng_frame(&apng, 0, 2, NONE, SOURCE, GREEN);
    assert_int_equal(sprite_of(png_end(apng.file))->image_count, 2);
}

TEST(a_break_keeps_the_frames_before_it) {
    for (int fault = 0; fault < 4; fault++) {
        Apng apng = apng_begin(3, 0);
        apng_frame(&apng, 0, 2, NONE, SOURCE, RED);
        apng_frame(&apng, 0, 2, NONE, SOURCE, GREEN);
        apng.sequence += fault == 0;
        apng_frame(&apng, fault == 1, 2, NONE, SOURCE, BLUE); // fault 1 puts it outside the canvas
        apng.file.data[apng.file.size - 6] ^= fault == 2;
        apng.file.size -= fault == 3 ? 6 : 0;
        const wisp_sprite sprite = load_file(apng.file, NULL);
        assert_int_equal(sprite_of(sprite)->image_count, 2);
        assert_true(sprite_of(sprite)->damaged);
        assert_contains(take_log(), "damaged after 2 images");
    }
}

// Adds an IDAT chunk that holds the rows uncompressed.
static void stored_rows(Writer *file, size_t count, const char *rows) {
    Writer body = bytes(3, "\x78\x01\x01");
    write_u16(&body, (uint32_t)count);
    write_u16(&body, (uint32_t)~count);
    write_bytes(&body, rows, count);
    write_u32_be(&body, libdeflate_adler32(1, rows, count));
    chunk(file, "IDAT", body);
}

TEST(indexed_gray_and_deep_pixels_become_rgba) {
    Writer indexed = png_begin(3, 1, 2, 3), gray = png_begin(2, 1, 4, 0),
           deep = png_begin(1, 1, 16, 2);
    chunk(&indexed, "PLTE", bytes(6, "\xff\0\0\0\xff\0"));
    chunk(&indexed, "tRNS", bytes(1, "\x80"));
    stored_rows(&indexed, 2, "\0\x1c"); // 0, 1 and 3, which the palette lacks
    wisp_sprite sprite = png_end(indexed);
    assert_color(pixel_of(sprite, 0, 0, 0), RGBA(255, 0, 0, 128));
    assert_color(pixel_of(sprite, 0, 1, 0), GREEN);
    assert_color(pixel_of(sprite, 0, 2, 0), BLACK);
    assert_string_equal(sprite_of(sprite)->format, "png");

    chunk(&gray, "tRNS", bytes(2, "\0\x0f"));
    stored_rows(&gray, 2, "\0\x5f");
    sprite = png_end(gray);
    assert_color(pixel_of(sprite, 0, 0, 0), RGB(85, 85, 85));
    assert_int_equal(pixel_of(sprite, 0, 1, 0).a, 0);

    stored_rows(&deep, 7, "\0\x10\x10\x80\x80\xff\xff");
    assert_color(pixel_of(png_end(deep), 0, 0, 0), RGB(16, 128, 255));
}

// Adds the chunks that `letters` stand for to a picture of two pixels, indexes 0 and 1. A
// lower-case letter is the same chunk with a wrong checksum.
static Writer png_of_chunks(const char *letters) {
    Writer file = png_begin(2, 1, 8, 3);
    for (; *letters; letters++) {
        const int letter = toupper(*letters);
        if (letter == 'P' || letter == 'Q') // red and green, or else blue and blue
            chunk(&file, "PLTE", bytes(6, letter == 'P' ? "\xff\0\0\0\xff\0" : "\0\0\xff\0\0\xff"));
        else if (letter == 'T' || letter == 'U') // makes the first, or else the second, transparent
            chunk(&file, "tRNS", bytes(2, letter == 'T' ? "\0\xff" : "\xff\0"));
        else if (letter == 'G')
            chunk(&file, "grAb", words(2, (uint32_t[]){5, (uint32_t)-30}));
        else if (letter == 'A')
            chunk(&file, "acTL", words(2, (uint32_t[]){2, 0}));
        else
            stored_rows(&file, 3, "\0\0\1");
        file.data[file.size - 1] ^= letter != *letters;
    }
    chunk(&file, "IEND", (Writer){0});
    return file;
}

// The pixels are those that Chromium shows.
TEST(a_damaged_misplaced_or_repeated_optional_chunk_is_ignored_with_a_warning) {
    const struct {
        const char *chunks, *warning;
        Rgba first;
    } cases[] = {
        {"PtD", "its tRNS chunk has a wrong checksum", RED},
        {"gPD", "its grAb chunk has a wrong checksum", RED},
        {"aPD", "its acTL chunk has a wrong checksum", RED},
        {"PDT", "tRNS chunk is misplaced or repeated", RED},
        {"TPD", "tRNS chunk is misplaced or repeated", RED},
        {"PTUD", "tRNS chunk is misplaced or repeated", RGBA(255, 0, 0, 0)},
        {"PDQ", "its PLTE chunk is repeated", RED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const wisp_sprite sprite = load_file(png_of_chunks(cases[i].chunks), NULL);
        assert_color(premultiplied(pixel_of(sprite, 0, 0, 0)), premultiplied(cases[i].first));
        assert_color(pixel_of(sprite, 0, 1, 0), GREEN);
        assert_near(image_of(sprite, 0)->origin[0], 1, 0);
        assert_false(sprite_of(sprite)->damaged);
        assert_contains(take_log(), cases[i].warning);
    }
    assert_int_equal(load_broken(png_of_chunks("pD")), WISP_ERROR_DAMAGED);
    assert_int_equal(load_broken(png_of_chunks("Pd")), WISP_ERROR_DAMAGED);
}

TEST(a_wrong_or_missing_zlib_checksum_does_no_harm) {
    for (size_t checksum_bytes = 0; checksum_bytes <= 4; checksum_bytes += 4) {
        Writer file = png_begin(1, 1, 8, 0);
        chunk(&file, "IDAT", bytes(9 + checksum_bytes, "\x78\x01\x01\x02\0\xfd\xff\0\x50oops"));
        assert_color(pixel_of(png_end(file), 0, 0, 0), GRAY(0x50));
    }
}

TEST(a_grab_chunk_gives_every_image_its_origin_unless_a_setting_does) {
    Apng apng = apng_begin(2, 0);
    chunk(&apng.file, "grAb", words(2, (uint32_t[]){5, (uint32_t)-30}));
    apng_frame(&apng, 0, 2, NONE, SOURCE, RED);
    apng_frame(&apng, 0, 2, NONE, SOURCE, GREEN);
    const wisp_image_info *images[] = {image_of(png_end(apng.file), 1),
                                       image_of(load_file(png_of_chunks("GPD"), NULL), 0)};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        assert_near(images[i]->origin[0], 5, 0);
        assert_near(images[i]->origin[1], -30, 0);
    }
    const wisp_sprite moved = load_file(png_of_chunks("GPD"), "{'origin': [2, 3]}");
    assert_near(image_of(moved, 0)->origin[1], 3, 0);
    assert_string_equal(take_log(), "");
}

TEST(a_frame_count_outside_the_formats_range_leaves_a_still) {
    for (uint32_t top_bit = 0; top_bit <= 1; top_bit++) {
        Apng apng = apng_begin(top_bit << 31, 0);
        apng_data(&apng, 2, RED);
        apng_frame(&apng, 0, 2, NONE, SOURCE, GREEN);
        assert_color(pixel_of(png_end(apng.file), 0, 0, 0), RED);
        assert_contains(take_log(), "an acTL chunk is misplaced or not valid");
    }
}

TEST(frames_beyond_the_promised_number_are_left_out) {
    for (int has_default_image = 0; has_default_image <= 1; has_default_image++) {
        Apng apng = apng_begin(2, 0);
        if (has_default_image)
            apng_data(&apng, 2, WHITE);
        apng_frame(&apng, 0, 2, NONE, SOURCE, RED);
        apng_frame(&apng, 0, 2, NONE, SOURCE, GREEN);
        apng_frame(&apng, 0, 2, NONE, SOURCE, BLUE);
        apng_frame(&apng, 0, 2, NONE, SOURCE, BLUE);
        const wisp_sprite sprite = png_end(apng.file);
        assert_int_equal(sprite_of(sprite)->image_count, 2);
        assert_color(pixel_of(sprite, 1, 0, 0), GREEN);
        assert_false(sprite_of(sprite)->damaged);
        assert_contains(take_log(), "more frames than the 2 that it promises");
    }
}

// Random bytes under random filters. stb_image, reading the file directly, gives the expected
// pixels.
static Writer random_png(uint32_t width, uint32_t height, uint8_t depth, uint8_t type,
                         bool is_interlaced, uint64_t *seed) {
    static const uint32_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    static const uint32_t passes[][4] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                         {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0, 0, 1, 1}};
    Writer file = bytes(8, "\x89PNG\r\n\x1a\n"), header = words(2, (uint32_t[]){width, height});
    write_bytes(&header, (uint8_t[]){depth, type, 0, 0, is_interlaced}, 5);
    chunk(&file, "IHDR", header);
    Writer palette = {0}, rows = {0};
    while (type == 3 && palette.size < 768)
        write_u8(&palette, next_random(seed, 256));
    if (type == 3)
        chunk(&file, "PLTE", palette);
    if (type <= 3) // makes the first two palette entries, or the colour black, transparent
        chunk(&file, "tRNS", bytes(type == 2 ? 6 : 2, "\0\0\0\0\0\0"));
    for (int pass = is_interlaced ? 0 : 7; pass < (is_interlaced ? 7 : 8); pass++) {
        const uint32_t *steps = passes[pass], across = (width + steps[2] - 1 - steps[0]) / steps[2];
        for (uint32_t y = steps[1]; across > 0 && y < height; y += steps[3]) {
            write_u8(&rows, next_random(seed, 5));
            for (uint32_t bit = 0; bit < across * channels[type] * depth; bit += 8)
                write_u8(&rows, y == 0 && bit < 48 ? 0 : next_random(seed, 256));
        }
    }
    stored_rows(&file, rows.size, (const char *)rows.data);
    writer_free(&rows);
    chunk(&file, "IEND", (Writer){0});
    return file;
}

TEST(every_type_depth_filter_and_interlace_comes_through_unchanged) {
    static const uint8_t kinds[][2] = {{1, 0}, {2, 0},  {4, 0},  {8, 0}, {16, 0},
                                       {8, 2}, {16, 2}, {1, 3},  {2, 3}, {4, 3},
                                       {8, 3}, {8, 4},  {16, 4}, {8, 6}, {16, 6}};
    uint64_t seed = 1;
    for (size_t i = 0; i < 20 * COUNT_OF(kinds); i++) {
        const uint8_t *kind = kinds[i / 20];
        int width = 1 + (int)next_random(&seed, 20), height = 1 + (int)next_random(&seed, 20);
        const Writer file = random_png(width, height, kind[0], kind[1], i % 2, &seed);
        uint8_t *expected =
            stbi_load_from_memory(file.data, (int)file.size, &width, &height, NULL, 4);
        require(expected, "%s", stbi_failure_reason());
        const uint8_t *got = image_of(load_file(file, NULL), 0)->pixels;
        require(memcmp(got, expected, sizeof(Rgba) * width * height) == 0,
                "%dx%d of depth %d, type %d, interlace %zu", width, height, kind[0], kind[1],
                i % 2);
        free(expected);
    }
}

TEST(an_unknown_filter_or_a_missing_row_is_damage) {
    Writer filtered = png_begin(1, 1, 8, 0), lacking = png_begin(1, 2, 8, 0);
    stored_rows(&filtered, 2, "\5\0");
    stored_rows(&lacking, 3, "\0\0\0");
    chunk(&filtered, "IEND", (Writer){0});
    chunk(&lacking, "IEND", (Writer){0});
    assert_int_equal(load_broken(filtered), WISP_ERROR_DAMAGED);
    assert_int_equal(load_broken(lacking), WISP_ERROR_DAMAGED);
}

TEST(data_far_beyond_the_header_is_refused) {
    Writer file = png_begin(1, 1, 8, 6), body = {0};
    TestImage large = test_image_blank(2048, 2048, 1);
    png_write_rows(&body, large.pixels, large.width, large.height);
    test_image_free(&large);
    chunk(&file, "IDAT", body);
    assert_int_equal(load_broken(file), WISP_ERROR_DAMAGED);
    assert_int_equal(load_broken(png_begin(1, 4000000000U, 8, 6)), WISP_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_frame_blends_over_the_canvas_or_replaces_it),
        FIXTURE_TEST(each_disposal_leaves_its_own_canvas),
        FIXTURE_TEST(a_default_image_outside_the_animation_is_left_out),
        FIXTURE_TEST(the_first_frame_control_may_come_before_the_animation_control),
        FIXTURE_TEST(a_break_keeps_the_frames_before_it),
        FIXTURE_TEST(indexed_gray_and_deep_pixels_become_rgba),
        FIXTURE_TEST(a_damaged_misplaced_or_repeated_optional_chunk_is_ignored_with_a_warning),
        FIXTURE_TEST(a_wrong_or_missing_zlib_checksum_does_no_harm),
        FIXTURE_TEST(a_grab_chunk_gives_every_image_its_origin_unless_a_setting_does),
        FIXTURE_TEST(a_frame_count_outside_the_formats_range_leaves_a_still),
        FIXTURE_TEST(frames_beyond_the_promised_number_are_left_out),
        FIXTURE_TEST(every_type_depth_filter_and_interlace_comes_through_unchanged),
        FIXTURE_TEST(an_unknown_filter_or_a_missing_row_is_damage),
        FIXTURE_TEST(data_far_beyond_the_header_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
