// The search path, the workers and the cache as the library's host: languages, changed files and
// archives that come and go.
#include "engine/files/folders.h"
#include "engine/files/letter_case.h"
#include "engine/platform/disk.h"
#include "engine/services/services.h"
#include "tests/program/run.h"
#include "tests/support/archive_builder.h"

#include <stdio.h>
#include <time.h>

static Services services;

static void start(void) {
    memset(&services, 0, sizeof services);
    assert_true(services_start(&services, &(Flags){.userdir = "user"}, true));
}

static int set_up(void **state) {
    const int status = folder_set_up(state);
    start();
    return status;
}

static int tear_down(void **state) {
    services_stop(&services);
    return folder_tear_down(state);
}

#define SERVICES_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

// The tests tell the versions of a picture apart by their widths.
static Writer art(int32_t width) {
    return test_image_encode(test_image_solid(width, 4, RED), encode_png);
}

static wisp_sprite load(const char *name) {
    wisp_sprite sprite;
    wisp_load_sprite(services.library, name, WISP_LOAD_ON_DEMAND, &sprite);
    return sprite;
}

// Waits for all loads, and gives the sprite's width, or 0 if it failed.
static int32_t width_of(wisp_sprite sprite) {
    wisp_finish_loads(services.library);
    const wisp_image_info *image = wisp_get_image(services.library, sprite, 0);
    return image ? image->width : 0;
}

// Reports a changed file as the engine would. True if the layers changed.
static bool announce(const char *name) {
    char *folder = must(realpath(".", NULL)), *path = string_format("%s/%s", folder, name);
    const bool has_new_layers =
        is_archive_name(path) && search_path_rescan(&services.files, &services.log);
    if (has_new_layers)
        wisp_file_changed(services.library, NULL);
    services_file_changed(&services, path);
    free(path);
    free(folder);
    return has_new_layers;
}

TEST(a_language_stands_in_for_each_file_that_it_has) {
    save_file("user/gfx/sign.png", art(1));
    save_text("user/gfx/sign.png.json", "{\"scale\": 2}");
    save_file("user/locale/de/gfx/sign.png", art(2));
    save_text("user/locale/de-AT/gfx/sign.png.json", "{\"scale\": 3}");
    static const struct {
        const char *language;
        int32_t width;
        double scale;
    } cases[] = {{"", 1, 2},      {"de", 2, 2},  {"DE-at", 2, 3},
                 {"de_CH", 2, 2}, {"den", 1, 2}, {"", 1, 2}};
    const wisp_sprite sign = load("gfx/sign.png");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(services_set_language(&services, cases[i].language));
        assert_int_equal(width_of(sign), cases[i].width);
        assert_near(wisp_get_sprite(services.library, sign)->scale, cases[i].scale, 0);
    }
    assert_false(services_set_language(&services, "../locale/de"));
    assert_false(services_set_language(&services, "a-language-whose-name-is-far-too-long"));
    assert_int_equal(width_of(sign), 1);
}

TEST(a_translation_can_be_saved_removed_or_the_only_version) {
    services_set_language(&services, "de");
    save_file("user/gfx/sign.png", art(1));
    const wisp_sprite sign = load("gfx/sign.png");
    assert_int_equal(width_of(sign), 1);
    save_file("user/locale/de/gfx/SIGN.png", art(2));
    assert_false(announce("user/locale/de/gfx/SIGN.png"));
    assert_int_equal(width_of(sign), 2);
    remove("user/locale/de/gfx/SIGN.png");
    announce("user/locale/de/gfx/SIGN.png");
    assert_int_equal(width_of(sign), 1);

    save_file("user/locale/de/gfx/Only.png", art(3));
    char *name = services_sprite_name(&services, "only.png", SEARCH_PATH_FIRST);
    assert_string_equal(name, "gfx/Only.png");
    assert_int_equal(width_of(load(name)), 3);
    free(name);
}

static void save_archive(const char *path, int32_t width) {
    ZipBuilder zip = {0};
    Writer image = art(width);
    for (char name[] = "gfx/a.png"; name[4] <= 'p'; name[4]++)
        zip_builder_add(&zip, name, image.data, image.size);
    Writer file = zip_builder_end(&zip);
    assert_true(disk_replace(path, &file, false));
    writer_free(&file);
    writer_free(&image);
}

TEST(archives_that_appear_change_or_go_take_their_place_in_order) {
    const wisp_sprite sprite = load("gfx/a.png");
    assert_int_equal(width_of(sprite), 0);
    save_archive("user/pak10.pk3", 10);
    assert_true(announce("user/pak10.pk3"));
    assert_int_equal(width_of(sprite), 10);
    assert_false(announce("user/pak10.pk3"));
    save_archive("user/pak2.pk3", 2);
    announce("user/pak2.pk3");
    assert_int_equal(width_of(sprite), 10);
    remove("user/pak10.pk3");
    announce("user/pak10.pk3");
    assert_int_equal(width_of(sprite), 2);
    save_text("user/pak2.pk3", "PK\3\4 half of it");
    announce("user/pak2.pk3");
    assert_int_equal(width_of(sprite), 2);
    save_archive("user/pak2.pk3", 3);
    announce("user/pak2.pk3");
    assert_int_equal(width_of(sprite), 3);
}

TEST(archives_and_the_language_may_change_while_the_workers_read) {
    wisp_sprite sprites[16];
    save_archive("user/art.pk3", 1);
    announce("user/art.pk3");
    for (size_t i = 0; i < COUNT_OF(sprites); i++)
        sprites[i] = load((char[]){'g', 'f', 'x', '/', (char)('a' + i), '.', 'p', 'n', 'g', 0});
    for (int32_t width = 2; width <= 60; width++) {
        save_archive("user/art.pk3", width);
        announce("user/art.pk3");
        services_set_language(&services, width % 2 ? "de" : "");
        wisp_poll_load(services.library, NULL);
    }
    for (size_t i = 0; i < COUNT_OF(sprites); i++)
        assert_int_equal(width_of(sprites[i]), 60);
}

// Waits until a listing of the folder will be remembered. On most file systems that takes 25 ms.
static void wait_until_settled(const char *folder) {
    while (!listing_can_be_kept(disk_status(folder).changed, system_time()))
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

// FAT keeps times in steps of two seconds, and Linux's clock for files may tick only every 10 ms.
TEST(a_listing_is_not_kept_while_the_folder_could_change_unseen) {
    const int64_t millisecond = 1000000, whole = 5000 * millisecond, fraction = whole + 1;
    assert_false(listing_can_be_kept(fraction, fraction + 10 * millisecond));
    assert_true(listing_can_be_kept(fraction, fraction + 100 * millisecond));
    assert_false(listing_can_be_kept(whole, whole + 2000 * millisecond));
    assert_true(listing_can_be_kept(whole, whole + 4000 * millisecond));
    assert_false(listing_can_be_kept(fraction, 0)); // The clock has been set back.
}

TEST(a_remembered_folder_still_matches_any_case_and_sees_new_files) {
    save_file("user/gfx/Old.png", art(1));
    wait_until_settled("user/gfx");
    assert_int_equal(width_of(load("gfx/OLD.png")), 1);
    assert_int_equal(width_of(load("gfx/new.png")), 0);
    save_file("user/gfx/NEW.png", art(2));
    assert_int_equal(width_of(load("gfx/new.png")), 2);
}

TEST(an_optional_file_is_missed_in_silence_and_otherwise_warns) {
    wisp_file file;
    assert_int_equal(
        search_path_load_optional(&services.files, "a.ent", 1 << 20, &file, &services.log),
        WISP_ERROR_NOT_FOUND);
    assert_null(log_line(&services.log, 0));
    save_text("user/a.ent", "{}");
    assert_int_equal(search_path_load_optional(&services.files, "a.ent", 1, &file, &services.log),
                     WISP_ERROR_LIMIT);
    assert_contains(log_line(&services.log, 0)->text, "/user/a.ent: the file is over the limit");
    assert_int_equal(log_line(&services.log, 0)->level, LOG_WARNING);
    assert_int_equal(search_path_load_optional(&services.files, "a.ent", 2, &file, &services.log),
                     WISP_OK);
    free((void *)file.data);
}

TEST(numbers_in_the_names_of_archives_count_by_their_value) {
    static const char *const RISING[] = {"Pak0",
                                         "pak001",
                                         "pak3",
                                         "pak03",
                                         "pak10",
                                         "pak99999999999999999998",
                                         "pak099999999999999999999",
                                         "paka",
                                         "v1_2",
                                         "v1_10",
                                         "V2_1",
                                         "v2_1"};
    for (size_t i = COUNT_OF(RISING); i-- > 0;) {
        char *path = string_format("user/%s.pk3", RISING[i]);
        save_archive(path, 1);
        free(path);
    }
    assert_true(announce("user/pak3.pk3"));
    size_t count = 0;
    for (size_t i = 0; i < services.files.count; i++) {
        if (!services.files.items[i].is_archive)
            continue;
        char *name = string_format("%s.pk3", RISING[count++ % COUNT_OF(RISING)]);
        assert_string_equal(text_base_name(services.files.items[i].path), name);
        free(name);
    }
    assert_int_equal(count, COUNT_OF(RISING));
}

TEST(a_listing_covers_folders_that_differ_only_in_case) {
    save_text("user/art/mon/a.png", "");
    save_text("user/art/Mon/b.png", "");
    save_text("user/ART/mon/c.png", "");
    Strings names = {0};
    folder_list_names(&services.files, "art/mon/", &names);
    strings_sort(&names);
    assert_int_equal(names.count, 3);
    assert_string_equal(names.items[0], "art/mon/a.png");
    assert_string_equal(names.items[2], "art/mon/c.png");
    strings_free(&names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICES_TEST(a_language_stands_in_for_each_file_that_it_has),
        SERVICES_TEST(a_translation_can_be_saved_removed_or_the_only_version),
        SERVICES_TEST(archives_that_appear_change_or_go_take_their_place_in_order),
        SERVICES_TEST(archives_and_the_language_may_change_while_the_workers_read),
        SERVICES_TEST(a_listing_is_not_kept_while_the_folder_could_change_unseen),
        SERVICES_TEST(a_remembered_folder_still_matches_any_case_and_sees_new_files),
        SERVICES_TEST(an_optional_file_is_missed_in_silence_and_otherwise_warns),
        SERVICES_TEST(numbers_in_the_names_of_archives_count_by_their_value),
        SERVICES_TEST(a_listing_covers_folders_that_differ_only_in_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
