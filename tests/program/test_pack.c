// `wisp pack`, and the cache that a second start uses.
#include "tests/program/run.h"
#include "tests/support/wad_builder.h"

#include <sys/stat.h>
#include <unistd.h>

static bool shell(const char *command) {
    return system(command) == 0; // NOLINT(cert-env33-c): these are the tools that a user has
}

static void make_game(void) {
    save_file("game/gfx/hero.png",
              test_image_encode(test_image_colors(16, 2, (Rgba[]){RED, GREEN}), encode_png));
    save_text(
        "game/gfx/hero.png.json",
        "{\"sequences\": [{\"name\": \"idle\", \"from\": 0, \"to\": 0}, {\"name\": \"Walk left\", "
        "\"from\": 1, \"to\": 1}, {\"name\": \"idle\"}], \"regions\": {\"face\": [0, 0, 4, 4]}}");
    save_square("game/gfx/caf\xc3\xa9 sign.png", BLUE);
    save_file("game/doom.wad", wad_monster());
    save_text("game/maps/room.ent", "{ \"classname\" \"worldspawn\" }");
    save_text("game/empty.cfg", "");
    save_text("game/.git/broken.png", "hidden files are left out");
}

// Returns whether a program that uses names.h compiles, which must be the same for C and C++. If it
// compiles it is run, and the expression must be true.
static bool compiles(const char *expression) {
    char *source = text_format("#include \"names.h\"\n#include \"names.h\"\n#include <string.h>\n"
                               "#define IS(a, b) (strcmp(a, b) == 0)\n"
                               "int main(void) { return !(%s); }\n",
                               expression);
    save_text("use.c", source);
    free(source);
    const bool as_c = shell("cc -std=c99 -Wall -Wpedantic -Werror use.c -o use 2>log");
    assert_int_equal(
        shell("c++ -std=c++11 -Wall -Wpedantic -Werror -x c++ -fsyntax-only use.c 2>log"), as_c);
    require(!as_c || shell("./use"), "this does not hold: %s", expression);
    return as_c;
}

static size_t error_lines(void) {
    size_t lines = 0;
    for (const char *c = ran.err; *c; c++)
        lines += *c == '\n';
    return lines;
}

TEST(a_game_runs_from_its_pack) {
    make_game();
    assert_int_equal(run_wisp("pack game base/id1/game.pk3", ""), 0);
    assert_contains(ran.out, "6 files with 4 sprites"); // the WAD has two
    assert_string_equal(ran.err, "");
    assert_runs("-basedir base", "exec empty.cfg; spawn gfx/hero.png 64 0 0 \"frame=Walk left\";"
                                 "spawn \"gfx/caf\xc3\xa9 sign.png\" 64 32 0;"
                                 "spawn doom.wad:MONS 64 -32 0; cleanshot a.png");
    const TestImage *picture = open_picture("a.png");
    assert_color(test_image_pixel(picture, 64, 64), GREEN);
    assert_color(test_image_pixel(picture, 32, 64), BLUE);
}

TEST(the_same_input_gives_the_same_bytes) {
    make_game();
    assert_int_equal(run_wisp("pack game a.pk3 --header a.h", ""), 0);
    assert_true(
        shell("cp -r game copy && touch -t 200102030405 copy/gfx/* && chmod 600 copy/gfx/*"));
    for (int round = 0; round < 2; round++) // round 1 finds round 0's output in the folder
        assert_int_equal(run_wisp("pack copy/ copy/b.pk3 --header copy/b.h", ""), 0);
    assert_true(shell("cmp a.pk3 copy/b.pk3 && cmp a.h copy/b.h"));
    assert_true(shell("TZ=AAA-14 \"$WISP\" pack game east.pk3 >log && cmp a.pk3 east.pk3"));
    assert_true(shell("TZ=AAA+12 \"$WISP\" pack game west.pk3 >log && cmp a.pk3 west.pk3"));
}

// The first entry's header is at the start of a zip. Its method is at byte 8: 0 for stored, and 8
// for deflated.
static int method_of_only_entry(const char *folder) {
    char *arguments = text_format("pack %s out.pk3", folder);
    assert_int_equal(run_wisp(arguments, ""), 0);
    char *zip = read_text("out.pk3");
    assert_memory_equal(zip, "PK\3\4", 4);
    const int method = (unsigned char)zip[8];
    free(zip);
    free(arguments);
    return method;
}

TEST(only_files_that_shrink_are_deflated) {
    save_file("image/a.png", test_image_encode(test_image_noise(64, 64, 1, 1), encode_png));
    assert_int_equal(method_of_only_entry("image"), 0);
    char *spaces = text_format("%5000s", "");
    save_text("text/a.cfg", spaces);
    free(spaces);
    assert_int_equal(method_of_only_entry("text"), 8);
}

TEST(a_name_that_is_not_utf8_keeps_its_bytes) {
    save_square("game/caf\xe9.png", BLUE);
    assert_int_equal(run_wisp("pack game base/id1/game.pk3", ""), 0);
    assert_int_equal(run_wisp("info -basedir base caf\xe9.png", ""), 0);
}

TEST(a_misspelt_name_does_not_compile) {
    make_game();
    assert_int_equal(run_wisp("pack game a.pk3 --header names.h", ""), 0);
    assert_true(
        compiles("IS(SPRITE_GFX_HERO_PNG, \"gfx/hero.png\") &&"
                 "IS(SEQUENCE_GFX_HERO_PNG_WALK_LEFT, \"Walk left\") &&"
                 "FRAME_GFX_HERO_PNG_WALK_LEFT == 1 && FRAME_GFX_HERO_PNG_IDLE == 0 &&"
                 "IS(REGION_GFX_HERO_PNG_FACE, \"face\") &&"
                 "IS(SPRITE_GFX_CAF_U00E9_SIGN_PNG, \"gfx/caf\xc3\xa9 sign.png\") &&"
                 "IS(SPRITE_DOOM_WAD_MONS, \"doom.wad:MONS\") && FRAME_DOOM_WAD_MONS_C == 2 &&"
                 "IS(FILE_MAPS_ROOM_ENT, \"maps/room.ent\")"));
    assert_false(compiles("IS(SPRITE_GFX_HREO_PNG, \"\")"));
    assert_false(compiles("FRAME_GFX_HERO_PNG_RUN"));
    assert_false(compiles("IS(REGION_GFX_HERO_PNG_FEET, \"\")"));
}

TEST(lmp_and_pcx_files_pack_as_plain_files_whether_or_not_they_load) {
    char *palette = text_format("%768s", "");
    save_text("game/gfx/colors.lmp", palette);
    free(palette);
    save_text("game/skin.pcx", "not a picture");
    Writer picture = {0}; // its width, its height and its one pixel
    write_u32(&picture, 1);
    write_u32(&picture, 1);
    write_u8(&picture, 0);
    save_file("game/dot.lmp", picture);
    assert_int_equal(run_wisp("pack game a.pk3 --header names.h", ""), 0);
    assert_contains(ran.out, "3 files with 1 sprite,");
    assert_true(compiles("IS(FILE_GFX_COLORS_LMP, \"gfx/colors.lmp\") &&"
                         "IS(FILE_SKIN_PCX, \"skin.pcx\") && IS(FILE_DOT_LMP, SPRITE_DOT_LMP)"));
}

// The suffixes are the CRC-32 of the file's name, a zero byte and the part's name.
TEST(names_that_clash_are_told_apart_and_any_name_can_be_spelt) {
    save_square("game/a-b.png", RED);
    save_square("game/a/b.png", RED);
    save_square("game/\xff.png", RED);
    save_square("game/c.png", RED);
    save_text("game/c.png.json",
              "{\"regions\": {\"?\?/\\\"*/\\n\\\\\": [0, 0, 1, 1], \"1\": [0, 0, 1, 1]}}");
    assert_int_equal(run_wisp("pack game a.pk3 --header names.h", ""), 0);
    assert_true(compiles(
        "IS(SPRITE_A_B_PNG_EF0EA3F2, \"a-b.png\") && IS(SPRITE_A_B_PNG_7891B2DB, \"a/b.png\") &&"
        "IS(REGION_C_PNG_1, \"1\") &&"
        "IS(REGION_C_PNG, \"?\\?/\\\"*/\\n\\\\\")"));
    if (!is_windows_build()) // There, every name is Unicode.
        assert_true(compiles("IS(SPRITE_U00FF_PNG, \"\\377.png\")"));
    assert_false(compiles("IS(SPRITE_A_B_PNG, \"\")"));
}

TEST(each_bad_file_is_named_and_nothing_is_written) {
    static const char *const faults[] = {"game/gfx/text.gif: unknown format",
                                         "game/gfx/cut.apng: the file is damaged",
                                         "game/gfx/hero.png.json: broken JSON",
                                         "game/gfx/grid.json: its image \"local.png\"",
                                         "game/gfx/twin.png: only its letter case",
                                         "game/gfx/a:b.png: a name in a pack cannot",
                                         "game/gfx/loop: it links to a folder",
                                         "game/pipe: not a plain file",
                                         "game/doom.wad: "};
    make_game();
    Writer cut = test_image_encode(test_image_noise(4, 4, 3, 1), encode_png), wad = wad_monster();
    cut.size -= 30;
    wad.size -= 30;
    save_file("game/gfx/cut.apng", cut);
    save_file("game/doom.wad", wad);
    save_text("game/gfx/text.gif", "no image");
    save_text("game/gfx/a.json", "{\"texture\": \"cut.apng\"}"); // neither has a fault of its own
    save_text("game/gfx/b.json", "{\"texture\": \"text.gif\"}");
    save_text("game/gfx/hero.png.json", "{\"scale\": ");
    save_text("game/gfx/grid.json", "{\"texture\": \"local.png\"}");
    save_square("gfx/local.png", RED); // on the search path, and not in the pack
    save_square("game/gfx/twin.png", RED);
    save_square("game/gfx/Twin.png", RED);
    save_square("game/gfx/a:b.png", RED);
    assert_int_equal(symlink("..", "game/gfx/loop") + symlink("nowhere", "game/gfx/gone.png") +
                         mkfifo("game/pipe", 0600),
                     0);
    save_text("out.pk3", "the last good pack");
    assert_int_equal(run_wisp("pack game out.pk3 --header names.h", ""), 1);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_contains(ran.err, faults[i]);
    const bool sees_link = !is_windows_build(); // Wine hides a link that leads nowhere.
    if (sees_link)
        assert_contains(ran.err, "game/gfx/gone.png: No such file");
    assert_contains(ran.err, sees_link ? "out.pk3: not written, for 10 faults" : "for 9 faults");
    assert_int_equal(error_lines(), COUNT_OF(faults) + sees_link + 1);
    assert_true(shell("test \"$(cat out.pk3* )\" = 'the last good pack'"));
    assert_false(exists("names.h"));
}

TEST(warnings_do_not_fail_it_and_wrong_usage_does) {
    save_square("game/a.png", RED);
    save_text("game/a.png.json", "{\"scal\": 2}");
    save_quoted("game/a.json",
                "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}}], 'meta': {}}");
    save_text("game/old.pak", "");
    assert_int_equal(run_wisp("pack game a.pk3", ""), 0);
    assert_int_equal(error_lines(), 2); // the sheet loads by two names, but warns once
    assert_contains(ran.err, "game/a.png.json: unknown setting \"scal\"");
    assert_contains(ran.err, "game/old.pak: left out");
    assert_int_equal(run_wisp("pack game", ""), 2);
    assert_int_equal(run_wisp("pack game a.zip", ""), 2);
    assert_int_equal(run_wisp("info game/a.png --header a.h", ""), 2);
    assert_int_equal(run_wisp("pack nowhere b.pk3", ""), 1);
    assert_int_equal(run_wisp("pack game a.pk3/b.pk3", ""), 1);
    assert_contains(ran.err, "a.pk3/b.pk3: cannot write");
    mkdir("bare", 0777);
    assert_int_equal(run_wisp("pack bare b.pk3", ""), 1);
    assert_false(exists("b.pk3"));
}

TEST(a_start_draws_the_same_with_a_cold_a_warm_and_a_damaged_cache) {
    static const char commands[] = "spawn a.png 200 0 0; spawn a.png 64 20 0; r_sprite_memory 0.01;"
                                   "wait 1; r_sprite_memory 64; cleanshot shot.png";
    TestImage art = test_image_noise(100, 90, 1, 1);
    test_image_fill(&art, 0, RECT(0, 0, 100, 13), CLEAR);
    test_image_fill(&art, 0, RECT(0, 0, 7, 90), CLEAR);
    save_file("user/gfx/a.png", test_image_encode(art, encode_png));
    assert_runs("-userdir user", commands);
    const TestImage *cold = open_picture("shot.png");
    assert_true(test_image_find_other(cold, BLACK).width > 80);
    assert_true(shell("cp -r user/cache whole"));
    assert_runs("-userdir user", commands);
    assert_int_equal(test_image_difference(open_picture("shot.png"), cold), 0);
    assert_true(shell("for entry in user/cache/*; do echo damaged >>$entry; done"));
    assert_runs("-userdir user", commands);
    assert_int_equal(test_image_difference(open_picture("shot.png"), cold), 0);
    assert_true(shell("diff -r user/cache whole"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_game_runs_from_its_pack),
        PROGRAM_TEST(the_same_input_gives_the_same_bytes),
        PROGRAM_TEST(only_files_that_shrink_are_deflated),
        PROGRAM_TEST(a_name_that_is_not_utf8_keeps_its_bytes),
        PROGRAM_TEST(a_misspelt_name_does_not_compile),
        PROGRAM_TEST(lmp_and_pcx_files_pack_as_plain_files_whether_or_not_they_load),
        PROGRAM_TEST(names_that_clash_are_told_apart_and_any_name_can_be_spelt),
        PROGRAM_TEST(each_bad_file_is_named_and_nothing_is_written),
        PROGRAM_TEST(warnings_do_not_fail_it_and_wrong_usage_does),
        PROGRAM_TEST(a_start_draws_the_same_with_a_cold_a_warm_and_a_damaged_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
