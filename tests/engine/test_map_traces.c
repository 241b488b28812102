// What stops a point and the player, in compiled maps and in sources.
#include "tests/engine/map_fixture.h"

static const double TRACE_GAP = 1.0 / 32;

static vec3s end_of(Hull hull, vec3s from, vec3s to) {
    return glms_vec3_lerp(from, to, map_trace(fixture.map, hull, from, to).fraction);
}

static double player_lands_at(float x, float y) {
    return end_of(HULL_PLAYER, AT(x, y, 90), AT(x, y, -100)).z;
}

TEST(in_every_kind_of_map_the_feet_are_24_below_the_origin) {
    for (int kind = 0; kind <= VERSION_HALF_LIFE + 1; kind++) {
        const Map *map = kind <= VERSION_HALF_LIFE
                             ? load_bsp((BspPlan){.version = (BspVersion)kind})
                             : load_source(WORLD("", room("white", "white")));
        assert_near(player_lands_at(5, 5), 24 + TRACE_GAP, 1e-3);
        assert_near(end_of(HULL_POINT, AT(5, 5, 90), AT(5, 5, -8)).z, TRACE_GAP, 1e-3);
        assert_near(map_trace(map, HULL_PLAYER, AT(5, 5, 90), AT(5, 5, 0)).normal.z, 1, 0);
        assert_false(map_trace(map, HULL_PLAYER, AT(5, 5, 24), AT(9, 5, 24)).starts_solid);
        assert_false(map_trace(map, HULL_PLAYER, AT(5, 5, 23.999F), AT(9, 5, 24)).starts_solid);
        const Trace out = map_trace(map, HULL_PLAYER, AT(5, 5, 20), AT(5, 5, 60));
        assert_true(out.starts_solid && out.fraction == 1);
    }
}

TEST(half_lifes_start_is_as_far_above_the_floor_as_quakes) {
    const char *start = entity("info_player_start", "'origin' '0 0 36' 'angles' '0 135 0'", "");
    const Map *map = load_bsp((BspPlan){VERSION_HALF_LIFE, .entities = start});
    assert_near(map->start.z, 24 + 22, 0);
    assert_near(map->start_angles.y, 135, 0);
}

TEST(a_blue_shift_map_opens_whatever_the_length_of_its_entities) {
    for (int padding = 0; padding < 20; padding++) { // a plane is 20 bytes
        load_bsp((BspPlan){VERSION_HALF_LIFE, .is_blue_shift = true,
                           .entities = source_text("%s%*s", START, padding, "")});
        assert_int_equal(fixture.map->entities.count, 2);
        assert_near(player_lands_at(5, 5), 24 + TRACE_GAP, 1e-3);
    }
}

TEST(walls_stop_the_player_but_doors_triggers_and_illusions_do_not) {
    static const struct {
        const char *class;
        double floor, point_floor;
    } CASES[] = {{"func_wall", 8, 8},        {"func_plat", 8, 8},    {"func_door", 0, 8},
                 {"func_illusionary", 0, 0}, {"trigger_once", 0, 0}, {"buy_weapon", 0, 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        load_bsp((BspPlan){.entities = entity(CASES[i].class, "'model' '*1'", "")});
        assert_near(player_lands_at(0, 0), 24 + CASES[i].floor, 0.05);
        load_source(JOIN(WORLD("", room("white", "white")),
                         entity(CASES[i].class, "", box(-16, -16, 0, 16, 16, 8, "white"))));
        assert_near(player_lands_at(0, 0), 24 + CASES[i].floor, 0.05);
        assert_near(end_of(HULL_POINT, AT(0, 0, 90), AT(0, 0, -8)).z, CASES[i].point_floor, 0.05);
    }
    load_bsp((BspPlan){.entities = entity("func_wall", "'model' '*1' 'origin' '0 0 10'", "")});
    assert_near(player_lands_at(0, 0), 24 + 18, 0.05);
}

TEST(a_wall_that_is_only_for_deathmatch_stands_only_in_a_deathmatch_map) {
    const char *wall = entity("func_wall", "'model' '*1' 'spawnflags' '1792'", "");
    load_bsp((BspPlan){.entities = JOIN(wall, START)});
    assert_near(player_lands_at(0, 0), 24, 0.05);
    load_bsp((BspPlan){.entities =
                           JOIN(wall, entity("info_player_deathmatch", "'origin' '0 0 24'", ""))});
    assert_near(player_lands_at(0, 0), 32, 0.05);
    assert_near(fixture.map->start.z, 32 + 22, 0); // the start is raised out of the wall
}

TEST(clip_and_fences_stop_the_player_only_and_liquids_stop_nothing) {
    static const struct {
        const char *texture;
        double floor;
    } CASES[] = {{"clip", 40},  {"tools/CLIP", 40}, {"{bars", 40},
                 {"*water", 0}, {"hint", 0},        {"trigger", 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        load_source(
            WORLD("", JOIN(room("white", "white"), box(0, 0, 0, 64, 64, 40, CASES[i].texture))));
        assert_near(player_lands_at(-15.9F, 9), 24 + CASES[i].floor, 0.05);
        assert_near(player_lands_at(-16.1F, 9), 24, 0.05);
        assert_near(end_of(HULL_POINT, AT(9, 9, 90), AT(9, 9, -8)).z, 0, 0.05);
        assert_int_equal(map_is_in_liquid(fixture.map, AT(9, 9, 39)), *CASES[i].texture == '*');
        assert_false(map_is_in_liquid(fixture.map, AT(9, 9, 41)));
    }
    assert_true(map_is_in_liquid(load_bsp((BspPlan){.has_pool = true}), AT(0, 0, -1)));
    assert_false(map_is_in_liquid(fixture.map, AT(0, 0, 1)));
}

// Whether the player's box overlaps a slanted one, by the separating axis test.
static bool touches(vec3s player, const double origin[3], double edges[3][3]) {
    vec3s half_edges[6] = {GLMS_XUP, GLMS_YUP, GLMS_ZUP},
          apart = AT(origin[0] - player.x, origin[1] - player.y, origin[2] - player.z - 4);
    for (int i = 0; i < 3; i++) {
        half_edges[3 + i] = AT(edges[i][0] / 2, edges[i][1] / 2, edges[i][2] / 2);
        half_edges[i] = glms_vec3_scale(half_edges[i], i < 2 ? 16 : 28);
        apart = glms_vec3_add(apart, half_edges[3 + i]);
    }
    for (int pair = 0; pair < 36; pair++) {
        const vec3s axis = glms_vec3_cross(half_edges[pair / 6], half_edges[pair % 6]);
        float reach = 0;
        for (int i = 0; i < 6; i++)
            reach += fabsf(glms_vec3_dot(axis, half_edges[i]));
        if (fabsf(glms_vec3_dot(axis, apart)) > reach)
            return false;
    }
    return true;
}

TEST(the_player_is_stopped_by_a_sharp_brush_just_where_its_box_touches) {
    const double origin[] = {-30, -20, -25};
    double edges[3][3] = {{90, 20, 40}, {30, 25, 5}, {10, -8, 30}};
    const Map *map = load_source(WORLD("", slanted_box(origin, edges, "white")));
    uint64_t seed = 1;
    size_t inside = 0;
    for (int i = 0; i < 4000; i++) {
        vec3s point;
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = (float)next_random(&seed, 200) - 80.37F;
        inside += touches(point, origin, edges);
        assert_int_equal(map_trace(map, HULL_PLAYER, point, point).starts_solid,
                         touches(point, origin, edges));
    }
    assert_in_range(inside, 200, 3800);
}

TEST(no_run_of_traces_ends_inside_a_wall) {
    double edges[3][3] = {{90, 20, 40}, {-30, 65, 5}, {10, -8, 30}};
    const Map *map = load_source(WORLD(
        "", JOIN(room("white", "white"), slanted_box((double[]){20, 30, -9}, edges, "white"))));
    uint64_t seed = 2;
    for (Hull hull = HULL_POINT; hull <= HULL_PLAYER; hull++) {
        vec3s place = AT(-80, -80, 60), normal = GLMS_ZUP;
        for (int i = 0; i < 20000; i++) {
            vec3s step;
            for (int axis = 0; axis < 3; axis++)
                step.raw[axis] = (float)next_random(&seed, 9001) / 100 - 45;
            if (i % 2) // every second trace slides along the plane that the last one hit
                step = glms_vec3_muladds(normal, -glms_vec3_dot(step, normal), step);
            const Trace trace = map_trace(map, hull, place, glms_vec3_add(place, step));
            require(!trace.starts_solid, "step %d starts solid", i);
            place = glms_vec3_muladds(step, trace.fraction, place);
            normal = trace.fraction < 1 ? trace.normal : normal;
        }
        assert_true(extent_contains((Extent){AT(-128, -128, 0), AT(128, 128, 128)}, place));
    }
}

TEST(a_point_knows_that_it_hit_the_sky) {
    const Map *map = load_source(WORLD("", room("white", "sky")));
    assert_true(map_trace(map, HULL_POINT, AT(0, 0, 9), AT(0, 0, 200)).is_sky);
    assert_false(map_trace(map, HULL_POINT, AT(0, 0, 9), AT(200, 0, 9)).is_sky);
}

TEST(a_teleporter_sends_a_player_who_touches_it) {
    const char *end = entity("info_teleport_destination",
                             "'targetname' 'there' 'origin' '-90 5 0' 'angle' '30'", "");
    const char *gate = box(64, -16, 0, 72, 16, 64, "trigger");
    // If two destinations have the same name, the first counts.
    const char *twin = entity("info_null", "'targetname' 'there'", "");
    vec3s to = {0};
    float yaw = 0;
    load_source(JOIN(WORLD("", room("white", "white")),
                     entity("trigger_teleport", "'target' 'there'", gate), end, twin, twin));
    assert_false(map_teleport(fixture.map, AT(47, 0, 24), &to, &yaw));
    assert_true(map_teleport(fixture.map, AT(49, 0, 24), &to, &yaw));
    assert_true(glms_vec3_eqv(to, AT(-90, 5, 27)) && yaw == 30);
    load_source(JOIN(WORLD("", ""),
                     entity("trigger_teleport", "'target' 'there' 'targetname' 'off'", gate), end));
    assert_false(map_teleport(fixture.map, AT(49, 0, 24), &to, &yaw));

    load_bsp((BspPlan){
        .entities = JOIN(entity("trigger_teleport", "'target' 'there' 'model' '*1'", ""), end)});
    assert_true(map_teleport(fixture.map, AT(79, 0, 24), &to, &yaw)); // the model reaches to 64
    assert_false(map_teleport(fixture.map, AT(81, 0, 24), &to, &yaw));
}

TEST(clip_nodes_that_loop_or_lead_nowhere_are_refused) {
    enum { CLIPNODES_ENTRY = 4 + 9 * 8 };
    static const struct {
        size_t offset; // in the first clip node
        uint8_t bytes[2];
        const char *cause;
    } CASES[] = {{0, {99, 0}, "record 0 of the clipnodes lump points outside another lump"},
                 {4, {0, 0}, "record 0 of the clipnodes lump is in a loop"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Writer file = build_bsp((BspPlan){0});
        const size_t lump = file.data[CLIPNODES_ENTRY] + 256U * file.data[CLIPNODES_ENTRY + 1];
        memcpy(file.data + lump + CASES[i].offset, CASES[i].bytes, 2);
        save_file("maps/a.bsp", file);
        assert_null(try_map("a"));
        assert_contains(logged(), CASES[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(in_every_kind_of_map_the_feet_are_24_below_the_origin),
        MAP_TEST(half_lifes_start_is_as_far_above_the_floor_as_quakes),
        MAP_TEST(a_blue_shift_map_opens_whatever_the_length_of_its_entities),
        MAP_TEST(walls_stop_the_player_but_doors_triggers_and_illusions_do_not),
        MAP_TEST(a_wall_that_is_only_for_deathmatch_stands_only_in_a_deathmatch_map),
        MAP_TEST(clip_and_fences_stop_the_player_only_and_liquids_stop_nothing),
        MAP_TEST(the_player_is_stopped_by_a_sharp_brush_just_where_its_box_touches),
        MAP_TEST(no_run_of_traces_ends_inside_a_wall),
        MAP_TEST(a_point_knows_that_it_hit_the_sky),
        MAP_TEST(a_teleporter_sends_a_player_who_touches_it),
        MAP_TEST(clip_nodes_that_loop_or_lead_nowhere_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
