// Heavy work waits for the host's workers, and the old version draws meanwhile.
#include "tests/picture/inspect.h"
#include "tests/picture/scene.h"
#include "tests/picture/shared_context.h"
#include "tests/support/ase_builder.h"
#include "tests/support/fake_jobs.h"

#include <SDL_thread.h>
#include <glad/gl.h>

enum { LARGE = 400 }; // a side at which decoding is left to a worker

static int set_up(void **state) {
    scene_set_up(state);
    use_host(fake_jobs_host());
    scene.options.upload_bytes = wisp_default_options().upload_bytes;
    return 0;
}

static int tear_down(void **state) {
    const int status = scene_tear_down(state);
    assert_all_jobs_finished();
    return status;
}

#define WORKERS_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static wisp_sprite show(Writer file, const char *settings, uint32_t flags) {
    put_file("art", file);
    put_text("art.json", as_json(settings));
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, "art", flags, &sprite), WISP_OK);
    assert_int_equal(wisp_sync_sprites(scene.renderer), WISP_OK);
    place(sprite, 64, 0, 0);
    return sprite;
}

// Its columns are red and white in turn.
static wisp_sprite show_stripes(uint32_t flags) {
    TestImage art = test_image_solid(LARGE, LARGE, RED);
    for (int32_t x = 1; x < LARGE; x += 2)
        test_image_fill(&art, 0, RECT(x, 0, 1, LARGE), WHITE);
    return show(test_image_encode(art, encode_png), "{'filter': 'nearest'}", flags);
}

// Its first skin is red, and its second green.
static wisp_sprite show_skins(void) {
    Ase ase = {.width = LARGE, .height = LARGE};
    ase_layer(&ase, (LayerPlan){.name = "red"});
    ase_layer(&ase, (LayerPlan){.name = "green"});
    for (uint16_t layer = 0; layer < 2; layer++) {
        TestImage art = test_image_solid(LARGE, LARGE, layer ? GREEN : RED);
        Writer cel = ase_cel_start((CelPlan){.layer = layer}, 0); // not compressed
        write_u32(&cel, LARGE << 16 | LARGE);
        write_bytes(&cel, art.pixels, sizeof(Rgba) * LARGE * LARGE);
        ase_chunk(&ase, 0x2005, cel);
        test_image_free(&art);
    }
    ase_end_frame(&ase, 100);
    return show(ase_end(&ase), "{'skins': {'a': ['red'], 'b': ['green']}}", 0);
}

// No job runs meanwhile, so this also shows that no frame does a worker's work.
static void assert_stays(Rgba color) {
    for (int frame = 0; frame < 20; frame++) {
        assert_false(wisp_poll_load(library, NULL));
        render();
        assert_color(middle_pixel(), color);
    }
}

static void let_workers_finish(void) {
    for (int frame = 0; frame < 20; frame++) {
        run_all_jobs();
        render();
    }
    assert_true(stats()->is_settled);
}

static void assert_setting_event(wisp_status status) {
    wisp_load_event event;
    run_all_jobs();
    assert_true(wisp_poll_load(library, &event));
    assert_true(event.is_setting && event.was_ready);
    assert_int_equal(event.status, status);
}

static void request(wisp_sprite sprite, const char *key, const char *json) {
    assert_int_equal(wisp_request_setting(library, sprite, key, as_json(json)), WISP_OK);
}

TEST(a_refit_waits_for_a_worker) {
    const wisp_sprite sprite = show_stripes(0);
    scene.options.sprite_memory = (uint64_t)LARGE * LARGE * 2;
    assert_stays(RED);
    assert_int_equal(stats()->uploading, 1);
    assert_int_equal(memory_of(sprite).halvings, 0);
    let_workers_finish();
    assert_color(middle_pixel(), RGB(255, 128, 128));
    assert_int_equal(memory_of(sprite).halvings, 1);
}

TEST(a_refit_that_is_taken_back_needs_no_worker) {
    show_stripes(0);
    scene.options.sprite_memory = (uint64_t)LARGE * LARGE * 2;
    render();
    scene.options.sprite_memory = UINT64_MAX;
    assert_stays(RED);
    assert_true(stats()->is_settled);
}

TEST(a_sync_completes_a_refit_that_a_worker_has) {
    const wisp_sprite sprite = show_stripes(0);
    scene.options.sprite_memory = (uint64_t)LARGE * LARGE * 2;
    render();
    assert_int_equal(wisp_sync_sprites(scene.renderer), WISP_OK);
    assert_int_equal(memory_of(sprite).halvings, 1);
    assert_true(stats()->is_settled);
}

TEST(the_first_use_of_a_skin_waits_for_a_worker_even_if_the_host_never_polls) {
    show_skins();
    scene.entities.items[0].skin = 1;
    assert_stays(RED);
    assert_int_equal(stats()->uploading, 1);
    let_workers_finish();
    assert_color(middle_pixel(), GREEN);
    assert_false(wisp_poll_load(library, NULL));
}

TEST(a_skin_is_there_at_once_for_the_calls_that_block) {
    const wisp_sprite sprite = show_skins();
    scene.entities.items[0].skin = 1;
    render();
    wisp_sprite skinned;
    assert_int_equal(wisp_load_skin(library, sprite, 1, &skinned), WISP_OK);
    assert_int_equal(wisp_get_state(library, skinned), WISP_STATE_READY);
    assert_int_equal(wisp_reload_sprite(library, sprite), WISP_OK);
    scene.options.upload_bytes = 0;
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), GREEN);
}

// With one byte to upload in a frame, and no worker, new texels would never arrive.
TEST(a_setting_that_changes_no_pixel_shows_at_once_on_every_skin) {
    const wisp_sprite sprite = show_skins();
    scene.entities.items[0].skin = 1;
    let_workers_finish();
    scene.options.upload_bytes = 1;
    request(sprite, "scale", "0.1");
    assert_rect(test_image_find(render(), GREEN), 44, 44, 40, 40);
    assert_int_equal(wisp_set_setting(library, sprite, "height", "20"), WISP_OK);
    assert_rect(test_image_find(render(), GREEN), 54, 54, 20, 20);
    assert_false(wisp_poll_load(library, NULL));
}

TEST(kept_pixels_are_not_decoded_again_for_such_a_setting) {
    const wisp_sprite sprite = show_stripes(WISP_LOAD_KEEP_PIXELS);
    const uint8_t *pixels = image_of(sprite, 0)->pixels;
    for (int i = 0; i < 3; i++) {
        request(sprite, "lit", i % 2 ? "true" : "false");
        render();
        assert_ptr_equal(image_of(sprite, 0)->pixels, pixels);
        assert_color(pixel_of(sprite, 0, 1, 0), WHITE);
    }
    put_text("art.json", as_json("{'scale': 2}"));
    wisp_file_changed(library, "art.json");
    wisp_finish_loads(library);
    assert_near(sprite_of(sprite)->scale, 2, 0);
    assert_ptr_equal(image_of(sprite, 0)->pixels, pixels);
}

TEST(a_setting_that_changes_pixels_waits_for_a_worker_and_needs_no_file) {
    const wisp_sprite sprite = show_stripes(0);
    hide_file("art");
    request(sprite, "colorKey", "'#ff0000'");
    assert_stays(RED);
    assert_setting_event(WISP_OK);
    let_workers_finish();
    assert_color(middle_pixel(), BLACK);
    assert_color(pixel_at(MIDDLE + 1, MIDDLE), WHITE);
}

TEST(requests_apply_in_order_and_a_bad_one_spoils_no_other) {
    const wisp_sprite sprite = show_stripes(0);
    request(sprite, "sheet", "{'columns': 2, 'rows': 1}");
    request(sprite, "durations", "[30, 70]");
    request(sprite, "colorKey", "'no colour'");
    request(sprite, "scale", "3");
    assert_int_equal(sprite_of(sprite)->image_count, 1);
    take_log();
    wisp_finish_loads(library);
    assert_logged_once("colorKey");
    assert_near(image_of(sprite, 1)->duration_ms, 70, 0);
    assert_near(sprite_of(sprite)->scale, 3, 0);
    const char *key, *json;
    assert_true(wisp_get_setting(library, sprite, 2, &key, &json));
    assert_string_equal(key, "scale");
}

TEST(a_refused_request_is_an_event_and_changes_nothing) {
    const wisp_sprite sprite = show_stripes(0);
    assert_int_equal(wisp_request_setting(library, sprite, "sheet", "{"), WISP_ERROR_SETTING);
    request(sprite, "sheet", "{'columns': 1000, 'rows': 1}");
    assert_setting_event(WISP_ERROR_SETTING);
    assert_stays(RED);
}

TEST(a_file_that_changes_during_a_request_is_read_after_it) {
    const wisp_sprite sprite = show_stripes(0);
    request(sprite, "sheet", "{'columns': 2, 'rows': 1}");
    put_file("art", test_image_encode(test_image_solid(8, 4, BLUE), encode_png));
    wisp_file_changed(library, "art");
    wisp_finish_loads(library);
    assert_int_equal(image_of(sprite, 1)->width, 4);
}

static HeadlessContext shared;

static int run_jobs_on_thread(void *unused) {
    (void)unused;
    run_all_jobs();
    return 0;
}

static bool use_no_context(void *user, bool is_current) {
    (void)user, (void)is_current;
    return false;
}

// Returns once a sprite of three pages has its texels, and waits for the atlas to grow.
static void begin_growth(bool (*use_shared_context)(void *user, bool is_current)) {
    wisp_destroy_renderer(scene.renderer);
    const wisp_renderer_desc desc = {library, headless_load_gl, &shared,
                                     .use_shared_context = use_shared_context};
    assert_int_equal(wisp_create_renderer(&desc, &scene.renderer), WISP_OK);
    show_stripes(0);
    place(load_test_image(test_image_colors(1000, 3, (Rgba[]){GREEN, BLUE, YELLOW}), NULL), 32, 0,
          0);
    render();
    run_all_jobs();
    assert_stays(RED);
    assert_int_equal(stats()->pages, 1);
}

// The shared context may not become current on this thread.
static void run_jobs_elsewhere(void) {
    SDL_Thread *thread = SDL_CreateThread(run_jobs_on_thread, "jobs", NULL);
    assert_non_null(thread);
    SDL_WaitThread(thread, NULL);
}

TEST(a_worker_allocates_a_large_texture_in_a_shared_context) {
    assert_true(headless_open_shared(&shared, scene_context()));
    begin_growth(use_shared_headless);
    run_jobs_elsewhere();
    let_workers_finish();
    assert_color(middle_pixel(), GREEN);
    scene.entities.count = 1;
    assert_stays(RED);
    headless_close(&shared);
    assert_true(headless_make_current(scene_context()));
}

TEST(without_that_context_the_texture_is_allocated_all_the_same) {
    begin_growth(use_no_context);
    let_workers_finish();
    assert_color(middle_pixel(), GREEN);
}

TEST(a_sync_takes_over_that_allocation) {
    begin_growth(use_shared_headless);
    assert_int_equal(wisp_sync_sprites(scene.renderer), WISP_OK);
    assert_stays(GREEN);
}

// Returns the large texture, once a smaller one has replaced it and no job has run since.
static GLuint begin_shrinking(void) {
    assert_int_equal(wisp_sync_sprites(scene.renderer), WISP_OK);
    const PageArray *pages = &renderer_atlas(scene.renderer)->store.pages;
    const GLuint large = pages->texture;
    wisp_unload_sprite(library, scene.entities.items[--scene.entities.count].animation.sprite);
    assert_stays(RED);
    assert_int_equal(stats()->pages, 1);
    assert_true(glIsTexture(large));
    assert_false(stats()->is_settled);
    return large;
}

TEST(a_worker_deletes_a_large_texture_too) {
    assert_true(headless_open_shared(&shared, scene_context()));
    begin_growth(use_shared_headless);
    const GLuint large = begin_shrinking();
    run_jobs_elsewhere();
    assert_false(glIsTexture(large));
    assert_stays(RED);
    assert_true(stats()->is_settled);
    headless_close(&shared);
    assert_true(headless_make_current(scene_context()));
}

TEST(without_that_context_the_texture_is_deleted_all_the_same) {
    begin_growth(use_no_context);
    const GLuint large = begin_shrinking();
    let_workers_finish();
    assert_false(glIsTexture(large));
}

TEST(a_sync_takes_over_that_deletion) {
    begin_growth(use_shared_headless);
    const GLuint large = begin_shrinking();
    assert_int_equal(wisp_sync_sprites(scene.renderer), WISP_OK);
    assert_false(glIsTexture(large));
    assert_true(stats()->is_settled);
}

TEST(unloading_or_reloading_abandons_all_that_waits) {
    const wisp_sprite sprite = show_skins();
    for (int unloads = 0; unloads < 2; unloads++) {
        scene.entities.items[0].skin = 1;
        scene.options.sprite_memory = (uint64_t)LARGE * LARGE >> 2 * unloads;
        render();
        request(sprite, "colorKey", "'#00ff00'");
        request(sprite, "scale", "0.01");
        if (unloads)
            wisp_unload_sprite(library, sprite);
        else
            assert_int_equal(wisp_reload_sprite(library, sprite), WISP_OK);
        let_workers_finish();
        assert_int_equal(test_image_count(&scene.picture, unloads ? BLACK : GREEN), SIDE * SIDE);
    }
    assert_int_equal(stats()->texture_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKERS_TEST(a_refit_waits_for_a_worker),
        WORKERS_TEST(a_refit_that_is_taken_back_needs_no_worker),
        WORKERS_TEST(a_sync_completes_a_refit_that_a_worker_has),
        WORKERS_TEST(the_first_use_of_a_skin_waits_for_a_worker_even_if_the_host_never_polls),
        WORKERS_TEST(a_skin_is_there_at_once_for_the_calls_that_block),
        WORKERS_TEST(a_setting_that_changes_no_pixel_shows_at_once_on_every_skin),
        WORKERS_TEST(kept_pixels_are_not_decoded_again_for_such_a_setting),
        WORKERS_TEST(a_setting_that_changes_pixels_waits_for_a_worker_and_needs_no_file),
        WORKERS_TEST(requests_apply_in_order_and_a_bad_one_spoils_no_other),
        WORKERS_TEST(a_refused_request_is_an_event_and_changes_nothing),
        WORKERS_TEST(a_file_that_changes_during_a_request_is_read_after_it),
        WORKERS_TEST(a_worker_allocates_a_large_texture_in_a_shared_context),
        WORKERS_TEST(without_that_context_the_texture_is_allocated_all_the_same),
        WORKERS_TEST(a_sync_takes_over_that_allocation),
        WORKERS_TEST(a_worker_deletes_a_large_texture_too),
        WORKERS_TEST(without_that_context_the_texture_is_deleted_all_the_same),
        WORKERS_TEST(a_sync_takes_over_that_deletion),
        WORKERS_TEST(unloading_or_reloading_abandons_all_that_waits),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
