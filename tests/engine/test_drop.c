// Files dropped on the window.
#include "engine/runtime/reload.h"
#include "tests/engine/engine_rig.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_sprite_appears_and_a_settings_file_beside_it_restyles_it),
        ENGINE_TEST(a_folder_gives_its_sprites_and_a_broken_file_waits_for_its_next_save),
        ENGINE_TEST(a_map_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
