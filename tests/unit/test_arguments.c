// A call that returns WISP_ERROR_ARGUMENT logs its own name and the argument that was wrong.
#include "tests/support/ase_builder.h"
#include "tests/support/fixture.h"

#include <wisp/hud.h>
#include <wisp/layers.h>

static void assert_refused(wisp_status status, const char *message) {
    assert_int_equal(status, WISP_ERROR_ARGUMENT);
    const char *log = take_log();
    assert_contains(log, "error: ");
    assert_contains(log, message);
    assert_string_equal(strchr(log, '\n'), "\n");
}

static void ignore_prefix(void *user, const char *prefix) {
    (void)user, (void)prefix;
}

static void ignore_ticket(void *user, void *ticket) {
    (void)user, (void)ticket;
}

static void ignore_entry(void *user, const wisp_file *file) {
    (void)user, (void)file;
}

TEST(a_faulty_host_is_told_of_its_fault) {
    const wisp_host good = fixture_host();
    wisp_host hosts[] = {good, good, good, good};
    hosts[0].read_file = NULL;
    hosts[1].finish_job = ignore_ticket;
    hosts[2].release_cache = ignore_entry;
    hosts[3].reserved[3] = hosts;
    const char *const messages[] = {
        "wisp_create_library: host->read_file is null", "wisp_create_library: host->start_job and",
        "wisp_create_library: host->read_cache, ", "wisp_create_library: host->reserved"};
    wisp_library *other;
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        assert_refused(wisp_create_library(&hosts[i], &other), messages[i]);
    assert_refused(wisp_create_library(&good, NULL), "wisp_create_library: library is null");
    assert_int_equal(wisp_create_library(NULL, &other), WISP_ERROR_ARGUMENT);
}

TEST(the_calls_about_sprites_name_the_argument) {
    wisp_sprite sprite = load_file(ase_figure(), "{'skins': {'a': ['body'], 'b': ['hat']}}"), other;
    assert_refused(wisp_load_sprite(library, NULL, 0, &other), "wisp_load_sprite: name is null");
    assert_refused(wisp_load_sprite(library, "a", 0, NULL), "wisp_load_sprite: sprite is null");
    assert_refused(wisp_load_sprite(library, "a", 0x101, &other),
                   "wisp_load_sprite: flags has the unknown bits 0x100");
    assert_refused(wisp_set_setting(library, sprite, NULL, "1"), "wisp_set_setting: key is null");
    assert_refused(wisp_find_sequence(library, sprite, "a", NULL),
                   "wisp_find_sequence: frame is null");
    assert_refused(wisp_find_skin(library, sprite, "a", NULL), "wisp_find_skin: skin is null");
    assert_refused(wisp_list_wad(library, NULL, ignore_prefix, NULL), "wisp_list_wad: name is");
    assert_refused(wisp_list_wad(library, "a", NULL, NULL), "wisp_list_wad: found is null");

    assert_int_equal(wisp_load_skin(library, sprite, 1, &other), WISP_OK);
    assert_refused(wisp_reload_sprite(library, other), "wisp_reload_sprite: sprite is");
    assert_refused(wisp_refresh_sprite(library, other), "wisp_refresh_sprite: sprite is");
    assert_refused(wisp_set_setting(library, other, "scale", "1"), "wisp_set_setting: sprite is");
    assert_int_equal(wisp_load_sprite(NULL, "a", 0, &other), WISP_ERROR_ARGUMENT);
}

TEST(the_calls_about_playbacks_name_the_argument) {
    const wisp_sprite sprite = load_test_image(test_image_blank(1, 1, 1), NULL);
    wisp_hud *hud;
    wisp_playback playback;
    assert_refused(wisp_create_hud(library, NULL), "wisp_create_hud: hud is null");
    assert_int_equal(wisp_create_hud(library, &hud), WISP_OK);
    assert_refused(wisp_create_playback(hud, sprite, WISP_CLOCK_GAME, NULL),
                   "wisp_create_playback: playback is null");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the fault
    assert_refused(wisp_create_playback(hud, sprite, (wisp_clock)7, &playback),
                   "wisp_create_playback: clock is 7");
    assert_int_equal(wisp_create_playback(hud, sprite, WISP_CLOCK_GAME, &playback), WISP_OK);
    assert_refused(wisp_play(hud, playback, 1), "wisp_play: frame");
    assert_refused(wisp_play_named(hud, playback, "run"), "wisp_play_named: name");
    assert_refused(wisp_set_playback_speed(hud, playback, -1), "wisp_set_playback_speed: speed");

    wisp_element element = wisp_make_element(0, 0);
    wisp_picture picture;
    assert_refused(wisp_make_picture(hud, playback, NULL, NULL, &picture),
                   "wisp_make_picture: element is null");
    assert_refused(wisp_make_picture(hud, playback, NULL, &element, NULL),
                   "wisp_make_picture: picture is null");
    element.region = "eye";
    assert_refused(wisp_make_picture(hud, playback, NULL, &element, &picture),
                   "wisp_make_picture: element->region");
    wisp_destroy_hud(hud);
}

TEST(the_calls_about_layers_name_the_argument) {
    const wisp_host host = fixture_host();
    Writer file = ase_figure();
    wisp_layers *layers;
    assert_refused(wisp_open_layers(&host, NULL, file.data, file.size, &layers),
                   "wisp_open_layers: name is null");
    assert_refused(wisp_open_layers(&host, "a", file.data, file.size, NULL),
                   "wisp_open_layers: layers is null");
    assert_int_equal(wisp_open_layers(&host, "a", file.data, file.size, &layers), WISP_OK);
    assert_refused(wisp_paint_layers(layers, NULL, &(uint8_t){0}), "wisp_paint_layers: shown is");
    assert_refused(wisp_paint_layers(layers, &(bool){0}, NULL), "wisp_paint_layers: pixels is");
    wisp_close_layers(layers);
    writer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_faulty_host_is_told_of_its_fault),
        FIXTURE_TEST(the_calls_about_sprites_name_the_argument),
        FIXTURE_TEST(the_calls_about_playbacks_name_the_argument),
        FIXTURE_TEST(the_calls_about_layers_name_the_argument),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
