// Maps, and the files that go with them, that change while one engine runs.
#include "tests/program/blocks.h"
#include "tests/program/bsp_builder.h"
#include "tests/program/dialogue.h"
#include "tests/support/archive_builder.h"

#include <stdio.h>

// Seen from above, (x, y) is at (64 + x, 64 - y).
static void save_room(uint8_t light) {
    save_file(
        "user/maps/room.bsp",
        build_bsp((BspPlan){
            .light = {light, light},
            .entities =
                "{\"classname\" \"lamp\" \"origin\" \"40 40 0.01\"}"
                "{\"classname\" \"lamp\" \"origin\" \"40 0 0.01\" \"targetname\" \"moved\"}"
                "{\"classname\" \"lamp\" \"origin\" \"40 -40 0.01\" \"targetname\" \"gone\"}"}));
}

static void start_in_room(void) {
    save_room(128);
    save_square("user/gfx/red.png", RED);
    save_square("user/gfx/green.png", GREEN);
    save_square("user/gfx/blue.png", BLUE);
    save_quoted("user/sprites.json", "{'lamp': 'gfx/red.png'}");
    start_wisp("-userdir user");
    tell_wisp("map room; camera 0 0 64 90 90 0; spawn green.png -40 -40 0.01; remove gone;"
              "ent moved origin=20,40,0.01; wait 30");
}

TEST(a_saved_map_shows_and_the_player_the_clock_and_the_entities_carry_on) {
    start_in_room();
    assert_color(test_image_pixel(look(), 8, 8), RGB(123, 123, 123));
    save_room(64);
    const TestImage *picture = look();
    assert_color(test_image_pixel(picture, 8, 8), RGB(61, 61, 61));
    assert_rect(test_image_find(picture, RED), 76, 16, 36, 16);
    assert_rect(test_image_find(picture, GREEN), 16, 96, 16, 16);
    tell_wisp("stats");
    assert_near(json_number(printed_json(0), "time"), 0.5, 1e-9);

    save_text("user/maps/room.bsp", "cut");
    assert_int_equal(test_image_difference(look(), picture), 0);
    assert_contains(ran.err, "maps/room.bsp: keeping the last good version");
}

TEST(one_line_of_sprites_json_restyles_a_class) {
    start_in_room();
    save_quoted("user/sprites.json", "{'lamp': 'gfx/blue.png'}");
    assert_rect(test_image_find(look(), BLUE), 76, 16, 36, 16);
    assert_int_equal(test_image_count(look(), RED), 0);
    save_quoted("user/sprites.json", "{'lamp': 'gfx/red.png'");
    assert_rect(test_image_find(look(), BLUE), 76, 16, 36, 16);
}

TEST(saveents_keeps_the_picture_now_and_in_the_next_run) {
    start_in_room();
    tell_wisp("ent green.png scale=2 alpha=0.5 tint=1,0.5,1 yaw=30 name=\"my one\"; light 0 0 20 "
              "50 color=0,0,1");
    const TestImage *before = look();
    tell_wisp("saveents");
    assert_int_equal(test_image_difference(look(), before), 0);
    assert_near(sprites_drawn(), 3, 0);
    assert_int_equal(stop_wisp(), 0);
    assert_int_equal(remove(".in"), 0);
    assert_runs(
        "-userdir user",
        "map room; camera 0 0 64 90 90 0; cleanshot a.png; remove \"my one\"; remove light");
    assert_int_equal(test_image_difference(open_picture("a.png"), before), 0);
    char *text = read_text("user/maps/room.ent");
    assert_contains(text, "\"classname\" \"misc_sprite\"\n\"model\" \"gfx/green.png\"");
    assert_lacks(text, "red.png"); // so sprites.json still decides
    free(text);
}

TEST(a_missing_sprite_shows_in_its_place_once_it_is_under_gfx) {
    save_room(128);
    save_quoted("user/sprites.json", "{'lamp': 'late.png'}");
    start_wisp("-userdir user");
    tell_wisp("map room; camera 0 0 64 90 90 0");
    save_square("user/gfx/late.png", GREEN);
    assert_rect(test_image_find(look(), GREEN), 96, 16, 16, 96);
    assert_near(sprites_drawn(), 3, 0);
}

TEST(a_map_that_failed_opens_when_it_is_saved_whole) {
    save_text("user/maps/room.bsp", "cut");
    start_wisp("-userdir user");
    tell_wisp("map room");
    save_room(128);
    tell_wisp("map");
    assert_contains(ran.out, "the map is maps/room.bsp");
    tell_wisp("map void");
    save_room(64);
    tell_wisp("map");
    assert_contains(ran.out, "the map is void");
    assert_int_equal(stop_wisp(), 1);
}

TEST(a_new_palette_recolours_the_map) {
    start_in_room();
    Writer palette = {0};
    for (int i = 0; i < 256; i++)
        write_bytes(&palette, (uint8_t[]){0, 0, 200}, 3);
    save_file("user/gfx/palette.lmp", palette);
    assert_color(test_image_pixel(look(), 8, 8), RGB(0, 0, 200));
}

TEST(a_texture_shows_in_any_format_and_in_a_new_folder_beside_the_map) {
    save_yard(NULL, 0, "");
    save_text("game/maps/notes.txt", "");
    assert_int_equal(rename("user/maps/yard.map", "game/maps/yard.map"), 0);
    start_wisp("");
    tell_wisp("map game/maps/yard.map; camera 0 0 64 90 90 0");
    save_file("game/textures/plain.gif",
              test_image_encode(test_image_colors(16, 1, (Rgba[]){GREEN}), encode_gif));
    assert_color(middle(), GREEN);
}

TEST(a_broken_ent_file_is_neither_taken_up_nor_saved_over) {
    start_in_room();
    tell_wisp("saveents");
    const TestImage *before = look();
    save_text("user/maps/room.ent", "{ oops");
    assert_int_equal(test_image_difference(look(), before), 0);
    assert_contains(ran.err, "maps/room.ent: broken at line 1");
    tell_wisp("saveents");
    char *text = read_text("user/maps/room.ent");
    assert_string_equal(text, "{ oops");
    free(text);
    assert_int_equal(stop_wisp(), 1);
}

TEST(sprites_json_counts_though_the_map_saved_with_it_is_broken) {
    start_in_room();
    save_text("user/maps/room.bsp", "cut");
    save_quoted("user/sprites.json", "{'lamp': 'gfx/blue.png'}");
    assert_rect(test_image_find(look(), BLUE), 76, 16, 36, 16);
}

TEST(twins_keep_an_edit_each_and_saveents_keeps_quotes) {
    save_square("user/gfx/red.png", RED);
    const char *twin =
        "{'model' 'red.png' 'classname' 'twin' 'origin' '64 0 46' 'say' 'a \\'b\\''}";
    char *two = text_format("%s\n%s", twin, twin), *three = text_format("%s\n%s", two, twin);
    save_yard(NULL, 0, two);
    start_wisp("-userdir user");
    tell_wisp("map yard; remove twin");
    save_yard(NULL, 0, three);
    assert_near(sprites_drawn(), 1, 0);
    tell_wisp("saveents");
    char *text = read_text("user/maps/yard.ent");
    assert_contains(text, "\"say\" \"a \\\"b\\\"\"\n");
    free(text);
    free(three);
    free(two);
}

TEST(a_broken_save_of_a_texture_keeps_the_last_good_one) {
    save_yard(NULL, 0, "");
    start_wisp("-userdir user");
    tell_wisp("map yard; camera 0 0 64 90 90 0");
    save_text("user/textures/plain.png", "x");
    assert_color(middle(), RGB(200, 200, 200));
    assert_contains(ran.err, "textures/plain.png: unknown format");
    save_square("user/textures/plain.png", GREEN);
    assert_color(middle(), GREEN);
}

TEST(half_a_lit_file_or_wad_keeps_the_last_good_map) {
    save_file("user/maps/room.bsp", build_bsp((BspPlan){.light = {128, 128}}));
    start_wisp("-userdir user");
    tell_wisp("map room");
    save_text("user/maps/room.lit", "QLIT");
    tell_wisp("");
    assert_contains(ran.err, "maps/room.bsp: keeping the last good version");
    assert_int_equal(remove("user/maps/room.lit"), 0);
    tell_wisp("");
    assert_contains(ran.out, "maps/room.bsp has been reloaded");

    save_quoted(
        "user/maps/source.map",
        "{'classname' 'worldspawn' 'wad' 'art.wad'\n{\n"
        "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1\n"
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) a 0 0 0 1 "
        "1\n}\n}\n");
    tell_wisp("map source");
    save_text("user/art.wad", "WAD2");
    tell_wisp("");
    assert_contains(ran.err, "maps/source.map: keeping the last good version");
}

TEST(a_folder_that_goes_reloads_the_map_only_if_it_held_a_part) {
    save_yard(NULL, 0, "");
    save_text("user/gfx/old/notes.txt", "");
    start_wisp("-userdir user");
    tell_wisp("map yard");
    assert_int_equal(rename("user/gfx/old", "old"), 0);
    tell_wisp("");
    assert_lacks(ran.out, "reloaded");
    assert_int_equal(rename("user/textures", "textures"), 0);
    tell_wisp("");
    assert_contains(ran.out, "maps/yard.map has been reloaded");
}

TEST(a_missing_sprite_or_map_comes_with_an_archive) {
    start_wisp("-userdir user");
    tell_wisp("spawn late.png 64 0 0");
    Writer png = test_image_encode(test_image_solid(16, 16, GREEN), encode_png),
           bsp = build_bsp((BspPlan){0});
    ZipBuilder sprites = {0}, maps = {0};
    zip_builder_add(&sprites, "gfx/late.png", png.data, png.size);
    zip_builder_add(&maps, "maps/room.bsp", bsp.data, bsp.size);
    writer_free(&png);
    writer_free(&bsp);
    tell_wisp("map room");
    save_file("user/sprites.pk3", zip_builder_end(&sprites));
    assert_color(middle(), GREEN);
    assert_lacks(ran.err, "room");
    save_file("user/maps.pk3", zip_builder_end(&maps));
    tell_wisp("map");
    assert_contains(ran.out, "the map is maps/room.bsp");
    assert_int_equal(stop_wisp(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALOGUE_TEST(a_saved_map_shows_and_the_player_the_clock_and_the_entities_carry_on),
        DIALOGUE_TEST(one_line_of_sprites_json_restyles_a_class),
        DIALOGUE_TEST(saveents_keeps_the_picture_now_and_in_the_next_run),
        DIALOGUE_TEST(a_missing_sprite_shows_in_its_place_once_it_is_under_gfx),
        DIALOGUE_TEST(a_map_that_failed_opens_when_it_is_saved_whole),
        DIALOGUE_TEST(a_new_palette_recolours_the_map),
        DIALOGUE_TEST(a_texture_shows_in_any_format_and_in_a_new_folder_beside_the_map),
        DIALOGUE_TEST(a_broken_ent_file_is_neither_taken_up_nor_saved_over),
        DIALOGUE_TEST(sprites_json_counts_though_the_map_saved_with_it_is_broken),
        DIALOGUE_TEST(twins_keep_an_edit_each_and_saveents_keeps_quotes),
        DIALOGUE_TEST(a_broken_save_of_a_texture_keeps_the_last_good_one),
        DIALOGUE_TEST(half_a_lit_file_or_wad_keeps_the_last_good_map),
        DIALOGUE_TEST(a_folder_that_goes_reloads_the_map_only_if_it_held_a_part),
        DIALOGUE_TEST(a_missing_sprite_or_map_comes_with_an_archive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
