// The sprites that a map asks for. The camera looks down at the floor, so that the point (x, y) is
// at the pixel (64 + x, 64 - y).
#include "tests/program/bsp_builder.h"
#include "tests/program/run.h"
#include "tests/support/spr_builder.h"

// The entities go into a .ent file, over a map whose floor is black.
static const TestImage *shoot_with(const char *entities, const char *commands) {
    save_file("base/id1/maps/room.bsp",
              build_bsp((BspPlan){.light = {1, 1},
                                  .entities = "{\"classname\" \"misc_model\" \"model\" "
                                              "\"gfx/white.png\" \"origin\" \"-40 -40 0.01\"}"}));
    save_square("base/id1/gfx/white.png", WHITE);
    save_quoted("base/id1/maps/room.ent", entities);
    char *all =
        text_format("%s; map room; camera 0 0 64 90 90 0; settime 0.5; cleanshot a.png", commands);
    assert_int_equal(run_commands("-basedir base -userdir user", all), 0);
    free(all);
    return open_picture("a.png");
}

TEST(an_entity_shows_the_sprite_that_is_its_model) {
    const char *entity = "{'classname' 'x' 'model' 'GFX\\White.png' 'origin' '20 10 0.01' 'scale' "
                         "'2' 'alpha' '0.5'}";
    assert_rect(test_image_find_other(shoot_with(entity, ""), BLACK), 68, 38, 32, 32);
    assert_color(test_image_pixel(open_picture("a.png"), 84, 54), RGB(128, 128, 128));
    assert_rect(test_image_find_other(shoot_with(entity, "map_entities 0"), BLACK), 0, 0, 0, 0);
    assert_string_equal(ran.err, "");
}

TEST(a_broken_ent_file_warns_and_the_maps_own_entities_stay) {
    assert_rect(test_image_find(shoot_with("{\n'a'\n}", ""), WHITE), 16, 96, 16, 16);
    assert_contains(ran.err, "maps/room.ent: broken at line 3");
    const char *empty_files[] = {"", "\n// Nothing yet.\n"};
    for (size_t i = 0; i < 2; i++) {
        assert_rect(test_image_find(shoot_with(empty_files[i], ""), WHITE), 16, 96, 16, 16);
        assert_contains(ran.err, "maps/room.ent: it has no entities");
    }
}

TEST(a_malformed_number_is_named_unless_wisp_has_no_use_for_it) {
    const TestImage *picture =
        shoot_with("{'classname' 'x' 'targetname' 'sign' 'model' 'white.png' 'origin' '0 0 0.01' "
                   "'scale' '1,5'}"
                   "{'classname' 'light_dynamic' 'origin' '0 0 999' 'color' 'red'}"
                   "{'classname' 'mod_thing' 'scale' 'large' 'color' 'red'}",
                   "");
    assert_rect(test_image_find_other(picture, BLACK), 56, 56, 16, 16);
    assert_string_equal(ran.err, "maps/room.ent: x named sign at 0 0 0.01: \"scale\" \"1,5\" is "
                                 "not a number, and is ignored\n"
                                 "maps/room.ent: light_dynamic at 0 0 999: \"color\" \"red\" is "
                                 "not 3 numbers, and is ignored\n");
}

TEST(only_the_first_ten_malformed_numbers_are_listed) {
    Writer entities = {0};
    for (int i = 0; i < 60; i++) { // each entity comes twice, and is listed once
        char *entity = text_format("{'model' 'white.png' 'alpha' '0,%d'}", i / 2);
        write_text(&entities, entity);
        free(entity);
    }
    shoot_with(writer_text(&entities), "");
    writer_free(&entities);
    const char *last = strstr(ran.err, "\"0,9\"");
    assert_non_null(last);
    assert_string_equal(
        strchr(last, '\n'),
        "\nmaps/room.ent: more numbers are malformed; only the first 10 are listed\n");
}

TEST(env_sprite_has_a_framerate_and_render_modes) {
    save_file("base/id1/s.gif",
              test_image_encode(test_image_colors(16, 2, (Rgba[]){RED, YELLOW}), encode_gif));
    save_quoted("base/id1/s.gif.json", "{'sequences': [{'to': 0}, {'from': 1}]}");
    const TestImage *picture = shoot_with(
        "{'model' 'white.png' 'origin' '0 0 0.01' 'rendercolor' '0 0 200' 'renderamt' '0'}"
        "{'model' 's.gif' 'origin' '0 0 1' 'framerate' '2' 'rendermode' '5' 'renderamt' '51' "
        "'rendercolor' '0 0 0'}",
        "");
    assert_color(test_image_pixel(picture, 64, 64), RGB(51, 51, 200));
}

// At 64 units a flare has 64 / 200 of its size.
TEST(half_lifes_glow_mode_is_a_flare_and_an_edit_of_that_is_saved) {
#define GLOW "{'model' 'white.png' 'targetname' 'a' 'scale' '3.125' 'rendermode' '3' "
    assert_rect(test_image_find(shoot_with(GLOW "}", ""), WHITE), 56, 56, 16, 16);
    assert_int_equal(test_image_find(shoot_with(GLOW "'renderfx' '14'}", ""), WHITE).width, 50);
    shoot_with(GLOW "}", "map room; ent a flare=2; saveents");
    assert_int_equal(test_image_find(open_picture("a.png"), WHITE).width, 50);
}

TEST(every_sprites_json_counts_and_the_later_wins_for_a_class) {
    save_square("user/gfx/green.png", GREEN);
    save_quoted("base/id1/sprites.json",
                "{'a': 'gfx/white.png', 'b': {'model': 'gfx/white.png', 'scale': 9}}");
    save_quoted(
        "user/sprites.json",
        "// mine\n{'B': {'model': 'green.png', 'scale': 0.5, 'offset': [10, 0, 0], 'sacle': 1},}");
    const TestImage *picture =
        shoot_with("{'classname' 'a' 'origin' '-40 0 0.01' 'model' 'progs/a.mdl'}"
                   "{'classname' 'b' 'origin' '0 0 0.01'} {'classname' 'light_flame_large_yellow' "
                   "'origin' '0 40 13'}",
                   "");
    assert_rect(test_image_find(picture, WHITE), 16, 56, 16, 16);
    assert_rect(test_image_find(picture, GREEN), 70, 60, 8, 8);
    assert_contains(ran.err, "user/sprites.json: B: \"sacle\" is left out");
    assert_int_equal(run_commands("-basedir base", "map room; spritelist"), 0);
    assert_contains(ran.out, "gfx/samples/flame.apng");
}

TEST(a_model_cannot_leave_the_search_path) {
    save_square("secret.png", GREEN);
    char *folder = realpath(".", NULL);
    char *entities =
        text_format("{'model' 'secret.png'} {'model' './secret.png'} {'model' '../../secret.png'}"
                    "{'model' '%s/secret.png' 'origin' '0 0 9'}",
                    folder);
    const TestImage *picture = shoot_with(entities, "");
    assert_int_equal(test_image_count(picture, GREEN), 0);
    assert_true(test_image_count(picture, RGB(255, 0, 255)) > 0);
    assert_contains(ran.err, "../../secret.png: file not found");
    free(entities);
    free(folder);
}

TEST(what_quake_leaves_out_on_normal_skill_is_left_out) {
    const TestImage *picture =
        shoot_with("{'model' 'white.png' 'origin' '0 0 0.01' 'spawnflags' '1280'}"
                   "{'model' 'white.png' 'origin' '30 0 0.01' 'spawnflags' '513'}",
                   "");
    assert_rect(test_image_find(picture, WHITE), 56, 56, 16, 16);
    assert_contains(ran.out, "its entities and lights come from maps/room.ent");
}

TEST(a_deathmatch_map_and_half_life_have_their_own_flags) {
    const char *entities = "{'classname' 'info_player_deathmatch'}"
                           "{'model' 'white.png' 'origin' '0 0 0.01' 'spawnflags' '512'}"
                           "{'model' 'white.png' 'origin' '32 0 0.01' 'spawnflags' '2048'}";
    assert_rect(test_image_find(shoot_with(entities, ""), WHITE), 56, 56, 16, 16);
    save_file("base/id1/maps/room.bsp", build_bsp((BspPlan){.version = VERSION_HALF_LIFE}));
    assert_runs("-basedir base", "map room; camera 0 0 64 90 90 0; wait; stats");
    assert_near(json_number(printed_json(0), "sprites"), 2, 0);
}

// An oriented sprite, 32 wide and 8 high. With a pitch of 90 it lies flat under the camera.
static void save_bar(void) {
    Writer spr = spr_begin((SprHeader){.version = 2, .type = 3, .frames = 1});
    write_u32(&spr, SPR_SINGLE);
    spr_image(&spr, -16, 4, 32, 8, 1);
    save_file("base/id1/gfx/bar.spr", spr);
}

static const TestImage *shoot_bar(const char *classname, const char *keys) {
    char *entity = text_format("{'classname' '%s' 'model' 'gfx/bar.spr' 'origin' '0 0 20' %s}",
                               classname, keys);
    const TestImage *picture = shoot_with(entity, "");
    free(entity);
    return picture;
}

TEST(an_env_sprite_takes_a_lone_yaw_as_its_roll) {
    save_bar();
    const TestImage *rolled = shoot_bar("misc_sprite", "'angles' '60 0 90'");
    const TestImage *turned = shoot_bar("misc_sprite", "'angles' '60 90 0'");
    assert_true(test_image_difference(rolled, turned) > 0);
    assert_int_equal(test_image_difference(shoot_bar("env_sprite", "'angles' '60 90 0'"), rolled),
                     0);
    assert_int_equal(test_image_difference(shoot_bar("env_sprite", "'angles' '60 90 360'"), turned),
                     0);
}

TEST(a_named_env_sprite_shows_only_with_its_start_on_flag) {
    save_bar();
    const TestImage *on = shoot_bar("env_sprite", "'angles' '90 0 0'");
    assert_true(test_image_find_other(on, BLACK).width > 0);
    const char *keys = "'angles' '90 0 0' 'targetname' 'later' 'spawnflags' '3'";
    assert_int_equal(test_image_difference(shoot_bar("env_sprite", keys), on), 0);
    keys = "'angles' '90 0 0' 'targetname' 'later'";
    assert_int_equal(test_image_difference(shoot_bar("misc_sprite", keys), on), 0);
    assert_rect(test_image_find_other(shoot_bar("env_sprite", keys), BLACK), 0, 0, 0, 0);
    assert_contains(ran.out, "not showing 1 named env_sprite without spawnflag 1");

    const char *made_for_wisp =
        "{'classname' 'env_sprite' 'model' 'white.png' 'origin' '0 0 0.01' 'targetname' 'a'}";
    assert_rect(test_image_find(shoot_with(made_for_wisp, ""), WHITE), 56, 56, 16, 16);
}

TEST(an_env_sprite_that_was_named_and_turned_is_saved_as_it_looks) {
    save_bar();
    const TestImage *turned = shoot_bar("misc_sprite", "'angles' '60 90 0'");
    shoot_bar("env_sprite", "");
    assert_runs("-basedir base -userdir user",
                "map room; ent env_sprite name=mine pitch=60 yaw=90; saveents;"
                "map room; camera 0 0 64 90 90 0; cleanshot a.png");
    assert_int_equal(test_image_difference(open_picture("a.png"), turned), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(an_entity_shows_the_sprite_that_is_its_model),
        PROGRAM_TEST(a_broken_ent_file_warns_and_the_maps_own_entities_stay),
        PROGRAM_TEST(a_malformed_number_is_named_unless_wisp_has_no_use_for_it),
        PROGRAM_TEST(only_the_first_ten_malformed_numbers_are_listed),
        PROGRAM_TEST(env_sprite_has_a_framerate_and_render_modes),
        PROGRAM_TEST(half_lifes_glow_mode_is_a_flare_and_an_edit_of_that_is_saved),
        PROGRAM_TEST(every_sprites_json_counts_and_the_later_wins_for_a_class),
        PROGRAM_TEST(a_model_cannot_leave_the_search_path),
        PROGRAM_TEST(what_quake_leaves_out_on_normal_skill_is_left_out),
        PROGRAM_TEST(a_deathmatch_map_and_half_life_have_their_own_flags),
        PROGRAM_TEST(an_env_sprite_takes_a_lone_yaw_as_its_roll),
        PROGRAM_TEST(a_named_env_sprite_shows_only_with_its_start_on_flag),
        PROGRAM_TEST(an_env_sprite_that_was_named_and_turned_is_saved_as_it_looks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
