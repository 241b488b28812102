// Sprites whose header gives the sizes while other files hold the pictures: Quake II's .sp2, and a
// .spr with replacement images.
#include "tests/support/named_sprites.h"
#include "tests/support/spr_builder.h"
#include "tests/support/still_builder.h"

#define OWN_COLOR RGB(9, 246, 7) // entry 9 of the builders' palettes

// Its two pixels have the indexes 9 and 255, and entry 255 is white.
static void put_pcx(const char *name) {
    Writer file = pcx_file((PcxPlan){2, 1, 8, 1, 2, .is_uncompressed = true}, "\x09\xff", 2);
    pcx_add_palette(&file, 0xffffff);
    put_file(name, file);
}

// One blue pixel of 24 bits.
static void put_tga(const char *name) {
    Writer file = {0};
    write_bytes(&file, (uint8_t[21]){[2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = 255}, 21);
    put_file(name, file);
}

// Each frame is 8 x 4 units, with its origin 2 from the left and 1 from the bottom.
static void put_sp2(const char *name, const char *first, const char *second) {
    Writer file = sp2_begin(second ? 2 : 1);
    sp2_add_frame(&file, 8, 4, 2, 1, first);
    if (second)
        sp2_add_frame(&file, 8, 4, 2, 1, second);
    put_file(name, file);
}

static void assert_bounds(wisp_sprite sprite, double left, double right, double up, double down) {
    const wisp_bounds bounds = sprite_of(sprite)->bounds;
    assert_near(bounds.left, left, 1e-5);
    assert_near(bounds.right, right, 1e-5);
    assert_near(bounds.up, up, 1e-5);
    assert_near(bounds.down, down, 1e-5);
}

TEST(an_sp2_has_its_headers_size_and_a_clear_last_index) {
    put_pcx("sprites/a_0.pcx");
    put_sp2("sprites/a.sp2", "sprites\\a_0.pcx", NULL);
    const wisp_sprite sprite = load_named("sprites/a.sp2");
    assert_bounds(sprite, 2, 6, 3, 1);
    assert_color(pixel_of(sprite, 0, 0, 0), OWN_COLOR);
    assert_color(pixel_of(sprite, 0, 1, 0), CLEAR);
    assert_int_equal(sprite_of(sprite)->blend, WISP_BLEND_ALPHA_TEST);
    assert_int_equal(sprite_of(sprite)->orientation, WISP_ORIENT_PARALLEL);
    assert_color(pixel_of(load_named("sprites/a_0.pcx"), 0, 1, 0), WHITE);
    assert_string_equal(take_log(), "");
}

TEST(frames_of_different_resolutions_are_enlarged_to_the_finest) {
    put_pcx("a.pcx");
    put_solid_png("b.png", 3, 8, RGBA(0, 255, 0, 128));
    put_sp2("a.sp2", "a.pcx", "b.png");
    const wisp_sprite sprite = load_named("a.sp2");
    assert_string_equal(sequences_of(sprite), "[]0 []1");
    assert_bounds(sprite, 2, 6, 3, 1);
    assert_color(pixel_of(sprite, 0, 0, 7), OWN_COLOR);
    // The middle pixel of three covers half of each of the two, and the clear one lends no colour.
    assert_color(pixel_of(sprite, 0, 1, 7), RGBA(9, 246, 7, 128));
    assert_int_equal(sprite_of(sprite)->blend, WISP_BLEND_ALPHA);
}

TEST(a_picture_in_full_colour_outranks_the_pcx_and_may_lie_beside_the_sp2) {
    put_pcx("mod/a.pcx");
    put_sp2("mod/a.sp2", "sprites/a.pcx", NULL);
    const wisp_sprite sprite = load_named("mod/a.sp2");
    assert_color(pixel_of(sprite, 0, 0, 0), OWN_COLOR);
    put_tga("mod/a.tga");
    announce_change("mod/a.tga");
    assert_color(pixel_of(sprite, 0, 0, 0), BLUE);
    put_solid_png("sprites/a.png", 1, 1, RED);
    announce_change("sprites/a.png");
    assert_color(pixel_of(sprite, 0, 0, 0), RED);
    put_sp2("mod/b.sp2", "mod/a.png", NULL);
    assert_color(pixel_of(load_named("mod/b.sp2"), 0, 0, 0), BLUE);
}

TEST(a_missing_broken_or_forbidden_picture_is_named) {
    put_pcx("a.pcx");
    put_sp2("a.sp2", "a.pcx", "fx/b.pcx");
    assert_load_fails("a.sp2", WISP_ERROR_NOT_FOUND, "frame 1, \"fx/b.pcx\": file not found");
    put_text("fx/b.png", "\x89PNG\r\n\x1a\n");
    assert_load_fails("a.sp2", WISP_ERROR_DAMAGED, "a.sp2: in fx/b.png: ");
    put_pcx("../c.pcx");
    put_sp2("a.sp2", "../c.pcx", NULL);
    assert_load_fails("a.sp2", WISP_ERROR_NOT_FOUND, "may not be absolute or hold \"..\"");
    put_sp2("self.sp2", "self.sp2", NULL);
    assert_load_fails("self.sp2", WISP_ERROR_FORMAT, "cannot be part of another sprite");
}

TEST(a_bad_sp2_header_is_refused) {
    put_file("a.sp2", sp2_begin(0));
    assert_load_fails("a.sp2", WISP_ERROR_DAMAGED, "the file has 0 frames");
    put_file("a.sp2", sp2_begin(1));
    assert_load_fails("a.sp2", WISP_ERROR_DAMAGED, "the file is cut short");
    put_file("a.sp2", sp2_begin(65536));
    assert_load_fails("a.sp2", WISP_ERROR_LIMIT, "over the limit of 65535 images");
    put_text("a.sp2", "IDS2\1\1\1\1....");
    assert_load_fails("a.sp2", WISP_ERROR_FORMAT, ".sp2 version 16843009 is not supported");
    put_sp2("a.sp2", "", NULL);
    assert_load_fails("a.sp2", WISP_ERROR_DAMAGED, "frame 0 names no picture");
    Writer file = sp2_begin(1);
    sp2_add_frame(&file, 0, 4, 0, 0, "a.pcx");
    put_file("a.sp2", file);
    assert_load_fails("a.sp2", WISP_ERROR_DAMAGED, "frame 0: an image is 0x4 pixels");
}

TEST(a_resolution_that_would_pass_a_limit_is_lowered) {
    put_solid_png("a.png", 4, 1, RED);
    Writer file = sp2_begin(2);
    sp2_add_frame(&file, 1, 1, 0, 0, "a.png");
    sp2_add_frame(&file, 8192, 1, 0, 0, "a.png"); // 32768 pixels wide at 4 a unit
    put_file("a.sp2", file);
    const wisp_sprite sprite = load_named("a.sp2");
    assert_contains(take_log(), "using 1/2 of that");
    assert_int_equal(image_of(sprite, 1)->width, 16384);
    assert_color(pixel_of(sprite, 0, 1, 0), RED);
}

// Frame 0 is a group of two, and `singles` frames follow. Each image is 4 x 2, with its origin at
// 1, 2.
static void put_spr(uint32_t singles) {
    Writer file = spr_begin((SprHeader){.version = 2, .frames = singles + 1, .texture_format = 3});
    spr_group(&file, SPR_GROUP, 2, NULL);
    for (uint32_t i = 0; i < 2 + singles; i++) {
        if (i >= 2)
            write_u32(&file, SPR_SINGLE);
        spr_image(&file, -1, 2, 4, 2, 9);
    }
    put_file("progs/e.spr", file);
}

TEST(replacements_keep_the_size_in_the_world_whether_or_not_the_host_lists_folders) {
    put_spr(2);
    put_solid_png("progs/e.spr_0_1.png", 16, 4, GREEN);
    put_tga("progs/e.spr_0_1.tga");
    put_tga("progs/e.spr_2.tga");
    put_solid_png("progs/e.spr_1_glow.png", 1, 1, RED);
    put_text("progs/e.spr.json", "{\"scale\": 2}");
    for (int host = 0; host < 2; host++) {
        const wisp_sprite sprite = load_named("progs/e.spr");
        const Rgba colors[] = {OWN_COLOR, GREEN, OWN_COLOR, BLUE};
        for (uint32_t i = 0; i < COUNT_OF(colors); i++)
            assert_color(pixel_of(sprite, i, 15, 3), colors[i]);
        assert_bounds(sprite, 2, 6, 4, 0);
        assert_string_equal(sequences_of(sprite), "[]0,1 []2 []3");
        assert_string_equal(take_log(), "");
        fixture_restart((wisp_host){0});
    }
}

TEST(a_replacement_that_appears_changes_breaks_or_goes_is_followed) {
    put_spr(1);
    const wisp_sprite sprite = load_named("progs/e.spr");
    for (int i = 0; i < 2; i++) {
        put_solid_png("progs/e.spr_1.png", 4, 2, i ? BLUE : GREEN);
        announce_change("progs/e.spr_1.png");
        assert_color(pixel_of(sprite, 2, 0, 0), i ? BLUE : GREEN);
    }
    put_text("progs/e.spr_1.png", "");
    announce_change("progs/e.spr_1.png");
    assert_contains(take_log(), "in e.spr_1.png: the file is empty");
    assert_color(pixel_of(sprite, 2, 0, 0), BLUE);
    hide_file("progs/e.spr_1.png");
    announce_change("progs/e.spr_1.png");
    assert_color(pixel_of(sprite, 2, 0, 0), OWN_COLOR);
}

TEST(a_first_load_names_a_replacement_that_it_cannot_use_and_goes_on) {
    put_spr(1);
    put_text("progs/e.spr_1.png", "");
    put_solid_png("progs/e.spr_0.png", 1, 1, RED);
    put_solid_png("progs/e.spr_2.png", 1, 1, RED);
    const wisp_sprite sprite = load_named("progs/e.spr");
    const char *log = take_log();
    assert_contains(log, "in e.spr_1.png: the file is empty; loading without it");
    assert_contains(log, "e.spr_0.png replaces nothing: the images of that frame are _0_0 to _0_1");
    assert_contains(log, "e.spr_2.png replaces nothing: the frames run from 0 to 1");
    for (uint32_t i = 0; i < 3; i++)
        assert_color(pixel_of(sprite, i, 3, 1), OWN_COLOR);
}

TEST(the_files_looked_for_do_not_grow_with_the_number_of_frames) {
    put_spr(5000);
    put_solid_png("progs/e.spr_5000.png", 4, 2, GREEN);
    const wisp_sprite listed = load_named("progs/e.spr");
    assert_color(pixel_of(listed, 5001, 0, 0), GREEN);
    assert_null(wisp_get_file(library, listed, 8));
    fixture_restart((wisp_host){0});
    assert_null(wisp_get_file(library, load_named("progs/e.spr"), 2 * 256 + 8));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_sp2_has_its_headers_size_and_a_clear_last_index),
        FIXTURE_TEST(frames_of_different_resolutions_are_enlarged_to_the_finest),
        FIXTURE_TEST(a_picture_in_full_colour_outranks_the_pcx_and_may_lie_beside_the_sp2),
        FIXTURE_TEST(a_missing_broken_or_forbidden_picture_is_named),
        FIXTURE_TEST(a_bad_sp2_header_is_refused),
        FIXTURE_TEST(a_resolution_that_would_pass_a_limit_is_lowered),
        FIXTURE_TEST(replacements_keep_the_size_in_the_world_whether_or_not_the_host_lists_folders),
        FIXTURE_TEST(a_replacement_that_appears_changes_breaks_or_goes_is_followed),
        FIXTURE_TEST(a_first_load_names_a_replacement_that_it_cannot_use_and_goes_on),
        FIXTURE_TEST(the_files_looked_for_do_not_grow_with_the_number_of_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
