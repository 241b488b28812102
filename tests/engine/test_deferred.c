// With frames in real time, no command waits for decoding, unless it needs the result.
#include "engine/runtime/scripts.h"
#include "tests/engine/editor_fixture.h"

static wisp_sprite spawn_large(void) {
    save_file("user/gfx/a.png", test_image_encode(test_image_noise(600, 600, 1, 1), encode_png));
    run("spawn a.png");
    editing.is_real_time = true;
    engine_apply_cvars(&editing);
    return wisp_find_sprite(editing.services.library, "gfx/a.png");
}

static uint32_t count_images(wisp_sprite sprite) {
    return wisp_get_sprite(editing.services.library, sprite)->image_count;
}

TEST(a_new_cap_waits_for_the_frames) {
    spawn_large();
    const wisp_stats *stats = wisp_get_stats(editing.screen.renderer);
    run("r_sprite_memory 1");
    assert_true(stats->texture_bytes > 600 * 600 * sizeof(Rgba));
    wisp_sync_sprites(editing.screen.renderer);
    assert_true(stats->texture_bytes <= 1 << 20);
}

TEST(saving_and_undoing_complete_a_setting_that_waits) {
    const wisp_sprite sprite = spawn_large();
    run("setting a.png sheet {\"columns\": 2, \"rows\": 1}");
    assert_int_equal(count_images(sprite), 1);
    run("undo; setting a.png sheet");
    assert_contains(take_lines(), "sheet is not set");
    run("setting a.png sheet {\"columns\": 3, \"rows\": 1}; savesettings a.png");
    assert_int_equal(count_images(sprite), 3);
    char *saved = read_text("user/gfx/a.png.json");
    assert_contains(saved, "columns");
    free(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(a_new_cap_waits_for_the_frames),
        EDITOR_TEST(saving_and_undoing_complete_a_setting_that_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
