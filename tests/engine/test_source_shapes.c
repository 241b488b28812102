// How the text of a .map source becomes faces and entities.
#include "tests/engine/map_fixture.h"

static const double ROOM_AREA = 2 * 256 * 256 + 4 * 256 * 128;

TEST(a_sealed_room_is_six_faces_with_no_outside) {
    load_source(JOIN(WORLD("", room("white", "white")), START));
    assert_near(drawn_area(), ROOM_AREA, 0.1);
    assert_int_equal(fixture.map->mesh.surfaces.count, 6);
    assert_string_equal(logged(), "");
    load_source(JOIN(WORLD("", room("white", "white")), START,
                     entity("info_null", "'origin' '0 0 500'", "")));
    assert_near(drawn_area(), ROOM_AREA + 2 * 288 * 288 + 4 * 288 * 160, 0.1);
}

TEST(overlapping_brushes_show_their_union_and_the_later_texture) {
    save_square("textures/red.png", RED);
    load_source(WORLD("", JOIN(box(0, 0, 0, 64, 64, 8, "white"), box(32, 0, 0, 96, 64, 8, "white"),
                               box(0, 0, 4, 96, 64, 8, "red"))));
    assert_near(drawn_area(), 2 * (96 * 64 + 96 * 8 + 64 * 8), 0.1);
    assert_int_equal(material_at(2, 8)->pixels[1], 0);
    assert_int_equal(material_at(2, 0)->pixels[1], 255);
}

TEST(a_liquid_has_one_surface_of_two_sides_and_hides_no_wall) {
    const char *pool =
        JOIN(box(-128, -128, 0, 0, 128, 16, "*water"), box(-9, -140, -5, 128, 128, 16, "*water"));
    load_source(JOIN(WORLD("", JOIN(room("white", "white"), pool)), START));
    assert_near(drawn_area(), ROOM_AREA + 2 * 256 * 256, 0.1);
    assert_int_equal(material_at(2, 16)->kind, WISP_MATERIAL_LIQUID);
}

TEST(tools_are_not_drawn_and_hide_nothing) {
    static const char *const TOOLS[] = {"clip", "skip",         "trigger",
                                        "hint", "common/caulk", "*waterskip"};
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++) {
        load_source(
            JOIN(WORLD("", JOIN(room("white", "white"), box(64, 64, 0, 128, 128, 64, TOOLS[i]))),
                 START));
        assert_near(drawn_area(), ROOM_AREA, 0.1);
        assert_string_equal(logged(), "");
    }
}

TEST(groups_and_details_join_the_world_and_other_brushes_are_models) {
    const char *crate = box(64, 64, 0, 96, 96, 32, "white"),
               *world = JOIN(WORLD("", room("white", "white")), START);
    const char *text =
        JOIN(world, entity("func_group", "", crate), entity("func_detail", "", crate),
             entity("func_wall", "'origin' '5 5 5'", box(0, 64, 8, 8, 72, 16, "white")));
    load_source(text);
    assert_near(drawn_area(), ROOM_AREA + 4 * 32 * 32 + 6 * 8 * 8, 0.1);
    assert_int_equal(fixture.map->entities.count, 3);
    assert_string_equal(entity_text(&fixture.map->entities.items[2], "model"), "*1");
    surface_at(2, 16);
    fixture.request.with_entities = false;
    load_source(text);
    assert_near(drawn_area(), ROOM_AREA + 4 * 32 * 32, 0.1);
}

TEST(a_layer_that_is_omitted_from_export_is_left_out_with_all_in_it) {
    const char *crate = box(64, 64, 0, 96, 96, 32, "white");
    load_source(JOIN(WORLD("", room("white", "white")), START,
                     entity("func_group", "'_tb_id' '4' '_tb_layer_omit_from_export' '1'", crate),
                     entity("func_group", "'_tb_id' '5' '_tb_layer' '4'", crate),
                     entity("func_wall", "'_tb_group' '5'", crate)));
    assert_near(drawn_area(), ROOM_AREA, 0.1);
    assert_int_equal(fixture.map->entities.count, 2);
}

TEST(an_ent_file_replaces_the_entities_and_moves_their_brushes) {
    save_text("maps/a.ent",
              JOIN(WORLD("", ""), entity("info_player_start", "'origin' '7 8 30'", ""),
                   entity("func_wall", "'model' '*1' 'origin' '0 0 50'", "")));
    load_source(JOIN(WORLD("", room("white", "white")), START,
                     entity("func_wall", "", box(64, 64, 8, 72, 72, 16, "white"))));
    assert_true(glms_vec3_eqv(fixture.map->start, AT(7, 8, 52)));
    surface_at(2, 66);
}

// Checks texel = s . point + offset at every corner, for a texture of 16 by 16.
static void assert_aligned(int axis, float value, vec4s s, vec4s t) {
    const wisp_surface *surface = surface_at(axis, value);
    for (uint32_t i = 0; i < surface->index_count; i++) {
        const vec4s point = glms_vec4(position_of(surface, i), 1);
        assert_near(corner_of(surface, i)->uv[0] * 16, glms_vec4_dot(s, point), 1e-3);
        assert_near(corner_of(surface, i)->uv[1] * 16, glms_vec4_dot(t, point), 1e-3);
    }
}

TEST(standard_and_valve_textures_are_aligned) {
    load_source(WORLD("", box(1, 2, 3, 40, 50, 60, "white 5 7 0 2 -0.5")));
    assert_aligned(2, 60, (vec4s){{0.5F, 0, 0, 5}}, (vec4s){{0, 2, 0, 7}});
    assert_aligned(0, 1, (vec4s){{0, 0.5F, 0, 5}}, (vec4s){{0, 0, 2, 7}});
    assert_aligned(1, 50, (vec4s){{0.5F, 0, 0, 5}}, (vec4s){{0, 0, 2, 7}});
    load_source(WORLD("", box(1, 2, 3, 40, 50, 60, "white 0 0 90 0 0 0 0 0"))); // as Quake II's
    assert_aligned(2, 3, (vec4s){{0, 1, 0, 0}}, (vec4s){{1, 0, 0, 0}});
    assert_aligned(0, 40, (vec4s){{0, 0, 1, 0}}, (vec4s){{0, 1, 0, 0}});
    load_source(WORLD("", box(1, 2, 3, 40, 50, 60, "\"white\" [ 0.6 0.8 0 3 ] [0 0 -1 4] 45 2 1")));
    assert_aligned(1, 2, (vec4s){{0.3F, 0.4F, 0, 3}}, (vec4s){{0, 0, -1, 4}});
}

typedef struct Edge {
    vec3s ends[2];
} Edge;

static int compare_edges(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Edge));
}

// A mesh has no cracks if every edge of a triangle is run the other way just as often.
static void assert_watertight(void) {
    ARRAY(Edge) edges[2] = {{0}};
    for (size_t i = 0; i < fixture.map->mesh.surfaces.count; i++) {
        const wisp_surface *surface = &fixture.map->mesh.surfaces.items[i];
        for (uint32_t k = 0; k < surface->index_count; k++) {
            const vec3s from = position_of(surface, k),
                        to = position_of(surface, k % 3 == 2 ? k - 2 : k + 1);
            MUST_PUSH(edges[0], (Edge){{from, to}});
            MUST_PUSH(edges[1], (Edge){{to, from}});
        }
    }
    require(edges[0].items && edges[1].items, "nothing is drawn");
    for (int i = 0; i < 2; i++)
        qsort(edges[i].items, edges[i].count, sizeof(Edge), compare_edges);
    assert_true(memcmp(edges[0].items, edges[1].items, edges[0].count * sizeof(Edge)) == 0);
    free(edges[0].items);
    free(edges[1].items);
}

TEST(a_heap_of_slanted_brushes_has_no_cracks) {
    uint64_t seed = 3;
    for (int heap = 0; heap < 6; heap++) {
        const char *brushes = room("white", "white");
        for (int i = 0; i < 16; i++) {
            double origin[3], edges[3][3];
            for (int k = 0; k < 9; k++) { // on the grid, where edges and planes often coincide
                origin[k % 3] = 16.0 * next_random(&seed, 12) - 100;
                edges[k / 3][k % 3] = 8.0 * next_random(&seed, 5) + (k / 3 == k % 3 ? 48 : -16);
            }
            brushes = JOIN(brushes, slanted_box(origin, edges, "white"));
        }
        load_source(WORLD("", brushes));
        assert_watertight();
    }
}

TEST(a_huge_floor_is_cut_up_and_stays_whole) {
    load_source(WORLD("'_sunlight' '200' '_lightmap_scale' '128'",
                      box(-4000, -4000, -16, 4000, 4000, 0, "white")));
    assert_near(drawn_area(), 2 * 8000 * 8000 + 4 * 8000 * 16, 100);
    assert_watertight();
    assert_near(map_light_at(fixture.map, AT(3333, -2222, 5)).x, 200.0 / 256, 0.01);
}

TEST(without_a_start_the_player_stands_in_a_room_or_flies_outside_a_thing) {
    const Map *map = load_source(WORLD("", room("white", "white")));
    assert_true(map->starts_on_foot);
    assert_true(extent_contains((Extent){AT(-112, -112, 46), AT(112, 112, 48)}, map->start));
    map = load_source(WORLD("", box(0, 0, 0, 64, 64, 64, "white")));
    assert_false(map->starts_on_foot);
    const float yaw = glm_rad(map->start_angles.y), pitch = glm_rad(map->start_angles.x);
    const vec3s ahead = AT(cosf(yaw) * cosf(pitch), sinf(yaw) * cosf(pitch), -sinf(pitch));
    const Trace look =
        map_trace(map, HULL_POINT, map->start, glms_vec3_muladds(ahead, 500, map->start));
    assert_true(!look.starts_solid && look.fraction < 1);
}

TEST(a_bsp_wins_over_its_source_unless_the_extension_is_typed) {
    load_bsp((BspPlan){0});
    assert_string_equal(load_source(WORLD("", ""))->name, "maps/a.map");
    assert_string_equal(load_map("a")->name, "maps/a.bsp");
    assert_true(is_map_file("A.MAP") && is_map_file("a.bsp") && !is_map_file("a.aseprite"));
}

TEST(values_may_hold_escaped_quotes_or_end_in_a_backslash) {
    const Map *map =
        load_source(WORLD("\n'message' 'a \\'b\\''\n'path' 'C:\\maps\\'\n'c' '// d'", ""));
    assert_string_equal(entity_text(map->entities.items, "message"), "a \\\"b\\\"");
    assert_string_equal(entity_text(map->entities.items, "path"), "C:\\maps\\");
    assert_string_equal(entity_text(map->entities.items, "c"), "// d");
}

#define POINTS "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) "

TEST(a_damaged_source_is_refused_with_its_line) {
    static const char *const CASES[][2] = {
        {"{\n{\n( 0 0 ) ( 0 1 0 )\n}}", "line 3: a brush's side must start with three points"},
        {"{\n{\n\n( 0 nan 0 ) ( 0 1 0 ) ( 1 0 0 )\n}}",
         "line 4: a brush's side must start with three points"},
        {"{\n{\n" POINTS "a 0 0 0,5 1 1\n}}", "line 3: a texture's alignment is neither"},
        {"{\n{\n" POINTS "a 0 0 0 1\n" POINTS "a 0 0 0 1 1\n}}",
         "line 3: a texture's alignment is neither"},
        {"{\n{\n" POINTS "a [ 1 0 0 0 ] [ 0 1", "line 3: the file ends inside a brush"},
        {"{\n{\npatchDef2\n{", "line 3: Quake III's patches"},
        {"{\n\"a\" b\n}", "line 2: an entity must be"},
        {"", "it has no worldspawn entity"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        save_text("maps/a.map", CASES[i][0]);
        assert_null(try_map("a"));
        assert_contains(logged(), JOIN("maps/a.map: ", CASES[i][1]));
    }
}

TEST(a_source_that_is_cut_anywhere_inside_an_entity_is_refused) {
    const char *text = WORLD("", box(0, 0, 0, 8, 8, 8, "white"));
    for (int length = 0; text[length + 1]; length++) {
        save_text("maps/a.map", source_text("%.*s", length, text));
        assert_null(try_map("a"));
    }
}

TEST(brushes_with_no_inside_are_left_out_with_one_warning) {
    const char *open_and_empty = "{\n" POINTS "white 0 0 0 1 1\n}\n{\n}\n";
    load_source(WORLD("", JOIN(box(0, 0, 0, 8, 8, 8, "white"), box(0, 0, 0, 8, 8, 0, "white"),
                               open_and_empty, box(9, 9, 9, 70000, 20, 20, "white"))));
    assert_near(drawn_area(), 6 * 8 * 8, 0.1);
    assert_string_equal(
        logged(),
        "maps/a.map: line 11: a brush is flat, open or over 65536 units out; 4 left out\n");
}

static const char *repeat(const char *text, size_t count) {
    Writer all = {0};
    while (count-- > 0)
        write_text(&all, text);
    text = JOIN(writer_text(&all));
    writer_free(&all);
    return text;
}

TEST(a_source_over_a_limit_is_refused) {
    const char *const cases[][2] = {
        {WORLD("", JOIN("{", repeat(POINTS "a 0 0 0 1 1\n", 257), "}")), "limit of 256 sides"},
        {WORLD("", repeat("{}", 65537)), "limit of 65536 brushes"},
        {JOIN(WORLD("", ""), repeat(entity("light", "", ""), 16385)), "limit of 16384 lights"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_text("maps/a.map", cases[i][0]);
        assert_null(try_map("a"));
        assert_contains(logged(), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(a_sealed_room_is_six_faces_with_no_outside),
        MAP_TEST(overlapping_brushes_show_their_union_and_the_later_texture),
        MAP_TEST(a_liquid_has_one_surface_of_two_sides_and_hides_no_wall),
        MAP_TEST(tools_are_not_drawn_and_hide_nothing),
        MAP_TEST(groups_and_details_join_the_world_and_other_brushes_are_models),
        MAP_TEST(a_layer_that_is_omitted_from_export_is_left_out_with_all_in_it),
        MAP_TEST(an_ent_file_replaces_the_entities_and_moves_their_brushes),
        MAP_TEST(standard_and_valve_textures_are_aligned),
        MAP_TEST(a_heap_of_slanted_brushes_has_no_cracks),
        MAP_TEST(a_huge_floor_is_cut_up_and_stays_whole),
        MAP_TEST(without_a_start_the_player_stands_in_a_room_or_flies_outside_a_thing),
        MAP_TEST(a_bsp_wins_over_its_source_unless_the_extension_is_typed),
        MAP_TEST(values_may_hold_escaped_quotes_or_end_in_a_backslash),
        MAP_TEST(a_damaged_source_is_refused_with_its_line),
        MAP_TEST(a_source_that_is_cut_anywhere_inside_an_entity_is_refused),
        MAP_TEST(brushes_with_no_inside_are_left_out_with_one_warning),
        MAP_TEST(a_source_over_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
