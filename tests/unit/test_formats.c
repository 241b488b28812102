// The behaviour that all formats share, and JPEG, BMP and TGA.
#include "sprites/formats/table.h"
#include "tests/support/ase_builder.h"
#include "tests/support/fixture.h"
#include "tests/support/wad_builder.h"

#include <stb_image_write.h>

static void append(void *file, void *data, int size) {
    write_bytes(file, data, (size_t)size);
}

static void encode_jpeg(Writer *out, const Animation *still) {
    stbi_write_jpg_to_func(append, out, still->width, still->height, 4, still->pixels, 100);
}

static void encode_bmp(Writer *out, const Animation *still) {
    stbi_write_bmp_to_func(append, out, still->width, still->height, 4, still->pixels);
}

static void encode_tga(Writer *out, const Animation *still) {
    stbi_write_tga_to_func(append, out, still->width, still->height, 4, still->pixels);
}

static const struct {
    const char *format;
    Encoder *encode;
} FORMATS[] = {{"gif", encode_gif}, {"apng", encode_png},  {"webp", encode_webp},
               {"spr", encode_spr}, {"jpeg", encode_jpeg}, {"bmp", encode_bmp},
               {"tga", encode_tga}};
enum { BROWSER_FORMATS = 3 };

static Writer sample(size_t format) {
    TestImage picture = test_image_colors(32, 2, (Rgba[]){RED, GREEN});
    test_image_fill(&picture, 0, RECT(0, 16, 32, 16), BLUE);
    return test_image_encode(picture, FORMATS[format].encode);
}

TEST(the_first_bytes_decide_the_format) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const wisp_sprite sprite = load_file(sample(i), NULL);
        assert_string_equal(sprite_of(sprite)->format, FORMATS[i].format);
        assert_int_equal(sprite_of(sprite)->blend,
                         i == 0 ? WISP_BLEND_ALPHA_TEST : WISP_BLEND_ALPHA);
        assert_color(pixel_of(sprite, 0, 5, 3), RED);
        assert_color(pixel_of(sprite, 0, 5, 28), BLUE);
    }
    assert_string_equal(take_log(), "");
}

TEST(delays_of_ten_milliseconds_or_less_become_a_hundred) {
    for (size_t i = 0; i < BROWSER_FORMATS; i++) {
        TestImage picture = test_image_colors(2, 3, (Rgba[]){RED, GREEN, BLUE});
        picture.delays_ms = (uint32_t[]){0, 10, 20};
        picture.plays = 3;
        const wisp_sprite sprite = load_file(test_image_encode(picture, FORMATS[i].encode), NULL);
        assert_near(image_of(sprite, 0)->duration_ms, 100, 0);
        assert_near(image_of(sprite, 1)->duration_ms, 100, 0);
        assert_near(image_of(sprite, 2)->duration_ms, 20, 0);
        assert_near(sequence_of(sprite, 0)->duration, 0.66, 1e-12);
    }
}

// The largest values follow from each format's fields. GIF has 16 bits for hundredths of a second
// and 16 for the repeats after the first play. APNG has 16 for seconds and 31 for plays. WebP has
// 24 for milliseconds and 16 for plays.
TEST(a_delay_or_count_too_large_for_a_format_is_written_as_its_largest) {
    static const double longest_ms[] = {655350, 65535000, 16777215};
    static const uint32_t most_plays[] = {65536, 2147483647, 65535};
    for (size_t i = 0; i < BROWSER_FORMATS; i++) {
        TestImage picture = test_image_colors(2, 2, (Rgba[]){RED, GREEN});
        picture.delays_ms = (uint32_t[]){70010, UINT32_MAX};
        picture.plays = UINT32_MAX;
        const wisp_sprite sprite = load_file(test_image_encode(picture, FORMATS[i].encode), NULL);
        assert_near(image_of(sprite, 0)->duration_ms, 70010, 1e-6);
        assert_near(image_of(sprite, 1)->duration_ms, longest_ms[i], 1e-6);
        assert_int_equal(sequence_of(sprite, 0)->repeat, most_plays[i]);
    }
}

TEST(what_is_no_image_is_named_as_such) {
    Writer text = {0};
    write_text(&text, "<html>404 Not Found, which is no picture</html>");
    assert_int_equal(load_broken(text), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "error: art1: unknown format (not GIF, PNG, WebP, ");
    assert_int_equal(load_broken((Writer){0}), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "error: art2: the file is empty");
}

TEST(a_jpeg_with_too_many_huffman_codes_never_reaches_the_decoder) {
    Writer file = {0};
    write_bytes(&file, "\xff\xd8\xff\xc4\x10\x03\x00", 7);
    for (int i = 0; i < 16 + 16 * 255; i++)
        write_u8(&file, 255);
    assert_int_equal(load_broken(file), WISP_ERROR_DAMAGED);
    assert_contains(take_log(), "art1: a Huffman table is broken");
}

TEST(a_jpeg_whose_scan_stops_inside_a_block_is_read_without_fault) {
    TestImage edges = test_image_solid(64, 16, BLACK); // sharp edges need long codes
    for (int32_t x = 0; x < 64; x += 8)
        test_image_fill(&edges, 0, RECT(x, x / 8, 1 + x / 10, 9), WHITE);
    Writer whole = test_image_encode(edges, encode_jpeg);
    for (size_t missing = 3; missing < 600; missing++) {
        Writer file = {0};
        write_bytes(&file, whole.data, whole.size - missing);
        write_text(&file, "\xff\xd9");
        put_file("short.jpg", file);
        wisp_sprite sprite;
        if (wisp_load_sprite(library, "short.jpg", 0, &sprite) == WISP_OK)
            assert_int_equal(image_of(sprite, 0)->width, 64);
        else
            assert_contains(take_log(), "short.jpg: cannot decode");
        wisp_unload_sprite(library, sprite);
    }
    writer_free(&whole);
}

// Loads the first `size` bytes, with three of them changed if there is a seed. Returns whether that
// logged nothing. If the load fails or finds damage, the log must name the file.
static bool loads_quietly(const char *name, const Writer *original, size_t size, uint64_t *seed) {
    Writer bytes = {0};
    write_bytes(&bytes, original->data, size);
    for (int i = 0; seed && i < 3; i++)
        bytes.data[next_random(seed, (uint32_t)(size < 3000 ? size : 200))] =
            (uint8_t)next_random(seed, 256);
    put_file("odd.wad", bytes);
    wisp_sprite sprite;
    const wisp_status status = wisp_load_sprite(library, name, 0, &sprite);
    const char *log = take_log();
    if (status != WISP_OK || sprite_of(sprite)->damaged)
        assert_contains(log, ": odd.wad");
    wisp_unload_sprite(library, sprite);
    return !*log;
}

TEST(a_file_cut_anywhere_is_never_taken_for_whole) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        Writer file = sample(i);
        size_t quiet = 0;
        for (size_t size = 0; size + 1 < file.size; size += 1 + file.size / 400)
            quiet += loads_quietly("odd.wad", &file, size, NULL);
        // A GIF cut just after its first image lacks only a trailer.
        require(quiet == (i == 0), "%zu cuts of %s passed", quiet, FORMATS[i].format);
        writer_free(&file);
    }
}

// Runs only the decoder, for the fields that the public calls do not show. Destroy the result.
static Sprite *decode_directly(const Writer *file, size_t size) {
    Report report = {.file = "a"};
    Decoding decoding = {
        .file = reader_over(file->data, size), .sprite = sprite_create(), .report = &report};
    assert_true(format_decode(format_recognize(&decoding.file, "a", &report), &decoding));
    warnings_free(&report.warnings);
    return decoding.sprite;
}

TEST(an_aseprite_files_pixel_ratio_is_its_aspect) {
    static const struct {
        uint8_t width, height;
        double aspect;
    } cases[] = {{2, 1, 0.5}, {1, 2, 2}, {3, 3, 1}, {0, 0, 1}, {0, 2, 1}, {2, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Writer file = ase_figure();
        file.data[34] = cases[i].width;
        file.data[35] = cases[i].height;
        Sprite *sprite = decode_directly(&file, file.size);
        assert_near(sprite->aspect, cases[i].aspect, 0);
        sprite_release(sprite);
        writer_free(&file);
    }
}

static bool lacks_trailer(const Writer *file, size_t size) {
    Sprite *sprite = decode_directly(file, size);
    const bool lacks = sprite->lacks_trailer;
    sprite_release(sprite);
    return lacks;
}

TEST(a_missing_trailer_is_recorded) {
    static const size_t trailer_bytes[] = {1, 12}; // GIF's semicolon, and PNG's IEND chunk
    for (size_t i = 0; i < COUNT_OF(trailer_bytes); i++) {
        Writer file = sample(i);
        assert_false(lacks_trailer(&file, file.size));
        assert_true(lacks_trailer(&file, file.size - trailer_bytes[i]));
        writer_free(&file);
    }
}

TEST(scrambled_files_are_refused_by_name_or_load) {
    uint64_t seed = 1;
    const size_t aseprite = COUNT_OF(FORMATS), wad = aseprite + 1;
    for (size_t i = 0; i <= wad; i++) {
        Writer file = i == wad ? wad_monster() : i == aseprite ? ase_figure() : sample(i);
        size_t refused = 0;
        for (int round = 0; round < 200; round++)
            refused +=
                !loads_quietly(i == wad ? "odd.wad:MONS" : "odd.wad", &file, file.size, &seed);
        assert_true(refused > 0);
        writer_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_first_bytes_decide_the_format),
        FIXTURE_TEST(delays_of_ten_milliseconds_or_less_become_a_hundred),
        FIXTURE_TEST(a_delay_or_count_too_large_for_a_format_is_written_as_its_largest),
        FIXTURE_TEST(what_is_no_image_is_named_as_such),
        FIXTURE_TEST(a_jpeg_with_too_many_huffman_codes_never_reaches_the_decoder),
        FIXTURE_TEST(a_jpeg_whose_scan_stops_inside_a_block_is_read_without_fault),
        FIXTURE_TEST(a_file_cut_anywhere_is_never_taken_for_whole),
        FIXTURE_TEST(an_aseprite_files_pixel_ratio_is_its_aspect),
        FIXTURE_TEST(a_missing_trailer_is_recorded),
        FIXTURE_TEST(scrambled_files_are_refused_by_name_or_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
