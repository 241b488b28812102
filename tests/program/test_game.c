// Playing the demo game by script.
#include "tests/program/blocks.h"
#include "tests/program/dialogue.h"

static const Block WALL = {{600, -512, 0}, {616, 512, 256}, 0, false};

static void start_with(const char *entities) {
    save_yard(&WALL, 1, entities);
    start_wisp("-userdir user -width 320 -height 180 +map yard +wait");
}

static double status_after(const char *commands, const char *key) {
    char *all = text_format("%s; gamestats", commands);
    tell_wisp(all);
    free(all);
    return json_number(printed_json(0), key);
}

// Counts the pixels of a part of the screen that differ between two screenshots.
static int changed_in(const char *before, const char *after, wisp_rect part) {
    const TestImage *a = open_picture(before), *b = open_picture(after);
    int count = 0;
    for (int32_t y = part.y; y < part.y + part.height; y++)
        for (int32_t x = part.x; x < part.x + part.width; x++)
            count += color_difference(test_image_pixel(a, x, y), test_image_pixel(b, x, y)) > 24;
    return count;
}

static const wisp_rect HEALTH_DIGITS = {25, 158, 30, 16}, KILL_DIGITS = {262, 158, 33, 16};

TEST(a_shot_hits_its_explosion_ends_and_the_hud_counts_the_kill) {
    start_with("{'classname' 'monster_ghoul' 'origin' '400 0 24' 'angle' '180'}");
    assert_near(status_after("screenshot before.png; +attack; -attack; wait 10", "shots"), 1, 0);
    tell_wisp("stats");
    assert_true(json_number(printed_json(0), "shadow_draws") > 1); // the shot's light casts
    assert_near(status_after("wait 30", "blasts"), 1, 0);
    assert_near(json_number(printed_json(0), "shots") + json_number(printed_json(0), "kills"), 0,
                0);
    assert_near(status_after("+attack; -attack; wait 45", "kills"), 1, 0);
    assert_near(status_after("wait 45; screenshot after.png", "blasts"), 0, 0);
    assert_true(changed_in("before.png", "after.png", KILL_DIGITS) > 10);
    assert_int_equal(changed_in("before.png", "after.png", HEALTH_DIGITS), 0);
    assert_near(status_after("restart", "kills"), 0, 0);
}

TEST(an_explosion_lasts_as_long_as_its_sequence_and_leaves_a_mark) {
    save_file("user/gfx/game/blast.apng",
              test_image_encode(test_image_noise(16, 16, 3, 1), encode_png));
    save_quoted("user/gfx/game/blast.apng.json", "{'repeat': 4}"); // 1.2 s, or 72 frames
    start_with("{'classname' 'monster_ghoul' 'origin' '-1500 0 24'}");
    tell_wisp("setpos 560 0 46; cleanshot before.png; +attack; -attack");
    for (int frame = 0; status_after("wait", "blasts") == 0; frame++)
        assert_true(frame < 10);
    assert_near(status_after("wait 71", "blasts"), 1, 0);
    assert_near(status_after("wait 2; cleanshot after.png", "blasts"), 0, 0);
    assert_color(test_image_pixel(open_picture("before.png"), 160, 90), RGB(200, 200, 200));
    assert_true(test_image_pixel(open_picture("after.png"), 160, 90).g < 100);
}

TEST(a_ghoul_walks_up_and_claws_and_a_pickup_heals) {
    start_with("{'classname' 'monster_ghoul' 'origin' '200 0 24' 'angle' '180'} {'classname' "
               "'item_health' 'origin' '-1000 0 0'}");
    assert_near(status_after("screenshot before.png; wait 100", "health"), 100,
                0); // 117 units at 70 a second
    for (int wait = 0; status_after("wait 6", "health") == 100; wait++)
        assert_true(wait < 12);
    tell_wisp("wait 3; screenshot hurt.png");
    assert_true(changed_in("before.png", "hurt.png", HEALTH_DIGITS) > 10);
    assert_true(test_image_pixel(open_picture("hurt.png"), 2, 20).r > 60); // over the black sky
    assert_near(status_after("pause; wait 120; pause", "health"), 85, 0);
    assert_near(status_after("setpos -1000 0 46; wait", "health"), 100, 0);
}

TEST(a_player_who_dies_starts_again) {
    start_with("{'classname' 'monster_ghoul' 'origin' '500 300 24' 'angle' '180'}");
    tell_wisp("setpos 450 300 46");
    for (int wait = 0; status_after("wait 60", "health") > 0; wait++)
        assert_true(wait < 10);
    assert_near(status_after("wait 125; viewpos", "health"), 100, 0);
    assert_near(printed_viewpos(0, AT_X), 0, 0);
}

TEST(it_runs_only_in_a_map_with_ghouls_unless_asked) {
    start_with("");
    assert_near(status_after("+attack; wait 5", "shots"), 0, 0);
    assert_near(status_after("g_play 2; map yard; wait 5", "shots"), 1, 0);
}

TEST(it_starts_when_the_map_is_saved_with_its_first_ghoul) {
    start_with("");
    assert_near(status_after("wait", "ghouls"), 0, 0);
    save_yard(&WALL, 1,
              "{'classname' 'monster_ghoul' 'origin' '400 0 24'}"
              "{'classname' 'monster_ghoul' 'spawnflags' '512'}"); // not on normal skill
    assert_near(status_after("wait", "ghouls"), 1, 0);
}

TEST(a_crowd_of_ghouls_is_cut_to_the_limit) {
    Writer crowd = {0};
    for (int i = 0; i < 1100; i++)
        write_format(&crowd, "{'classname' 'monster_ghoul' 'origin' '-1500 %d 24'}", i);
    start_with(writer_text(&crowd));
    writer_free(&crowd);
    assert_contains(ran.err, "only the first 1024 of its 1100 ghouls");
    assert_near(status_after("wait", "ghouls"), 1024, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALOGUE_TEST(a_shot_hits_its_explosion_ends_and_the_hud_counts_the_kill),
        DIALOGUE_TEST(an_explosion_lasts_as_long_as_its_sequence_and_leaves_a_mark),
        DIALOGUE_TEST(a_ghoul_walks_up_and_claws_and_a_pickup_heals),
        DIALOGUE_TEST(a_player_who_dies_starts_again),
        DIALOGUE_TEST(it_runs_only_in_a_map_with_ghouls_unless_asked),
        DIALOGUE_TEST(it_starts_when_the_map_is_saved_with_its_first_ghoul),
        DIALOGUE_TEST(a_crowd_of_ghouls_is_cut_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
