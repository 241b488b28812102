// Files that make one sprite appear as one, however they arrive in gfx/ or on the window.
#include "engine/runtime/reload.h"
#include "tests/engine/engine_fixture.h"
#include "tests/program/multi_file.h"

#include <stdio.h>

// `expected` has the base name and the image count of each entity's sprite, in order.
#define assert_shown(expected)                                                                     \
    do {                                                                                           \
        char *shown_ = describe_shown();                                                           \
        assert_string_equal(shown_, expected);                                                     \
        free(shown_);                                                                              \
    } while (0)

static char *describe_shown(void) {
    engine_await_files(&engine);
    const Entities *entities = &engine.level.entities;
    Writer text = {0};
    for (size_t i = 0; i < entities->info.count; i++) {
        const wisp_sprite_info *info =
            wisp_get_sprite(entities->library, entities->drawn.items[i].animation.sprite);
        if (entities->info.items[i].name)
            write_format(&text, "%s%s=%u", text.size ? " " : "", entities->info.items[i].name,
                         info ? info->image_count : 0);
    }
    return string_take(&text);
}

static void drop(const char *name) {
    char *path = realpath(name, NULL);
    engine_drop_file(&engine, path);
    free(path);
}

static void save_animated_gif(const char *path) {
    save_file(path, test_image_encode(test_image_colors(16, 2, (Rgba[]){RED, GREEN}), encode_gif));
}

TEST(a_folder_that_is_copied_at_once_is_one_sprite) {
    save_frames("user/gfx/walk/%04d.png", 30);
    save_quoted("user/gfx/walk.json", "{'fps': 5}");
    assert_shown("walk=30");
    assert_int_equal(engine.services.log.written, 1); // It has arrived, and nothing is wrong.
}

TEST(a_render_replaces_its_first_frame_in_the_same_place_and_then_grows) {
    save_frames("user/gfx/walk/%04d.png", 1);
    assert_shown("0001.png=1");
    save_text("user/gfx/walk/0002.png", "");
    assert_shown("0001.png=1");
    save_square("user/gfx/walk/0002.png", GREEN);
    assert_shown("walk=2");
    entities_update(&engine.level.entities, 0);
    assert_near(engine.level.entities.drawn.items[0].origin[1], 0, 0);
    assert_int_equal(wisp_find_sprite(engine.services.library, "gfx/walk/0001.png").id, 0);
    save_text("user/gfx/walk/0003.png", "\x89PNG");
    assert_shown("walk=2");
    save_square("user/gfx/walk/0003.png", BLUE);
    assert_shown("walk=3");
}

TEST(a_render_that_starts_again_stays_one_sprite) {
    save_frames("user/gfx/boom_%04d.png", 2);
    assert_shown("boom_####.png=2");
    assert_int_equal(remove("user/gfx/boom_0001.png") | remove("user/gfx/boom_0002.png"), 0);
    assert_shown("boom_####.png=2");
    save_frames("user/gfx/boom_%04d.png", 1);
    assert_shown("boom_####.png=1");
}

TEST(a_second_subfolder_makes_its_parent_the_sprite) {
    save_frames("user/gfx/hero/walk/%d.png", 3);
    save_frames("user/gfx/hero/die/%d.png", 2);
    assert_shown("hero=5");
    save_frames("user/gfx/hero/jump/%d.png", 2);
    assert_shown("hero=7");
}

TEST(unrelated_art_stays_apart) {
    save_animated_gif("user/gfx/test1.gif");
    save_animated_gif("user/gfx/test2.gif");
    save_square("user/gfx/icon16.png", RED);
    save_file("user/gfx/icon32.png", test_image_encode(test_image_solid(32, 32, RED), encode_png));
    assert_shown("test1.gif=2 test2.gif=2 icon16.png=1 icon32.png=1");
}

TEST(an_atlas_and_its_pages_come_in_any_order) {
    const char *const orders[] = {"j01", "0j1", "01j"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        for (const char *step = orders[i]; *step; step++) {
            char *path = *step == 'j' ? string_format("user/gfx/%s/hero.json", orders[i])
                                      : string_format("user/gfx/%s/hero-%c.png", orders[i], *step);
            if (*step == 'j')
                save_atlas_json(path);
            else
                save_square(path, RED);
            engine_await_files(&engine);
            free(path);
        }
        // A page that is on show becomes the atlas in place.
        assert_shown(i == 1 ? "hero-0.png=2" : "hero.json=2");
        entities_clear(&engine.level.entities);
    }
}

TEST(an_image_that_is_saved_long_before_its_sheet_is_withdrawn) {
    save_square("user/gfx/atlas.png", RED);
    assert_shown("atlas.png=1");
    save_text("user/gfx/walk.json", "{");
    assert_shown("atlas.png=1");
    save_quoted("user/gfx/walk.json", "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}},"
                                      "{'frame': {'x': 8, 'y': 0, 'w': 8, 'h': 8}}],"
                                      "'meta': {'image': 'atlas.png'}}");
    assert_shown("walk.json=2");
}

TEST(a_still_that_the_user_has_edited_stays) {
    save_square("user/gfx/a_1.png", RED);
    assert_shown("a_1.png=1");
    Entities *entities = &engine.level.entities;
    entities_change(entities, 0, entities->drawn.items[0], entities->info.items[0]);
    save_square("user/gfx/a_2.png", RED);
    assert_shown("a_1.png=1 a_####.png=2");
}

TEST(quakes_sprites_take_in_their_images_before_or_after) {
    save_square("user/gfx/puff_0.png", RED);
    save_square("user/gfx/puff_1.png", RED);
    save_square("user/gfx/e.spr_0.png", GREEN);
    engine_await_files(&engine);
    save_sp2("user/gfx/puff.sp2", "gfx/puff_");
    save_plain_spr("user/gfx/e.spr");
    assert_shown("puff.sp2=2 e.spr=1");
    entities_clear(&engine.level.entities);

    save_sp2("user/gfx/fog.sp2", "gfx/parts/fog_");
    save_plain_spr("user/gfx/f.spr");
    assert_shown("f.spr=1");
    save_square("user/gfx/parts/fog_0.png", RED);
    save_square("user/gfx/f.spr_0.png", GREEN);
    engine_await_files(&engine);
    save_square("user/gfx/parts/fog_1.png", RED);
    assert_shown("f.spr=1 fog.sp2=2");
}

TEST(a_doom_mod_shows_its_sprites_and_not_its_textures) {
    save_file("user/gfx/mod.pk3", build_mod());
    assert_shown("mod.pk3:IMPX=2 mod.pk3:ORBS=1");
    entities_clear(&engine.level.entities);
    save_mod_folder("user/gfx/loose");
    assert_shown("loose:IMPX=2 loose:ORBS=1");
    save_text("user/gfx/base.wad", "WAD2");
    save_text("user/gfx/notes.txt", "");
    const size_t lines = engine.services.log.written;
    assert_shown("loose:IMPX=2 loose:ORBS=1");
    assert_int_equal(engine.services.log.written, lines);
}

TEST(a_mod_that_arrives_in_two_writes_appears_after_the_second) {
    save_text("user/gfx/mod.pk3", "PK");
    assert_shown("");
    assert_contains(log_line(&engine.services.log, 0)->text, "gfx/mod.pk3: cannot open");
    save_file("user/gfx/mod.pk3", build_mod());
    assert_shown("mod.pk3:IMPX=2 mod.pk3:ORBS=1");
}

TEST(a_zip_without_doom_sprites_appears_as_its_folder_would) {
    save_file("user/gfx/walk.zip", build_zip_of_pictures("0001.png", "0002.png"));
    assert_shown("walk.zip=2");
    save_file("desk/props.zip", build_zip_of_pictures("barrel.png", "crate.png"));
    drop("desk/props.zip");
    assert_shown("walk.zip=2 barrel.png=1 crate.png=1");
}

TEST(a_large_mod_shows_its_first_ten) {
    for (int i = 0; i < 2 * 12; i++) {
        char *path = string_format("user/gfx/mod/sprites/MON%c%c0.png", 'A' + i / 2, 'A' + i % 2);
        save_square(path, RED);
        free(path);
    }
    engine_await_files(&engine);
    assert_int_equal(engine.level.entities.drawn.count, 10);
}

TEST(what_is_dropped_together_is_one_sprite) {
    save_frames("desk/walk/%d.png", 3);
    save_file("desk/mod.pk3", build_mod());
    save_mod_folder("desk/loose");
    drop("desk/walk");
    assert_shown("walk=3");
    entities_clear(&engine.level.entities);
    drop("desk/walk/1.png");
    drop("desk/walk/2.png");
    drop("desk/walk/3.png");
    assert_shown("####.png=3");
    entities_clear(&engine.level.entities);
    drop("desk/walk/2.png");
    assert_shown("2.png=1");
    entities_clear(&engine.level.entities);
    drop("desk/mod.pk3");
    drop("desk/loose");
    assert_shown("loose:IMPX=2 loose:ORBS=1 mod.pk3:IMPX=2 mod.pk3:ORBS=1");
}

TEST(dropping_one_frame_leaves_its_animation_in_place) {
    save_frames("desk/walk/%d.png", 3);
    drop("desk/walk");
    assert_shown("walk=3");
    drop("desk/walk/1.png");
    assert_shown("walk=3 1.png=1");
    save_square("desk/walk/4.png", RED);
    assert_shown("walk=4 1.png=1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_folder_that_is_copied_at_once_is_one_sprite),
        ENGINE_TEST(a_render_replaces_its_first_frame_in_the_same_place_and_then_grows),
        ENGINE_TEST(a_render_that_starts_again_stays_one_sprite),
        ENGINE_TEST(a_second_subfolder_makes_its_parent_the_sprite),
        ENGINE_TEST(unrelated_art_stays_apart),
        ENGINE_TEST(an_atlas_and_its_pages_come_in_any_order),
        ENGINE_TEST(an_image_that_is_saved_long_before_its_sheet_is_withdrawn),
        ENGINE_TEST(a_still_that_the_user_has_edited_stays),
        ENGINE_TEST(quakes_sprites_take_in_their_images_before_or_after),
        ENGINE_TEST(a_doom_mod_shows_its_sprites_and_not_its_textures),
        ENGINE_TEST(a_mod_that_arrives_in_two_writes_appears_after_the_second),
        ENGINE_TEST(a_zip_without_doom_sprites_appears_as_its_folder_would),
        ENGINE_TEST(a_large_mod_shows_its_first_ten),
        ENGINE_TEST(what_is_dropped_together_is_one_sprite),
        ENGINE_TEST(dropping_one_frame_leaves_its_animation_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
