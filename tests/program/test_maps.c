#include "tests/program/bsp_builder.h"
#include "tests/program/run.h"

// From 64 above, with +X to the right and +Y up: (x, y, 0) is at (64 + x, 64 - y).
#define FROM_ABOVE "map room; camera 0 0 64 90 90 0; gl_texturemode GL_NEAREST; "

static const TestImage *shoot_room(BspPlan plan, const char *commands) {
    save_file("base/id1/maps/room.bsp", build_bsp(plan));
    char *all = text_format(FROM_ABOVE "%s; cleanshot a.png", commands);
    require(run_commands("-basedir base", all) == 0, "%s", ran.err);
    require(!*ran.err || strstr(ran.err, "missing textures: (some that its compiler left out)\n"),
            "%s", ran.err);
    free(all);
    return open_picture("a.png");
}

TEST(textures_are_aligned_and_128_is_full_light) {
    const TestImage *picture = shoot_room((BspPlan){.light = {128, 192}}, "");
    assert_color(test_image_pixel(picture, 15, 30), GRAY(123));
    assert_color(test_image_pixel(picture, 16, 30), GRAY(235));
    assert_color(test_image_pixel(picture, 32, 30), GRAY(123));
    assert_rect(test_image_find(picture, GRAY(184)), 64, 0, 64, 128);
}

TEST(bsp2_draws_as_bsp29_does) {
    const BspPlan plan = {.light = {128, 192}, .leaves_are_blind = true};
    BspPlan wide = plan;
    wide.version = VERSION_BSP2;
    const TestImage *narrow = shoot_room(plan, "camera 1 0 64");
    assert_int_equal(test_image_difference(shoot_room(wide, "camera 1 0 64"), narrow), 0);
}

TEST(half_life_has_coloured_light_and_a_palette_in_each_texture) {
    const TestImage *picture = shoot_room(
        (BspPlan){VERSION_HALF_LIFE, .light = {128, 64}, .second_indexes = {240, 240}}, "");
    assert_color(test_image_pixel(picture, 5, 30), RGB(8, 0, 128));
    assert_color(test_image_pixel(picture, 100, 30), RGB(120, 0, 64)); // and no fullbright colours
}

TEST(blue_shift_swaps_two_lumps_and_draws_as_half_life_does) {
    const BspPlan plan = {VERSION_HALF_LIFE, .world_keys = "\"fog\" \"0.5 1 0 0\"",
                          .light = {128, 64}};
    BspPlan swapped = plan;
    swapped.is_blue_shift = true;
    const TestImage *half_life = shoot_room(plan, "");
    assert_int_equal(test_image_difference(shoot_room(swapped, ""), half_life), 0);
}

TEST(a_lit_file_colours_the_light_and_a_stale_one_warns) {
    Writer lit = {0};
    write_bytes(&lit, "QLIT\1\0\0", 8);
    for (int i = 0; i < 2 * 5 * 9; i++)
        write_bytes(&lit, (uint8_t[]){128, 64, 0}, 3);
    save_file("base/id1/maps/ROOM.lit", lit);
    assert_color(test_image_pixel(shoot_room((BspPlan){.light = {9, 9}}, ""), 100, 30),
                 RGB(123, 61, 0));
    save_file("base/id1/maps/room.bsp", build_bsp((BspPlan){0}));
    assert_int_equal(run_commands("-basedir base", "map room"), 0);
    assert_contains(ran.err, "maps/room.lit: it was made for another build of the map");
}

TEST(numbered_textures_take_turns_five_times_a_second) {
    const BspPlan plan = {.first_texture = "+1pad",
                          .second_texture = "+0PAD",
                          .second_indexes = {INDEX_BLUE, INDEX_BLUE}};
    assert_rect(test_image_find(shoot_room(plan, "settime 0.19"), BLUE), 64, 0, 64, 128);
    assert_rect(test_image_find(shoot_room(plan, "settime 0.2"), BLUE), 0, 0, 64, 128);
    assert_rect(test_image_find(shoot_room(plan, "settime 0.4"), BLUE), 64, 0, 64, 128);
}

TEST(the_worldspawn_sets_the_fog) {
    const BspPlan plan = {.world_keys = "\"fog\" \"0.8326 1 0 0\""}; // half fog at 64 units
    assert_color(test_image_pixel(shoot_room(plan, ""), 100, 30), RGB(189, 61, 61));
}

TEST(a_map_without_light_is_fully_lit) {
    assert_color(test_image_pixel(shoot_room((BspPlan){0}, ""), 100, 30), GRAY(123));
}

TEST(fullbright_texels_ignore_the_light) {
    const TestImage *picture = shoot_room(
        (BspPlan){.light = {32, 32}, .second_indexes = {INDEX_GLOWING_RED, INDEX_BLUE}}, "");
    assert_color(test_image_pixel(picture, 70, 30), RED);
    assert_color(test_image_pixel(picture, 90, 30), RGB(0, 0, 64));
}

TEST(a_light_style_follows_the_game_clock) {
    const BspPlan strobe = {.light = {128, 64}, .style = 4}; // normal and dark by turns
    assert_color(test_image_pixel(shoot_room(strobe, "settime 0.15"), 100, 30), BLACK);
    const TestImage *picture = shoot_room(strobe, "settime 0.15; cleanshot a.png; settime 0.25");
    assert_color(test_image_pixel(picture, 100, 30), GRAY(61));
    assert_color(test_image_pixel(picture, 5, 30), GRAY(123));
}

TEST(liquids_and_skies_are_unlit_and_move) {
    const BspPlan lava = {
        .light = {8, 8}, .second_texture = "*lava", .second_indexes = {INDEX_BLUE, INDEX_WHITE}};
    const TestImage *early = shoot_room(lava, ""), *late = shoot_room(lava, "settime 1");
    assert_int_equal(test_image_count(early, BLUE) + test_image_count(early, GRAY(235)), 64 * 128);
    assert_true(test_image_difference(early, late) > 200);

    // The near layer is clear where its index is 0, and shows the far one.
    BspPlan sky = {.light = {8, 8}, .second_texture = "sky1", .second_indexes = {0, INDEX_BLUE}};
    assert_rect(test_image_find(shoot_room(sky, ""), BLUE), 64, 0, 64, 128);
    sky.second_indexes[0] = INDEX_WHITE;
    assert_rect(test_image_find(shoot_room(sky, ""), GRAY(235)), 64, 0, 64, 128);
}

TEST(what_the_visibility_data_hides_is_not_drawn) {
    const BspPlan blind = {.leaves_are_blind = true};
    const TestImage *picture = shoot_room(blind, "camera 1 0 64");
    assert_rect(test_image_find_other(picture, BLACK), 63, 0, 64, 128);
    assert_rect(test_image_find(shoot_room(blind, "camera -1 0 64"), BLACK), 0, 0, 128, 128);
    assert_color(test_image_pixel(shoot_room(blind, "camera -1 0 64"), 5, 30), GRAY(123));
    assert_color(test_image_pixel(shoot_room(blind, "camera 1 0 64; r_novis 1"), 5, 30), GRAY(123));
}

TEST(brush_entities_show_unless_they_are_triggers_or_turned_off) {
    BspPlan plan = {.entities =
                        "{\"classname\" \"func_wall\" \"model\" \"*1\" \"origin\" \"32 0 -7.99\"}"};
    const Rgba checker = GRAY(144);
    assert_rect(test_image_find(shoot_room(plan, ""), checker), 80, 48, 32, 32);
    assert_int_equal(test_image_count(shoot_room(plan, "map_entities 0; " FROM_ABOVE), checker), 0);
    plan.entities = "{\"classname\" \"trigger_once\" \"model\" \"*1\"}";
    assert_int_equal(test_image_count(shoot_room(plan, ""), checker), 0);
}

// The colour of a white lit sprite with its origin there, drawn 20 units above it.
static int light_on_sprite(BspPlan plan, const char *place, const char *commands) {
    save_square("s.png", WHITE);
    save_text("s.png.json", "{\"lit\": true, \"origin\": [8, 36]}");
    char *all = text_format("spawn s.png %s; camera 0 -90 20 0 90 0; r_clearcolor 0 0 1; %s", place,
                            commands);
    const TestImage *picture = shoot_room(plan, all);
    free(all);
    int32_t x = 0;
    while (test_image_pixel(picture, x, 60).b != test_image_pixel(picture, x, 60).r)
        x++;
    return test_image_pixel(picture, x + 4, 60).r;
}

TEST(a_lit_sprite_takes_the_lightmap_below_it_with_its_style) {
    const BspPlan plan = {.light = {32, 96}, .style = 4};
    assert_near(light_on_sprite(plan, "-30 0 2", ""), 64, 1);
    assert_near(light_on_sprite(plan, "30 0 2", ""), 191, 1);
    assert_near(light_on_sprite(plan, "30 0 2", "settime 0.15"), 0, 1);
    assert_near(light_on_sprite(plan, "-30 0 2", "light -30 0 52 100"), 191, 1);
    assert_near(
        light_on_sprite(plan, "-30 0 2", "light 0 0 0 9 name=l; ent l origin=-30,0,77 radius=100"),
        128, 1);
    assert_near(light_on_sprite(plan, "-30 0 2", "light -30 0 52 100; remove light"), 64, 1);
}

TEST(a_sprite_on_the_floor_or_just_inside_it_does_not_go_black) {
    const BspPlan plan = {.light = {32, 96}};
    assert_near(light_on_sprite(plan, "30 0 0", ""), 191, 1);
    assert_near(light_on_sprite(plan, "-30 0 -4", ""), 64, 1);
    assert_near(light_on_sprite(plan, "66 0 0", ""), 191, 1); // past the floor's edge, as in a wall
    assert_near(light_on_sprite(plan, "0 0 0", ""), 128, 65); // on the seam, either will do
}

TEST(the_shadow_cvars_and_keys_reach_the_renderer) {
    save_square("s.png", WHITE);
    save_text("s.png.json", "{\"shadow\": true}");
#define CASTER "spawn s.png 32 0 100 name=a; "
    const BspPlan plan = {0};
    assert_color(test_image_pixel(shoot_room(plan, CASTER), 96, 64), GRAY(61));
    assert_color(test_image_pixel(shoot_room(plan, CASTER "r_shadow_darkness 1"), 96, 64), BLACK);
    assert_color(
        test_image_pixel(shoot_room(plan, CASTER "r_shadow_pitch -70; r_shadow_yaw 90"), 96, 28),
        GRAY(61));
    assert_int_equal(test_image_count(shoot_room(plan, CASTER "r_shadows 0"), GRAY(61)), 0);
    assert_int_equal(test_image_count(shoot_room(plan, CASTER "r_shadow_max_depth 90"), GRAY(61)),
                     0);
    assert_int_equal(test_image_count(shoot_room(plan, CASTER "ent a noshadow=1"), GRAY(61)), 0);
    const TestImage *lit =
        shoot_room(plan, CASTER "r_shadows 0; light 32 0 200 400 color=1,0,0 shadow=1");
    assert_color(test_image_pixel(lit, 96, 64), GRAY(123));
    assert_color(test_image_pixel(lit, 96, 20), RGB(183, 123, 123));
}

TEST(the_player_falls_from_its_start_onto_the_floor) {
    save_file(
        "My Map.BSP",
        build_bsp((BspPlan){
            .entities =
                "{\"classname\" \"info_player_start\" \"origin\" \"8 16 50\" \"angle\" \"90\"}"}));
    assert_int_equal(
        run_wisp("-headless -width 8 -height 8 'My Map.BSP'", "viewpos; wait 60; viewpos"), 0);
    assert_contains(ran.out, "viewpos 8 16 72 0 90 0\n");
    assert_contains(ran.out, "viewpos 8 16 46.03");
}

TEST(a_damaged_map_is_refused_by_name_and_the_current_one_stays) {
    save_file("base/id1/maps/room.bsp", build_bsp((BspPlan){0}));
    Writer cut = build_bsp((BspPlan){0});
    cut.size -= 10;
    save_file("base/id1/maps/cut.bsp", cut);
    save_file("base/id1/maps/text.bsp", build_bsp((BspPlan){.entities = "{\"a\" }"}));
    assert_int_equal(
        run_commands("-basedir base", FROM_ABOVE "map cut; map text; map nowhere; cleanshot a.png"),
        1);
    assert_contains(ran.err, "maps/cut.bsp: the models lump runs past the end of the file");
    assert_contains(ran.err, "maps/text.bsp: the entities lump is broken at line 4");
    assert_contains(ran.err, "maps/nowhere: map not found");
    assert_color(test_image_pixel(open_picture("a.png"), 100, 30), GRAY(123));
}

TEST(no_scrambled_map_crashes_the_engine) {
    Writer commands = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        Writer file = build_bsp(
            (BspPlan){(BspVersion)(i % 3), .light = {99, 99}, .entities = "{\"model\" \"*1\"}"});
        for (int k = 0; k < 2; k++) { // only the ends of the file: the rest is texels
            const uint32_t at = next_random(&seed, 1200);
            file.data[at < 300 ? at : file.size - 1 - (at - 300)] =
                (uint8_t)next_random(&seed, 256);
        }
        char *name = text_format("%d.bsp", i);
        save_file(name, file);
        write_format(&commands,
                     "map %s; camera 1 1 64 90 0 0; wait; spawn gfx/samples/crystal.gif\n", name);
        free(name);
    }
    write_text(&commands, "echo survived");
    assert_int_equal(run_commands("", writer_text(&commands)), 1);
    assert_contains(ran.out, "survived");
    writer_free(&commands);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(textures_are_aligned_and_128_is_full_light),
        PROGRAM_TEST(bsp2_draws_as_bsp29_does),
        PROGRAM_TEST(half_life_has_coloured_light_and_a_palette_in_each_texture),
        PROGRAM_TEST(blue_shift_swaps_two_lumps_and_draws_as_half_life_does),
        PROGRAM_TEST(a_lit_file_colours_the_light_and_a_stale_one_warns),
        PROGRAM_TEST(numbered_textures_take_turns_five_times_a_second),
        PROGRAM_TEST(the_worldspawn_sets_the_fog),
        PROGRAM_TEST(a_map_without_light_is_fully_lit),
        PROGRAM_TEST(fullbright_texels_ignore_the_light),
        PROGRAM_TEST(a_light_style_follows_the_game_clock),
        PROGRAM_TEST(liquids_and_skies_are_unlit_and_move),
        PROGRAM_TEST(what_the_visibility_data_hides_is_not_drawn),
        PROGRAM_TEST(brush_entities_show_unless_they_are_triggers_or_turned_off),
        PROGRAM_TEST(a_lit_sprite_takes_the_lightmap_below_it_with_its_style),
        PROGRAM_TEST(a_sprite_on_the_floor_or_just_inside_it_does_not_go_black),
        PROGRAM_TEST(the_shadow_cvars_and_keys_reach_the_renderer),
        PROGRAM_TEST(the_player_falls_from_its_start_onto_the_floor),
        PROGRAM_TEST(a_damaged_map_is_refused_by_name_and_the_current_one_stays),
        PROGRAM_TEST(no_scrambled_map_crashes_the_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
