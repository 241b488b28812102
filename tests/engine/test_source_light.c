// The light that is baked into a source. A level of 256 is full light. Half of a light's level is
// multiplied by the cosine of its angle to the floor.
#include "tests/engine/map_fixture.h"

#define FLOOR box(-128, -128, -16, 128, 128, 0, "white")
#define LAMP(keys) entity("light", "'origin' '0 0 64' " keys, "")
#define assert_level(x, y, level)                                                                  \
    assert_near(256 * map_light_at(fixture.map, AT(x, y, 2)).r, level, 3)

TEST(a_map_without_lights_is_fully_lit_and_dynamic_ones_do_not_count) {
    load_source(JOIN(WORLD("", FLOOR), entity("light_dynamic", "'origin' '0 0 64'", "")));
    assert_level(0, 0, 256);
    assert_level(100, 0, 256);
}

TEST(each_falloff_follows_its_formula) {
    // Straight below it is 64 away, and at x = 48 it is 80 away, with a cosine of 0.8.
    static const struct {
        const char *keys;
        double below, aside;
    } CASES[] = {
        {"", 300 - 64, 300 - 80},
        {"'light' '200' 'wait' '2'", 200 - 128, 200 - 160},
        {"'light' '200' '_falloff' '100'", 200 * 0.36, 200 * 0.2},
        {"'light' '100' 'delay' '1'", 100 * 2, 100 * 1.6},
        {"'light' '100' 'delay' '2'", 100 * 4, 100 * 1.6 * 1.6},
        {"'light' '100' 'delay' '3'", 100, 100},
        {"'light' '100' 'delay' '4'", 100, 100 / 0.9},
        {"'light' '450' 'delay' '5'", 450 * 4 / 9.0, 450 * 64 / 169.0},
        {"'_anglescale' '1'", 300 - 64, (300 - 80) * 0.8 / 0.9},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        load_source(
            JOIN(WORLD("", FLOOR), entity("light", JOIN("'origin' '0 0 64' ", CASES[i].keys), "")));
        assert_level(0, 0, CASES[i].below);
        assert_level(48, 0, CASES[i].aside * 0.9);
    }
}

TEST(lights_add_up_in_colour_and_minlight_is_a_floor) {
    load_source(JOIN(WORLD("'_minlight' '40' '_minlight_color' '0 0 1'", FLOOR),
                     LAMP("'delay' '3' 'light' '100' '_color' '255 128 0'"),
                     LAMP("'delay' '3' 'light' '60' '_color' '1 0 0.5'"),
                     LAMP("'delay' '3' 'light' '-20' '_color' '1 0 0'")));
    const vec3s light = map_light_at(fixture.map, AT(0, 0, 2));
    assert_near(256 * light.r, 100 + 60 - 20, 2);
    assert_near(256 * light.g, 50, 2);
    assert_near(256 * light.b, 40, 2);
}

TEST(walls_cast_shadows_and_brush_entities_do_when_asked) {
    const char *wall = box(33, -128, 0, 35, 128, 200, "white"),
               *lamp = LAMP("'delay' '3' 'light' '100' '_anglescale' '0'");
    load_source(JOIN(WORLD("", JOIN(FLOOR, wall)), lamp));
    assert_level(32.9F, 0, 100);
    assert_level(35.1F, 0, 0); // though the wall is thinner than a luxel
    load_source(JOIN(WORLD("", FLOOR), entity("func_wall", "", wall), lamp));
    assert_level(64, 0, 100);
    load_source(JOIN(WORLD("", FLOOR), entity("func_wall", "'_shadow' '1'", wall), lamp));
    assert_level(64, 0, 0);
    load_source(JOIN(WORLD("", JOIN(FLOOR, box(33, -128, 0, 35, 128, 200, "{bars"))), lamp));
    assert_level(64, 0, 100);
}

TEST(a_spotlight_shines_in_its_cone_by_mangle_or_target) {
#define SPOT "'delay' '3' 'light' '100' '_anglescale' '0' "
    load_source(JOIN(WORLD("", FLOOR), LAMP(SPOT "'mangle' '0 -90 0' 'angle' '90'")));
    assert_level(48, 0, 100);
    assert_level(80, 0, 0);
    load_source(JOIN(WORLD("", FLOOR), LAMP(SPOT "'target' 't'"),
                     entity("info_null", "'targetname' 't' 'origin' '0 64 0'", "")));
    assert_level(0, 64, 100);
    assert_level(0, 0, 0);
}

TEST(the_sun_comes_through_the_sky_only) {
    // At 45 degrees towards +X, the wall at x = -128 shades the floor as far as x = 0.
    const char *sun = "'_sunlight' '200' '_sun_mangle' '0 -45 0'";
    const double lit = 200 * (0.5 + 0.5 * sqrt(0.5));
    load_source(JOIN(WORLD(sun, room("white", "sky")), START));
    assert_level(-16, 0, 0);
    assert_level(0, 0, lit / 2);
    assert_level(16, 0, lit);
    load_source(JOIN(WORLD(JOIN(sun, "'_sunlight_penumbra' '15'"), room("white", "sky")), START));
    assert_near(256 * map_light_at(fixture.map, AT(-16, 0, 2)).r, lit / 4, lit / 5);
    load_source(JOIN(WORLD(sun, room("white", "white")), START));
    assert_level(16, 0, 0);
}

TEST(the_dome_lights_open_ground_and_dirt_darkens_corners) {
    // The mean cosine over a hemisphere is a half, and at the foot of a wall half of it is hidden.
    load_source(WORLD("'_sunlight2' '200' '_lightmap_scale' '16'", FLOOR));
    assert_level(0, 0, 150);
    const char *corner = JOIN(FLOOR, box(96, -128, 0, 128, 128, 400, "white"));
    load_source(WORLD("'_sunlight2' '200' '_lightmap_scale' '16'", corner));
    assert_near(256 * map_light_at(fixture.map, AT(95, 0, 2)).r, 75, 12);
    load_source(WORLD("'_sunlight' '200' '_dirt' '1' '_lightmap_scale' '16'", corner));
    assert_level(-64, 0, 200);
    assert_near(256 * map_light_at(fixture.map, AT(95, 0, 2)).r, 100, 15);
}

TEST(inverse_square_lights_bounce_unless_told_not_to_and_others_when_told) {
    // The floor is outside the cone. The ceiling 256 above takes the level L on a disc of radius R,
    // and gives back half of L * pi R^2 / (256^2 + R^2). With R = 128 and L = 200 that is 63.
    const char *floor_and_ceiling = JOIN(FLOOR, box(-128, -128, 256, 128, 128, 272, "white"));
#define UPLIGHT "'mangle' '0 90 0' 'angle' '67.4' '_anglescale' '0' "
    load_source(
        JOIN(WORLD("'_bounce' '1'", floor_and_ceiling), LAMP(UPLIGHT "'delay' '3' 'light' '200'")));
    assert_near(256 * map_light_at(fixture.map, AT(0, 0, 2)).r, 63, 6);
    load_source(JOIN(WORLD("", floor_and_ceiling), LAMP(UPLIGHT "'delay' '3' 'light' '200'")));
    assert_level(0, 0, 0);
    load_source(JOIN(WORLD("", floor_and_ceiling),
                     LAMP(UPLIGHT "'delay' '2' 'light' '540'"))); // 200 at 210 units
    assert_near(256 * map_light_at(fixture.map, AT(0, 0, 2)).r, 63, 6);
    load_source(
        JOIN(WORLD("'_bounce' '0'", floor_and_ceiling), LAMP(UPLIGHT "'delay' '2' 'light' '540'")));
    assert_level(0, 0, 0);
}

TEST(a_surface_light_stands_before_each_face_with_its_texture) {
    const char *panel = box(-8, -8, 66, 8, 8, 70, "panel");
    load_source(
        JOIN(WORLD("", JOIN(FLOOR, panel)),
             entity("light", "'_surface' 'panel' 'light' '66' 'origin' '90 0 9'", ""),
             entity("light", "'_surface' 'panel' '_surface_spotlight' '1' 'origin' '90 0 9'", "")));
    assert_level(0, 0, 300 - 64 + 2);
    assert_level(90, 0, 0);
}

TEST(styles_follow_the_clock_and_a_light_that_starts_off_is_dark) {
#define EVEN "'delay' '3' 'light' '50' "
    load_source(JOIN(WORLD("", FLOOR), LAMP(EVEN), LAMP(EVEN "'style' '4'"),
                     LAMP(EVEN "'targetname' 'a' 'spawnflags' '1'")));
    assert_level(0, 0, 100);
    assert_true(map_animate_light(fixture.map, 0.15).end > 0);
    assert_level(0, 0, 50);
}

// Half-Life's compiler stores 255 * sqrt(level / 255), and 128 in a lightmap is full light.
#define assert_half_life_level(x, y, channel, level)                                               \
    assert_near(128 * map_light_at(fixture.map, AT(x, y, 2)).channel, 255 * sqrt((level) / 255.0), \
                2)

TEST(a_half_life_light_has_its_colour_and_level_in_one_key) {
    // Straight below, 64 away, a level of L gives L^3 / 10 / 64^2. At x = 48 the light is 80 away,
    // with a cosine of 0.8.
    static const char *const ORANGES[] = {"255 51 0 150", "150 30 0", "510 102 0 75"};
    for (size_t i = 0; i < COUNT_OF(ORANGES); i++) {
        load_source(
            JOIN(WORLD("", FLOOR),
                 entity("light", JOIN("'origin' '0 0 64' '_light' '", ORANGES[i], "'"), "")));
        assert_half_life_level(0, 0, r, 337500 / 4096.0);
        assert_half_life_level(0, 0, g, 337500 / 4096.0 / 5);
        assert_half_life_level(0, 0, b, 0);
        assert_half_life_level(48, 0, r, 337500 / 6400.0 * 0.8);
    }
    load_source(JOIN(WORLD("", FLOOR), LAMP("'_light' '255 0 0 1'"), LAMP("'_light' '100'")));
    assert_half_life_level(0, 0, b, 100000 / 4096.0);
}

TEST(a_quake_light_takes_the_same_values_but_keeps_its_falloff) {
    load_source(JOIN(WORLD("", FLOOR), LAMP("'_light' '200'")));
    assert_level(0, 0, 200 - 64);
    load_source(JOIN(WORLD("", FLOOR), LAMP("'light' '100' '_light' '255 0 0 200'")));
    assert_level(0, 0, 100 - 64);
    load_source(JOIN(WORLD("", FLOOR), LAMP("'light' '255 0 0 200'"),
                     LAMP("'_light' '0 255 0 90' 'delay' '3'")));
    assert_level(0, 0, 200 - 64);
    assert_near(256 * map_light_at(fixture.map, AT(0, 0, 2)).g, 90, 2);
    assert_string_equal(logged(), "");
}

TEST(a_level_that_cannot_be_read_gives_a_warning) {
    load_source(JOIN(WORLD("", FLOOR), LAMP("'_light' '255 0'"), LAMP("'light' 'bright'")));
    assert_string_equal(logged(), "maps/a.map: light at 0 0 64: \"_light\" \"255 0\" is not 1, 3 "
                                  "or 4 numbers, and is ignored\n"
                                  "maps/a.map: light at 0 0 64: \"light\" \"bright\" is not 1, 3 "
                                  "or 4 numbers, and is ignored\n");
}

TEST(a_malformed_number_of_the_world_a_light_or_any_entity_gives_a_warning) {
    load_source(JOIN(WORLD("'_minlight' '1,5' 'fog' '0,05' 'wateralpha' 'half' '_dirt' ''", FLOOR),
                     LAMP("'delay' '6' '_color' '1 0' 'wait' '0,5'"),
                     entity("monster_ghoul", "'origin' '0 0'", ""),
                     entity("info_player_start", "'origin' '0 0 24' 'angles' '90'", "")));
    assert_contains(logged(), "maps/a.map: worldspawn: \"_minlight\" \"1,5\" is not a number");
    assert_contains(logged(), "worldspawn: \"fog\" \"0,05\" is not 1 or 4 numbers");
    assert_contains(logged(), "worldspawn: \"wateralpha\" \"half\" is not a number");
    assert_contains(logged(), "light at 0 0 64: \"delay\" \"6\" is not a whole number from 0 to 5");
    assert_contains(logged(), "light at 0 0 64: \"_color\" \"1 0\" is not 3 numbers");
    assert_contains(logged(), "light at 0 0 64: \"wait\" \"0,5\" is not a number");
    assert_contains(logged(), "info_player_start at 0 0 24: \"angles\" \"90\" is not 3 numbers");
    assert_contains(logged(), "monster_ghoul at 0 0: \"origin\" \"0 0\" is not 3 numbers");
    assert_int_equal(fixture.log.written, 8);
}

TEST(a_half_life_spotlight_is_aimed_by_its_angles_or_its_target) {
    static const char *const AIMS[] = {"'pitch' '-90'", "'angles' '-90 0 0'", "'angle' '-2'",
                                       "'target' 't'"};
    for (size_t i = 0; i < COUNT_OF(AIMS); i++) {
        const char *keys =
            JOIN("'origin' '0 0 64' '_light' '150 150 150' '_cone' '30' '_cone2' '45' ", AIMS[i]);
        load_source(JOIN(WORLD("", FLOOR), entity("light_spot", keys, ""),
                         entity("info_target", "'targetname' 't'", "")));
        assert_half_life_level(0, 0, r, 337500 / 4096.0);
        assert_half_life_level(80, 0, r, 0); // 51 degrees from the axis
    }
    load_source(JOIN(
        WORLD("", FLOOR),
        entity(
            "light_spot",
            "'origin' '0 0 64' '_light' '150 150 150' 'angles' '0 90 0' 'pitch' '-45' '_cone' '20'",
            "")));
    assert_half_life_level(0, 64, r, 337500 / 8192.0 * sqrt(0.5));
    assert_half_life_level(0, -64, r, 0);
}

TEST(half_lifes_first_light_environment_is_the_sun_and_the_sky) {
    const char *world = WORLD("'_lightmap_scale' '16'", FLOOR);
    const char *sun = entity("light_environment", "'_light' '255 255 0 100' 'pitch' '-30'", "");
    load_source(JOIN(world, sun, sun));
    assert_half_life_level(0, 0, r, 100 * 0.5 + 100 / 8.0);
    assert_half_life_level(0, 0, b, 0);
    load_source(
        JOIN(world, entity("light_environment",
                           "'_light' '100 0 0' 'pitch' '-90' '_diffuse_light' '0 0 80'", "")));
    assert_half_life_level(0, 0, r, 100);
    assert_half_life_level(0, 0, b, 80 / 8.0);
}

// What the loader has reported about one step.
typedef struct StepReports {
    const char *step;
    bool cancels;
    size_t count;
    float done;
} StepReports;

static _Thread_local bool is_test_thread;

static bool note_report(void *user, const char *step, float done) {
    StepReports *reports = user;
    require(is_test_thread, "%s was reported on another thread", step);
    require(*step && done >= 0 && done <= 1, "%s is %g done", step, done);
    if (strcmp(step, reports->step) != 0)
        return true;
    require(done >= reports->done, "%s went back from %g to %g", step, reports->done, done);
    reports->done = done;
    reports->count++;
    return !reports->cancels;
}

static void listen_for(StepReports *reports) {
    is_test_thread = true;
    fixture.request.progress = note_report;
    fixture.request.user = reports;
}

static bool is_baked_anew(const char *text) {
    static StepReports reports;
    reports = (StepReports){.step = "light"};
    listen_for(&reports);
    load_source(text);
    return reports.count > 0;
}

TEST(light_is_cached_by_all_that_it_depends_on_and_nothing_else) {
    fixture.request.cache = cache_open("cache");
    const char *world = WORLD("", FLOOR);
    assert_true(is_baked_anew(JOIN(world, LAMP(""))));
    assert_false(
        is_baked_anew(JOIN(world, LAMP(""), entity("misc_sprite", "'origin' '1 2 3'", ""))));
    assert_level(0, 0, 300 - 64);
    assert_true(is_baked_anew(JOIN(world, LAMP("'light' '200'"))));
    assert_true(is_baked_anew(JOIN(WORLD("'_minlight' '9'", FLOOR), LAMP(""))));
    assert_true(
        is_baked_anew(JOIN(WORLD("", box(-128, -128, -16, 128, 128, 1, "white")), LAMP(""))));
    assert_level(0, 0, 300 - 63);
}

TEST(a_hurried_load_previews_the_light_until_it_is_in_the_cache) {
    fixture.request.cache = cache_open("cache");
    const char *text = WORLD("'_sunlight2' '200'", box(-256, -256, -16, 256, 256, 0, "white"));
    for (int i = 0; i < 4; i++) { // a preview is not cached, and a full bake is
        fixture.request.wants_preview_light = i != 2;
        assert_int_equal(load_source(text)->has_preview_light, i < 2);
        assert_level(0, 0, 150);
    }
}

TEST(a_load_is_cancelled_when_progress_says_so) {
    static const char *const STEPS[] = {"textures", "rays", "bounce", "light"};
    save_text("maps/a.map", JOIN(WORLD("", FLOOR), LAMP("'delay' '2'")));
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        StepReports reports = {.step = STEPS[i], .cancels = true};
        listen_for(&reports);
        assert_null(try_map("a"));
        assert_string_equal(logged(), "");
        assert_int_equal(reports.count, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(a_map_without_lights_is_fully_lit_and_dynamic_ones_do_not_count),
        MAP_TEST(each_falloff_follows_its_formula),
        MAP_TEST(lights_add_up_in_colour_and_minlight_is_a_floor),
        MAP_TEST(walls_cast_shadows_and_brush_entities_do_when_asked),
        MAP_TEST(a_spotlight_shines_in_its_cone_by_mangle_or_target),
        MAP_TEST(the_sun_comes_through_the_sky_only),
        MAP_TEST(the_dome_lights_open_ground_and_dirt_darkens_corners),
        MAP_TEST(inverse_square_lights_bounce_unless_told_not_to_and_others_when_told),
        MAP_TEST(a_surface_light_stands_before_each_face_with_its_texture),
        MAP_TEST(styles_follow_the_clock_and_a_light_that_starts_off_is_dark),
        MAP_TEST(a_half_life_light_has_its_colour_and_level_in_one_key),
        MAP_TEST(a_quake_light_takes_the_same_values_but_keeps_its_falloff),
        MAP_TEST(a_level_that_cannot_be_read_gives_a_warning),
        MAP_TEST(a_malformed_number_of_the_world_a_light_or_any_entity_gives_a_warning),
        MAP_TEST(a_half_life_spotlight_is_aimed_by_its_angles_or_its_target),
        MAP_TEST(half_lifes_first_light_environment_is_the_sun_and_the_sky),
        MAP_TEST(light_is_cached_by_all_that_it_depends_on_and_nothing_else),
        MAP_TEST(a_hurried_load_previews_the_light_until_it_is_in_the_cache),
        MAP_TEST(a_load_is_cancelled_when_progress_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
