// The tables of formats and of settings, as a host sees them.
#include "tests/support/fixture.h"

#include <stdio.h>

TEST(names_are_judged_by_their_endings) {
    const char *const sprites[] = {"a.GIF", "a.apng", "x/a.aseprite", "a.jpeg",        "a.spr",
                                   "a.dat", "a.json", "a.wad:TROO",   "c:/a.IWAD:troo"};
    for (size_t i = 0; i < COUNT_OF(sprites); i++)
        assert_int_equal(wisp_classify_name(sprites[i]), WISP_NAME_SPRITE);
    assert_int_equal(wisp_classify_name("doom2.WAD"), WISP_NAME_COLLECTION);
    const char *const others[] = {NULL, "", "gif", "a.png.bak", "a.png:TROO", "a.wad:x/y", ":"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_int_equal(wisp_classify_name(others[i]), WISP_NAME_OTHER);
        assert_null(wisp_inner_name(others[i]));
    }
    assert_string_equal(wisp_inner_name("c:/some/long/folder/doom2.wad:TROO"), "TROO");
}

// This order decides which file is a map's texture, so it must stay as it was released.
TEST(picture_extensions_come_in_order_of_preference) {
    const char *const expected[] = {".png", ".aseprite", ".ase", ".tga",  ".webp",
                                    ".gif", ".apng",     ".jpg", ".jpeg", ".bmp"};
    for (uint32_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(wisp_picture_extension(i), expected[i]);
    assert_null(wisp_picture_extension(UINT32_MAX));
}

// The result lasts until the next call.
static const char *value_of(wisp_sprite sprite, const char *key) {
    static char text[256];
    const size_t length = wisp_format_setting(library, sprite, key, text, sizeof text);
    assert_int_equal(length, strlen(text));
    return text;
}

static wisp_status set_number(wisp_sprite sprite, const char *key, double number) {
    char json[32];
    snprintf(json, sizeof json, "%.17g", number);
    return wisp_set_setting(library, sprite, key, json);
}

TEST(each_setting_takes_what_its_description_says) {
    const wisp_sprite sprite = load_test_image(test_image_blank(2, 2, 2), NULL);
    const wisp_setting_info *setting;
    uint32_t count = 0;
    for (; (setting = wisp_get_setting_info(count)); count++) {
        const char *key = setting->key;
        if (setting->is_resolved && setting->default_value)
            assert_string_equal(value_of(sprite, key), setting->default_value);
        if (setting->default_value)
            assert_int_equal(wisp_set_setting(library, sprite, key, setting->default_value),
                             WISP_OK);
        if (setting->type == WISP_SETTING_NUMBER || setting->type == WISP_SETTING_INTEGER) {
            assert_int_equal(set_number(sprite, key, setting->minimum), WISP_OK);
            assert_int_equal(set_number(sprite, key, setting->minimum - 1), WISP_ERROR_SETTING);
            assert_int_equal(set_number(sprite, key, setting->maximum + 1), WISP_ERROR_SETTING);
        }
        for (size_t i = 0; setting->choices && setting->choices[i]; i++) {
            char json[32];
            snprintf(json, sizeof json, "\"%s\"", setting->choices[i]);
            assert_int_equal(wisp_set_setting(library, sprite, key, json), WISP_OK);
            assert_string_equal(value_of(sprite, key), json);
        }
        require(wisp_set_setting(library, sprite, key, "null") == WISP_OK, "%s", take_log());
    }
    assert_true(count >= 25); // as many as the first release had
}

TEST(settings_are_written_back_as_json) {
    const wisp_sprite sprite =
        load_test_image(test_image_blank(8, 4, 2),
                        "{'Scale': 0.25, 'lit': true, 'soft': -1, 'fps': 5, 'origin': [1, 2],"
                        " 'light': {'color': [0.1, 1, 2]}, 'regions': {'é': [1, 2, 3, 1]}}");
    wisp_set_setting(library, sprite, "fps", "8");
    const char *const cases[][2] = {
        {"scale", "0.25"},
        {"LIT", "true"},
        {"soft", "0"},
        {"blend", "'alpha'"},
        {"light", "{'color':[0.1,1,2],'radius':200,'shadow':false}"},
        {"regions", "{'é':[1,2,3,1]}"},
        {"fps", "8"},
        {"origin", "[1,2]"},
        {"repeat", ""},
        {"unknown", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(value_of(sprite, cases[i][0]), as_json(cases[i][1]));
    char cut[3];
    assert_int_equal(wisp_format_setting(library, sprite, "scale", cut, sizeof cut), 4);
    assert_string_equal(cut, "0.");
    assert_int_equal(wisp_format_setting(library, sprite, "scale", NULL, 0), 4);
    assert_string_equal(value_of((wisp_sprite){0}, "scale"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(names_are_judged_by_their_endings),
        FIXTURE_TEST(picture_extensions_come_in_order_of_preference),
        FIXTURE_TEST(each_setting_takes_what_its_description_says),
        FIXTURE_TEST(settings_are_written_back_as_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
