// The memory budget bounds what is allocated, after any history, in a host that only draws frames.
#include "engine/platform/jobs.h"
#include "tests/picture/limited_driver.h"
#include "tests/support/fake_jobs.h"

#include <stdio.h>

enum { PAGE_SIDE = 512, FILES = 40, MOST_FRAMES = 100000, KIB = 1 << 10 };
// Four bytes for each texel of three mip levels.
enum { PAGE_BYTES = PAGE_SIDE * PAGE_SIDE * 4 * (16 + 4 + 1) / 16 };

static void prepare_frame(void) {
    assert_int_equal(wisp_set_options(scene.renderer, &scene.options), WISP_OK);
    assert_int_equal(wisp_prepare_frame(scene.renderer, &scene.view, NULL, 0), WISP_OK);
}

// Returns the number of frames.
static int settle(void) {
    int frames = 0;
    do {
        run_all_jobs();
        prepare_frame();
        require(++frames < MOST_FRAMES || job_count == 0, "it does not settle");
    } while (!stats()->is_settled);
    return frames;
}

// The built-in sprites are outside the budget, and take under 20 KiB.
static void assert_within_bounds(void) {
    const double allocated = (double)stats()->allocated_bytes, extra = PAGE_BYTES + 30 * KIB;
    const double total = (double)scene.options.sprite_memory_total;
    const double used = (double)stats()->texture_bytes;
    require(used <= total && allocated <= 1.25 * total + extra &&
                allocated <= 1.5 * used + (double)scene.options.spare_bytes + extra,
            "%.0f bytes hold %.0f under a cap of %.0f", allocated, used, total);
}

static wisp_sprite load_numbered(uint32_t number) {
    char name[16];
    snprintf(name, sizeof name, "%u", number);
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, name, 0, &sprite), WISP_OK);
    return sprite;
}

// Compression keeps these colours exactly.
static Rgba color_of(uint32_t number) {
    static const uint8_t levels[] = {0, 82, 173, 255}, greens[] = {65, 130, 190, 255};
    return RGB(levels[number % 4], greens[number / 4 % 4], levels[number / 16 % 4]);
}

// Each file has up to six images of one colour, which differ in a corner.
static void put_numbered_files(uint64_t *seed) {
    for (uint32_t i = 0; i < FILES; i++) {
        const uint32_t longest = i % 3 ? 150 : 500;
        const int32_t width = 24 + (int32_t)next_random(seed, longest);
        const int32_t height = 24 + (int32_t)next_random(seed, longest);
        TestImage art = test_image_blank(width, height, 1 + next_random(seed, 6));
        for (uint32_t k = 0; k < art.count; k++) {
            test_image_fill(&art, k, RECT(0, 0, width, height), color_of(i));
            test_image_fill(&art, k, RECT((int32_t)k, 0, 1, 1),
                            RGB(color_of(i).r, (uint8_t)(color_of(i).g - 1), color_of(i).b));
        }
        char name[16];
        snprintf(name, sizeof name, "%u", i);
        put_file(name, test_image_encode(art, encode_png));
    }
}

// A sprite that has been seen must stay in sight through every refit and repack.
static void assert_sprites_show(const wisp_sprite sprites[FILES], bool was_seen[FILES]) {
    wisp_picture pictures[FILES];
    for (uint32_t i = 0; i < FILES; i++)
        pictures[i] = (wisp_picture){.sprite = sprites[i],
                                     .x = 3 * (float)i,
                                     .width = 3,
                                     .height = 3,
                                     .color = {1, 1, 1, sprites[i].id ? 1 : 0}};
    clear_picture();
    assert_int_equal(wisp_draw_2d(scene.renderer, scene.view.viewport, pictures, FILES), WISP_OK);
    read_back();
    for (uint32_t i = 0; i < FILES; i++) {
        const Rgba shown = pixel_at(3 * (int32_t)i + 1, 1);
        was_seen[i] = sprites[i].id && (was_seen[i] || stats()->is_settled || shown.g > 0);
        if (was_seen[i])
            assert_in_range(color_difference(shown, color_of(i)), 0, 4);
    }
}

static void change_something(uint64_t *seed, wisp_sprite sprites[FILES], bool was_seen[FILES]) {
    const uint32_t kind = next_random(seed, 10), share = next_random(seed, 4);
    if (kind == 0)
        scene.options.sprite_memory = (uint64_t)(40 + next_random(seed, 200)) * KIB << 2 * share;
    else if (kind <= 2)
        scene.options.sprite_memory_total = (uint64_t)(1000 + next_random(seed, 3000)) * KIB
                                            << share;
    else if (kind == 3)
        scene.options.spare_bytes = (uint64_t)share * share * 800 * KIB;
    else if (kind == 4)
        scene.options.sprite_compression = (wisp_compression)(share % 3);
    for (uint32_t i = 0; kind > 4 && i < FILES; i++) {
        const bool is_picked = next_random(seed, 4) <= share, loads = kind > 6;
        if (is_picked && loads && !sprites[i].id) {
            sprites[i] = load_numbered(i);
        } else if (is_picked && !loads) {
            wisp_unload_sprite(library, sprites[i]);
            sprites[i] = (wisp_sprite){0};
            was_seen[i] = false;
        }
    }
}

// $BUDGET_ROUNDS sets the length of the history.
static void follow_random_history(uint64_t seed, wisp_host host, const char *hidden_extension) {
    const char *rounds = getenv("BUDGET_ROUNDS");
    use_host(host);
    replace_renderer_without(hidden_extension, PAGE_SIDE);
    put_numbered_files(&seed);
    scene.options.upload_bytes = 512 * (uint64_t)KIB;
    wisp_sprite sprites[FILES] = {0};
    bool was_seen[FILES] = {0};
    for (long round = rounds ? strtol(rounds, NULL, 10) : 40; round > 0; round--) {
        change_something(&seed, sprites, was_seen);
        for (uint32_t frames = next_random(&seed, 30); frames > 0; frames--) {
            if (job_count > 0)
                run_job(&jobs[job_count - 1 - next_random(&seed, MIN((uint32_t)job_count, 8))]);
            assert_sprites_show(sprites, was_seen);
        }
        if (next_random(&seed, 2) == 0) { // otherwise the next change interrupts the work
            settle();
            assert_within_bounds();
            assert_sprites_show(sprites, was_seen);
        }
    }
    use_host((wisp_host){0});
}

TEST(the_bounds_hold_after_a_random_history_without_workers) {
    follow_random_history(1, (wisp_host){0}, "");
}

TEST(the_bounds_hold_when_jobs_end_in_any_order) {
    follow_random_history(2, fake_jobs_host(), "");
    assert_all_jobs_finished();
    job_count = 0;
}

TEST(the_bounds_hold_with_real_threads) {
    wisp_host host = {0};
    jobs_serve_host(&host);
    follow_random_history(3, host, "");
    jobs_stop_threads();
}

TEST(the_bounds_hold_with_only_the_copies_of_opengl_3_3) {
    follow_random_history(4, (wisp_host){0}, "GL_ARB_copy_image");
}

TEST(a_repack_is_spread_over_frames_and_changes_no_pixel) {
    replace_renderer(PAGE_SIDE);
    wisp_sprite sprites[9 * 64];
    for (uint32_t i = 0; i < COUNT_OF(sprites); i++)
        sprites[i] = load_test_image(test_image_noise(56, 56, 1, i), NULL); // 64 to a page
    for (uint32_t i = 0; i < COUNT_OF(sprites); i += 64)
        place(sprites[i], 64 + (float)i / 2, (float)i / 4 - 40, (float)i / 4 - 40);
    render();
    TestImage before = copy_picture();
    assert_in_range(stats()->pages, 9, 12);
    for (uint32_t i = 0; i < COUNT_OF(sprites); i++)
        if (i % 64 != 0)
            wisp_unload_sprite(library, sprites[i]);
    scene.options.upload_bytes = 16 * (uint64_t)KIB;
    int frames = 0;
    do
        assert_int_equal(test_image_difference(render(), &before), 0);
    while (++frames < MOST_FRAMES && !stats()->is_settled);
    assert_in_range(frames, 4, 40);
    assert_int_equal(stats()->pages, 1);
    test_image_free(&before);
}

TEST(sprites_outside_the_budget_come_on_top) {
    replace_renderer(PAGE_SIDE);
    put_file("font", test_image_encode(test_image_noise(470, 470, 4, 1), encode_png));
    wisp_sprite font;
    assert_int_equal(wisp_load_sprite(library, "font", WISP_LOAD_FULL_SIZE, &font), WISP_OK);
    const wisp_sprite other = load_test_image(test_image_noise(470, 470, 4, 2), NULL);
    scene.options.sprite_memory_total = PAGE_BYTES * 3 / 2;
    settle();
    assert_int_equal(memory_of(font).halvings, 0);
    assert_int_equal(memory_of(other).halvings, 1);
    assert_in_range(stats()->pages, 5, 7); // 4 for the font, and at most 1.25 * 1.5 + 1
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_bounds_hold_after_a_random_history_without_workers),
        SCENE_TEST(the_bounds_hold_when_jobs_end_in_any_order),
        SCENE_TEST(the_bounds_hold_with_real_threads),
        SCENE_TEST(the_bounds_hold_with_only_the_copies_of_opengl_3_3),
        SCENE_TEST(a_repack_is_spread_over_frames_and_changes_no_pixel),
        SCENE_TEST(sprites_outside_the_budget_come_on_top),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
