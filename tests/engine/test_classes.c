// The keys of a class in sprites.json.
#include "engine/edit/saving.h"
#include "tests/engine/editor_fixture.h"

static const char KEYS[] = "name=guard origin=100,0,52 pitch=1 yaw=120 roll=3 scale=2 alpha=0.5 "
                           "tint=1,0.5,0 frame=1 skin=0 framerate=4 once=0 noshadow=1 label=Halt";

TEST(a_class_takes_every_key_of_spawn_and_an_entity_can_be_saved_without_them) {
    save_sprite("user/gfx/a.png", 20, 20);
    save_quoted("user/sprites.json", "{'army': {'model': 'a.png', 'name': 'guard', 'origin': [0, "
                                     "0, 2], 'pitch': 1, 'yaw': 30, 'roll': 3, 'scale': 2,"
                                     "'alpha': 0.5, 'tint': [1, 0.5, 0], 'frame': 1, 'skin': 0, "
                                     "'framerate': 4, 'noshadow': true, 'label': 'Halt'},"
                                     "'spark': {'model': 'a.png', 'once': 1}}");
    open_yard(NULL, 0,
              "{'classname' 'army' 'origin' '100 0 50' 'angle' '90'} {'classname' 'spark'}");
    run("wait 30; ent guard");
    assert_contains(take_lines(), KEYS);
    assert_int_equal(count_entities(), 1);
    run("ent guard yaw=0 alpha=1 tint=1,1,1 framerate=0 noshadow=0 label=; saveall");
    run("map yard; ent guard");
    assert_contains(take_lines(), "origin=100,0,52 pitch=1 yaw=0 roll=3 scale=2 alpha=1 tint=1,1,1 "
                                  "frame=0 skin=0 framerate=0 once=0 noshadow=0\n");
}

TEST(a_bad_value_is_named_and_left_out) {
    save_sprite("user/gfx/a.png", 20, 20);
    save_quoted("user/sprites.json",
                "{'army': {'model': 'a.png', 'alpha': 2, 'floor': 'yes', 'tint': [1, 1]}}");
    save_yard(NULL, 0, "{'classname' 'army'}");
    run("map yard; select army");
    const char *lines = take_lines();
    assert_contains(lines, "army: \"alpha\" is left out; it must be a number from 0 to 1");
    assert_contains(lines, "army: \"floor\" is left out; it must be true or false");
    assert_contains(lines, "army: \"tint\" is left out");
    assert_near(selected_entity()->alpha, 1, 0);
}

// The second is 10 units past the block's edge, where a monster's box still rests on it. The third
// is more than 256 units up.
TEST(floor_stands_a_class_on_the_ground_until_the_user_moves_it) {
    TestImage picture = test_image_blank(40, 40, 1);
    test_image_fill(&picture, 0, RECT(0, 0, 10, 30), RED);
    save_file("user/gfx/a.png", test_image_encode(picture, encode_png));
    save_quoted("user/sprites.json", "{'army': {'model': 'a.png', 'floor': true, 'scale': 2}}");
    open_yard(&(Block){{200, 100, 0}, {300, 200, 32}, .rise = 0}, 1,
              "{'classname' 'army' 'origin' '100 0 90'} {'classname' 'army' 'origin' '190 150 90'}"
              "{'classname' 'army' 'origin' '100 50 400'}");
    const wisp_entity *entities = editing.level.entities.drawn.items;
    assert_at(vector_of(entities[0].origin), 100, 0, 20, 0.1); // its last row is 10 pixels down
    assert_at(vector_of(entities[1].origin), 190, 150, 52, 0.1);
    assert_at(vector_of(entities[2].origin), 100, 50, 400, 0);
    assert_false(editor_has_unsaved_work(&editing.editor));

    run("select #1; resize 2; select #2; lift 10; saveall");
    run("map yard");
    entities = editing.level.entities.drawn.items;
    assert_at(vector_of(entities[0].origin), 100, 0, 40, 0.1);
    assert_at(vector_of(entities[1].origin), 190, 150, 62, 0.1);
    save_quoted("user/gfx/a.png.json", "{'origin': 'top'}");
    run("");
    assert_near(drawn_foot(&editing.level.entities.drawn.items[0]).z, 0, 0.1);
    assert_false(editor_has_unsaved_work(&editing.editor));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(a_class_takes_every_key_of_spawn_and_an_entity_can_be_saved_without_them),
        EDITOR_TEST(a_bad_value_is_named_and_left_out),
        EDITOR_TEST(floor_stands_a_class_on_the_ground_until_the_user_moves_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
