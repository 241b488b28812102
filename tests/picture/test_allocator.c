// With a host's allocator, each block of the library's comes from it and goes back to it.
#include "tests/picture/scene.h"
#include "tests/support/wad_builder.h"

enum { MOST_BLOCKS = 4096 };

static void *blocks[MOST_BLOCKS];
static size_t block_count, largest_size, allowed_size;

static void *keep(void *block, size_t size) {
    require(block && size > 0 && block_count < MOST_BLOCKS, "a block of %zu bytes", size);
    largest_size = MAX(largest_size, size);
    return blocks[block_count++] = block;
}

static void *forget(void *block) {
    size_t i = 0;
    while (i < block_count && blocks[i] != block)
        i++;
    require(i < block_count, "the library gave back a block that it never got");
    blocks[i] = blocks[--block_count];
    return block;
}

static void *allocate(void *user, size_t size) {
    assert_ptr_equal(user, blocks);
    return size <= allowed_size ? keep(malloc(size), size) : NULL;
}

static void *resize(void *user, void *block, size_t size) {
    (void)user;
    return size <= allowed_size ? keep(realloc(forget(block), size), size) : NULL;
}

static void release(void *user, void *block) {
    (void)user;
    free(forget(block));
}

static const char *const NAMES[] = {"a.gif", "a.webp",        "a.spr",    "a.png",
                                    "walk",  "doom.wad:MONS", "large.png"};

static void put_files(void) {
    Encoder *const encoders[] = {encode_gif, encode_webp, encode_spr, encode_png};
    for (size_t i = 0; i < COUNT_OF(encoders); i++)
        put_file(NAMES[i],
                 test_image_encode(test_image_colors(8, 2, (Rgba[]){RED, BLUE}), encoders[i]));
    put_text("a.png.json", as_json("{'shadow': true, 'lit': true, 'origin': 'feet', 'typo': 1}"));
    put_file("walk/1.png", test_image_encode(test_image_solid(8, 8, RED), encode_png));
    put_file("doom.wad", wad_monster());
    put_file("large.png", test_image_encode(test_image_solid(1024, 1024, RED), encode_png));
}

// The fixture's log would allocate too, where the test shares common/ with the library.
static wisp_quake *start_with_allocator(size_t largest_allowed) {
    allowed_size = largest_allowed;
    assert_int_equal(
        wisp_set_allocator(&(wisp_allocator){blocks, allocate, resize, .release = release}),
        WISP_OK);
    static wisp_host host;
    host = fixture_host();
    host.log = NULL;
    wisp_quake *quake;
    assert_int_equal(
        wisp_quake_create(&(wisp_quake_desc){&host, .load_gl = headless_load_gl}, &quake), WISP_OK);
    return quake;
}

static void stop_and_count_blocks(wisp_quake *quake) {
    wisp_quake_destroy(quake);
    assert_int_equal(wisp_set_allocator(NULL), WISP_OK);
    assert_int_equal(block_count, 0);
}

TEST(loading_and_drawing_give_back_every_block) {
    put_files();
    wisp_quake *quake = start_with_allocator(SIZE_MAX);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_int_equal(wisp_quake_precache(quake, NAMES[i], NULL, NULL), WISP_OK);
        wisp_quake_add_static(quake, &(wisp_quake_entity){NAMES[i], .origin = {64, 0, 0}});
    }
    wisp_quake_options(quake)->upload_bytes = 0;
    assert_int_equal(wisp_quake_prepare_frame(quake, &scene.view), WISP_OK);
    assert_int_equal(wisp_quake_draw_opaque(quake), WISP_OK);
    assert_int_equal(wisp_quake_draw_blended(quake), WISP_OK);
    wisp_quake_run_command(quake, &(const char *){"wisp_reload"}, 1);
    assert_true(largest_size >= (size_t)1024 * 1024 * sizeof(Rgba));
    stop_and_count_blocks(quake);
}

TEST(a_refusal_is_a_lack_of_memory) {
    put_files();
    wisp_quake *quake = start_with_allocator(1 << 20);
    assert_int_equal(wisp_quake_precache(quake, "large.png", NULL, NULL), WISP_ERROR_MEMORY);
    stop_and_count_blocks(quake);
    assert_int_equal(wisp_set_allocator(&(wisp_allocator){.allocate = allocate}),
                     WISP_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(loading_and_drawing_give_back_every_block),
        SCENE_TEST(a_refusal_is_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
