// Keeping the settings that were tried in the map.
#include "tests/program/dialogue.h"

#include <sys/stat.h>

TEST(savesettings_keeps_the_other_keys_and_the_comments) {
    save_quoted("user/gfx/a.png.json",
                "// mine\n{\n    'Scale': 1, // too small?\n    'filter': 'nearest',\n}\n");
    save_square("user/gfx/a.png", RED);
    start_wisp("-userdir user");
    tell_wisp(
        "spawn a.png 64 0 0; setting a.png scale 2; setting a.png origin 0 0; savesettings a.png");
    char *text = read_text("user/gfx/a.png.json");
    assert_string_equal(text,
                        "// mine\n{\n    \"origin\": [0,0],\n    \"Scale\": 2, // too small?\n"
                        "    \"filter\": \"nearest\",\n}\n");
    free(text);
    tell_wisp("reload");
    assert_rect(test_image_find(look(), RED), 64, 64, 32, 32);
}

TEST(savesettings_spares_bundled_and_broken_files) {
    assert_runs("-userdir user", "spawn samples/crystal.gif; setting samples/crystal.gif scale 7; "
                                 "savesettings samples/crystal.gif");
    assert_int_equal(run_wisp("-userdir user info --json gfx/samples/crystal.gif", ""), 0);
    assert_near(json_number(printed_json(0), "scale"), 7, 0);
    assert_true(exists("user/gfx/samples/crystal.gif.json"));

    save_square("art/a.png", RED);
    assert_runs("", "spawn art/a.png; setting art/a.png lit true; setting art/a.png scale 2; "
                    "savesettings art/a.png");
    char *text = read_text("art/a.png.json");
    assert_string_equal(text, "{\n    \"lit\": true,\n    \"scale\": 2\n}\n");
    free(text);
    save_text("art/a.png.json", "{oops");
    assert_int_equal(
        run_commands("", "spawn art/a.png; setting art/a.png lit true; savesettings art/a.png"), 1);
    text = read_text("art/a.png.json");
    assert_string_equal(text, "{oops");
    free(text);
}

TEST(savesettings_writes_to_the_translation_that_is_in_force) {
    const char *commands = "language de; spawn a.png 64 0 0; setting a.png scale 2;"
                           "savesettings a.png; reload; cleanshot shot.png";
    save_square("user/gfx/a.png", RED);
    save_quoted("user/gfx/a.png.json", "{'filter': 'nearest'}");
    save_quoted("base/id1/locale/de/gfx/a.png.json", "{'lit': true}");
    assert_runs("-userdir user -basedir base", commands);
    assert_rect(test_image_find(open_picture("shot.png"), RED), 48, 48, 32, 32);
    char *text = read_text("user/gfx/a.png.json");
    assert_string_equal(text, "{\"filter\": \"nearest\"}");
    free(text);
    text = read_text("base/id1/locale/de/gfx/a.png.json");
    assert_string_equal(text, "{\n    \"scale\": 2,\"lit\": true}");
    free(text);

    save_square("other/gfx/a.png", RED);
    save_square("other/locale/de/gfx/a.png", GREEN);
    assert_runs("-userdir other", commands);
    assert_rect(test_image_find(open_picture("shot.png"), GREEN), 48, 48, 32, 32);
    assert_false(exists("other/gfx/a.png.json"));
}

TEST(a_loaded_sprite_answers_to_its_base_name_unless_two_have_it) {
    save_square("desk/a.png", RED);
    save_square("shelf/a.png", RED);
    save_text("base/id1/mod.cfg", "savesettings a.png");
    assert_int_equal(run_commands("-basedir base", "spawn desk/a.png; exec mod.cfg"), 1);
    assert_false(exists("desk/a.png.json"));
    assert_runs("", "spawn desk/a.png; reload A.png; setting a.png lit true; savesettings a.png");
    assert_true(exists("desk/a.png.json"));
    assert_int_equal(run_commands("", "spawn desk/a.png; spawn shelf/a.png; reload a.png"), 1);
    assert_contains(ran.err,
                    is_windows_build() ? "a.png: it could be Z:/" : "a.png: it could be /");
}

TEST(a_backslash_in_a_typed_value_is_saved_as_it_was_typed) {
    save_square("user/gfx/a.png", RED);
    Writer palette = {0};
    for (uint32_t i = 0; i < 768; i++)
        write_u8(&palette, i / 3);
    save_file("user/gfx/pal/new.pal", palette);
    const char *commands = "spawn a.png; setting a.png palette pal\\new.pal; savesettings a.png";
    require(run_commands("-userdir user", commands) == 0, "%s", ran.err);
    char *text = read_text("user/gfx/a.png.json");
    assert_contains(text, "\"palette\": \"pal\\\\new.pal\"");
    free(text);
}

TEST(savesettings_keeps_the_mode_and_refuses_a_read_only_file) {
    save_square("art/a.png", RED);
    save_text("art/a.png.json", "{}");
    assert_int_equal(chmod("art/a.png.json", 0600), 0);
    assert_runs("", "spawn art/a.png; setting a.png scale 2; savesettings a.png");
    struct stat status;
    assert_int_equal(stat("art/a.png.json", &status), 0);
    if (!is_windows_build()) // Windows has no modes.
        assert_int_equal(status.st_mode & 0777, 0600);

    assert_int_equal(chmod("art/a.png.json", 0444), 0);
    assert_int_equal(run_commands("", "spawn art/a.png; setting a.png scale 3; savesettings a.png"),
                     1);
    assert_contains(ran.err, "a.png.json: cannot write: ");
    assert_contains(ran.err, "read-only");
    char *text = read_text("art/a.png.json");
    assert_string_equal(text, "{\n    \"scale\": 2\n}");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALOGUE_TEST(savesettings_keeps_the_other_keys_and_the_comments),
        DIALOGUE_TEST(savesettings_spares_bundled_and_broken_files),
        DIALOGUE_TEST(savesettings_writes_to_the_translation_that_is_in_force),
        DIALOGUE_TEST(a_loaded_sprite_answers_to_its_base_name_unless_two_have_it),
        DIALOGUE_TEST(a_backslash_in_a_typed_value_is_saved_as_it_was_typed),
        DIALOGUE_TEST(savesettings_keeps_the_mode_and_refuses_a_read_only_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
