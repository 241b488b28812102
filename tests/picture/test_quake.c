// <wisp/quake.h>, driven as an engine would. The picture's geometry is that of scene.h.
#include "tests/picture/scene.h"

static wisp_quake *quake;
static double interpolation;

static double read_cvar(void *user, const char *name) {
    (void)user;
    return strcmp(name, "r_interpolation") == 0   ? interpolation
           : strcmp(name, "wisp_autoreload") == 0 ? 1
                                                  : NAN;
}

static void quarter_light(void *user, const float origin[3], float rgb[3]) {
    (void)user, (void)origin;
    rgb[0] = rgb[1] = rgb[2] = 0.25F;
}

static void start_game(void) {
    const wisp_host host = fixture_host();
    const wisp_quake_desc desc = {.host = &host,
                                  .load_gl = headless_load_gl,
                                  .map_light = quarter_light,
                                  .read_cvar = read_cvar};
    interpolation = 0;
    assert_int_equal(wisp_quake_create(&desc, &quake), WISP_OK);
}

static int end_game(void **state) {
    wisp_quake_destroy(quake);
    quake = NULL;
    return scene_tear_down(state);
}

#define QUAKE_TEST(name) cmocka_unit_test_setup_teardown(name, scene_set_up, end_game)

static void put_square(const char *name, Rgba color) {
    put_file(name, test_image_encode(test_image_solid(16, 16, color), encode_png));
}

// Each of its images lasts 0.1 s. Frame 0 plays red and green once, and frame 1 blue and yellow.
static void put_monster(void) {
    put_file("m.png",
             test_image_encode(test_image_colors(16, 4, (Rgba[]){RED, GREEN, BLUE, YELLOW}),
                               encode_png));
    put_text("m.png.json",
             as_json("{'sequences': [{'to': 1, 'repeat': 1}, {'from': 2, 'repeat': 1}]}"));
}

static const TestImage *draw_from(wisp_quake_eye eye) {
    memcpy(eye.viewport, scene.view.viewport, sizeof eye.viewport);
    const wisp_view view = wisp_quake_make_view(&eye);
    clear_picture();
    require(wisp_quake_prepare_frame(quake, &view) == WISP_OK &&
                wisp_quake_draw_opaque(quake) == WISP_OK &&
                wisp_quake_draw_blended(quake) == WISP_OK,
            "%s", take_log());
    return read_back();
}

static Rgba middle_at(double time) {
    draw_from((wisp_quake_eye){.time = time});
    return middle_pixel();
}

static Rgba show(wisp_quake_entity entity, double time) {
    entity.origin[0] += 64;
    assert_int_equal(wisp_quake_add_entity(quake, &entity), WISP_OK);
    return middle_at(time);
}

#define COMMAND(...)                                                                               \
    wisp_quake_run_command(quake, (const char *[]){__VA_ARGS__},                                   \
                           COUNT_OF(((const char *[]){__VA_ARGS__})))

TEST(an_eye_is_given_by_angles_or_by_axes) {
    put_square("a.png", RED);
    start_game();
    // From (10, 20, 30), turned to +Y and looking 45 degrees down, the sprite is 64 ahead and 32 to
    // the left.
    const float reach = 64 * sqrtf(0.5F), half = sqrtf(0.5F);
    wisp_quake_add_static(
        quake, &(wisp_quake_entity){"a.png", .origin = {10 - 32, 20 + reach, 30 - reach}});
    assert_rect(
        test_image_find(draw_from((wisp_quake_eye){{10, 20, 30}, .angles = {45, 90, 0}}), RED), 24,
        56, 16, 16);
    wisp_quake_eye eye = {{10, 20, 30},
                          .axes = {{0, half, -half}, {-1, 0, 0}, {0, half, half}},
                          .fov_y = 90,
                          .far_plane = 100};
    assert_rect(test_image_find(draw_from(eye), RED), 24, 56, 16, 16);
    eye.fov_x = 126.87F; // The tangent of half of that is 2.
    assert_rect(test_image_find(draw_from(eye), RED), 44, 56, 8, 16);
    eye.far_plane = 60;
    assert_int_equal(test_image_count(draw_from(eye), RED), 0);
    // Rolling right by 90 degrees moves what was to the left downward.
    assert_rect(
        test_image_find(draw_from((wisp_quake_eye){{10, 20, 30}, .angles = {45, 90, 90}}), RED), 56,
        88, 16, 16);
}

TEST(an_entitys_animation_restarts_with_its_frame_and_with_a_new_owner_of_its_number) {
    put_monster();
    start_game();
    wisp_quake_entity monster = {"m.png", .number = 7};
    assert_color(show(monster, 10), RED);
    assert_color(show(monster, 10.15), GREEN);
    monster.frame = 1;
    assert_color(show(monster, 10.2), BLUE);
    assert_color(middle_at(11), BLACK);
    assert_color(show(monster, 12), YELLOW); // It was only out of sight.
    monster.origin[1] = 1;
    assert_color(show(monster, 13), BLUE);
    wisp_quake_new_map(quake, "next");
    assert_color(show(monster, 13.15), BLUE);
    assert_color(show((wisp_quake_entity){"m.png", .start = 20}, 20.15), GREEN);
    interpolation = 9; // held to 2
    assert_color(show((wisp_quake_entity){"m.png", .start = 20}, 20.05), RGB(128, 128, 0));
}

// 64 units inside a light's radius, Quake adds 64, where 128 is full light.
TEST(lights_and_colours_are_in_quakes_terms) {
    put_square("a.png", WHITE);
    put_text("a.png.json", "{\"lit\": true}");
    start_game();
    wisp_quake_add_light(quake, (float[]){64, 136, 0}, 200, (float[]){1, 0, 0});
    assert_color(show((wisp_quake_entity){.model = "a.png"}, 0), RGB(191, 64, 64));
    assert_color(show((wisp_quake_entity){"a.png", .alpha = 0.5F, .tint = {0, 1, 0}}, 0),
                 RGB(0, 32, 0));
    wisp_quake_set_white(quake, 0.5F);
    assert_color(show((wisp_quake_entity){.model = "a.png"}, 0), RGB(32, 32, 32));
}

TEST(models_last_for_a_map_and_everything_outlives_the_video) {
    put_square("a.png", RED);
    put_square("b.png", GREEN);
    start_game();
    float mins[3], maxs[3];
    assert_int_equal(wisp_quake_precache(quake, "a.png", mins, maxs), WISP_OK);
    assert_near(maxs[2], hypot(8, 8), 0.01);
    assert_near(mins[0], -hypot(8, 8), 0.01);
    wisp_quake_new_map(quake, "one");
    wisp_quake_add_static(quake, &(wisp_quake_entity){"A.PNG", .origin = {64, 0, 0}});
    assert_color(middle_at(0), RED);
    wisp_quake_stop_video(quake, false);
    assert_null(wisp_quake_renderer(quake));
    assert_int_equal(wisp_quake_draw_opaque(quake), WISP_OK);
    assert_color(middle_at(0), RED);

    wisp_quake_precache(quake, "b.png", NULL, NULL);
    wisp_quake_new_map(quake, "two");
    assert_color(middle_at(0), BLACK);
    assert_int_equal(wisp_find_sprite(wisp_quake_library(quake), "a.png").id, 0);
    assert_int_not_equal(wisp_find_sprite(wisp_quake_library(quake), "b.png").id, 0);
    assert_int_equal(wisp_quake_precache(quake, "gone.gif", NULL, NULL), WISP_ERROR_NOT_FOUND);
    assert_logged_once("gone.gif");
}

TEST(a_model_is_taken_by_its_name_its_bytes_or_sprites_json) {
    put_square("walk/1.png", RED);
    put_text("sprites.json", as_json("{'progs/Flame.mdl': {'model': 'a.png'}}"));
    start_game();
    static const char *const TAKEN[] = {"gfx/a.GIF", "s.spr", "mod.pk3:TROO",
                                        "clip.mp4",  "walk",  "progs/flame.mdl"};
    static const char *const LEFT[] = {"progs/ogre.mdl", "maps/e1m1.bsp", "*12", "",
                                       "null",           "mod.pk3"};
    for (size_t i = 0; i < COUNT_OF(TAKEN); i++) {
        assert_true(wisp_quake_takes_model(quake, TAKEN[i], NULL, 0));
        assert_false(wisp_quake_takes_model(quake, LEFT[i], NULL, 0));
    }
    assert_true(wisp_takes_file("progs/ogre.mdl", "GIF89a", 6));
    assert_false(wisp_takes_file("progs/ogre.mdl", "IDPO\6\0\0\0", 8));
    // This map's first lump happens to lie where Aseprite has its signature.
    assert_false(wisp_takes_file("maps/e1m1.bsp", "\x1d\0\0\0\xe0\xa5\0\0", 8));
    assert_string_equal(take_log(), "");
}

TEST(sprites_json_replaces_moves_and_hides_models_and_names_its_faults) {
    put_monster();
    put_text("sprites.json", as_json("{'a.md3': {'model': 'm.png', 'scale': 2, 'offset': [0, 32, "
                                     "0], 'frame': 1, 'colour': 1},"
                                     " 'b.md3': null, 'c.md3': [1], 'd.md3': "
                                     "{'model': 'm.png', 'scale': '2'},}"));
    start_game();
    const char *log = take_log();
    assert_contains(log, "in \"a.md3\", \"colour\" is not one of");
    assert_contains(log, "\"c.md3\" needs a sprite");
    assert_contains(log, "in \"d.md3\", \"scale\" must be a number");
    assert_color(show((wisp_quake_entity){.model = "b.md3"}, 0), BLACK);
    wisp_quake_add_static(quake, &(wisp_quake_entity){"a.md3", .origin = {64, 0, 0}});
    middle_at(0);
    assert_rect(test_image_find(&scene.picture, BLUE), 16, 48, 32, 32);

    put_text("sprites.json", "{\"a.md3\": ");
    assert_int_equal(COMMAND("wisp_reload"), WISP_OK);
    assert_logged_once("sprites.json: broken JSON at line 1");
    middle_at(0);
    assert_rect(test_image_find(&scene.picture, BLUE), 16, 48, 32, 32);
    put_text("sprites.json", as_json("{'a.md3': 'm.png'}"));
    COMMAND("wisp_reload");
    assert_color(middle_at(0), RED);
}

TEST(commands_spawn_list_and_clear) {
    put_square("gfx/a.png", RED);
    put_text("gfx/a.png.json", "{\"origin\": \"bottom\"}");
    start_game();
    wisp_quake_new_map(quake, "one");
    const wisp_quake_eye eye = {{0, 100, 0}, .angles = {0, 90, 0}};
    draw_from(eye);
    assert_int_equal(COMMAND("wisp_spawn", "a.png"), WISP_OK);
    assert_logged_once("gfx/a.png is at 0 164 -8");
    COMMAND("wisp_spawn", "gfx/a.png", "32", "164", "-8");
    wisp_quake_new_map(quake, "one");
    assert_rect(test_image_find(draw_from(eye), RED), 56, 56, 48, 16);
    COMMAND("wisp_list");
    assert_contains(take_log(), "models: 1; sprites in the last frame: 2");
    assert_int_equal(COMMAND("wisp_spawn", "a.png", "1", "2", "x"), WISP_ERROR_ARGUMENT);
    assert_logged_once("usage: wisp_spawn");
    assert_int_equal(COMMAND("wisp_spawn", "b.png"), WISP_ERROR_NOT_FOUND);
    assert_logged_once("b.png: file not found");
    COMMAND("wisp_clear");
    assert_int_equal(test_image_count(draw_from(eye), RED), 0);
    assert_int_equal(COMMAND("quit"), WISP_ERROR_ARGUMENT);
    assert_logged_once("quit is not one of wisp's commands");
}

TEST(a_changed_file_shows_by_itself_with_autoreload) {
    put_square("a.png", RED);
    start_game();
    wisp_quake_precache(quake, "a.png", NULL, NULL);
    put_square("a.png", GREEN);
    assert_color(show((wisp_quake_entity){.model = "a.png"}, 0), GREEN);
}

TEST(wrong_arguments_are_named) {
    start_game();
    assert_int_equal(wisp_quake_add_entity(quake, &(wisp_quake_entity){0}), WISP_ERROR_ARGUMENT);
    assert_logged_once("entity->model is null");
    assert_int_equal(wisp_quake_add_entity(quake, &(wisp_quake_entity){"a", .number = UINT32_MAX}),
                     WISP_ERROR_ARGUMENT);
    assert_logged_once("entity->number");
    assert_int_equal(wisp_quake_prepare_frame(quake, &(wisp_view){0}), WISP_ERROR_ARGUMENT);
    assert_logged_once("viewport");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        QUAKE_TEST(an_eye_is_given_by_angles_or_by_axes),
        QUAKE_TEST(an_entitys_animation_restarts_with_its_frame_and_with_a_new_owner_of_its_number),
        QUAKE_TEST(lights_and_colours_are_in_quakes_terms),
        QUAKE_TEST(models_last_for_a_map_and_everything_outlives_the_video),
        QUAKE_TEST(a_model_is_taken_by_its_name_its_bytes_or_sprites_json),
        QUAKE_TEST(sprites_json_replaces_moves_and_hides_models_and_names_its_faults),
        QUAKE_TEST(commands_spawn_list_and_clear),
        QUAKE_TEST(a_changed_file_shows_by_itself_with_autoreload),
        QUAKE_TEST(wrong_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
