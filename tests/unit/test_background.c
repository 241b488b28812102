// Loads in the background, with a host whose jobs run only when a test says so.
#include "tests/support/fake_jobs.h"
#include "tests/support/spr_builder.h"
#include "tests/support/wad_builder.h"

static int set_up(void **state) {
    fixture_set_up(state);
    fixture_restart(fake_jobs_host());
    return 0;
}

static int tear_down(void **state) {
    fixture_tear_down(state);
    assert_all_jobs_finished();
    return 0;
}

#define JOBS_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

// Each version of the art has a different number of images, which tells them apart.
static void put_art(const char *name, uint32_t images, size_t bytes_missing) {
    Writer file = test_image_encode(test_image_noise(4, 4, images, 1), encode_png);
    file.size -= bytes_missing;
    put_file(name, file);
}

static wisp_sprite load(const char *name, uint32_t flags) {
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, name, flags, &sprite), WISP_OK);
    return sprite;
}

static void assert_event(wisp_sprite sprite, wisp_status status, bool was_ready) {
    wisp_load_event event;
    assert_true(wisp_poll_load(library, &event));
    assert_int_equal(event.sprite.id, sprite.id);
    assert_int_equal(event.status, status);
    assert_int_equal(event.was_ready, was_ready);
    assert_false(wisp_poll_load(library, &event));
    assert_int_equal(wisp_count_pending_loads(library), 0);
}

static void refresh(wisp_sprite sprite, wisp_status expected) {
    assert_int_equal(wisp_refresh_sprite(library, sprite), WISP_OK);
    run_all_jobs();
    assert_event(sprite, expected, true);
}

TEST(a_load_on_demand_shows_and_logs_nothing_until_it_is_polled) {
    put_art("art", 2, 0);
    put_text("art.json", "{\"scal\": 2}");
    const wisp_sprite sprite = load("art", WISP_LOAD_ON_DEMAND);
    assert_int_equal(load("art", WISP_LOAD_ON_DEMAND).id, sprite.id);
    assert_false(wisp_poll_load(library, NULL));
    assert_int_equal(job_count, 1);
    run_all_jobs();
    assert_int_equal(wisp_get_state(library, sprite), WISP_STATE_LOADING);
    assert_int_equal(wisp_count_pending_loads(library), 1);
    assert_null(wisp_get_sprite(library, sprite));
    assert_string_equal(take_log(), "");

    assert_event(sprite, WISP_OK, false);
    assert_int_equal(wisp_get_state(library, sprite), WISP_STATE_READY);
    assert_string_equal(sprite_of(sprite)->name, "art");
    assert_contains(take_log(), "warning: art.json: unknown setting \"scal\"");
}

TEST(a_failure_on_demand_warns_and_can_be_retried) {
    const wisp_sprite sprite = load("art", WISP_LOAD_ON_DEMAND);
    wisp_finish_loads(library);
    assert_event(sprite, WISP_ERROR_NOT_FOUND, false);
    assert_int_equal(wisp_get_state(library, sprite), WISP_STATE_FAILED);
    assert_string_equal(take_log(), "warning: art: file not found\n");
    assert_int_equal(wisp_load_sprite(library, "art", 0, &(wisp_sprite){0}), WISP_ERROR_NOT_FOUND);
    assert_string_equal(take_log(), "error: art: file not found\n");

    put_art("art", 1, 0);
    wisp_refresh_sprite(library, sprite);
    assert_int_equal(wisp_get_state(library, sprite), WISP_STATE_LOADING);
    run_all_jobs();
    assert_event(sprite, WISP_OK, false);
}

TEST(a_required_load_takes_over_one_that_is_queued_or_has_run) {
    put_art("queued", 1, 0);
    put_art("done", 2, 0);
    const wisp_sprite done = load("done", WISP_LOAD_ON_DEMAND);
    run_all_jobs();
    put_art("done", 3, 0); // and not read again
    assert_int_equal(sprite_of(load("done", 0))->image_count, 2);
    assert_event(done, WISP_OK, false);

    const wisp_sprite queued = load("queued", WISP_LOAD_ON_DEMAND);
    assert_int_equal(sprite_of(load("queued", 0))->image_count, 1);
    assert_non_null(jobs[1].run); // it did not wait its turn
    assert_event(queued, WISP_OK, false);

    load("missing", WISP_LOAD_ON_DEMAND);
    assert_int_equal(wisp_load_sprite(library, "missing", 0, &(wisp_sprite){0}),
                     WISP_ERROR_NOT_FOUND);
    assert_string_equal(take_log(), "error: missing: file not found\n");
}

TEST(a_load_that_asks_for_more_than_the_one_under_way_gets_it) {
    put_art("art", 1, 0);
    put_text("art.json", "{\"scale\": 3}");
    const wisp_sprite sprite = load("art", WISP_LOAD_ON_DEMAND | WISP_LOAD_NO_SETTINGS);
    run_all_jobs();
    load("art", WISP_LOAD_KEEP_PIXELS);
    assert_near(sprite_of(sprite)->scale, 3, 0);
    assert_non_null(image_of(sprite, 0)->pixels);
}

TEST(an_unloaded_sprites_load_never_reaches_the_next_in_its_slot) {
    put_art("old", 1, 0);
    put_art("new", 2, 0);
    for (int stage = 0; stage < 3; stage++) {
        const wisp_sprite old = load("old", WISP_LOAD_ON_DEMAND);
        if (stage == 1)
            run_all_jobs();
        if (stage == 2)
            wisp_finish_loads(library);
        wisp_unload_sprite(library, old);
        assert_int_equal(wisp_get_state(library, old), WISP_STATE_NONE);
        const wisp_sprite next = load("new", WISP_LOAD_ON_DEMAND);
        run_all_jobs();
        assert_event(next, WISP_OK, false);
        assert_int_equal(sprite_of(next)->image_count, 2);
        wisp_unload_sprite(library, next);
    }
    load("old", WISP_LOAD_ON_DEMAND); // destroying the library must cope with this load
}

TEST(a_newer_refresh_supersedes_an_older_one) {
    put_art("art", 1, 0);
    const wisp_sprite sprite = load("art", 0);
    put_art("art", 2, 0);
    wisp_refresh_sprite(library, sprite);
    wisp_refresh_sprite(library, sprite);
    assert_int_equal(job_count, 1); // one that has not begun will do
    run_all_jobs();
    put_art("art", 3, 0);
    wisp_refresh_sprite(library, sprite);
    assert_false(wisp_poll_load(library, NULL));
    assert_int_equal(wisp_get_state(library, sprite), WISP_STATE_READY);
    assert_int_equal(sprite_of(sprite)->image_count, 1);
    run_all_jobs();
    assert_event(sprite, WISP_OK, true);
    assert_int_equal(sprite_of(sprite)->image_count, 3);

    wisp_refresh_sprite(library, sprite); // with nothing changed
    wisp_finish_loads(library);
    assert_false(wisp_poll_load(library, NULL));
}

TEST(a_half_written_image_or_settings_file_keeps_the_good_version) {
    put_art("art", 3, 0);
    put_text("art.json", "{\"scale\": 2}");
    const wisp_sprite sprite = load("art", 0);
    put_art("art", 5, 30);
    refresh(sprite, WISP_ERROR_DAMAGED);
    assert_string_equal(take_log(), "warning: art: the file is damaged or cut short; keeping the "
                                    "version that is loaded\n");
    hide_file("art");
    refresh(sprite, WISP_ERROR_NOT_FOUND);
    put_art("art", 5, 0);
    put_text("art.json", "");
    refresh(sprite, WISP_ERROR_DAMAGED);
    put_text("art.json", "{\"scale\": ");
    refresh(sprite, WISP_ERROR_DAMAGED);
    assert_contains(take_log(), "art: in art.json: broken JSON at line 1");
    put_text("art.json", "{\"regions\": {\"frame\": ["); // which could be a sheet's
    refresh(sprite, WISP_ERROR_DAMAGED);
    assert_int_equal(sprite_of(sprite)->image_count, 3);
    assert_near(sprite_of(sprite)->scale, 2, 0);

    hide_file("art.json");
    refresh(sprite, WISP_OK);
    assert_int_equal(sprite_of(sprite)->image_count, 5);
    assert_near(sprite_of(sprite)->scale, 1, 0);
}

static const char SHEET[] = "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 4}},"
                            "{'frame': {'x': 2, 'y': 0, 'w': 2, 'h': 4}}], 'meta': {}}";

static void put_indexed_art(const char *name) {
    Writer file = spr_begin((SprHeader){.version = 1, .frames = 1});
    write_u32(&file, SPR_SINGLE);
    spr_image(&file, 0, 0, 1, 1, 0);
    put_file(name, file);
}

TEST(a_half_written_sheet_or_palette_keeps_the_good_version) {
    static const char *const names[] = {"hero.json", "hero.png.json"};
    put_art("hero.png", 1, 0);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_text(names[i], as_json(SHEET));
        const wisp_sprite hero = load("hero.png", 0);
        for (size_t length = 0; length < strlen(SHEET); length += 11) {
            Writer start = {0};
            write_bytes(&start, as_json(SHEET), length);
            put_file(names[i], start);
            refresh(hero, WISP_ERROR_DAMAGED);
        }
        assert_int_equal(sprite_of(hero)->image_count, 2);
        wisp_unload_sprite(library, hero);
        hide_file(names[i]);
    }

    put_indexed_art("a.spr");
    const wisp_sprite indexed = load("a.spr", 0);
    put_text("gfx/palette.lmp", "short");
    refresh(indexed, WISP_ERROR_DAMAGED);
    assert_contains(take_log(), "a.spr: its palette: it has 5 bytes, not 768");
}

static void assert_files(const char *name, const char *expected, const char *settings_file) {
    const wisp_sprite sprite = load(name, 0);
    Writer names = {0};
    for (uint32_t i = 0; wisp_get_file(library, sprite, i); i++)
        write_format(&names, "%s ", wisp_get_file(library, sprite, i));
    assert_string_equal(writer_text(&names), expected);
    assert_string_equal(sprite_of(sprite)->settings_file, settings_file);
    writer_free(&names);
}

TEST(a_sprite_lists_the_files_that_it_read_or_looked_for) {
    put_art("gfx/hero.png", 1, 0);
    put_text("gfx/grid.json", as_json("{'texture': 'hero.png', 'frames': 2}"));
    put_indexed_art("a.spr");
    put_file("doom.wad", wad_monster());
    assert_files("gfx/hero.png", "gfx/hero.png gfx/hero.json gfx/hero.png.json ",
                 "gfx/hero.png.json");
    assert_files("gfx/grid.json", "gfx/grid.json gfx/hero.png gfx/grid.json.json ",
                 "gfx/grid.json.json");
    assert_files("a.spr", "a.spr a.spr.json ./ gfx/palette.lmp ", "a.spr.json");
    assert_files("doom.wad:MONS", "doom.wad doom.wad.MONS.json doom.wad.json ",
                 "doom.wad.MONS.json");
}

TEST(a_changed_file_refreshes_those_that_use_it_and_no_others) {
    put_art("gfx/art", 1, 0);
    put_art("gfx/other", 1, 0);
    const wisp_sprite sprite = load("gfx/art", 0);
    load("gfx/other", 0);
    put_text("gfx/art.json", "{\"scale\": 2}");
    wisp_file_changed(library, "./GFX\\Art.json");
    assert_int_equal(wisp_count_pending_loads(library), 1);
    run_all_jobs();
    assert_event(sprite, WISP_OK, true);
    wisp_file_changed(library, NULL);
    assert_int_equal(wisp_count_pending_loads(library), 2);
}

TEST(a_file_that_changes_under_a_first_load_is_read_again) {
    put_art("art", 3, 30);
    const wisp_sprite sprite = load("art", WISP_LOAD_ON_DEMAND);
    run_all_jobs();
    put_art("art", 3, 0);
    wisp_file_changed(library, "art");
    assert_false(wisp_poll_load(library, NULL));
    run_all_jobs();
    assert_event(sprite, WISP_OK, false);
    assert_int_equal(sprite_of(sprite)->image_count, 3);
    assert_string_equal(take_log(), "");
}

TEST(settings_being_tried_last_until_the_settings_file_changes) {
    put_art("art", 1, 0);
    const wisp_sprite sprite = load("art", WISP_LOAD_ON_DEMAND);
    assert_int_equal(wisp_set_setting(library, sprite, "scale", "2"), WISP_OK);
    assert_event(sprite, WISP_OK, false);
    wisp_set_setting(library, sprite, "lit", "true");
    wisp_set_setting(library, sprite, "Scale", "3");
    wisp_set_setting(library, sprite, "lit", NULL);
    assert_int_equal(wisp_set_setting(library, sprite, "fps", "-1"), WISP_ERROR_SETTING);
    put_art("art", 2, 0);
    refresh(sprite, WISP_OK);
    const char *key, *json;
    assert_true(wisp_get_setting(library, sprite, 0, &key, &json));
    assert_string_equal(key, "Scale");
    assert_string_equal(json, "3");
    assert_false(wisp_get_setting(library, sprite, 1, &key, &json));
    assert_near(sprite_of(sprite)->scale, 3, 0);

    put_text("art.json", "{\"scale\": 4}");
    refresh(sprite, WISP_OK);
    assert_near(sprite_of(sprite)->scale, 4, 0);
    assert_false(wisp_get_setting(library, sprite, 0, &key, &json));

    wisp_set_setting(library, sprite, "durations", "[10, 20]");
    put_art("art", 3, 0);
    refresh(sprite, WISP_OK);
    assert_int_equal(sprite_of(sprite)->image_count, 3);
    assert_contains(take_log(), "art: the settings that were being tried are dropped");
}

TEST(large_pixels_are_freed_by_a_job) {
    put_file("art", test_image_encode(test_image_solid(1024, 512, RED), encode_png));
    const wisp_sprite sprite = load("art", WISP_LOAD_KEEP_PIXELS);
    assert_int_equal(job_count, 0);
    wisp_unload_sprite(library, sprite);
    assert_int_equal(job_count, 1);
    assert_int_equal(wisp_count_pending_loads(library), 0);
}

static void *refuse_job(void *user, wisp_job *job, void *data) {
    (void)user, (void)job, (void)data;
    return NULL;
}

TEST(without_workers_polling_does_the_loading) {
    const wisp_host hosts[] = {
        {0}, {.start_job = refuse_job, .finish_job = fake_jobs_host().finish_job}};
    put_art("art", 2, 0);
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        fixture_restart(hosts[i]);
        const wisp_sprite sprite = load("art", WISP_LOAD_ON_DEMAND);
        assert_int_equal(wisp_get_state(library, sprite), WISP_STATE_LOADING);
        assert_event(sprite, WISP_OK, false);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        JOBS_TEST(a_load_on_demand_shows_and_logs_nothing_until_it_is_polled),
        JOBS_TEST(a_failure_on_demand_warns_and_can_be_retried),
        JOBS_TEST(a_required_load_takes_over_one_that_is_queued_or_has_run),
        JOBS_TEST(a_load_that_asks_for_more_than_the_one_under_way_gets_it),
        JOBS_TEST(an_unloaded_sprites_load_never_reaches_the_next_in_its_slot),
        JOBS_TEST(a_newer_refresh_supersedes_an_older_one),
        JOBS_TEST(a_half_written_image_or_settings_file_keeps_the_good_version),
        JOBS_TEST(a_half_written_sheet_or_palette_keeps_the_good_version),
        JOBS_TEST(a_sprite_lists_the_files_that_it_read_or_looked_for),
        JOBS_TEST(a_changed_file_refreshes_those_that_use_it_and_no_others),
        JOBS_TEST(a_file_that_changes_under_a_first_load_is_read_again),
        JOBS_TEST(settings_being_tried_last_until_the_settings_file_changes),
        JOBS_TEST(large_pixels_are_freed_by_a_job),
        JOBS_TEST(without_workers_polling_does_the_loading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
