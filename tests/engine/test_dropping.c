// Where a dropped sprite lands, and that it stays standing.
#include "tests/engine/editor_fixture.h"

static const Rgba CORNER_COLORS[] = {
    {255, 0, 255, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};

// A red rectangle on a clear canvas, with a colour of its own in each corner.
static void save_marked(const char *path, int32_t canvas, wisp_rect art) {
    TestImage picture = test_image_blank(canvas, canvas, 1);
    const int32_t across = MAX(art.width / 12, 1), down = MAX(art.height / 12, 1);
    test_image_fill(&picture, 0, art, RED);
    for (int32_t i = 0; i < 4; i++)
        test_image_fill(&picture, 0,
                        RECT(art.x + i % 2 * (art.width - across),
                             art.y + i / 2 * (art.height - down), across, down),
                        CORNER_COLORS[i]);
    save_file(path, test_image_encode(picture, encode_png));
}

static void assert_wholly_seen(void) {
    run("gl_texturemode GL_NEAREST; cleanshot seen.png");
    const TestImage *picture = open_picture("seen.png");
    for (size_t i = 0; i < COUNT_OF(CORNER_COLORS); i++) {
        const wisp_rect found = test_image_find(picture, CORNER_COLORS[i]);
        require(found.width > 0 && found.x > 0 && found.y > 0 && found.x + found.width < 960 &&
                    found.y + found.height < 540,
                "corner %zu is at %d %d:\n%s", i, found.x, found.y, take_lines());
    }
}

static float drawn_side(void) {
    const wisp_quad quad = drawn_quad(selected_entity());
    return fmaxf(glm_vec3_distance((float *)quad.visible[0], (float *)quad.visible[1]),
                 glm_vec3_distance((float *)quad.visible[0], (float *)quad.visible[3]));
}

TEST(art_of_any_size_is_fitted_stands_and_is_wholly_seen) {
    static const struct {
        int32_t canvas;
        wisp_rect art;
        float units;
        const char *line;
    } CASES[] = {
        {1024, {0, 0, 1024, 1024}, 96, "a.png is scaled by 0.0938, from 1024 to 96 units"},
        {512, {300, 20, 192, 96}, 96, "a.png is scaled by 0.5, from 192 to 96 units"},
        {80, {20, 4, 40, 60}, 60, NULL},
        {4, {0, 0, 4, 4}, 16, "a.png is scaled by 4, from 4 to 16 units"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        save_marked("desk/a.png", CASES[i].canvas, CASES[i].art);
        open_yard(NULL, 0, "");
        run("drop desk/a.png");
        const char *lines = take_lines();
        if (CASES[i].line)
            assert_contains(lines, CASES[i].line);
        else
            assert_lacks(lines, "scaled");
        assert_near(drawn_side(), CASES[i].units, 0.01);
        assert_near(drawn_foot(selected_entity()).z, 0, 0.1);
        assert_wholly_seen();
    }
}

// Looking 20 degrees down from 46 units up, the crosshair meets the floor at 46 / tan 20 = 126.4.
TEST(it_lands_where_the_crosshair_points_if_that_is_near) {
    save_marked("user/gfx/a.png", 32, RECT(0, 0, 32, 32));
    save_quoted("user/gfx/a.png.json", "{'orientation': 'parallelUpright'}");
    open_yard(&(Block){{-32, 80, 0}, {32, 200, 16}, .rise = 0}, 1, "");
    run("setpos 0 0 46 20 0; drop a.png");
    assert_at(drawn_foot(selected_entity()), 126.4F, 0, 0, 0.3);
    run("remove all; setpos 0 0 46 15 90; drop a.png"); // on the block: 30 / tan 15 = 112
    assert_at(drawn_foot(selected_entity()), 0, 112, 16, 0.3);
    run("remove all; setpos 0 0 46 1 0; drop a.png"); // the crosshair is 2,600 units away
    assert_true(drawn_foot(selected_entity()).x < 200);
}

TEST(it_stays_in_this_room_and_under_a_low_ceiling) {
    const Block room[] = {{{140, -512, 0}, {156, 512, 256}, .rise = 0},
                          {{-512, -512, 72}, {512, 512, 88}, .rise = 0}};
    save_marked("desk/a.png", 512, RECT(0, 0, 512, 512));
    open_yard(room, COUNT_OF(room), "");
    run("camera 0 0 46 0 0 0; drop desk/a.png");
    assert_true(drawn_foot(selected_entity()).x < 140 && drawn_side() <= 72 && drawn_side() >= 16);
    assert_near(drawn_foot(selected_entity()).z, 0, 0.1);
    assert_wholly_seen();
}

TEST(a_camera_that_sees_no_floor_is_turned_unless_it_is_fixed) {
    save_marked("desk/a.png", 48, RECT(0, 0, 48, 48));
    open_yard(&(Block){{17, -512, 0}, {64, 512, 256}, .rise = 0}, 1, "");
    static const char *const VIEWS[] = {"setpos 0 0 46 0 0", "setpos -400 0 46 -80 0",
                                        "setpos -400 0 46 89 0", "noclip; setpos -400 0 1500 0 0"};
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        run(VIEWS[i]);
        run("remove all; drop desk/a.png; setting selected orientation parallelUpright");
        assert_near(drawn_foot(selected_entity()).z, 0, 0.1);
        assert_wholly_seen();
    }
    run("camera -400 0 46 -80 0; drop desk/a.png; viewpos");
    const char *lines = take_lines();
    assert_contains(lines, "no place in sight has room");
    assert_contains(lines, "viewpos -400 0 46 -80 0 0");
}

TEST(a_size_of_its_own_is_kept) {
    save_marked("desk/a.png", 100, RECT(0, 0, 100, 100));
    save_quoted("desk/a.png.json", "{'height': 300}");
    open_yard(NULL, 0, "");
    run("drop desk/a.png");
    assert_lacks(take_lines(), "scaled");
    assert_near(drawn_side(), 300, 0.01);
    assert_wholly_seen();
}

TEST(a_faint_halo_does_not_hold_it_up) {
    TestImage picture = test_image_solid(40, 40, RGBA(255, 255, 255, 2));
    test_image_fill(&picture, 0, RECT(0, 0, 40, 30), RED);
    save_file("desk/a.png", test_image_encode(picture, encode_png));
    open_yard(NULL, 0, "");
    run("drop desk/a.png");
    assert_near(drawn_quad(selected_entity()).corners[0][2], 30, 0.1);
}

TEST(it_is_seen_in_the_void_on_the_stage_and_in_a_painted_level) {
    save_marked("desk/a.png", 256, RECT(0, 0, 256, 256));
    save_sprite("desk/dot.png", 2, 2);
    run("drop desk/a.png");
    assert_wholly_seen();
    run("stage desk/dot.png; drop desk/a.png");
    assert_near(drawn_foot(selected_entity()).z, 0, 1);
    assert_wholly_seen();
    run("map hills; drop desk/a.png");
    assert_wholly_seen();
    const float standing = selected_entity()->origin[2];
    run("lift 20; tofloor");
    assert_near(selected_entity()->origin[2], standing, 0.01);
}

TEST(several_stand_apart_and_are_one_step_of_undo) {
    save_sprite("desk/a.png", 32, 32);
    open_yard(NULL, 0, "");
    run("drop desk/a.png desk/a.png desk/a.png desk/a.png desk/a.png");
    assert_int_equal(count_entities(), 5);
    const wisp_entity *entities = editing.level.entities.drawn.items;
    for (size_t i = 0; i < 5; i++)
        for (size_t k = 0; k < i; k++)
            assert_true(
                glm_vec3_distance((float *)entities[i].origin, (float *)entities[k].origin) >= 32);
    run("undo");
    assert_int_equal(count_entities(), 0);
    run("redo");
    assert_int_equal(count_entities(), 5);
}

TEST(the_next_one_does_not_cover_art_that_is_far_from_its_origin) {
    save_marked("desk/a.png", 400, RECT(330, 10, 60, 80));
    save_sprite("desk/b.png", 60, 80);
    open_yard(NULL, 0, "");
    run("drop desk/a.png; drop desk/b.png");
    assert_wholly_seen();
}

TEST(a_new_origin_or_size_keeps_it_standing) {
    save_marked("desk/a.png", 200, RECT(60, 10, 80, 160));
    open_yard(NULL, 0, "");
    run("drop desk/a.png");
    const vec3s foot = drawn_foot(selected_entity());
    static const char *const CHANGES[] = {"setting selected origin feet",
                                          "setting selected origin 100 0",
                                          "setting selected height 30",
                                          "ent selected scale=2",
                                          "resize 0.5",
                                          "setting selected aspect 2"};
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        run(CHANGES[i]);
        assert_at(drawn_foot(selected_entity()), foot.x, foot.y, 0, 0.1);
    }
    assert_near(drawn_quad(selected_entity()).visible[0][2], 30, 0.1); // the fit has ended
    save_marked("desk/a.png", 200, RECT(60, 10, 80, 100));
    run("echo the art is saved again");
    assert_near(drawn_foot(selected_entity()).z, 0, 0.1);
}

TEST(a_height_is_the_height_even_after_the_wheel_has_resized_it) {
    save_sprite("desk/a.png", 960, 960);
    run("drop desk/a.png; resize 0.5; setting selected height 56");
    assert_near(drawn_side(), 56, 0.01);
    run("undo");
    assert_near(drawn_side(), 48, 0.01);
}

TEST(a_selected_sprite_that_plays_once_plays_again) {
    TestImage picture = test_image_colors(16, 2, (Rgba[]){RED, GREEN});
    picture.plays = 1;
    save_file("user/gfx/boom.png", test_image_encode(picture, encode_png));
    run("drop boom.png");
    size_t restarts = 0;
    for (uint32_t i = 0, last = 0; i < 50; i++) { // 2.5 seconds, of plays that take 0.2 and a pause
        run("wait 3");
        const uint32_t image = drawn_quad(selected_entity()).image;
        restarts += image < last;
        last = image;
    }
    assert_in_range(restarts, 2, 12);
    run("ent selected once=1; wait 60");
    assert_int_equal(count_entities(), 1);
    run("deselect; wait 60");
    assert_int_equal(count_entities(), 0);
}

TEST(spawn_neither_fits_nor_selects_and_a_missing_file_fails) {
    save_sprite("desk/a.png", 200, 200);
    run("spawn desk/a.png");
    assert_true(editing.level.entities.drawn.items[0].scale == 1 &&
                editor_selection(&editing.editor) == INDEX_NONE);
    assert_false(try_commands("drop missing.gif"));
    assert_contains(take_lines(), "missing.gif: file not found");
    assert_int_equal(count_entities(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(art_of_any_size_is_fitted_stands_and_is_wholly_seen),
        EDITOR_TEST(it_lands_where_the_crosshair_points_if_that_is_near),
        EDITOR_TEST(it_stays_in_this_room_and_under_a_low_ceiling),
        EDITOR_TEST(a_camera_that_sees_no_floor_is_turned_unless_it_is_fixed),
        EDITOR_TEST(a_size_of_its_own_is_kept),
        EDITOR_TEST(a_faint_halo_does_not_hold_it_up),
        EDITOR_TEST(it_is_seen_in_the_void_on_the_stage_and_in_a_painted_level),
        EDITOR_TEST(several_stand_apart_and_are_one_step_of_undo),
        EDITOR_TEST(the_next_one_does_not_cover_art_that_is_far_from_its_origin),
        EDITOR_TEST(a_new_origin_or_size_keeps_it_standing),
        EDITOR_TEST(a_height_is_the_height_even_after_the_wheel_has_resized_it),
        EDITOR_TEST(a_selected_sprite_that_plays_once_plays_again),
        EDITOR_TEST(spawn_neither_fits_nor_selects_and_a_missing_file_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
