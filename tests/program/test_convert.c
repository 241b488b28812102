// `wisp convert`, and skins, layers and WADs through the tools and the engine.
#include "tests/program/converting.h"
#include "tests/support/ase_builder.h"
#include "tests/support/wad_builder.h"

TEST(a_doom_monster_draws_the_same_from_every_lossless_format) {
    save_file("a.wad", wad_monster());
    save_text("a.wad.MONS.json",
              "{\"sequences\": [{\"letters\": \"BAC\", \"fps\": 9}, {\"tag\": \"C\"}]}");
    static const char spr_warnings[] =
        "b.spr: a stock engine draws it without the setting filter\n"
        "b.spr: rotations are written as angled frames, of which QuakeSpasm 0.95 and DarkPlaces "
        "show only the front view (sequence 0)\n"
        "b.spr: angled frames do not animate by themselves, so each step is a frame for the "
        "game's code to pick (sequence 0)\n";
    const char *const outputs[] = {"b.apng", "b.webp", "b.gif", "b.spr --rgba"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        char *arguments = text_format("a.wad:mons %s", outputs[i]),
             *name = text_format("%.*s", (int)strcspn(outputs[i], " "), outputs[i]);
        assert_converts(arguments);
        assert_string_equal(ran.err, strcmp(name, "b.spr") == 0 ? spr_warnings : "");
        assert_draws_alike("a.wad:MONS", name);
        free(arguments);
        free(name);
    }
}

TEST(the_settings_file_keeps_what_the_format_cannot) {
    save_file("a.png", test_image_encode(test_image_noise(12, 4, 1, 1), encode_png));
    save_text("a.png.json",
              "{\"sheet\": {\"frames\": 3}, \"durations\": [4, 33.5, 100], \"origins\": [[0, 0], "
              "[1.5, 2], [9, 9]],"
              "\"blend\": \"additive\", \"lit\": true, \"regions\": {\"r\": [1, 1, 2, 2]}, "
              "\"light\": {\"radius\": 9},"
              "\"sequences\": [{\"name\": \"é\", \"direction\": \"pingpong\", \"repeat\": 70000}, "
              "{\"from\": 1, \"rotations\": 2, \"mirror\": true}]}");
    assert_int_equal(run_wisp("info --json a.png", ""), 0);
    const cJSON *before = printed_json(0);
    assert_converts("a.png b.webp");
    assert_int_equal(run_wisp("info --json b.webp", ""), 0);
    const cJSON *after = printed_json(0);
    for (const cJSON *item = before->child; item; item = item->next)
        require(cJSON_Compare(item, json_at(after, item->string), true) ==
                    (strcmp(item->string, "format") != 0),
                "%s", item->string);
}

TEST(no_settings_are_written_where_none_are_needed_and_stale_ones_are_replaced) {
    save_file("a.webp",
              test_image_encode(test_image_colors(4, 2, (Rgba[]){RED, GREEN}), encode_webp));
    assert_converts("a.webp b.apng");
    assert_false(exists("b.apng.json"));
    save_text("b.apng.json", "{\"scale\": 5}");
    assert_converts("a.webp b.apng");
    assert_int_equal(run_wisp("info --json b.apng", ""), 0);
    assert_near(json_number(printed_json(0), "scale"), 1, 0);
}

TEST(durations_that_could_have_no_effect_are_left_out_of_the_settings) {
    save_square("a.png", RED);
    save_quoted("a.png.json", "{'durations': [30]}");
    assert_converts("a.png b.webp");
    assert_false(exists("b.webp.json"));
    save_file("c.gif", test_image_encode(test_image_colors(4, 2, (Rgba[]){RED, BLUE}), encode_gif));
    save_quoted("c.gif.json", "{'sequences': [{'fps': 4}]}");
    assert_converts("--rgba c.gif d.spr");
    assert_int_equal(run_wisp("info d.spr", ""), 0);
    assert_string_equal(ran.err, "");
}

TEST(a_still_is_not_written_where_another_images_sheet_would_cut_it) {
    save_square("a.png", RED);
    save_quoted("b.json", "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}}], 'meta': {}}");
    assert_int_equal(run_wisp("convert a.png b.webp", ""), 1);
    assert_contains(ran.err, "b.webp: b.json would cut it as a sheet");
    assert_false(exists("b.webp"));
    assert_converts("a.png b.apng");
    save_quoted("b.json", "{'name': 'no sheet'}");
    assert_converts("a.png b.webp");
}

TEST(the_picture_of_a_sheet_is_not_replaced_by_its_conversion) {
    save_square("gfx/a.png", RED);
    save_quoted("gfx/a.json",
                "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}}, "
                "{'frame': {'x': 4, 'y': 0, 'w': 4, 'h': 4}}], 'meta': {'image': 'a.png'}}");
    assert_int_equal(run_wisp("convert gfx/a.json ./gfx/../gfx/a.png", ""), 1);
    assert_contains(ran.err, "a.json is made from this file");
    assert_int_equal(open_picture("gfx/a.png")->width, 16);
    save_square("b.png", RED);
    assert_converts("b.png b.png");
}

// A .spr may put an origin 2e9 pixels away, and a settings file may not.
TEST(a_setting_that_will_not_read_back_is_named) {
    Writer spr = {0};
    write_text(&spr, "IDSP");
    const uint32_t fields[] = {32, 2, 0, 1, 1, 1, 0, 0, 0, 2000000000, 0, 1, 1, 0xff0000ff};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        write_u32(&spr, fields[i]);
    save_file("a.spr", spr);
    assert_converts("a.spr b.png");
    assert_contains(ran.err, "b.png.json: ");
    assert_contains(ran.err, "origin");
    assert_contains(ran.err, "wisp will warn of this when it loads b.png");
}

TEST(settings_that_cannot_be_written_fail_the_conversion) {
    save_square("a.png", RED);
    save_quoted("a.png.json", "{'scale': 2}");
    save_text("b.gif.json/in the way", "");
    assert_int_equal(run_wisp("convert a.png b.gif", ""), 1);
    assert_contains(ran.err, "b.gif.json: cannot write");
    assert_contains(ran.err, "b.gif: it was written, but will look wrong without its settings");
}

TEST(a_conversion_says_what_it_loses) {
    TestImage ramp = test_image_blank(64, 64, 1);
    for (int32_t i = 0; i < 64 * 64; i++)
        test_image_fill(&ramp, 0, RECT(i % 64, i / 64, 1, 1),
                        RGBA((uint8_t)(i % 64 * 4), (uint8_t)(i / 64 * 4), 0, i ? 255 : 99));
    save_file("a.png", test_image_encode(ramp, encode_png));
    assert_converts("a.png b.gif");
    assert_contains(ran.err, "b.gif: the format has no partial alpha");
    assert_contains(ran.err, "b.gif: it has only 255 colours in each image");
    assert_true(
        color_difference(test_image_pixel(open_picture("b.gif"), 40, 20), RGB(160, 80, 0)) <= 12);
    assert_converts("a.png b.spr");
    assert_contains(ran.err, "b.spr: it has only the Quake palette");

    assert_int_equal(run_wisp("convert a.png b.mp4", ""), 2);
    assert_int_equal(run_wisp("convert --rgba a.png b.gif", ""), 2);
    assert_int_equal(run_wisp("convert --json a.png b.gif", ""), 2);
    assert_int_equal(run_wisp("convert gone.png c.gif", ""), 1);
    assert_false(exists("c.gif"));
}

static void save_figure(void) {
    save_file("f.ase", ase_figure());
    save_text("f.ase.json", "{\"skins\": {\"bare\": [\"body\"], \"cook\": [\"body\", \"hat\"]}}");
}

TEST(an_entity_takes_a_skin_by_name_or_number_which_costs_memory_once_used) {
    save_figure();
    assert_int_equal(run_commands("", "spawn f.ase 64 20 0 name=a; stats; spawn f.ase 64 -20 0 "
                                      "skin=cook; stats; cleanshot 1.png\n"
                                      "ent a skin=1; setting f.ase scale 2; cleanshot 2.png; ent a "
                                      "skin=9; cleanshot 3.png; ent a skin=chef"),
                     1);
    assert_contains(ran.err,
                    "skin must be a whole number or the name of one of its skins, not \"chef\"");
    assert_near(json_number(printed_json(1), "texture_bytes"),
                2 * json_number(printed_json(0), "texture_bytes"), 0);
    assert_rect(test_image_find(open_picture("1.png"), GREEN), 76, 56, 16, 8);
    assert_rect(test_image_find(open_picture("2.png"), GREEN), 28, 48, 72, 15);
    assert_rect(test_image_find(open_picture("3.png"), GREEN), 68, 48, 32, 15);
}

TEST(export_takes_a_skin_or_splits_the_layers) {
    save_figure();
    assert_int_equal(run_wisp("export f.ase --skin cook out/", ""), 0);
    assert_color(test_image_pixel(open_picture("out/0000.png"), 0, 0), GREEN);
    assert_string_equal(ran.err, "");
    save_square("out/0001.png", RED);
    assert_int_equal(run_wisp("export f.ase out/", ""), 0);
    assert_contains(ran.err, "out/0001.png: it was there before");
    assert_int_equal(run_wisp("export f.ase --skin chef out/", ""), 1);
    assert_contains(ran.err, "there is no skin \"chef\"; it has bare, cook");
    assert_int_equal(run_wisp("export --split-layers f.ase parts", ""), 0);
    assert_rect(test_image_find(open_picture("parts/body/0000.png"), RED), 0, 0, 16, 16);
    assert_rect(test_image_find_other(open_picture("parts/hat/0000.png"), CLEAR), 0, 0, 16, 8);
    assert_rect(test_image_find(open_picture("parts/_._belt/0000.png"), BLUE), 0, 15, 16, 1);
}

TEST(export_names_older_images_beyond_a_gap) {
    save_square("a.png", RED);
    save_square("out/0007.png", RED);
    save_square("out/0009.png", RED);
    save_square("out/0010 copy.png", RED);
    assert_int_equal(run_wisp("export a.png out", ""), 0);
    assert_contains(ran.err, "out/0007.png: it was there before");
    assert_contains(ran.err, "2 such files");
}

TEST(split_layers_names_what_it_leaves_out) {
    Ase ase = {.width = 1, .height = 1};
    ase_layer(&ase, (LayerPlan){.name = "sketch", .flags = ASE_REFERENCE});
    ase_dot(&ase, (CelPlan){0}, RED);
    save_file("a.ase", ase_end(&ase));
    assert_int_equal(run_wisp("export --split-layers a.ase out", ""), 1);
    assert_contains(ran.err, "the reference layer \"sketch\" is left out");
    assert_contains(ran.err, "a.ase: it has no layer to export");
}

TEST(info_lists_a_wads_sprites_and_mirrored_pairs_share_their_texels) {
    save_file("gfx/a.wad", wad_monster());
    assert_int_equal(run_wisp("info --json gfx/a.wad", ""), 0);
    assert_contains(ran.out, "\"sprites\":[\"ITEM\",\"MONS\"]");
    assert_int_equal(run_wisp("info gfx/a.wad:SWAD", ""), 1); // this names a sprite, not a WAD
    assert_contains(ran.err, "has no sprite \"SWAD\"");
    assert_runs(
        "",
        "spawn a.wad:ITEM 64 0 40; stats; spawn a.wad:MONS 64 0 0 yaw=225; stats; cleanshot 1.png");
    // MONS has eleven lumps for its seventeen images, and ITEM has one. Rotation 8 is rotation 2
    // mirrored, so its clear column is on the right.
    assert_near(json_number(printed_json(1), "texture_bytes"),
                12 * json_number(printed_json(0), "texture_bytes"), 0);
    const TestImage *picture = open_picture("1.png");
    assert_color(test_image_pixel(picture, 62, 54), wad_color(2));
    assert_color(test_image_pixel(picture, 68, 63), wad_color(2));
    assert_color(test_image_pixel(picture, 69, 63), BLACK);
    assert_color(test_image_pixel(picture, 65, 64), BLACK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_doom_monster_draws_the_same_from_every_lossless_format),
        PROGRAM_TEST(the_settings_file_keeps_what_the_format_cannot),
        PROGRAM_TEST(no_settings_are_written_where_none_are_needed_and_stale_ones_are_replaced),
        PROGRAM_TEST(durations_that_could_have_no_effect_are_left_out_of_the_settings),
        PROGRAM_TEST(a_still_is_not_written_where_another_images_sheet_would_cut_it),
        PROGRAM_TEST(the_picture_of_a_sheet_is_not_replaced_by_its_conversion),
        PROGRAM_TEST(a_setting_that_will_not_read_back_is_named),
        PROGRAM_TEST(settings_that_cannot_be_written_fail_the_conversion),
        PROGRAM_TEST(a_conversion_says_what_it_loses),
        PROGRAM_TEST(an_entity_takes_a_skin_by_name_or_number_which_costs_memory_once_used),
        PROGRAM_TEST(export_takes_a_skin_or_splits_the_layers),
        PROGRAM_TEST(export_names_older_images_beyond_a_gap),
        PROGRAM_TEST(split_layers_names_what_it_leaves_out),
        PROGRAM_TEST(info_lists_a_wads_sprites_and_mirrored_pairs_share_their_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
