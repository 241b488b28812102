// A valid setting that cannot take effect gets one warning, which says why.
#include "tests/support/fixture.h"
#include "tests/support/wad_builder.h"

static Writer gif_of(uint32_t images) {
    return test_image_encode(test_image_blank(4, 4, images), encode_gif);
}

static void put_palette(void) {
    Writer colors = {0};
    write_bytes(&colors, (uint8_t[768]){0}, 768);
    put_file("a.pal", colors);
}

// With a null message, the log must be empty.
static void assert_only_warning(const char *message) {
    const char *log = take_log();
    if (!message) {
        assert_string_equal(log, "");
        return;
    }
    assert_contains(log, "warning: ");
    assert_contains(log, as_json(message));
    assert_string_equal(strchr(log, '\n'), "\n");
}

TEST(each_setting_says_why_it_does_nothing) {
    const struct {
        uint32_t images;
        const char *settings, *warning;
    } cases[] = {
        {2, "{'palette': 'a.pal'}", "art1.json: 'palette' has no effect: the file has its own"},
        {2, "{'columnShift': 2}", "'columnShift' has no effect: it applies only to people files"},
        {1, "{'fps': 5}", "'fps' has no effect: the sprite has only one image"},
        {1, "{'durations': [5]}", "'durations' has no effect: the sprite has only one"},
        {1, "{'repeat': 2}", "'repeat' has no effect: the sprite has only one"},
        {2, "{'fps': 5, 'sequences': [{'rotations': 2}]}",
         "'fps' has no effect: no sequence has more than one step"},
        {2, "{'fps': 5, 'sequences': [{'fps': 6}, {'to': 0}]}", "'fps' has no effect: every"},
        {2, "{'repeat': 5, 'sequences': [{'repeat': 6}]}", "'repeat' has no effect: every"},
        {2, "{'sequences': [{'images': [1, 0], 'to': 1}]}",
         "'sequences[0].to' has no effect: 'images' outranks it"},
        {2, "{'durations': [1, 2], 'fps': 5}", "'durations' has no effect: 'fps' outranks it"},
        {1, "{'origin': [1, 1], 'origins': [[2, 2]]}",
         "'origin' has no effect: 'origins' outranks"},
        {1, "{'origins': [[2, 2]], 'origin': [1, 1]}",
         "'origin' has no effect: 'origins' outranks"},
        {1, "{'soft': 8, 'blend': 'alphaTest'}", "'soft' has no effect: 'blend' is 'alphaTest'"},
        // A bad value gets only its own warning.
        {1, "{'fps': 0}", "'fps' must be"},
        {1, "{'palette': 3}", "'palette' must be"},
        // These all take effect, or ask for nothing.
        {1, "{'fps': 5, 'repeat': 1, 'interpolate': true, 'sheet': {'columns': 2}}", NULL},
        {2, "{'fps': 5, 'repeat': 1, 'sequences': [{'fps': 6, 'repeat': 2}, {}]}", NULL},
        {2, "{'interpolate': true, 'shadow': true, 'soft': 0, 'blend': 'alphaTest'}", NULL},
        {1, "{'soft': 8, 'blend': 'additive', 'origin': [1, 1]}", NULL},
    };
    put_palette();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load_file(gif_of(cases[i].images), cases[i].settings);
        assert_only_warning(cases[i].warning);
    }
}

TEST(a_harmless_setting_that_does_nothing_is_said_once_and_is_no_warning) {
    const struct {
        uint32_t images;
        const char *settings, *log;
    } cases[] = {
        {1, "{'interpolate': true, 'shadow': true, 'soft': 0, 'blend': 'alphaTest'}",
         "info: art1.json: 'interpolate' has no effect: the sprite has only one image\n"},
        {2, "{'phase': 'random', 'sequences': [{'rotations': 2}]}",
         "info: art2.json: 'phase' has no effect: no sequence has more than one step\n"},
        {1, "{'shadow': true, 'light': {}}",
         "info: art3.json: 'shadow' has no effect: a sprite that carries a 'light' casts no "
         "shadow\n"},
        {1, "{'interpolate': false, 'phase': 'spawn', 'shadow': false, 'light': {}}", ""},
        {2, "{'phase': 'random', 'shadow': true, 'light': {'radius': 0}}", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const wisp_sprite sprite = load_file(gif_of(cases[i].images), cases[i].settings);
        assert_int_equal(wisp_set_setting(library, sprite, "scale", "2"), WISP_OK);
        assert_string_equal(take_log(), as_json(cases[i].log));
        assert_int_equal(sprite_of(sprite)->warning_count, 0);
    }
}

TEST(nothing_is_said_of_a_collections_defaults) {
    put_file("a.wad", wad_monster());
    put_text("a.wad.json",
             as_json("{'columnShift': 2, 'scale': 2, 'height': 9, 'shadow': true, 'light': {}, "
                     "'skins': {'a': []}, 'sheet': {'columns': 2}, 'sequences': [{'letters': 'A', "
                     "'front': 1}]}"));
    put_text("a.wad.MONS.json", as_json("{'scale': 3}"));
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, "a.wad:MONS", 0, &sprite), WISP_OK);
    assert_only_warning(NULL);
    assert_true(sprite_of(sprite)->shadow && sprite_of(sprite)->scale == 3);
}

TEST(a_doom_sprite_names_what_its_palette_and_letters_outrank) {
    const char *const cases[][2] = {
        {"{'palette': 'a.pal'}", "'palette' has no effect"},
        {"{'sequences': [{'letters': 'AB', 'to': 1}]}",
         "'sequences[0].to' has no effect: 'letters'"},
        {"{'sequences': [{'letters': 'AB', 'mirror': true}]}", "'sequences[0].mirror' has no"},
        {"{'sequences': [{'views': ['A', 'B'], 'from': 1}]}", ".from' has no effect: 'views'"},
        {"{'sequences': [{'views': ['A'], 'mirror': true}]}", "there is only one view"},
        {"{'sequences': [{'views': ['A', 'B'], 'mirror': true, 'rotations': 2}]}", NULL},
    };
    put_palette();
    put_file("a.wad", wad_monster());
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_text("a.wad.MONS.json", as_json(cases[i][0]));
        wisp_sprite sprite;
        assert_int_equal(wisp_load_sprite(library, "a.wad:MONS", 0, &sprite), WISP_OK);
        assert_only_warning(cases[i][1]);
        wisp_unload_sprite(library, sprite);
    }
}

TEST(an_override_that_does_nothing_is_kept_and_warns_once) {
    const wisp_sprite sprite = load_file(gif_of(2), "{'blend': 'alphaTest'}");
    assert_int_equal(wisp_set_setting(library, sprite, "soft", "8"), WISP_OK);
    assert_only_warning("warning: art1: 'soft' has no effect");
    assert_int_equal(wisp_set_setting(library, sprite, "scale", "2"), WISP_OK);
    assert_int_equal(wisp_set_setting(library, sprite, "blend", "\"alpha\""), WISP_OK);
    assert_only_warning(NULL);
    assert_true(sprite_of(sprite)->soft == 8 && sprite_of(sprite)->warning_count == 0);
}

TEST(settings_under_the_wrong_name_are_pointed_out) {
    put_file("hero.gif", gif_of(1));
    put_text("hero.json", as_json("{'scale': 2, 'hitPoints': 9}"));
    wisp_sprite sprite;
    wisp_load_sprite(library, "hero.gif", 0, &sprite);
    assert_only_warning(NULL);
    put_text("hero.json", as_json("{'scale': 2}"));
    wisp_file_changed(library, "hero.json");
    wisp_finish_loads(library);
    assert_only_warning("rename that to hero.gif.json");
}

TEST(a_sheet_says_that_it_cannot_cut_an_animation) {
    put_file("hero.gif", gif_of(2));
    put_text("hero.json", as_json("{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}], "
                                  "'meta': {}}"));
    wisp_sprite sprite;
    wisp_load_sprite(library, "hero.gif", 0, &sprite);
    assert_only_warning(NULL);
    wisp_load_sprite(library, "hero.json", 0, &sprite);
    assert_only_warning("hero.json: the sheet has no effect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_setting_says_why_it_does_nothing),
        FIXTURE_TEST(a_harmless_setting_that_does_nothing_is_said_once_and_is_no_warning),
        FIXTURE_TEST(nothing_is_said_of_a_collections_defaults),
        FIXTURE_TEST(a_doom_sprite_names_what_its_palette_and_letters_outrank),
        FIXTURE_TEST(an_override_that_does_nothing_is_kept_and_warns_once),
        FIXTURE_TEST(settings_under_the_wrong_name_are_pointed_out),
        FIXTURE_TEST(a_sheet_says_that_it_cannot_cut_an_animation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
