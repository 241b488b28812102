// Files that change while one engine runs.
#include "encoders/zip.h"
#include "tests/program/blocks.h"
#include "tests/program/bsp_builder.h"
#include "tests/program/dialogue.h"

#include <stdio.h>

static Rgba middle(void) {
    return sketch_pixel(look(), 64, 64);
}

static double sprites_drawn(void) {
    tell_wisp("wait; stats");
    return json_number(printed_json(0), "sprites");
}

static void start_with_square(const char *name) {
    char *path = text_format("user/gfx/%s", name);
    char *command = text_format("spawn \"%s\" 64 0 0 name=it", name);
    save_square(path, RED);
    start_wisp("-userdir user");
    tell_wisp(command);
    assert_color(middle(), RED);
    free(command);
    free(path);
}

TEST(a_file_written_in_place_or_renamed_into_place_shows) {
    start_with_square("épée rouillée.png");
    save_square("user/gfx/épée rouillée.png", GREEN);
    assert_color(middle(), GREEN);
    save_square("user/gfx/épée rouillée.png.tmp", BLUE);
    assert_color(middle(), GREEN);
    assert_int_equal(rename("user/gfx/épée rouillée.png.tmp", "user/gfx/épée rouillée.png"), 0);
    assert_color(middle(), BLUE);
    assert_near(sprites_drawn(), 1, 0);
}

TEST(no_piece_of_a_save_replaces_the_good_sprite) {
    start_with_square("a.gif");
    Writer gif = sketch_encode(sketch_colors(16, 3, (Rgba[]){GREEN, BLUE, WHITE}), encode_gif);
    FILE *stream = fopen("user/gfx/a.gif", "wb");
    require(stream, "cannot write");
    const size_t piece = gif.size / 7;
    for (size_t i = 0; i < 6; i++) {
        assert_color(middle(), RED);
        fwrite(gif.data + i * piece, 1, piece, stream);
        fflush(stream);
    }
    assert_color(middle(), RED);
    fwrite(gif.data + 6 * piece, 1, gif.size - 6 * piece, stream);
    fclose(stream);
    writer_free(&gif);
    assert_color(middle(), GREEN);
}

TEST(a_broken_or_deleted_file_keeps_the_last_good_version_and_says_why) {
    start_with_square("a.png");
    save_text("user/gfx/a.png", "no picture");
    assert_color(middle(), RED);
    assert_contains(ran.err, "gfx/a.png: unknown format");
    assert_int_equal(remove("user/gfx/a.png"), 0);
    assert_color(middle(), RED);
    assert_contains(ran.err, "gfx/a.png: file not found");
    save_square("user/gfx/a.png", GREEN);
    assert_color(middle(), GREEN);
    assert_near(sprites_drawn(), 1, 0);
}

TEST(a_settings_file_that_is_made_changed_or_deleted_restyles_it_in_place) {
    start_with_square("a.png");
    save_quoted("user/gfx/a.png.json", "{'scale': 2}");
    assert_rect(sketch_find(look(), RED), 48, 48, 32, 32);
    save_quoted("user/gfx/a.png.json", "{'scale': 3");
    assert_rect(sketch_find(look(), RED), 48, 48, 32, 32);
    save_quoted("user/gfx/a.png.json", "{'scale': 3}");
    assert_rect(sketch_find(look(), RED), 40, 40, 48, 48);
    assert_int_equal(remove("user/gfx/a.png.json"), 0);
    assert_rect(sketch_find(look(), RED), 56, 56, 16, 16);
}

TEST(clocks_and_named_sequences_carry_on) {
    start_with_square("a.png");
    save_file("user/gfx/a.png",
              sketch_encode(sketch_colors(16, 4, (Rgba[]){RED, GREEN, BLUE, YELLOW}), encode_png));
    save_quoted("user/gfx/a.png.json", "{'sequences': [{'to': 0}, {'name': 'go', 'from': 1}]}");
    tell_wisp("ent it frame=go; wait 7");
    assert_color(middle(), BLUE);
    save_quoted("user/gfx/a.png.json",
                "{'sequences': [{'to': 0}, {'to': 0}, {'name': 'go', 'from': 2}]}");
    assert_color(middle(), YELLOW);
}

TEST(a_sprite_from_outside_the_search_path_is_watched_too) {
    save_square("art/a.png", RED);
    start_wisp("");
    tell_wisp("spawn art/a.png; draw a art/a.png 0 0 overlay=1");
    save_square("art/a.png", GREEN);
    save_square("art/b.png", BLUE);
    tell_wisp("screenshot a.png");
    assert_color(sketch_pixel(open_picture("a.png"), 4, 4), GREEN);
    assert_near(sprites_drawn(), 1, 0);
}

TEST(a_new_file_appears_before_the_eye_once_it_is_whole) {
    save_square("gfx/old.png", RED);
    start_wisp("-userdir user");
    tell_wisp("setpos 500 0 0 0 90");
    save_square("gfx/old.png", RED);
    save_text("gfx/notes.txt", "no sprite");
    save_square("user/textures/wall.png", RED);
    save_text("user/gfx/new folder/ça.png", "\x89PNG");
    assert_near(sprites_drawn(), 0, 0);
    save_square("user/gfx/new folder/ça.png", GREEN);
    assert_color(middle(), GREEN);
    save_square("gfx/second.png", BLUE);
    assert_color(middle(), GREEN);
    assert_true(sketch_count(look(), BLUE) > 0);

    tell_wisp("gfx_autospawn 0");
    save_square("gfx/third.png", RED);
    assert_near(sprites_drawn(), 2, 0);
}

TEST(five_hundred_files_copied_in_at_once_all_appear) {
    start_wisp("-userdir user");
    for (int i = 0; i < 500; i++) {
        char name[64];
        snprintf(name, sizeof name, "user/gfx/%d/sprite %d.png", i % 7, i);
        save_file(name, sketch_encode(sketch_noise(16, 16, 2, (uint64_t)i), encode_png));
    }
    assert_near(sprites_drawn(), 500, 0);
    assert_string_equal(ran.err, "");
}

TEST(language_swaps_files_and_back) {
    save_square("user/locale/de/gfx/a.png", GREEN);
    start_with_square("a.png");
    tell_wisp("language de; cleanshot a.png");
    assert_color(sketch_pixel(open_picture("a.png"), 64, 64), GREEN);
    save_square("user/locale/de/gfx/a.png", BLUE);
    assert_color(middle(), BLUE);
    tell_wisp("language \"\"");
    assert_color(middle(), RED);
}

// The program is copied into a checkout of its own, whose one shader is the real one with another
// ending.
TEST(a_saved_shader_takes_effect_and_a_broken_one_does_not) {
    char *program = text_format("%s", getenv("WISP")),
         *real = text_format("%s/shaders/sprite.frag", getenv("WISP_SOURCE"));
    save_text("checkout/assets/default.cfg", "");
    save_square("checkout/assets/ui/font.png", WHITE);
    save_text("checkout/shaders/notes.txt", "");
    assert_int_equal(system("cp \"$WISP\" checkout/wisp"), 0); // NOLINT(cert-env33-c): a plain copy
    setenv("WISP", "checkout/wisp", true);
    start_with_square("a.png");
    setenv("WISP", program, true);

    char *text = read_text(real);
    const char *output = strstr(text, "out vec4 ");
    require(output, "the shader has no output");
    char *changed = text_format(
        "#define main old_main\n%s\n#undef main\nvoid main() { old_main(); %.*s.b = 1.0; }\n", text,
        (int)strcspn(output + 9, ";"), output + 9);
    save_text("checkout/shaders/sprite.frag", changed);
    assert_color(middle(), RGB(255, 0, 255));
    save_text("checkout/shaders/sprite.frag", "broken");
    assert_color(middle(), RGB(255, 0, 255));
    assert_contains(ran.err, "sprite");
    free(changed);
    free(text);
    free(real);
    free(program);
}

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
    assert_color(sketch_pixel(look(), 8, 8), RGB(123, 123, 123));
    save_room(64);
    const Sketch *picture = look();
    assert_color(sketch_pixel(picture, 8, 8), RGB(61, 61, 61));
    assert_rect(sketch_find(picture, RED), 76, 16, 36, 16);
    assert_rect(sketch_find(picture, GREEN), 16, 96, 16, 16);
    tell_wisp("stats");
    assert_near(json_number(printed_json(0), "time"), 0.5, 1e-9);

    save_text("user/maps/room.bsp", "cut");
    assert_int_equal(sketch_difference(look(), picture), 0);
    assert_contains(ran.err, "maps/room.bsp: keeping the last good version");
}

TEST(one_line_of_sprites_json_restyles_a_class) {
    start_in_room();
    save_quoted("user/sprites.json", "{'lamp': 'gfx/blue.png'}");
    assert_rect(sketch_find(look(), BLUE), 76, 16, 36, 16);
    assert_int_equal(sketch_count(look(), RED), 0);
    save_quoted("user/sprites.json", "{'lamp': 'gfx/red.png'");
    assert_rect(sketch_find(look(), BLUE), 76, 16, 36, 16);
}

TEST(saveents_keeps_the_picture_now_and_in_the_next_run) {
    start_in_room();
    tell_wisp("ent green.png scale=2 alpha=0.5 tint=1,0.5,1 yaw=30 name=\"my one\"; light 0 0 20 "
              "50 color=0,0,1");
    const Sketch *before = look();
    tell_wisp("saveents");
    assert_int_equal(sketch_difference(look(), before), 0);
    assert_near(sprites_drawn(), 3, 0);
    assert_int_equal(stop_wisp(), 0);
    assert_int_equal(remove(".in"), 0);
    assert_runs(
        "-userdir user",
        "map room; camera 0 0 64 90 90 0; cleanshot a.png; remove \"my one\"; remove light");
    assert_int_equal(sketch_difference(open_picture("a.png"), before), 0);
    char *text = read_text("user/maps/room.ent");
    assert_contains(text, "\"classname\" \"misc_sprite\"\n\"model\" \"gfx/green.png\"");
    assert_lacks(text, "red.png"); // so sprites.json still decides
    free(text);
}

TEST(a_sprite_that_nothing_shows_is_released_at_the_next_map) {
    start_with_square("a.png");
    tell_wisp("draw d samples/crystal.gif 0 0; remove it; spritelist");
    assert_contains(ran.out, "gfx/a.png");
    tell_wisp("map void; spritelist");
    assert_lacks(ran.out, "gfx/a.png");
    assert_contains(ran.out, "crystal.gif");
}

TEST(a_missing_sprite_shows_in_its_place_once_it_is_under_gfx) {
    save_room(128);
    save_quoted("user/sprites.json", "{'lamp': 'late.png'}");
    start_wisp("-userdir user");
    tell_wisp("map room; camera 0 0 64 90 90 0");
    save_square("user/gfx/late.png", GREEN);
    assert_rect(sketch_find(look(), GREEN), 96, 16, 16, 96);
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
    assert_color(sketch_pixel(look(), 8, 8), RGB(0, 0, 200));
}

TEST(a_texture_shows_in_any_format_and_in_a_new_folder_beside_the_map) {
    save_yard(NULL, 0, "");
    save_text("game/maps/notes.txt", "");
    assert_int_equal(rename("user/maps/yard.map", "game/maps/yard.map"), 0);
    start_wisp("");
    tell_wisp("map game/maps/yard.map; camera 0 0 64 90 90 0");
    save_file("game/textures/plain.gif",
              sketch_encode(sketch_colors(16, 1, (Rgba[]){GREEN}), encode_gif));
    assert_color(middle(), GREEN);
}

TEST(a_broken_ent_file_is_neither_taken_up_nor_saved_over) {
    start_in_room();
    tell_wisp("saveents");
    const Sketch *before = look();
    save_text("user/maps/room.ent", "{ oops");
    assert_int_equal(sketch_difference(look(), before), 0);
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
    assert_rect(sketch_find(look(), BLUE), 76, 16, 36, 16);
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

TEST(what_draw_shows_finds_a_late_file_and_keeps_to_its_frames_name) {
    start_wisp("-userdir user");
    tell_wisp("draw d late.png 0 0 frame=go overlay=1; wait");
    save_quoted("user/gfx/late.png.json", "{'sequences': [{'to': 0}, {'name': 'go', 'from': 1}]}");
    save_file("user/gfx/late.png",
              sketch_encode(sketch_colors(16, 2, (Rgba[]){RED, GREEN}), encode_png));
    tell_wisp("screenshot a.png");
    assert_rect(sketch_find(open_picture("a.png"), GREEN), 0, 0, 16, 16);
    save_quoted("user/gfx/late.png.json", "{'sequences': [{'name': 'go', 'from': 1}, {'to': 0}]}");
    tell_wisp("screenshot b.png");
    assert_rect(sketch_find(open_picture("b.png"), GREEN), 0, 0, 16, 16);
    assert_int_equal(stop_wisp(), 1);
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

TEST(a_save_among_a_thousand_others_shows) {
    start_with_square("a.png");
    for (int i = 0; i < 1100; i++) {
        char name[32];
        snprintf(name, sizeof name, "user/gfx/%d.txt", i);
        save_text(name, "");
    }
    save_square("user/gfx/a.png", GREEN);
    assert_color(middle(), GREEN);
}

TEST(a_missing_sprite_or_map_comes_with_an_archive) {
    start_wisp("-userdir user");
    tell_wisp("spawn late.png 64 0 0");
    Writer png = sketch_encode(sketch_solid(16, 16, GREEN), encode_png),
           bsp = build_bsp((BspPlan){0});
    Zip sprites = {0}, maps = {0};
    zip_add(&sprites, "gfx/late.png", png.data, png.size);
    zip_add(&maps, "maps/room.bsp", bsp.data, bsp.size);
    writer_free(&png);
    writer_free(&bsp);
    tell_wisp("map room");
    save_file("user/sprites.pk3", zip_end(&sprites));
    assert_color(middle(), GREEN);
    assert_lacks(ran.err, "room");
    save_file("user/maps.pk3", zip_end(&maps));
    tell_wisp("map");
    assert_contains(ran.out, "the map is maps/room.bsp");
    assert_int_equal(stop_wisp(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALOGUE_TEST(a_file_written_in_place_or_renamed_into_place_shows),
        DIALOGUE_TEST(no_piece_of_a_save_replaces_the_good_sprite),
        DIALOGUE_TEST(a_broken_or_deleted_file_keeps_the_last_good_version_and_says_why),
        DIALOGUE_TEST(a_settings_file_that_is_made_changed_or_deleted_restyles_it_in_place),
        DIALOGUE_TEST(clocks_and_named_sequences_carry_on),
        DIALOGUE_TEST(a_sprite_from_outside_the_search_path_is_watched_too),
        DIALOGUE_TEST(a_new_file_appears_before_the_eye_once_it_is_whole),
        DIALOGUE_TEST(five_hundred_files_copied_in_at_once_all_appear),
        DIALOGUE_TEST(language_swaps_files_and_back),
        DIALOGUE_TEST(a_saved_shader_takes_effect_and_a_broken_one_does_not),
        DIALOGUE_TEST(a_saved_map_shows_and_the_player_the_clock_and_the_entities_carry_on),
        DIALOGUE_TEST(one_line_of_sprites_json_restyles_a_class),
        DIALOGUE_TEST(saveents_keeps_the_picture_now_and_in_the_next_run),
        DIALOGUE_TEST(a_sprite_that_nothing_shows_is_released_at_the_next_map),
        DIALOGUE_TEST(a_missing_sprite_shows_in_its_place_once_it_is_under_gfx),
        DIALOGUE_TEST(a_map_that_failed_opens_when_it_is_saved_whole),
        DIALOGUE_TEST(a_new_palette_recolours_the_map),
        DIALOGUE_TEST(a_texture_shows_in_any_format_and_in_a_new_folder_beside_the_map),
        DIALOGUE_TEST(a_broken_ent_file_is_neither_taken_up_nor_saved_over),
        DIALOGUE_TEST(sprites_json_counts_though_the_map_saved_with_it_is_broken),
        DIALOGUE_TEST(twins_keep_an_edit_each_and_saveents_keeps_quotes),
        DIALOGUE_TEST(a_broken_save_of_a_texture_keeps_the_last_good_one),
        DIALOGUE_TEST(half_a_lit_file_or_wad_keeps_the_last_good_map),
        DIALOGUE_TEST(what_draw_shows_finds_a_late_file_and_keeps_to_its_frames_name),
        DIALOGUE_TEST(a_folder_that_goes_reloads_the_map_only_if_it_held_a_part),
        DIALOGUE_TEST(a_save_among_a_thousand_others_shows),
        DIALOGUE_TEST(a_missing_sprite_or_map_comes_with_an_archive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
