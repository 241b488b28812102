// Sprites of numbered frames: folders and patterns.
#include "tests/support/fixture.h"

#include <stdio.h>

// A frame is told by its level of red.
static void put_frame(const char *name, uint8_t red) {
    put_file(name, test_image_encode(test_image_solid(4, 4, RGB(red, 0, 0)), encode_png));
}

static wisp_sprite load(const char *name) {
    wisp_sprite sprite;
    require(wisp_load_sprite(library, name, WISP_LOAD_KEEP_PIXELS, &sprite) == WISP_OK, "%s",
            take_log());
    return sprite;
}

static wisp_status status_of(const char *name) {
    return wisp_load_sprite(library, name, 0, &(wisp_sprite){0});
}

// Gives each sequence's name and the reds that it plays, as in "die: 1 2; walk: 3".
static const char *describe(wisp_sprite sprite) {
    static char text[512];
    Writer out = {0};
    for (int32_t i = 0; i < (int32_t)sprite_of(sprite)->sequence_count; i++) {
        write_format(&out, "%s%s:", i ? "; " : "", sequence_of(sprite, i)->name);
        for (uint32_t step = 0; step < sequence_of(sprite, i)->steps; step++) {
            const int32_t image = wisp_get_sequence_image(library, sprite, i, 0, step);
            write_format(&out, " %d", pixel_of(sprite, (uint32_t)image, 0, 0).r);
        }
    }
    snprintf(text, sizeof text, "%s", writer_text(&out));
    writer_free(&out);
    return text;
}

// Returns how many sprites start to load again for that file.
static uint32_t announce(const char *name) {
    wisp_file_changed(library, name);
    const uint32_t pending = wisp_count_pending_loads(library);
    wisp_finish_loads(library);
    return pending;
}

TEST(frames_play_by_number_padded_or_not_with_gaps_at_ten_a_second) {
    put_frame("gfx/walk/walk_10.png", 10);
    put_frame("gfx/walk/walk_7.png", 7);
    put_frame("gfx/walk/WALK_0009.PNG", 9);
    put_frame("gfx/walk/walk_100.png", 100);
    const wisp_sprite sprite = load("gfx/walk");
    assert_string_equal(describe(sprite), "walk: 7 9 10 100");
    assert_string_equal(sprite_of(sprite)->format, "frames");
    assert_near(sequence_of(sprite, 0)->cycle, 0.4, 1e-12);
    assert_true(isinf(sequence_of(sprite, 0)->duration));
    assert_string_equal(take_log(), "");
}

TEST(a_folder_may_have_a_name_like_that_of_a_pattern_or_a_wad) {
    put_frame("take #2/1.png", 1);
    put_frame("spitwad/1.png", 2);
    put_frame("a.png/1.png", 3);
    assert_string_equal(describe(load("take #2")), ": 1");
    assert_string_equal(describe(load("spitwad")), ": 2");
    assert_string_equal(describe(load("a.png/")), ": 3");
}

TEST(settings_are_in_the_name_plus_json) {
    put_frame("walk/1.png", 1);
    put_frame("walk/2.png", 2);
    put_text("walk.json", as_json("{'fps': 4}"));
    put_text("walk/#.png.json", as_json("{'fps': 8}"));
    assert_near(sequence_of(load("walk"), 0)->cycle, 0.5, 1e-12);
    assert_string_equal(sprite_of(load("walk/"))->settings_file, "walk.json");
    assert_near(sequence_of(load("walk/#.png"), 0)->cycle, 0.25, 1e-12);
}

TEST(stems_and_subfolders_are_sequences_in_alphabetical_order) {
    put_frame("hero/walk_2.png", 2);
    put_frame("hero/walk_1.png", 1);
    put_frame("hero/Die1.png", 3);
    put_frame("hero/run/hero_0001.png", 4);
    put_frame("hero/run left/0002.png", 6);
    put_frame("hero/run left/0001.png", 5);
    put_frame("hero/attack/sword (1).png", 7);
    put_frame("hero/attack/bow (1).png", 8);
    assert_string_equal(describe(load("hero")), "attack/bow: 8; attack/sword: 7; Die: 3; run: 4; "
                                                "run left: 5 6; walk: 1 2");
}

TEST(a_pattern_takes_only_the_files_that_fit_it) {
    put_frame("gfx/boom_0002.png", 2);
    put_frame("gfx/Boom_10.png", 10);
    put_frame("gfx/boom_0001.png", 1);
    put_frame("gfx/boom_big_0001.png", 50);
    put_frame("gfx/boom_.png", 51);
    put_frame("gfx/boom_0003.png.bak", 52);
    put_frame("gfx/f2_left.png", 22);
    put_frame("gfx/f1_left.png", 21);
    const char *const names[] = {"gfx/boom_####.png", "gfx/boom_%04d.png", "gfx/boom_%d.png",
                                 "gfx/boom_#"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(describe(load(names[i])), ": 1 2 10");
    assert_string_equal(describe(load("gfx/f#_left.png")), ": 21 22");
    assert_int_equal(status_of("gfx/bang_####.png"), WISP_ERROR_NOT_FOUND);
    assert_contains(take_log(), "gfx/bang_####.png: file not found, and no numbered file fits");
}

TEST(a_real_file_wins_over_any_other_meaning_of_its_name) {
    put_frame("1water.png", 1);
    put_frame("a/TROOA0.png", 2);
    const char *const names[] = {"#water.png", "%dwater.png", "a:TROO", "a.zip", "a.zip:b", "a"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_frame(names[i], 77);
        assert_string_equal(describe(load(names[i])), ": 77");
    }
}

TEST(frames_may_differ_in_size_and_format) {
    put_frame("a/1.png", 1);
    put_file("a/2.webp", test_image_encode(test_image_solid(6, 10, RED), encode_webp));
    put_file("a/3.gif",
             test_image_encode(test_image_colors(2, 2, (Rgba[]){BLUE, RED}), encode_gif));
    const wisp_sprite sprite = load("a");
    assert_string_equal(describe(sprite), ": 1 255 0");
    assert_true(image_of(sprite, 1)->origin[0] == 3 && image_of(sprite, 1)->origin[1] == 5);
    assert_near(image_of(sprite, 2)->duration_ms, 100, 0);
    assert_string_equal(take_log(), "warning: a: frame 3.gif: it is an animation, of which only "
                                    "the first image is used\n");
}

TEST(stray_files_are_passed_over_and_stray_pictures_named) {
    put_frame("a/f1.png", 1);
    const char *const strays[] = {
        "a/Thumbs.db",    "a/.DS_Store",       "a/._f2.png",   "a/README",  "a/notes2.txt",
        "a/scene.blend1", "a/__MACOSX/f3.png", "a/.git/1.png", "a/f4.png~", "a/hero_v2.aseprite"};
    for (size_t i = 0; i < COUNT_OF(strays); i++)
        put_text(strays[i], "not a picture");
    const wisp_sprite sprite = load("a");
    assert_string_equal(take_log(), "");
    put_frame("a/preview.png", 9);
    announce("a/preview.png");
    assert_string_equal(describe(sprite), "f: 1");
    assert_string_equal(take_log(), "warning: a: preview.png is left out, because its name does "
                                    "not end in a number\n");
    assert_int_equal(wisp_set_setting(library, sprite, "scale", "2"), WISP_OK);
    assert_int_equal(sprite_of(sprite)->warning_count, 1);
}

TEST(of_two_files_with_one_number_the_better_format_plays) {
    put_file("a/f1.gif", test_image_encode(test_image_solid(4, 4, RED), encode_gif));
    put_frame("a/f1.png", 1);
    put_frame("a/f2.png", 3);
    put_frame("a/f02.png", 2);
    assert_string_equal(describe(load("a")), "f: 1 2");
    const char *log = take_log();
    assert_contains(log, "a: f1.gif is left out, because f1.png has the same number");
    assert_contains(log, "a: f2.png is left out, because f02.png has the same number");
}

TEST(a_folder_without_frames_says_what_it_lacks) {
    put_frame("stills/tree.png", 1);
    put_text("render/0001.exr", "?");
    put_frame("mod/sprites/TROOA1.png", 1);
    assert_int_equal(status_of("stills"), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "stills: the folder holds no numbered frames");
    assert_int_equal(status_of("render"), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "render: frame 0001.exr: ");
    assert_int_equal(status_of("mod"), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "mod: the folder holds Doom sprites; name one, as in mod:TROO");
    assert_int_equal(status_of("nothing"), WISP_ERROR_NOT_FOUND);
    assert_string_equal(take_log(), "error: nothing: file not found\n");
}

TEST(a_half_written_frame_is_named_and_the_last_good_version_stays) {
    put_frame("a/1.png", 1);
    const wisp_sprite sprite = load("a");
    Writer cut = test_image_encode(test_image_noise(16, 16, 1, 1), encode_png);
    cut.size /= 2;
    put_file("a/2.png", cut);
    announce("a/2.png");
    const char *log = take_log();
    assert_contains(log, "a: frame 2.png: ");
    assert_contains(log, "keeping the version that is loaded");
    put_text("a/2.png", "");
    announce("a/2.png");
    assert_contains(take_log(), "a: frame 2.png: the file is empty; keeping");
    assert_string_equal(describe(sprite), ": 1");
    put_frame("a/2.png", 2);
    announce("a/2.png");
    assert_string_equal(describe(sprite), ": 1 2");
}

static wisp_status list_a_missing_frame(void *user, const char *folder, wisp_add_entry *add,
                                        void *listing) {
    add(listing, "2.png");
    add(listing, "../3.png");
    return fixture_list_folder(user, folder, add, listing);
}

TEST(a_frame_that_is_listed_but_gone_is_named_and_no_entry_leaves_its_folder) {
    fixture_restart((wisp_host){.list_folder = list_a_missing_frame});
    put_frame("a/1.png", 1);
    put_frame("a/../3.png", 3);
    assert_int_equal(status_of("a"), WISP_ERROR_NOT_FOUND);
    assert_string_equal(take_log(), "error: a: frame 2.png: file not found\n");
    put_frame("a/2.png", 2);
    assert_string_equal(describe(load("a")), ": 1 2");
}

static wisp_status list_a_loop(void *user, const char *folder, wisp_add_entry *add, void *listing) {
    (void)user, (void)folder;
    add(listing, "here/");
    add(listing, "there/");
    return WISP_OK;
}

TEST(a_folder_that_holds_itself_is_refused) {
    fixture_restart((wisp_host){.list_folder = list_a_loop});
    assert_int_equal(status_of("a"), WISP_ERROR_LIMIT);
    assert_contains(take_log(), "over the limit of 16384 subfolders, 16 deep");
}

TEST(frames_that_arrive_or_go_show_live_and_other_files_cause_no_load) {
    put_frame("gfx/boom_1.png", 1);
    put_frame("gfx/hero/walk_1.png", 1);
    const wisp_sprite boom = load("gfx/boom_#.png"), hero = load("gfx/hero");
    assert_int_equal(announce("gfx/other_2.png"), 0);
    assert_int_equal(announce("gfx/hero/notes.txt"), 0);
    assert_int_equal(announce("gfx/heron/walk_2.png"), 0);
    put_frame("gfx/boom_2.png", 2);
    assert_int_equal(announce("GFX\\Boom_2.png"), 1);
    assert_string_equal(describe(boom), ": 1 2");
    put_frame("gfx/hero/die/1.png", 5);
    assert_int_equal(announce("./gfx/hero/die/1.png"), 1);
    assert_string_equal(describe(hero), "die: 5; walk: 1");
    hide_file("gfx/hero/die/1.png");
    assert_int_equal(announce("gfx/hero/die"), 1);
    assert_string_equal(describe(hero), "walk: 1");
}

TEST(a_sprite_that_failed_appears_with_its_first_frame) {
    assert_int_equal(status_of("gfx/walk"), WISP_ERROR_NOT_FOUND);
    put_frame("gfx/walk/1.png", 1);
    announce("gfx/walk/1.png");
    assert_int_equal(sprite_of(wisp_find_sprite(library, "gfx/walk"))->image_count, 1);
}

TEST(the_files_of_a_sprite_include_its_frames_and_folders) {
    put_frame("a/b/1.png", 1);
    const wisp_sprite sprite = load("a");
    const char *const expected[] = {"a", "a/", "a/b/", "a/b/1.png", "a.json"};
    for (uint32_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(wisp_get_file(library, sprite, i), expected[i]);
    assert_null(wisp_get_file(library, sprite, COUNT_OF(expected)));
}

TEST(without_listing_a_pattern_works_and_a_folder_says_why_not) {
    fixture_restart((wisp_host){0});
    put_frame("a/f1001.png", 1);
    put_frame("a/f1101.png", 2);
    const wisp_sprite sprite = load("a/f####.png");
    assert_string_equal(describe(sprite), ": 1 2");
    put_frame("a/f1102.png", 3);
    announce("a/f1102.png");
    assert_string_equal(describe(sprite), ": 1 2 3");
    assert_int_equal(status_of("a"), WISP_ERROR_NOT_FOUND);
    assert_contains(take_log(), "a: file not found; if it is a folder, this program cannot list");
    assert_int_equal(status_of("m.pk3:TROO"), WISP_ERROR_NOT_FOUND);
    assert_contains(take_log(), "m.pk3:TROO: this program cannot list folders or archives");
}

static uint32_t job_count;

static void run_backwards(void *user, wisp_job *job, void *data, uint32_t count) {
    (void)user;
    job_count += count;
    while (count-- > 0)
        job(data, count);
}

TEST(large_frames_are_decoded_as_jobs_and_the_first_broken_one_is_named) {
    fixture_restart((wisp_host){.list_folder = fixture_list_folder, .run_jobs = run_backwards});
    put_file("a/1.png", test_image_encode(test_image_noise(256, 256, 1, 1), encode_png));
    put_frame("a/2.png", 2);
    put_frame("a/3.png", 3);
    assert_int_equal(pixel_of(load("a"), 2, 0, 0).r, 3);
    assert_int_equal(job_count, 3);
    put_text("a/2.png", "?");
    put_text("a/3.png", "?");
    assert_int_equal(status_of("a/#.png"), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "a/#.png: frame 2.png: unknown format");
}

// Only the header says 16384 by 8192, which is 2^27 pixels, so decoding would find it broken.
TEST(the_limit_on_pixels_counts_all_frames_before_any_is_decoded) {
    for (int i = 0; i < 17; i++) {
        char name[16];
        snprintf(name, sizeof name, "a/%d.png", i);
        Writer png = test_image_encode(test_image_solid(1, 1, RED), encode_png);
        memcpy(png.data + 16, (const uint8_t[]){0, 0, 0x40, 0, 0, 0, 0x20, 0}, 8);
        put_file(name, png);
    }
    assert_int_equal(status_of("a"), WISP_ERROR_LIMIT);
    assert_contains(take_log(), "a: 17 frames of 16384x8192 are 2281701376 pixels, over the limit "
                                "of 2147483648 (2^31); keep at most 16 frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(frames_play_by_number_padded_or_not_with_gaps_at_ten_a_second),
        FIXTURE_TEST(a_folder_may_have_a_name_like_that_of_a_pattern_or_a_wad),
        FIXTURE_TEST(settings_are_in_the_name_plus_json),
        FIXTURE_TEST(stems_and_subfolders_are_sequences_in_alphabetical_order),
        FIXTURE_TEST(a_pattern_takes_only_the_files_that_fit_it),
        FIXTURE_TEST(a_real_file_wins_over_any_other_meaning_of_its_name),
        FIXTURE_TEST(frames_may_differ_in_size_and_format),
        FIXTURE_TEST(stray_files_are_passed_over_and_stray_pictures_named),
        FIXTURE_TEST(of_two_files_with_one_number_the_better_format_plays),
        FIXTURE_TEST(a_folder_without_frames_says_what_it_lacks),
        FIXTURE_TEST(a_half_written_frame_is_named_and_the_last_good_version_stays),
        FIXTURE_TEST(a_frame_that_is_listed_but_gone_is_named_and_no_entry_leaves_its_folder),
        FIXTURE_TEST(a_folder_that_holds_itself_is_refused),
        FIXTURE_TEST(frames_that_arrive_or_go_show_live_and_other_files_cause_no_load),
        FIXTURE_TEST(a_sprite_that_failed_appears_with_its_first_frame),
        FIXTURE_TEST(the_files_of_a_sprite_include_its_frames_and_folders),
        FIXTURE_TEST(without_listing_a_pattern_works_and_a_folder_says_why_not),
        FIXTURE_TEST(large_frames_are_decoded_as_jobs_and_the_first_broken_one_is_named),
        FIXTURE_TEST(the_limit_on_pixels_counts_all_frames_before_any_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
