// Sprites in the host's cache.
#include "sprites/library/library.h"
#include "tests/support/ase_builder.h"
#include "tests/support/memory_cache.h"

#include <libdeflate.h>
#include <stdio.h>

static int set_up(void **state) {
    fixture_set_up(state);
    fixture_restart(memory_cache_host());
    library->renderer_count = 1; // so that pixels stay, as they do until they are uploaded
    return 0;
}

static int tear_down(void **state) {
    fixture_tear_down(state);
    memory_cache_clear();
    return 0;
}

#define CACHE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static wisp_sprite load(const char *name, uint32_t flags) {
    wisp_sprite sprite;
    require(wisp_load_sprite(library, name, flags, &sprite) == WISP_OK, "%s", take_log());
    return sprite;
}

static void describe_image(Writer *text, const Image *image) {
    const wisp_rect trim = image->trim;
    write_format(text, "%dx%d %a %a %a, %d %d %dx%d %s:", image->info.width, image->info.height,
                 image->info.origin[0], image->info.origin[1], image->info.duration_ms, trim.x,
                 trim.y, trim.width, trim.height, hash_digits(image->content).text);
    Hash pixels = {0};
    for (int32_t y = trim.y; y < trim.y + trim.height; y++)
        pixels = hash_bytes(pixels, image_pixel(image, trim.x, y), trim.width * sizeof(Rgba));
    write_format(text, "%s\n", hash_digits(pixels).text);
}

// Loads and unloads it, and gives all that it held as text, for the caller to free.
static char *describe(const char *name) {
    const wisp_sprite handle = load(name, 0);
    const Sprite *sprite = library_asset(library, handle)->sprite;
    Writer text = {0};
    write_format(&text, "%s %d %d %d %d %u\n", sprite->info.format, sprite->info.blend,
                 sprite->info.orientation, sprite->info.filter, sprite->info.phase, sprite->repeat);
    for (size_t i = 0; i < sprite->images.count; i++)
        describe_image(&text, &sprite->images.items[i]);
    for (int32_t i = 0; i < (int32_t)sprite->sequences.count; i++) {
        const wisp_sequence_info *info = sequence_of(handle, i);
        write_format(&text, "%s %u %u %d %u %a\n", info->name, info->from, info->to,
                     info->direction, info->repeat, info->cycle);
    }
    for (size_t i = 0; i < sprite->regions.count; i++) {
        const wisp_region_info *region = &sprite->regions.items[i];
        write_format(&text, "%s %d %d %dx%d\n", region->name, region->rect.x, region->rect.y,
                     region->rect.width, region->rect.height);
    }
    for (size_t i = 0; i < sprite->layers.count; i++) {
        const wisp_layer_info *layer = &sprite->layers.items[i];
        write_format(&text, "%s %d %d %d\n", layer->name, layer->is_group, layer->is_visible,
                     layer->is_reference);
    }
    wisp_unload_sprite(library, handle);
    return (char *)text.data;
}

// Its last image is clear, and the others have a margin.
static Writer make_art(uint32_t count, Encoder *encode) {
    TestImage picture = test_image_blank(8, 6, count);
    for (uint32_t i = 0; i == 0 || i + 1 < count; i++) {
        test_image_fill(&picture, i, RECT(1, 2, 5, 3), RED);
        test_image_fill(&picture, i, RECT(2 + (int32_t)i, 1, 1, 2), BLUE);
    }
    picture.plays = 3;
    return test_image_encode(picture, encode);
}

static void put_sheet(void) {
    put_file("sheet.png", make_art(1, encode_png));
    put_text("sheet.json",
             as_json("{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 6}, 'duration': 30},"
                     "{'frame': {'x': 4, 'y': 0, 'w': 4, 'h': 6}, 'pivot': {'x': 0.1, 'y': 1}}],"
                     "'meta': {'frameTags': [{'name': 'go', 'from': 0, 'to': 1, 'direction': "
                     "'pingpong'}], 'slices': [{'name': 'eye', 'keys': [{'frame': 0, 'bounds': "
                     "{'x': 1, 'y': 2, 'w': 2, 'h': 3}}]}]}}"));
}

TEST(a_sprite_from_the_cache_is_the_one_that_decoding_gives) {
    static const char *const names[] = {"a.gif", "a.apng", "a.webp", "a.ase", "sheet.png"};
    put_file("a.gif", make_art(3, encode_gif));
    put_file("a.apng", make_art(3, encode_png));
    put_file("a.webp", make_art(3, encode_webp));
    put_file("a.ase", ase_figure());
    put_sheet();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *decoded = describe(names[i]), *cached = describe(names[i]);
        assert_string_equal(cached, decoded);
        assert_int_equal(cache_writes, i + 1);
        free(decoded);
        free(cached);
    }
}

TEST(an_entry_follows_content_and_only_the_settings_that_change_pixels) {
    put_file("a", make_art(1, encode_png));
    put_file("b", make_art(1, encode_png));
    put_text("b.json", "{\"scale\": 2}");
    load("a", 0);
    const wisp_sprite sprite = load("b", 0);
    assert_near(sprite_of(sprite)->scale, 2, 0);
    wisp_set_setting(library, sprite, "blend", "\"additive\"");
    assert_int_equal(cache_writes, 1);

    wisp_set_setting(library, sprite, "colorKey", "{\"color\": [255, 0, 0]}");
    assert_rect(library_asset(library, sprite)->sprite->images.items[0].trim, 2, 1, 1, 2);
    wisp_set_setting(library, sprite, "sheet", "{\"columns\": 2}");
    assert_int_equal(sprite_of(sprite)->image_count, 2);
    put_file("b", make_art(3, encode_png));
    wisp_reload_sprite(library, sprite);
    assert_int_equal(sprite_of(sprite)->image_count, 3);

    put_file("c", ase_figure());
    put_text("c.json", as_json("{'skins': {'bare': ['body'], 'hat': ['hat']}}"));
    wisp_sprite hat;
    wisp_load_skin(library, load("c", 0), 1, &hat);
    assert_rect(library_asset(library, hat)->sprite->images.items[0].trim, 0, 0, 16, 8);
}

TEST(a_file_that_warns_does_so_each_time) {
    Writer file = make_art(3, encode_png);
    file.size -= 30;
    put_file("cut", file);
    put_file("uneven", make_art(1, encode_png));
    put_text("uneven.json", "{\"sheet\": {\"columns\": 3}}");
    for (int round = 0; round < 2; round++) {
        free(describe("cut"));
        free(describe("uneven"));
        const char *log = take_log();
        assert_contains(log, "damaged after");
        assert_contains(log, "does not divide");
    }
}

TEST(an_entry_remembers_that_its_file_had_no_trailer) {
    Writer cut = make_art(2, encode_gif);
    cut.size--;
    put_file("art", make_art(3, encode_gif));
    const wisp_sprite sprite = load("art", 0);
    put_file("art", cut);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(wisp_reload_sprite(library, sprite), WISP_ERROR_DAMAGED);
        assert_int_equal(cache_writes, 2);
    }
}

TEST(a_host_that_keeps_pixels_gets_whole_images) {
    put_file("art", make_art(1, encode_png));
    free(describe("art"));
    const wisp_sprite sprite = load("art", 0);
    assert_int_equal(open_entries, 1);
    load("art", WISP_LOAD_KEEP_PIXELS);
    assert_color(pixel_of(sprite, 0, 1, 2), RED);
    assert_color(pixel_of(sprite, 0, 7, 5), CLEAR);
    assert_int_equal(open_entries, 0);
}

TEST(a_damaged_entry_is_rebuilt) {
    put_sheet();
    char *expected = describe("sheet.png");
    Writer *entry = &entries[0].data;
    const size_t size = entry->size;
    for (size_t i = 0; i < 2 * size; i++) {
        if (i < size)
            entry->data[i] ^= 0x10;
        else
            entry->size = i - size;
        char *got = describe("sheet.png");
        assert_string_equal(got, expected);
        assert_int_equal(cache_writes, i + 2);
        free(got);
    }
    free(expected);
}

static void assert_sound(const Sprite *sprite) {
    assert_true(isfinite(sprite->info.bounds.radius));
    for (size_t i = 0; i < sprite->images.count; i++) {
        const Image *image = &sprite->images.items[i];
        assert_in_range(image->trim.x + image->trim.width, 0, image->info.width);
        assert_in_range(image->trim.y + image->trim.height, 0, image->info.height);
        assert_true(image->info.duration_ms > 0);
    }
    for (size_t i = 0; i < sprite->sequences.count; i++)
        assert_in_range(sprite->sequences.items[i].info.to, 0, sprite->images.count - 1);
}

TEST(an_entry_with_a_right_checksum_and_wrong_numbers_does_no_harm) {
    static const uint8_t values[] = {0, 1, 0x7f, 0x80, 0xff};
    put_sheet();
    free(describe("sheet.png"));
    Writer *entry = &entries[0].data, original = {0};
    write_bytes(&original, entry->data, entry->size - 4);
    const uint32_t of_key = libdeflate_crc32(0, entries[0].key, strlen(entries[0].key));
    const size_t tries = original.size * COUNT_OF(values);
    for (size_t i = 0; i < tries; i++) {
        entry->size = 0;
        write_bytes(entry, original.data, original.size);
        entry->data[i / COUNT_OF(values)] = values[i % COUNT_OF(values)];
        write_u32(entry, libdeflate_crc32(of_key, entry->data, entry->size));
        const wisp_sprite sprite = load("sheet.png", 0);
        assert_sound(library_asset(library, sprite)->sprite);
        free(describe("sheet.png"));
        wisp_unload_sprite(library, sprite);
    }
    assert_in_range(cache_writes, 2,
                    tries - 1); // some were refused, and some got past the checksum
    writer_free(&original);
}

// The frames are cropped as they are decoded, unless the host keeps their pixels.
TEST(numbered_frames_are_cached_and_cropping_them_changes_nothing) {
    put_file("a/walk1.png", make_art(1, encode_png));
    put_file("a/walk2.png", test_image_encode(test_image_blank(3, 3, 1), encode_png));
    put_file("a/die1.gif", make_art(1, encode_gif));
    put_text("a.json", as_json("{'colorKey': {'color': [0, 0, 255]}}"));
    char *decoded = describe("a"), *cached = describe("a");
    assert_int_equal(cache_writes, 1);
    assert_contains(decoded, "1 2 5x3"); // the key has cleared the blue, which reached row 1
    assert_string_equal(cached, decoded);
    const wisp_sprite kept = load("a", WISP_LOAD_KEEP_PIXELS);
    char *whole = describe("a");
    assert_string_equal(whole, decoded);
    wisp_unload_sprite(library, kept);
    put_file("a/walk3.png", make_art(1, encode_png));
    assert_int_equal(sprite_of(load("a", 0))->image_count, 4);
    free(decoded);
    free(cached);
    free(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CACHE_TEST(a_sprite_from_the_cache_is_the_one_that_decoding_gives),
        CACHE_TEST(an_entry_follows_content_and_only_the_settings_that_change_pixels),
        CACHE_TEST(a_file_that_warns_does_so_each_time),
        CACHE_TEST(an_entry_remembers_that_its_file_had_no_trailer),
        CACHE_TEST(a_host_that_keeps_pixels_gets_whole_images),
        CACHE_TEST(numbered_frames_are_cached_and_cropping_them_changes_nothing),
        CACHE_TEST(a_damaged_entry_is_rebuilt),
        CACHE_TEST(an_entry_with_a_right_checksum_and_wrong_numbers_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
