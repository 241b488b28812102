// Files that are dropped on the window, or saved into gfx/.
#include "engine/runtime/reload.h"
#include "tests/engine/engine_fixture.h"
#include "tests/program/blocks.h"

static void drop(const char *name) {
    char *path = realpath(name, NULL);
    engine_drop_file(&engine, path);
    engine_await_files(&engine);
    free(path);
}

TEST(a_sprite_appears_and_a_settings_file_beside_it_restyles_it) {
    save_square("desk/a.png", RED);
    drop("desk/a.png");
    assert_int_equal(engine.level.entities.drawn.count, 1);
    const wisp_entity entity = engine.level.entities.drawn.items[0];
    assert_true(entity.origin[0] > 0 && entity.origin[1] == 0);
    save_quoted("desk/a.png.json", "{'scale': 3}");
    engine_await_files(&engine);
    assert_near(wisp_get_sprite(engine.services.library, entity.animation.sprite)->scale, 3, 0);
    drop("desk/a.png");
    assert_int_equal(engine.level.entities.drawn.count, 2);
    assert_true(fabsf(engine.level.entities.drawn.items[1].origin[1]) >= 48); // beside the first
}

TEST(a_folder_gives_its_sprites_and_a_broken_file_waits_for_its_next_save) {
    save_square("desk/a.png", RED);
    save_quoted("desk/a.png.json", "{'scale': 3}");
    save_text("desk/b.gif", "GIF89a");
    save_text("desk/notes.txt", "none");
    drop("desk");
    assert_int_equal(engine.level.entities.drawn.count, 1);
    save_square("desk/b.gif", GREEN);
    engine_await_files(&engine);
    assert_int_equal(engine.level.entities.drawn.count, 2);
}

TEST(a_map_opens) {
    save_yard(NULL, 0, "");
    drop("user/maps/yard.map");
    assert_string_equal(engine.level.map->name, "maps/yard.map");
}

// The sheet has two frames of 8 x 16.
static void save_sheet_json(const char *path, const char *image) {
    char *json = string_format("{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 16}},"
                               "{'frame': {'x': 8, 'y': 0, 'w': 8, 'h': 16}}],"
                               "'meta': {'image': '%s'}}",
                               image);
    save_quoted(path, json);
    free(json);
}

static void assert_one_sheet_appeared(void) {
    engine_await_files(&engine);
    require(engine.level.entities.drawn.count == 1, "%zu appeared; the last message was: %s",
            engine.level.entities.drawn.count, log_line(&engine.services.log, 0)->text);
    const wisp_sprite sprite = engine.level.entities.drawn.items[0].animation.sprite;
    assert_int_equal(wisp_get_image(engine.services.library, sprite, 0)->width, 8);
    entities_clear(&engine.level.entities);
}

// Pictures are recognised by their content, so a PNG can stand for each format.
TEST(a_sheet_and_its_json_appear_once_in_any_format_and_order) {
    const char *const extensions[] = {"png", "webp", "gif", "jpg", "jpeg", "tga", "bmp", "WEBP"};
    enum { TOGETHER, IMAGE_FIRST, JSON_FIRST, ORDER_COUNT };
    for (size_t i = 0; i < COUNT_OF(extensions) * ORDER_COUNT; i++) {
        char *image = string_format("user/gfx/hero%zu.%s", i, extensions[i / ORDER_COUNT]);
        char *json = string_format("user/gfx/hero%zu.json", i);
        if (i % ORDER_COUNT == JSON_FIRST)
            save_sheet_json(json, text_base_name(image));
        else
            save_square(image, RED);
        if (i % ORDER_COUNT != TOGETHER)
            engine_await_files(&engine);
        if (i % ORDER_COUNT == JSON_FIRST)
            save_square(image, RED);
        else
            save_sheet_json(json, text_base_name(image));
        assert_one_sheet_appeared();
        free(json);
        free(image);
    }
}

TEST(so_does_a_sheet_whose_image_has_another_name_or_that_is_dropped) {
    save_square("user/gfx/atlas.png", RED);
    save_sheet_json("user/gfx/walk.json", "atlas.png");
    assert_one_sheet_appeared();

    save_square("desk/hero.webp", RED);
    save_sheet_json("desk/hero.json", "hero.webp");
    drop("desk");
    assert_one_sheet_appeared();
    const char *const both[] = {"desk/hero.webp", "desk/hero.json"};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        char *path = realpath(both[i], NULL);
        engine_drop_file(&engine, path);
        free(path);
    }
    assert_one_sheet_appeared();
}

static size_t lines_with(const char *part) {
    size_t count = 0;
    const LogLine *line;
    for (size_t age = 0; (line = log_line(&engine.services.log, age)); age++)
        count += strstr(line->text, part) != NULL;
    return count;
}

TEST(a_format_that_wisp_does_not_read_is_explained_once) {
    save_text("user/gfx/a.psd", "8BPS");
    engine_await_files(&engine);
    save_text("user/gfx/a.psd", "8BPS, saved again");
    engine_await_files(&engine);
    assert_int_equal(lines_with("Photoshop"), 1);
    save_text("desk/b.psd", "8BPS");
    drop("desk");
    assert_int_equal(lines_with("Photoshop"), 2);
    assert_int_equal(engine.level.entities.drawn.count, 0);
    assert_false(engine.file_failed);
}

TEST(so_is_a_whole_render_in_such_a_format) {
    const char *const frames[] = {"user/gfx/a/0001.exr", "user/gfx/a/0002.exr",
                                  "user/gfx/b/0001.exr"};
    const size_t messages[] = {1, 1, 2};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        save_text(frames[i], "v/1\1");
        engine_await_files(&engine);
        assert_int_equal(lines_with("OpenEXR"), messages[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_sprite_appears_and_a_settings_file_beside_it_restyles_it),
        ENGINE_TEST(a_folder_gives_its_sprites_and_a_broken_file_waits_for_its_next_save),
        ENGINE_TEST(a_map_opens),
        ENGINE_TEST(a_format_that_wisp_does_not_read_is_explained_once),
        ENGINE_TEST(so_is_a_whole_render_in_such_a_format),
        ENGINE_TEST(a_sheet_and_its_json_appear_once_in_any_format_and_order),
        ENGINE_TEST(so_does_a_sheet_whose_image_has_another_name_or_that_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
