// Where a map's textures come from, and what their names make of them.
#include "engine/platform/system.h"
#include "tests/engine/map_fixture.h"

#include <stdio.h>
#include <unistd.h>

static const wisp_material *material_for(const char *world_keys, const char *texture) {
    load_source(WORLD(world_keys, box(0, 0, 0, 64, 64, 8, texture)));
    return material_at(2, 8);
}

static Rgba texel(const wisp_material *material, int32_t x, int32_t y) {
    return ((const Rgba *)material->pixels)[y * material->width + x];
}

static const wisp_material *next_frame(const wisp_material *material) {
    require(material->next_frame > 0, "it is still");
    return &fixture.map->mesh.materials.items[material->next_frame - 1];
}

static bool is_source(const char *name) {
    for (size_t i = 0; i < fixture.map->sources.count; i++)
        if (text_equal_nocase(fixture.map->sources.items[i], name))
            return true;
    return false;
}

static Writer wad_of(const char *name, uint8_t index) {
    return build_texture_wad((BspPlan){.second_texture = name, .second_indexes = {index, index}});
}

TEST(images_are_found_in_any_folder_case_and_format) {
    save_file("textures/Castle/WALL.gif",
              test_image_encode(test_image_solid(8, 4, RED), encode_gif));
    const wisp_material *wall = material_for("", "castle\\wall");
    assert_true(wall->kind == WISP_MATERIAL_LIT && wall->width == 8 && wall->height == 4);
    assert_color(texel(wall, 0, 0), RGBA(255, 0, 0, 0));
    assert_true(is_source("maps/a.map") && is_source("maps/a.ent"));
    assert_true(is_source("textures/castle/wall.gif") &&
                is_source("textures/castle/wall_glow.png"));
}

TEST(a_name_or_clear_pixels_decide_the_kind) {
    TestImage grate = test_image_solid(4, 4, RED);
    test_image_fill(&grate, 0, RECT(0, 0, 1, 1), RGBA(9, 9, 9, 0));
    save_file("textures/grate.png", test_image_encode(grate, encode_png));
    save_square("textures/wet/#lava.png", RED);
    save_square("textures/sky_red.png", RED);
    assert_int_equal(material_for("", "grate")->kind, WISP_MATERIAL_FENCE);
    assert_color(texel(material_at(2, 8), 0, 0), CLEAR);
    assert_int_equal(material_for("", "wet/#lava")->kind, WISP_MATERIAL_LIQUID);
    assert_color(texel(material_for("", "wet/*lava"), 0, 0), RED);
    const wisp_material *sky = material_for("", "sky_red"); // square, so it is the far layer
    assert_true(sky->kind == WISP_MATERIAL_SKY && sky->width == 32);
    assert_color(texel(sky, 15, 0), CLEAR);
    assert_color(texel(sky, 16, 0), RED);
}

TEST(a_glow_image_marks_what_shines_in_the_dark) {
    TestImage glow = test_image_solid(2, 2, BLACK);
    test_image_fill(&glow, 0, RECT(1, 0, 1, 1), WHITE);
    test_image_fill(&glow, 0, RECT(1, 1, 1, 1), RGB(51, 51, 51));
    save_file("textures/white_glow.png", test_image_encode(glow, encode_png));
    const wisp_material *material = material_for("", "white");
    assert_int_equal(texel(material, 7, 0).a, 0);
    assert_int_equal(texel(material, 8, 0).a, 255);
    assert_int_equal(texel(material, 8, 8).a, 51);
}

TEST(numbered_files_and_animated_images_make_rings) {
    save_square("textures/a/+0pad.png", RED);
    save_square("textures/a/+1pad.png", GREEN);
    save_square("textures/a/+2pad.png", BLUE);
    const wisp_material *pad = material_for("", "a/+1pad");
    assert_int_equal(texel(next_frame(pad), 0, 0).b, 255);
    assert_int_equal(texel(next_frame(next_frame(pad)), 0, 0).r, 255);
    assert_ptr_equal(next_frame(next_frame(next_frame(pad))), pad);

    save_file("textures/#tide.png",
              test_image_encode(test_image_colors(4, 2, (Rgba[]){RED, BLUE}), encode_png));
    const wisp_material *tide = material_for("'wateralpha' '0.25'", "#tide");
    assert_color(texel(next_frame(tide), 0, 0), BLUE);
    assert_near(next_frame(tide)->clearness, 0.75, 0);
    assert_ptr_equal(next_frame(next_frame(tide)), tide);
}

TEST(wads_are_found_by_base_name_and_the_first_that_has_a_texture_wins) {
    save_file("wads/One.wad", wad_of("Brick", 10));
    save_file("maps/two.wad", wad_of("brick", 20));
    assert_int_equal(
        texel(material_for("'wad' 'D:\\quake\\ONE.WAD; /home/x/two.wad ;'", "BRICK"), 0, 0).r, 10);
    assert_string_equal(logged(), "");
    assert_int_equal(texel(material_for("'wad' '../../two.wad;one'", "brick"), 0, 0).r, 20);
    assert_true(is_source("maps/two.wad") && is_source("wads/one.wad"));

    save_square("textures/brick.png", BLUE); // of 16 texels, in place of 32
    assert_int_equal(texel(material_for("'wad' 'one.wad'", "brick"), 0, 0).b, 255);
    const wisp_surface *top = surface_at(2, 8);
    for (uint32_t i = 0; i < top->index_count; i++)
        assert_near(corner_of(top, i)->uv[0], position_of(top, i).x / 32, 0);
}

TEST(a_map_off_the_search_path_finds_the_files_of_its_own_game) {
    search_path_free(&fixture.files);
    fixture.files = (SearchPath){0};
    save_text("game/maps/a.map",
              WORLD("'wad' 'x/near.wad'",
                    JOIN(box(0, 0, 0, 8, 8, 8, "Set/red"), box(0, 0, 20, 8, 8, 28, "brick"),
                         box(0, 0, 40, 8, 8, 48, "../../textures/white"))));
    save_square("game/Textures/set/red.png", RED);
    save_file("game/maps/near.wad", wad_of("brick", 10));
    load_map("game/maps/a.map");
    assert_color(texel(material_at(2, 8), 0, 0), RGBA(255, 0, 0, 0));
    assert_int_equal(texel(material_at(2, 28), 0, 0).r, 10);
    assert_contains(logged(), "missing textures: ../../textures/white\n");
}

// The red of the texture `brick` in a map that is saved under `name` and lists those WADs.
static int brick_from(const char *name, const char *wads) {
    save_text(name, WORLD(JOIN("'wad' '", wads, "'"), box(0, 0, 0, 8, 8, 8, "brick")));
    load_map(name);
    return texel(material_at(2, 8), 0, 0).r;
}

static void search_only(const char *folder) {
    search_path_free(&fixture.files);
    fixture.files = (SearchPath){0};
    search_path_add(&fixture.files, folder, "", &fixture.log);
}

enum { CHECKER_RED = 144 };

TEST(a_map_opened_by_its_path_finds_a_wad_where_it_says) {
    search_only("textures");
    save_file("work/Art/wad/t.wad", wad_of("brick", 10));
    save_file("work/game/maps/loop/t.wad", wad_of("brick", 20));
    save_file("work/game/wads/own.wad", wad_of("brick", 30));
    save_file("work/art.txt", wad_of("brick", 40));
    const char *map = "work/game/maps/loop/m.map";
    assert_int_equal(brick_from(map, "../../../Art/wad/t.wad"), 10);
    assert_string_equal(logged(), "");
    assert_int_equal(brick_from(map, ".\\..\\..\\..\\art\\WAD\\T.WAD"), 10);
    assert_int_equal(brick_from(map, "../../../gone/t.wad"), 20);       // by its base name
    assert_int_equal(brick_from(map, "wads/own.wad"), 30);              // from the game's folder
    assert_int_equal(brick_from(map, "../../../art.txt"), CHECKER_RED); // only a .wad is followed
    const char *too_high = "own/t.wad";
    for (int i = 0; i < 64; i++)
        too_high = JOIN("../", too_high);
    assert_int_equal(brick_from(map, too_high), 20);
}

TEST(a_map_on_the_search_path_follows_a_wads_path_only_inside_it) {
    save_file("game/art/wad/t.wad", wad_of("brick", 10));
    save_file("outside/o.wad", wad_of("brick", 20));
    search_only("game");
    const char *map = "game/maps/loop/m.map";
    assert_int_equal(brick_from(map, "../../art/wad/t.wad"), 10);
    assert_string_equal(fixture.map->name, "maps/loop/m.map");
    assert_true(is_source("art/wad/t.wad"));
    char *absolute = path_real("outside/o.wad");
    const char *const escapes[] = {"../../../outside/o.wad",        "..\\..\\..\\outside\\o.wad",
                                   "../../art/../../outside/o.wad", "./../..//../outside/o.wad",
                                   JOIN("../../", absolute),        absolute};
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        assert_int_equal(brick_from(map, escapes[i]), CHECKER_RED);
        assert_contains(logged(), "o.wad is neither beside the map nor on the search path");
    }
    free(absolute);
}

TEST(two_wads_with_one_base_name_both_serve) {
    save_file("a/t.wad", wad_of("moss", 10));
    save_file("b/t.wad", wad_of("brick", 20));
    assert_int_equal(brick_from("maps/m.map", "../a/t.wad;../b/t.wad"), 20);
}

TEST(half_life_takes_its_textures_from_a_wad_and_its_sky_is_plain) {
    const BspPlan plan = {VERSION_HALF_LIFE, "\"wad\" \"\\valve\\half.wad\"", "sky",
                          .second_texture = "tile", .second_indexes = {40, 40}};
    BspPlan bare = plan;
    bare.names_only = true;
    load_bsp(bare);
    assert_contains(logged(), "half.wad is neither beside the map nor on the search path\n");
    assert_contains(logged(), "missing textures: tile\n");
    save_file("half.wad", build_texture_wad(plan));
    const wisp_material *materials = load_bsp(bare)->mesh.materials.items;
    assert_string_equal(logged(), "");
    assert_color(texel(&materials[1], 0, 0), RGBA(40, 0, 255, 0));
    assert_int_equal(materials[0].kind, WISP_MATERIAL_SKY);
    assert_color(texel(&materials[0], 0, 0), texel(&materials[0], 16, 0));
}

TEST(what_is_missing_or_damaged_warns_once_and_shows_a_checker) {
    Writer cut = wad_of("brick", 10);
    cut.size -= 4;
    save_file("cut.wad", cut);
    save_text("text.wad", "not a wad");
    load_source(WORLD("'wad' 'a/gone.wad;b/gone.wad;cut.wad;text.wad'",
                      JOIN(room("brick", "moss"), box(0, 0, -9, 8, 8, -8, "buried"))));
    assert_string_equal(logged(),
                        "maps/a.map: gone.wad is neither beside the map nor on the search path\n"
                        "cut.wad: its directory is damaged\ntext.wad: not a WAD2 or WAD3 file\n"
                        "maps/a.map: a checker stands in for missing textures: brick, moss\n");
    assert_true(color_difference(texel(material_at(2, 0), 0, 0), texel(material_at(2, 0), 16, 0)) >
                32);
    assert_true(is_source("textures/moss.png") && is_source("gone.wad"));
    save_text("textures/moss.png", "not a picture");
    assert_int_equal(material_for("", "moss")->width, 32);
    assert_contains(logged(), "textures/moss.png: ");
    assert_int_equal(log_line(&fixture.log, 1)->level, LOG_WARNING);
}

TEST(wads_past_a_limit_warn_and_the_others_still_serve) {
    enum { LUMPS = 262144, ENTRY_BYTES = 32 };
    Writer full = {0};
    write_text(&full, "WAD2");
    write_u32(&full, LUMPS);
    write_u32(&full, 12);
    for (int i = 0; i < LUMPS; i++)
        write_bytes(&full, (uint8_t[ENTRY_BYTES]){0}, ENTRY_BYTES);
    save_file("full.wad", full);
    save_file("one.wad", wad_of("brick", 10));
    assert_int_equal(texel(material_for("'wad' 'one;full'", "brick"), 0, 0).r, 10);
    assert_string_equal(logged(),
                        "full.wad: the map's WADs are over the limit of 262144 textures\n");
    for (int i = 0; i < 3; i++) { // together just over 512 MiB, and taking no room on the disk
        save_file(source_text("%d.wad", i), wad_of("brick", (uint8_t)i));
        assert_int_equal(truncate(source_text("%d.wad", i), 171 << 20), 0);
    }
    assert_int_equal(texel(material_for("'wad' '1;0;2'", "brick"), 0, 0).r, 1);
    assert_string_equal(logged(), "2.wad: the map's WADs are over the limit of 512 MiB\n");
    const char *list = "one";
    for (int i = 0; i < 128; i++)
        list = JOIN(list, ";one");
    assert_int_equal(texel(material_for(JOIN("'wad' '", list, "'"), "brick"), 0, 0).r, 10);
    assert_contains(logged(), "more WADs than the limit of 128");
}

TEST(a_name_in_two_letter_cases_is_one_texture) {
    load_source(WORLD("", JOIN(box(0, 0, 0, 8, 8, 8, "white"), box(0, 0, 20, 8, 8, 28, "WHITE"))));
    assert_ptr_equal(material_at(2, 8), material_at(2, 28));
}

TEST(liquids_are_as_clear_as_the_map_says_or_else_the_player) {
    assert_near(material_for("", "*water")->clearness, 0, 0);
    fixture.request.water_alpha = 0.75F;
    assert_near(material_for("", "*water")->clearness, 0.25, 0);
    assert_near(material_for("'_wateralpha' '0.5'", "*slime")->clearness, 0.5, 0);
    assert_near(material_for("'wateralpha' '0.5'", "*lava")->clearness, 0, 0);
    assert_near(material_for("'lavaalpha' '0.25'", "*lava")->clearness, 0.75, 0);
    assert_near(material_for("'telealpha' '0.25'", "*teleport")->clearness, 0.75, 0);
    assert_near(material_for("'wateralpha' '0.5'", "white")->clearness, 0, 0);
}

TEST(a_brush_entity_with_alpha_is_clear_and_the_world_is_not) {
    const char *world = WORLD("", box(0, 0, 0, 8, 8, 8, "white")),
               *pane = box(0, 0, 20, 8, 8, 28, "white");
    load_source(JOIN(world, entity("func_wall", "'alpha' '0.25'", pane)));
    assert_near(material_at(2, 28)->clearness, 0.75, 0);
    assert_near(material_at(2, 8)->clearness, 0, 0);
    load_source(JOIN(world, entity("func_wall", "'rendermode' '2' 'renderamt' '0'", pane)));
    assert_near(drawn_area(), 6 * 8 * 8, 0);
}

static size_t surfaces_in_sight(BspPlan plan) {
    SurfaceList surfaces = {0};
    map_find_visible(load_bsp(plan), &(MapView){.eye = AT(9, 0, 9)}, &surfaces);
    free(surfaces.items);
    return surfaces.count;
}

TEST(clear_water_sets_aside_visibility_data_that_was_made_for_opaque) {
    BspPlan plan = {.second_texture = "*water", .leaves_are_blind = true, .has_pool = true};
    assert_int_equal(surfaces_in_sight(plan), 1);
    fixture.request.water_alpha = 0.5F;
    assert_int_equal(surfaces_in_sight(plan), 2);
    plan.sees_pool = true;
    assert_int_equal(surfaces_in_sight(plan), 1);
}

TEST(a_sky_box_is_seen_upright_with_rt_at_positive_x) {
    static const char *const SIDES[] = {"rt", "bk", "lf", "ft", "up", "dn"};
    static const char *const VIEWS[] = {"0 0", "0 90", "0 180", "0 270", "-90 0", "90 0"};
    const char *commands = "map maps/a.map";
    for (int i = 0; i < 6; i++) {
        TestImage side = test_image_quarters(32);
        test_image_fill(&side, 0, RECT(12, 12, 8, 8), RGB(40 * i, 9, 9));
        save_file(source_text("gfx/env/day%s.png", SIDES[i]), test_image_encode(side, encode_png));
        commands = source_text("%s; camera 0 0 64 %s 0; cleanshot %d.png", commands, VIEWS[i], i);
    }
    save_text("maps/a.map", WORLD("'sky' 'day'", room("sky1", "sky1")));
    assert_runs("", commands);
    for (int i = 0; i < 6; i++) {
        const TestImage *picture = open_picture(source_text("%d.png", i));
        assert_color(test_image_pixel(picture, 64, 64), RGB(40 * i, 9, 9));
        assert_color(test_image_pixel(picture, 24, 24), RED);
        assert_color(test_image_pixel(picture, 104, 24), GREEN);
    }
    remove("gfx/env/dayup.png");
    load_map("a");
    assert_contains(logged(), "its sky box lacks gfx/env/dayup.tga");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(images_are_found_in_any_folder_case_and_format),
        MAP_TEST(a_name_or_clear_pixels_decide_the_kind),
        MAP_TEST(a_glow_image_marks_what_shines_in_the_dark),
        MAP_TEST(numbered_files_and_animated_images_make_rings),
        MAP_TEST(wads_are_found_by_base_name_and_the_first_that_has_a_texture_wins),
        MAP_TEST(a_map_off_the_search_path_finds_the_files_of_its_own_game),
        MAP_TEST(a_map_opened_by_its_path_finds_a_wad_where_it_says),
        MAP_TEST(a_map_on_the_search_path_follows_a_wads_path_only_inside_it),
        MAP_TEST(two_wads_with_one_base_name_both_serve),
        MAP_TEST(half_life_takes_its_textures_from_a_wad_and_its_sky_is_plain),
        MAP_TEST(what_is_missing_or_damaged_warns_once_and_shows_a_checker),
        MAP_TEST(wads_past_a_limit_warn_and_the_others_still_serve),
        MAP_TEST(a_name_in_two_letter_cases_is_one_texture),
        MAP_TEST(liquids_are_as_clear_as_the_map_says_or_else_the_player),
        MAP_TEST(a_brush_entity_with_alpha_is_clear_and_the_world_is_not),
        MAP_TEST(clear_water_sets_aside_visibility_data_that_was_made_for_opaque),
        MAP_TEST(a_sky_box_is_seen_upright_with_rt_at_positive_x),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
