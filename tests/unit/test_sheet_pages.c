// Packed sheets of several pages, in the layouts of Phaser 3 and PixiJS.
#include "tests/support/named_sprites.h"

#define PIXEL "'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}"

// The second page's frame is rotated and trimmed: red and green lie side by side on the page, so
// green is above red in the image.
static void put_phaser_sheet(void) {
    put_solid_png("gfx/hero-0.png", 1, 1, BLUE);
    put_file("gfx/hero-1.png", test_image_encode(test_image_quarters(2), encode_png));
    put_text("gfx/hero.json",
             as_json("{'textures': [{'image': 'hero-0.png', 'frames': ["
                     "{'filename': 'run/2.png', " PIXEL "}, {'filename': 'die/1.png', " PIXEL "}]},"
                     "{'image': 'hero-1.png', 'frames': [{'filename': 'run/1.png', 'rotated': true,"
                     " 'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 2}, 'anchor': {'x': 0.25, 'y': 1},"
                     " 'spriteSourceSize': {'x': 2, 'y': 1, 'w': 1, 'h': 2},"
                     " 'sourceSize': {'w': 4, 'h': 3}}]}], 'meta': {'version': '3.0'}}"));
}

static const char *const NAMES[] = {"gfx/hero.json", "gfx/hero-0.png", "gfx/hero-1.png"};

TEST(the_json_and_each_page_give_the_same_sprite) {
    put_phaser_sheet();
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const wisp_sprite sprite = load_named(NAMES[i]);
        assert_string_equal(sequences_of(sprite), "[]1,2,0 [die]1 [run]2,0");
        assert_color(pixel_of(sprite, 1, 0, 0), BLUE);
        assert_color(pixel_of(sprite, 2, 2, 1), GREEN);
        assert_color(pixel_of(sprite, 2, 2, 2), RED);
        assert_color(pixel_of(sprite, 2, 1, 1), CLEAR);
        assert_true(image_of(sprite, 2)->origin[0] == 1 && image_of(sprite, 2)->origin[1] == 3);
    }
    assert_string_equal(take_log(), "");
}

TEST(all_names_share_the_settings_of_the_json_or_else_of_the_first_page) {
    put_phaser_sheet();
    for (int scale = 2; scale <= 3; scale++) {
        put_text(scale == 2 ? "gfx/hero-0.png.json" : "gfx/hero.json.json",
                 scale == 2 ? "{\"scale\": 2}" : "{\"scale\": 3}");
        for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
            const wisp_sprite sprite = load_named(NAMES[i]);
            assert_near(sprite_of(sprite)->scale, scale, 0);
            wisp_unload_sprite(library, sprite);
        }
        hide_file("gfx/hero-0.png.json");
    }
}

TEST(a_picture_that_the_sheet_does_not_list_stays_whole) {
    put_phaser_sheet();
    put_solid_png("gfx/hero.png", 5, 5, RED);
    put_solid_png("gfx/hero-2.png", 5, 5, RED);
    assert_int_equal(image_of(load_named("gfx/hero.png"), 0)->width, 5);
    assert_int_equal(image_of(load_named("gfx/hero-2.png"), 0)->width, 5);
    assert_string_equal(take_log(), "");
}

TEST(a_missing_broken_or_small_page_is_named) {
    for (size_t page = 1; page <= 2; page++) {
        put_phaser_sheet();
        hide_file(NAMES[page]);
        assert_load_fails("gfx/hero.json", WISP_ERROR_NOT_FOUND,
                          page == 1 ? "its image \"hero-0.png\": file not found"
                                    : "its image \"hero-1.png\": file not found");
        put_text(NAMES[page], "\x89PNG\r\n\x1a\n");
        assert_load_fails("gfx/hero.json", WISP_ERROR_DAMAGED,
                          page == 1 ? "in hero-0.png: " : "in hero-1.png: ");
        put_text(NAMES[page], "");
        assert_load_fails("gfx/hero.json", WISP_ERROR_FORMAT,
                          page == 1 ? "in hero-0.png: the file is empty"
                                    : "in hero-1.png: the file is empty");
    }
    put_solid_png("gfx/hero-1.png", 1, 1, RED);
    assert_load_fails("gfx/hero.json", WISP_ERROR_DAMAGED,
                      "frame 0 (\"run/1.png\") of hero-1.png: it lies outside the image");
}

TEST(a_saved_page_shows_and_a_half_saved_file_keeps_the_last_version) {
    put_phaser_sheet();
    const wisp_sprite sprite = load_named("gfx/hero-0.png");
    put_solid_png("gfx/hero-1.png", 2, 2, YELLOW);
    announce_change("gfx/hero-1.png");
    assert_color(pixel_of(sprite, 2, 2, 1), YELLOW);
    const char *const files[] = {"gfx/hero-1.png", "gfx/hero.json"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put_text(files[i], "");
        announce_change(files[i]);
        assert_contains(take_log(), "empty");
        assert_color(pixel_of(sprite, 2, 2, 1), YELLOW);
    }
}

// `frame` is the one frame of each page.
static void put_pages(uint32_t count, const char *image, const char *frame) {
    Writer json = {0};
    write_text(&json, "{'textures': [{'image': 'a.png', 'frames': []},");
    for (uint32_t i = 1; i < count; i++)
        write_format(&json, "{'image': '%s', 'frames': [{%s}]},", image, frame);
    write_text(&json, "]}");
    put_text("many.json", as_json(writer_text(&json)));
    writer_free(&json);
}

TEST(limits_count_over_all_pages_and_no_page_leaves_the_search_path) {
    put_solid_png("a.png", 1, 1, RED);
    put_pages(1025, "a.png", PIXEL);
    assert_load_fails("many.json", WISP_ERROR_LIMIT, "over the limit of 1024 pages");
    put_pages(34, "a.png", PIXEL ", 'sourceSize': {'w': 8192, 'h': 8192}"); // 33 * 2^26 pixels
    assert_load_fails("many.json", WISP_ERROR_LIMIT,
                      "33 frames of 8192x8192 are 2214592512 pixels");
    put_solid_png("../secret.png", 1, 1, RED);
    put_pages(2, "../secret.png", PIXEL);
    assert_load_fails("many.json", WISP_ERROR_NOT_FOUND, "its image \"../secret.png\"");
    put_pages(2, "", PIXEL);
    assert_load_fails("many.json", WISP_ERROR_DAMAGED, "page 1 names no \"image\"");
}

static void put_related_packs(void) {
    put_solid_png("p-0.png", 1, 1, RED);
    put_solid_png("p-1.png", 1, 1, GREEN);
    put_text("p-0.json", as_json("{'frames': {'go_2': {" PIXEL "}},"
                                 "'animations': {'go': ['go_1', 'go_2']}, 'meta': {'image': "
                                 "'p-0.png', 'related_multi_packs': ['p-0.json', 'p-1.json']}}"));
    put_text("p-1.json", as_json("{'frames': {'go_1': {" PIXEL "}}, 'meta': {'image': 'p-1.png', "
                                 "'related_multi_packs': ['p-0.json']}}"));
}

TEST(related_packs_add_their_frames_after_the_sheets_own) {
    put_related_packs();
    const wisp_sprite first = load_named("p-0.json"), second = load_named("p-1.png");
    assert_string_equal(sequences_of(first), "[]1,0 [go]1,0");
    assert_color(pixel_of(first, 1, 0, 0), GREEN);
    assert_string_equal(sequences_of(second), "[]0,1 [go]0,1");
    assert_color(pixel_of(second, 1, 0, 0), RED);
    assert_string_equal(take_log(), "");
    put_text("p-1.json", as_json("{'frames': {'go_1': {" PIXEL "}, 'go_3': {" PIXEL "}}, "
                                 "'meta': {'image': 'p-1.png'}}"));
    announce_change("p-1.json");
    assert_string_equal(sequences_of(first), "[]1,0,2 [go]1,0");
}

TEST(a_sheet_loads_without_a_related_pack_but_never_loses_one) {
    put_related_packs();
    hide_file("p-1.json");
    const wisp_sprite sprite = load_named("p-0.json");
    assert_contains(take_log(), "its related pack \"p-1.json\": file not found; loading without");
    put_related_packs();
    announce_change("p-1.json");
    assert_int_equal(sprite_of(sprite)->image_count, 2);
    put_text("p-1.json", "{\"frames\": ");
    announce_change("p-1.json");
    assert_contains(take_log(), "its related pack \"p-1.json\": broken JSON at line 1");
    assert_int_equal(sprite_of(sprite)->image_count, 2);
}

// A cache of one entry.
static struct {
    Writer key, entry;
    uint32_t hits;
} cache;

static bool read_cache(void *user, const char *key, wisp_file *file) {
    (void)user;
    const bool is_hit = strcmp(key, writer_text(&cache.key)) == 0;
    *file = (wisp_file){.data = cache.entry.data, .size = cache.entry.size};
    cache.hits += is_hit;
    return is_hit;
}

static void release_cache(void *user, const wisp_file *file) {
    (void)user, (void)file;
}

static void write_cache(void *user, const char *key, const void *data, size_t size) {
    (void)user;
    writer_free(&cache.key);
    writer_free(&cache.entry);
    write_text(&cache.key, key);
    write_bytes(&cache.entry, data, size);
}

TEST(the_cache_keeps_the_order_of_frames_and_notices_a_change_to_any_page) {
    fixture_restart((wisp_host){
        .read_cache = read_cache, .release_cache = release_cache, .write_cache = write_cache});
    put_phaser_sheet();
    for (uint32_t load = 0; load < 3; load++) {
        if (load == 2)
            put_solid_png("gfx/hero-1.png", 2, 2, YELLOW);
        wisp_sprite sprite;
        assert_int_equal(wisp_load_sprite(library, "gfx/hero.json", 0, &sprite), WISP_OK);
        assert_string_equal(sequences_of(sprite), "[]1,2,0 [die]1 [run]2,0");
        assert_string_equal(image_of(sprite, 2)->name, "run/1.png");
        assert_int_equal(cache.hits, load > 0);
        wisp_unload_sprite(library, sprite);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_json_and_each_page_give_the_same_sprite),
        FIXTURE_TEST(all_names_share_the_settings_of_the_json_or_else_of_the_first_page),
        FIXTURE_TEST(a_picture_that_the_sheet_does_not_list_stays_whole),
        FIXTURE_TEST(a_missing_broken_or_small_page_is_named),
        FIXTURE_TEST(a_saved_page_shows_and_a_half_saved_file_keeps_the_last_version),
        FIXTURE_TEST(limits_count_over_all_pages_and_no_page_leaves_the_search_path),
        FIXTURE_TEST(related_packs_add_their_frames_after_the_sheets_own),
        FIXTURE_TEST(a_sheet_loads_without_a_related_pack_but_never_loses_one),
        FIXTURE_TEST(the_cache_keeps_the_order_of_frames_and_notices_a_change_to_any_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
