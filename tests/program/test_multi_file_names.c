// Folders, patterns and Doom mods as the names of sprites, wherever the program takes a name.
#include "tests/program/blocks.h"
#include "tests/program/dialogue.h"
#include "tests/program/multi_file.h"
#include "tests/support/archive_builder.h"

#include <stdio.h>

static void add_square(ZipBuilder *zip, const char *name, Rgba color) {
    Writer png = test_image_encode(test_image_solid(16, 16, color), encode_png);
    zip_builder_add(zip, name, png.data, png.size);
    writer_free(&png);
}

// At 10 frames a second, frame n shows from (n - 1) / 10 s on.
static Rgba color_of_frame(int number) {
    char *command = text_format("settime %g", (number - 0.5) / 10);
    tell_wisp(command);
    free(command);
    return middle();
}

TEST(a_folder_is_the_union_of_its_layers_and_its_translation) {
    ZipBuilder zip = {0};
    add_square(&zip, "GFX/Walk/1.png", RED);
    add_square(&zip, "gfx/walk/2.png", RED);
    add_square(&zip, "gfx/walk/._3.png", WHITE);
    add_square(&zip, "gfx/walk2/5.png", WHITE);
    save_file("base/id1/art.pk3", zip_builder_end(&zip));
    save_square("user/gfx/WALK/2.PNG", GREEN);
    save_square("gfx/walk/3.png", BLUE);
    save_square("user/locale/de/gfx/walk/4.png", YELLOW);
    start_wisp("-basedir base -userdir user");
    tell_wisp("spawn walk/ 64 0 0");
    assert_color(color_of_frame(1), RED);
    assert_color(color_of_frame(2), GREEN);
    assert_color(color_of_frame(3), BLUE);
    assert_color(color_of_frame(4), RED);
    tell_wisp("language de");
    assert_color(color_of_frame(4), YELLOW);
    assert_int_equal(stop_wisp(), 0);
}

TEST(a_path_on_disk_means_only_the_files_there) {
    save_frames("user/gfx/walk/%d.png", 5);
    save_frames("gfx/walk/%d.png", 2);
    save_frames("user/gfx/boom_%d.png", 6);
    save_frames("gfx/boom_%d.png", 3);
    assert_int_equal(count_images("-userdir user", "gfx/walk"), 2);
    assert_int_equal(count_images("-userdir user", "walk"), 5);
    assert_int_equal(count_images("-userdir user", "gfx/boom_####.png"), 3);
    assert_int_equal(count_images("-userdir user", "boom_%04d.png"), 6);
}

TEST(every_spelling_of_a_folder_is_one_sprite) {
    save_frames("user/gfx/walk/%d.png", 2);
    assert_runs("-userdir user",
                "spawn walk 64 0 0; spawn GFX\\Walk\\ 64 0 0; spawn ./user/gfx/walk/ 64 0 0;"
                "setting walk/ scale 2; draw w gfx/walk 0 0; ent walk/ alpha=1; spritelist;"
                "cleanshot a.png");
    assert_color(test_image_pixel(open_picture("a.png"), 64 + 14, 64), RED);
    assert_contains(ran.out, "for 1 sprite,");
}

TEST(a_file_with_the_name_of_a_pattern_or_a_lump_is_still_that_file) {
    save_frames("art/a_%d.png", 3);
    save_square("art/a_#.png", RED);
    save_square("art/b:four", RED);
    assert_int_equal(count_images("", "art/a_#.png"), 1);
    assert_int_equal(count_images("", "art/b:four"), 1);
}

TEST(a_mod_is_read_wherever_it_lies) {
    const char *const places[][2] = {{"user/mod.pk3", "mod.pk3:impx"},
                                     {"user/gfx/doom/other.pk3", "DOOM/other.pk3:IMPX"},
                                     {"desk/mod.zip", "desk/mod.zip:IMPX"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        save_file(places[i][0], build_mod());
        assert_int_equal(count_images("-userdir user", places[i][1]), 2);
    }
    save_file("user/pak0.pak", build_pak("gfx/inner.pk3", build_mod()));
    assert_int_equal(count_images("-userdir user", "inner.pk3:IMPX"), 2);
    save_mod_folder("desk/loose");
    assert_int_equal(count_images("", "desk/loose/:IMPX"), 2);
    assert_int_equal(count_images("", "desk/mod.zip/textures/wall.png"), 1);
}

TEST(frames_load_from_a_zip_or_a_folder_that_is_named_like_a_file) {
    save_file("desk/walk.zip", build_zip_of_pictures("0001.png", "0002.png"));
    save_quoted("desk/walk.zip.json", "{'scale': 3}");
    assert_int_equal(count_images("", "desk/walk.zip/"), 2);
    assert_near(cJSON_GetObjectItem(info_of("", "desk/walk.zip"), "scale")->valuedouble, 3, 0);
    save_frames("desk/boom.gif/%d.png", 3);
    assert_int_equal(count_images("", "desk/boom.gif"), 3);
    assert_int_equal(
        run_wisp("-headless -width 64 -height 64 desk/walk.zip desk/boom.gif +spritelist", ""), 0);
    assert_contains(ran.out, "walk.zip/\n");
    assert_contains(ran.out, "boom.gif/\n");
    save_file("desk/mod.pk3", build_zip_of_pictures("imp/IMPXA0.png", "tiles/tile1.png"));
    assert_non_null(cJSON_GetObjectItem(info_of("", "desk/mod.pk3"), "sprites"));
}

TEST(a_broken_archive_is_named_with_its_fault) {
    save_text("mod.pk3", "not a zip");
    assert_int_equal(run_wisp("info mod.pk3:IMPX", ""), 1);
    assert_contains(ran.err, "mod.pk3");
    assert_contains(ran.err, "damaged");
}

TEST(a_map_and_sprites_json_take_the_new_names) {
    save_frames("user/gfx/walk/%d.png", 2);
    save_frames("user/gfx/boom_%03d.png", 2);
    save_file("user/gfx/mod.pk3", build_mod());
    save_quoted("user/sprites.json", "{'a': 'walk', 'b': 'boom_####.png', 'c': 'mod.pk3:ORBS'}");
    save_yard(NULL, 0,
              "{'classname' 'a' 'origin' '99 0 30'} {'classname' 'b' 'origin' '99 0 30'}"
              "{'classname' 'c' 'origin' '99 0 30'}"
              "{'classname' 'misc_sprite' 'model' 'gfx/walk/' 'origin' '99 0 30'}"
              "{'classname' 'env_sprite' 'model' 'gfx/walk' 'origin' '99 0 30'}"
              "{'classname' 'env_sprite' 'model' 'gfx/boom_%03d.png' 'origin' '99 0 30'}"
              "{'classname' 'env_sprite' 'model' 'gfx/mod.pk3:IMPX' 'origin' '99 0 30'}"
              "{'classname' 'item' 'model' 'progs/armor.mdl' 'origin' '99 0 30'}");
    start_wisp("-userdir user");
    tell_wisp("map yard; camera 0 0 30 0 0 0");
    assert_near(sprites_drawn(), 7, 0);
    assert_int_equal(stop_wisp(), 0);
}

TEST(a_games_config_and_its_maps_reach_no_folder_outside_the_search_path) {
    save_frames("secret/%d.png", 2);
    save_file("secret.pk3", build_mod());
    save_mod_folder("loose");
    save_file("base/id1/gfx/mod.pk3", build_mod());
    char *here = realpath(".", NULL);
    const char *const names[] = {"secret",     "secret/#.png", "secret.pk3:IMPX",
                                 "loose:IMPX", "secret.pk3",   "secret.pk3/textures/wall.png"};
    const char *const ways[] = {"", "./", "../../", "gfx/mod.pk3/../../../../", "~/", NULL};
    Writer config = {0}, entities = {0};
    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(ways); i++) {
        const char *way = ways[i % COUNT_OF(ways)];
        char *name =
            text_format("%s%s%s", way ? way : here, way ? "" : "/", names[i / COUNT_OF(ways)]);
        write_format(&config, "stage %s; spritelist; spawn %s\n", name, name);
        write_format(&entities, "{'classname' 'misc_sprite' 'model' '%s'}", name);
        free(name);
    }
    write_text(&config, "map yard; spawn mod.pk3:ORBS; spritelist\n");
    save_file("base/id1/game.cfg", config);
    save_yard(NULL, 0, writer_text(&entities));
    assert_int_equal(run_commands("-basedir base -userdir user", "exec game.cfg"), 1);
    const char *loaded = strstr(ran.out, "16x16"); // Only a sprite that has loaded has a size.
    assert_true(loaded && !strstr(loaded + 1, "16x16"));
    assert_contains(ran.out, "gfx/mod.pk3:ORBS");
    writer_free(&entities);
    free(here);
}

TEST(the_command_line_takes_a_folder_or_a_mod_and_a_headless_run_keeps_its_files_apart) {
    save_frames("walk/%d.png", 4);
    save_file("mod.pk3", build_mod());
    save_square("art/rock.png", RED);
    save_frames("art/boom_%03d.png", 3);
    const struct {
        const char *arguments;
        int sprites;
    } runs[] = {{"walk/", 1}, {"+wait 1 walk/", 1}, {"mod.pk3", 2}, {"art", 2}, {"walk/*.png", 4}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        char *arguments = text_format("-headless -width 64 -height 64 %s", runs[i].arguments);
        require(run_wisp(arguments, "wait; stats") == 0, "%s", ran.err);
        assert_near(json_number(printed_json(0), "sprites"), runs[i].sprites, 0);
        free(arguments);
    }
}

TEST(savesettings_writes_where_each_kind_reads) {
    save_frames("gfx/walk/%d.png", 2);
    save_frames("gfx/boom_%d.png", 2);
    save_frames("desk/run/%d.png", 2);
    save_file("base/id1/gfx/mod.pk3", build_mod());
    save_mod_folder("gfx/loose");
    const char *const kinds[][2] = {{"walk", "gfx/walk.json"},
                                    {"boom_####.png", "gfx/boom_####.png.json"},
                                    {"desk/run/", "desk/run.json"},
                                    {"mod.pk3:IMPX", "base/id1/gfx/mod.pk3.IMPX.json"},
                                    {"loose:IMPX", "gfx/loose.IMPX.json"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *name = kinds[i][0];
        char *commands = text_format("spawn %s; setting %s scale 3; savesettings %s; reload %s",
                                     name, name, name, name);
        assert_runs("-basedir base", commands);
        require(exists(kinds[i][1]), "%s: %s", name, ran.out);
        assert_near(json_number(info_of("-basedir base", name), "scale"), 3, 0);
        free(commands);
    }
}

TEST(savesettings_removes_the_key_that_would_outrank_the_new_one) {
    const char *const files[][2] = {
        {"{\n    'height': 64, // tall\n    'lit': true\n}",
         "{\n    \"scale\": 2,\n     // tall\n    \"lit\": true\n}"},
        {"{\n    'lit': true,\n    'height': 64\n}", "{\n    \"scale\": 2,\n    \"lit\": true\n}"},
        {"{'height': 64}", "{\n    \"scale\": 2\n}"}};
    save_square("a.png", RED);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        save_quoted("a.png.json", files[i][0]);
        assert_runs("", "spawn a.png; setting a.png scale 2; savesettings a.png; reload");
        char *text = read_text("a.png.json");
        assert_string_equal(text, files[i][1]);
        free(text);
    }
}

TEST(saveents_keeps_the_new_names_and_warns_of_those_in_the_current_folder) {
    save_frames("user/gfx/walk/%d.png", 2);
    save_frames("gfx/boom_%d.png", 2);
    save_file("user/mod.pk3", build_mod());
    save_yard(NULL, 0, "");
    start_wisp("-userdir user");
    tell_wisp("map yard; spawn walk/ 99 0 30; spawn boom_####.png 99 0 30;"
              "spawn mod.pk3:impx 99 0 30; saveents");
    assert_contains(ran.err, "gfx/boom_####.png: saved, but it is in ./gfx");
    assert_lacks(ran.err, "walk");
    tell_wisp("map void; map yard; camera 0 0 30 0 0 0");
    assert_near(sprites_drawn(), 3, 0);
    tell_wisp("remove walk; remove mod.pk3:IMPX");
    assert_near(sprites_drawn(), 1, 0);
    assert_int_equal(stop_wisp(), 0);
}

// The sprite is opened by its path in one run, and on the search path in the other.
TEST(adding_saving_and_deleting_frames_shows_live) {
    const char *const folders[] = {"desk/walk", "user/gfx/walk"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *first = text_format("%s/1.png", folders[i]);
        char *second = text_format("%s/2.png", folders[i]);
        char *other = text_format("%s/zap/1.png", folders[i]);
        char *spawn = text_format("spawn %s 64 0 0 name=it", folders[i]);
        save_square(first, RED);
        start_wisp("-userdir user");
        tell_wisp(spawn);
        save_square(second, GREEN);
        assert_color(color_of_frame(2), GREEN);
        save_text(second, "\x89PNG");
        assert_color(middle(), GREEN);
        save_square(second, BLUE);
        assert_color(middle(), BLUE);
        assert_int_equal(remove(second), 0);
        assert_color(middle(), RED);
        save_square(other, YELLOW);
        tell_wisp("ent it frame=zap");
        assert_color(middle(), YELLOW);
        assert_near(sprites_drawn(), 1, 0);
        stop_wisp();
        free(spawn);
        free(other);
        free(second);
        free(first);
    }
}

TEST(so_does_saving_an_archive_that_is_not_mounted) {
    const char *const paths[] = {"desk/mod.pk3", "gfx/mod.pk3"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        save_file(paths[i], build_mod());
        start_wisp("");
        char *spawn = text_format("spawn %s:ORBS 64 0 0", paths[i]);
        tell_wisp(spawn);
        free(spawn);
        assert_true(test_image_count(look(), BLUE) > 0);
        ZipBuilder zip = {0};
        add_square(&zip, "sprites/ORBSA0.png", YELLOW);
        save_file(paths[i], zip_builder_end(&zip));
        assert_true(test_image_count(look(), YELLOW) > 0);
        stop_wisp();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALOGUE_TEST(a_folder_is_the_union_of_its_layers_and_its_translation),
        DIALOGUE_TEST(a_path_on_disk_means_only_the_files_there),
        DIALOGUE_TEST(every_spelling_of_a_folder_is_one_sprite),
        DIALOGUE_TEST(a_file_with_the_name_of_a_pattern_or_a_lump_is_still_that_file),
        DIALOGUE_TEST(a_mod_is_read_wherever_it_lies),
        DIALOGUE_TEST(frames_load_from_a_zip_or_a_folder_that_is_named_like_a_file),
        DIALOGUE_TEST(a_broken_archive_is_named_with_its_fault),
        DIALOGUE_TEST(a_map_and_sprites_json_take_the_new_names),
        DIALOGUE_TEST(a_games_config_and_its_maps_reach_no_folder_outside_the_search_path),
        DIALOGUE_TEST(
            the_command_line_takes_a_folder_or_a_mod_and_a_headless_run_keeps_its_files_apart),
        DIALOGUE_TEST(savesettings_writes_where_each_kind_reads),
        DIALOGUE_TEST(savesettings_removes_the_key_that_would_outrank_the_new_one),
        DIALOGUE_TEST(saveents_keeps_the_new_names_and_warns_of_those_in_the_current_folder),
        DIALOGUE_TEST(adding_saving_and_deleting_frames_shows_live),
        DIALOGUE_TEST(so_does_saving_an_archive_that_is_not_mounted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
