// The file tools, on sprites of several files and on pixels that are not square.
#include "tests/program/converting.h"
#include "tests/program/multi_file.h"

#include <stdio.h>

static void assert_prints(const cJSON *json, const char *expected) {
    char *text = cJSON_PrintUnformatted(json);
    assert_string_equal(text, expected);
    cJSON_free(text);
}

TEST(info_lists_the_first_view_of_each_sequence_in_forward_order) {
    save_frames("walk/%d.png", 8);
    save_quoted("walk.json", "{'sequences': [{'images': [3, 0, 3], 'direction': 'reverse'},"
                             "{'from': 0, 'to': 7, 'rotations': 4}]}");
    const cJSON *info = info_of("", "walk/");
    assert_prints(json_at(info, "sequences.0.images"), "[3,0,3]");
    assert_prints(json_at(info, "sequences.1.images"), "[0,1]");
    assert_int_equal(run_wisp("info walk", ""), 0);
    assert_contains(ran.out, "frame 0: images 3 0 3,");
}

TEST(info_lists_the_sprites_of_a_mod) {
    save_file("mod.pk3", build_mod());
    save_mod_folder("mod");
    assert_prints(info_of("", "mod.pk3"), "{\"format\":\"pk3\",\"sprites\":[\"IMPX\",\"ORBS\"]}");
    assert_prints(info_of("", "mod/"), "{\"format\":\"folder\",\"sprites\":[\"IMPX\",\"ORBS\"]}");
    assert_int_equal(run_wisp("info mod.pk3", ""), 0);
    assert_contains(ran.out, "2 sprites, each named as mod.pk3:NAME");
}

static const char *const EVERY_KIND[] = {"gfx/walk",     "gfx/boom_####.png", "gfx/mod.pk3:IMPX",
                                         "gfx/mod:IMPX", "gfx/hero.json",     "gfx/puff.sp2",
                                         "gfx/e.spr"};

// The frames of the .sp2 and the image of the .spr have more pixels than their headers say.
static void save_every_kind(void) {
    save_frames("game/gfx/walk/walk_%d.png", 3);
    save_frames("game/gfx/walk/die_%d.png", 2);
    save_frames("game/gfx/boom_%04d.png", 3);
    save_quoted("game/gfx/boom_####.png.json", "{'fps': 20}");
    save_file("game/gfx/mod.pk3", build_mod());
    save_mod_folder("game/gfx/mod");
    save_atlas_json("game/gfx/hero.json");
    save_square("game/gfx/hero-0.png", RED);
    save_square("game/gfx/hero-1.png", GREEN);
    save_sp2("game/gfx/puff.sp2", "gfx/puff_");
    save_plain_spr("game/gfx/e.spr");
    const char *const large[] = {"game/gfx/puff_0.png", "game/gfx/puff_1.png",
                                 "game/gfx/e.spr_0.png"};
    for (size_t i = 0; i < COUNT_OF(large); i++)
        save_file(large[i],
                  test_image_encode(test_image_solid(32, 64, i ? GREEN : RED), encode_png));
}

TEST(every_kind_converts_and_exports) {
    save_every_kind();
    for (size_t i = 0; i < COUNT_OF(EVERY_KIND); i++) {
        const cJSON *before = info_of("-game game", EVERY_KIND[i]);
        const char *const outputs[] = {"out.apng", "--rgba out.spr"};
        for (size_t k = 0; k < COUNT_OF(outputs); k++) {
            char *arguments = text_format("-game game '%s' %s", EVERY_KIND[i], outputs[k]);
            assert_converts(arguments);
            free(arguments);
            const cJSON *after = info_of("", strstr(outputs[k], "out."));
            assert_true(cJSON_Compare(json_at(before, "bounds"), json_at(after, "bounds"), true));
            assert_near(json_number(after, "images.0.duration"),
                        json_number(before, "images.0.duration"), 1e-3);
            assert_string_equal(ran.err, "");
        }
        char *arguments = text_format("-game game export '%s' out%zu", EVERY_KIND[i], i);
        assert_int_equal(run_wisp(arguments, ""), 0);
        assert_int_equal(count_images("", strstr(arguments, "out")),
                         cJSON_GetArraySize(json_at(before, "images")));
        free(arguments);
    }
}

TEST(a_pack_holds_every_kind_and_each_loads_the_same) {
    save_every_kind();
    assert_int_equal(run_wisp("pack game packed/game.pk3 --header names.h", ""), 0);
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, " with 9 sprites"); // Each of the two mods also has ORBS.
    char *header = read_text("names.h");
    for (size_t i = 0; i < COUNT_OF(EVERY_KIND); i++) {
        assert_true(cJSON_Compare(info_of("-game game", EVERY_KIND[i]),
                                  info_of("-game packed", EVERY_KIND[i]), true));
        char *literal = text_format(" \"%s\"\n", EVERY_KIND[i]);
        assert_contains(header, literal);
        free(literal);
    }
    assert_contains(header, "#define SPRITE_GFX_WALK \"gfx/walk\"");
    assert_contains(header, "#define SEQUENCE_GFX_WALK_DIE \"die\"");
    assert_contains(header, "#define SPRITE_GFX_MOD_PK3_IMPX ");
    assert_contains(header, "#define SPRITE_GFX_WALK_DIE_1_PNG ");
    assert_contains(header, "#define FILE_GFX_PUFF_SP2 ");
    free(header);
}

TEST(a_pattern_never_takes_the_constant_of_a_file) {
    save_frames("game/gfx/boom_%04d.png", 3);
    save_square("game/gfx/boom.png", RED);
    assert_int_equal(run_wisp("pack game game.pk3 --header names.h", ""), 0);
    char *header = read_text("names.h");
    assert_contains(header, "#define SPRITE_GFX_BOOM_PNG \"gfx/boom.png\"");
    assert_contains(header, " \"gfx/boom_####.png\"");
    assert_contains(header, "#define SPRITE_GFX_BOOM_PNG_");
    free(header);
}

TEST(a_pack_names_a_missing_page_or_frame) {
    save_atlas_json("game/gfx/hero.json");
    save_square("game/gfx/hero-0.png", RED);
    save_sp2("game/gfx/puff.sp2", "gfx/puff_");
    assert_int_equal(run_wisp("pack game game.pk3", ""), 1);
    assert_contains(ran.err, "hero-1.png");
    assert_contains(ran.err, "puff_0.png");
    assert_false(exists("game.pk3"));
}

TEST(no_tool_writes_over_the_files_of_its_input) {
    save_frames("walk/%04d.png", 3);
    save_plain_spr("e.spr");
    save_square("e.spr_0.png", GREEN);
    const char *const refused[] = {"export walk walk/", "export 'walk/####.png' walk",
                                   "convert walk walk/0002.png", "convert e.spr e.spr_0.png",
                                   "convert walk e.spr"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(run_wisp(refused[i], ""), 1);
        assert_contains(ran.err, "choose another");
    }
    assert_int_equal(count_images("", "walk"), 3);
}

// A height of 8 over 16 rows makes a pixel 0.5 high, and with an aspect of 0.25 it is 2 wide.
TEST(baking_follows_height_and_aspect) {
    save_square("a.png", RED);
    save_quoted("a.png.json", "{'height': 8, 'aspect': 0.25, 'origin': [4, 16],"
                              "'regions': {'face': [2, 4, 4, 8]}}");
    const cJSON *before = info_of("", "a.png");
    assert_converts("--bake --rgba a.png b.spr");
    assert_string_equal(ran.err, "");
    const cJSON *after = info_of("", "b.spr");
    assert_near(json_number(after, "images.0.width"), 32, 0);
    assert_near(json_number(after, "images.0.height"), 8, 0);
    assert_prints(json_at(after, "images.0.origin"), "[8,8]");
    assert_prints(json_at(after, "regions.face"), "[4,2,8,4]");
    assert_near(json_number(after, "scale") * json_number(after, "aspect"), 1, 0);
    assert_true(cJSON_Compare(json_at(before, "bounds"), json_at(after, "bounds"), true));

    assert_converts("--rgba a.png c.spr");
    assert_contains(ran.err, "ignores the scale of 2,");
    assert_contains(ran.err, "ignores the aspect of 0.25,");
    assert_lacks(ran.err, "without the setting");
    assert_draws_alike("a.png", "c.spr");
    assert_int_equal(run_wisp("export a.png out", ""), 0);
    assert_contains(ran.err, "\"aspect\": 0.25");
}

TEST(baking_gives_replaced_images_the_size_in_their_header) {
    save_every_kind();
    assert_converts("-game game --bake --rgba gfx/puff.sp2 out.spr");
    assert_near(json_number(info_of("", "out.spr"), "scale"), 1, 0);
    assert_near(json_number(info_of("", "out.spr"), "images.1.width"), 16, 0);
    assert_near(json_number(info_of("", "out.spr"), "images.1.height"), 16, 0);
}

TEST(mirrored_views_that_run_clockwise_convert_alike) {
    for (uint32_t i = 0; i < 5; i++) {
        char *path = text_format("turn/%u.png", i);
        save_file(path, test_image_encode(test_image_noise(8, 8, 1, i), encode_png));
        free(path);
    }
    save_quoted("turn.json", "{'sequences': [{'from': 0, 'to': 4, 'rotations': 8, 'mirror': true,"
                             "'clockwise': true}]}");
    assert_converts("turn a.apng");
    assert_draws_alike("turn", "a.apng");
    assert_converts("--rgba turn a.spr");
    assert_draws_alike("turn", "a.spr");
    assert_int_equal(remove("a.spr.json"), 0); // The angled frame alone must have the views right.
    save_quoted("a.spr.json", "{'blend': 'alphaTest', 'orientation': 'parallelUpright'}");
    assert_draws_alike("turn", "a.spr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(info_lists_the_first_view_of_each_sequence_in_forward_order),
        PROGRAM_TEST(info_lists_the_sprites_of_a_mod),
        PROGRAM_TEST(every_kind_converts_and_exports),
        PROGRAM_TEST(a_pack_holds_every_kind_and_each_loads_the_same),
        PROGRAM_TEST(a_pattern_never_takes_the_constant_of_a_file),
        PROGRAM_TEST(a_pack_names_a_missing_page_or_frame),
        PROGRAM_TEST(no_tool_writes_over_the_files_of_its_input),
        PROGRAM_TEST(baking_follows_height_and_aspect),
        PROGRAM_TEST(baking_gives_replaced_images_the_size_in_their_header),
        PROGRAM_TEST(mirrored_views_that_run_clockwise_convert_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
