// A set must look as its entities do in the frame's list, whose own tests check it against
// geometry.
#include "tests/picture/inspect.h"
#include "tests/picture/shadow_scene.h"
#include "tests/support/ase_builder.h"

#include <glad/gl.h>

enum { CROWD = 1500 };

static wisp_set *set;
static ARRAY(wisp_member) members; // parallel to scene.entities
static uint64_t seed;

static int set_up(void **state) {
    seed = 1;
    return shadow_scene_set_up(state) != 0 || wisp_create_set(scene.renderer, &set) != WISP_OK;
}

static int tear_down(void **state) {
    wisp_destroy_set(scene.renderer, set);
    free(members.items);
    memset(&members, 0, sizeof members);
    return scene_tear_down(state);
}

#define SET_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static float random_in(float low, float high) {
    return low + (high - low) * (float)next_random(&seed, 1 << 24) / (1 << 24);
}

// Adds the entities that were placed since the last call.
static void add_placed(void) {
    while (members.count < scene.entities.count) {
        wisp_member member;
        assert_int_equal(wisp_add_member(set, &scene.entities.items[members.count], &member),
                         WISP_OK);
        require(ARRAY_PUSH(members, member), "out of memory");
    }
}

static const TestImage *render_set(void) {
    const size_t count = scene.entities.count;
    add_placed();
    scene.entities.count = 0;
    scene.view.sets = &set;
    scene.view.set_count = 1;
    render();
    scene.view.set_count = 0;
    scene.entities.count = count;
    return &scene.picture;
}

// Light is rounded at another step in a set, and an octagon may sample a hair's breadth from where
// a rectangle does.
static void assert_looks_like_list(void) {
    render();
    TestImage expected = copy_picture();
    const uint32_t draws = stats()->sprite_draws;
    assert_true(test_image_count(&expected, GRAY(FLOOR_GRAY)) < SIDE * SIDE - 50);
    assert_in_range(test_image_difference(render_set(), &expected), 0, 2);
    assert_int_equal(stats()->sprite_draws, draws);
    test_image_free(&expected);
}

static wisp_sprite load_marked(int32_t side, uint32_t images, const char *settings) {
    TestImage picture = test_image_blank(side, side, images);
    for (uint32_t i = 0; i < images; i++) {
        test_image_fill(&picture, i, RECT(side / 4, 0, side / 2, side),
                        RGB((uint8_t)(250 - 29 * i), (uint8_t)(31 * i), 90));
        test_image_fill(&picture, i, RECT(0, side / 4, side / 2, side / 2),
                        RGB(20, 200, (uint8_t)(30 * i)));
    }
    return load_test_image(picture, settings);
}

static void scatter(wisp_entity *entity) {
    entity->animation.seed = next_random(&seed, 1000);
    entity->animation.start = random_in(-3, 0);
    entity->scale = random_in(0.1F, 0.5F);
    entity->flags = next_random(&seed, 4) ? 0 : WISP_ENTITY_MIRRORED;
    for (int axis = 0; axis < 3; axis++) {
        entity->origin[axis] = axis < 2 ? random_in(-120, 120) : random_in(2, 30);
        entity->angles[axis] = random_in(-180, 180);
        entity->tint[axis] = random_in(0.6F, 1);
    }
}

// Places sprites of every orientation and blend, with rotations, fades and tiles among them. `more`
// holds further settings for all, each after a comma.
static void place_crowd(size_t count, const char *more) {
    static const char *const KINDS[] = {
        "'blend': 'alphaTest', 'phase': 'random'",
        "'blend': 'alphaTest', 'orientation': 'oriented', 'filter': 'nearest'",
        "'blend': 'alphaTest', 'orientation': 'facingUpright', 'sequences': [{'rotations': 4}]",
        "'blend': 'alphaTest', 'orientation': 'parallelOriented', 'interpolate': true",
        "'blend': 'alpha', 'orientation': 'parallelUpright', 'interpolate': true",
        "'blend': 'additive'",
    };
    wisp_sprite sprites[COUNT_OF(KINDS)];
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        char *settings = text_format("{%s%s}", KINDS[i], more);
        sprites[i] = load_marked(16, 8, settings);
        free(settings);
    }
    for (size_t i = 0; i < count; i++)
        scatter(place(sprites[i % 4 ? next_random(&seed, COUNT_OF(sprites)) : i % 8 / 2], 0, 0, 0));
    place(load_marked(400, 1, "{'blend': 'alphaTest', 'scale': 0.05}"), 10, 10, 31);
}

static void assert_looks_like_list_from_all_sides(void) {
    for (int turn = 0; turn < 4; turn++) {
        const float yaw = 97.0F * (float)turn;
        set_camera(-90 * cosf(glm_rad(yaw)), -90 * sinf(glm_rad(yaw)), 70,
                   15.0F * (float)(turn + 2), yaw, 0);
        scene.view.time += 0.137;
        assert_looks_like_list();
    }
}

TEST(a_small_set_looks_like_the_list) {
    place_crowd(200, "");
    assert_looks_like_list_from_all_sides();
    const uint32_t in_view = stats()->sprites;
    render();
    assert_int_equal(in_view, stats()->sprites);
}

TEST(a_large_set_looks_like_the_list) {
    place_crowd(CROWD, "");
    scene.view.fog = (wisp_fog){{0.2F, 0.3F, 0.4F}, 0.3F};
    assert_looks_like_list_from_all_sides();
    assert_true(renderer_scene(scene.renderer)->cutouts.batches[0].run_count > 0);
}

// The four images last 100 ms each, so image 1 shows from 0.1 s after any whole number of 0.4 s.
TEST(a_member_changes_its_image_on_time_after_a_year) {
    const Rgba colors[] = {RED, GREEN, BLUE, WHITE};
    TestImage picture = test_image_blank(8, 8, 4);
    for (uint32_t i = 0; i < 4; i++)
        test_image_fill(&picture, i, RECT(0, 0, 8, 8), colors[i]);
    place(load_test_image(picture, "{'blend': 'alphaTest', 'fps': 10}"), 0, 0, 10);
    const double days[] = {0, 3, 365};
    for (size_t i = 0; i < 4 * COUNT_OF(days); i++) {
        const size_t day = i / 4, image = i % 4;
        const double change = days[day] * 86400 + 0.1 * (double)(image + 1);
        scene.view.time = change - 1e-5;
        assert_color(test_image_pixel(render_set(), MIDDLE, MIDDLE), colors[image]);
        scene.view.time = change + 1e-5;
        assert_color(test_image_pixel(render_set(), MIDDLE, MIDDLE), colors[(image + 1) % 4]);
    }
}

static void change_some(size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t index = next_random(&seed, (uint32_t)members.count);
        wisp_entity *entity = &scene.entities.items[index];
        scatter(entity);
        entity->animation.sprite =
            scene.entities.items[next_random(&seed, (uint32_t)members.count)].animation.sprite;
        entity->alpha = (float[]){1, 1, 1, 0.5F, 0}[next_random(&seed, 5)];
        assert_int_equal(wisp_change_member(set, members.items[index], entity), WISP_OK);
    }
}

static void remove_some(size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t index = next_random(&seed, (uint32_t)members.count);
        assert_int_equal(wisp_remove_member(set, members.items[index]), WISP_OK);
        ARRAY_REMOVE(members, index);
        ARRAY_REMOVE(scene.entities, index);
    }
}

TEST(a_set_follows_additions_changes_and_removals) {
    place_crowd(CROWD, "");
    set_camera(0, 0, 160, 90, 90, 0);
    for (int round = 0; round < 12; round++) {
        assert_looks_like_list();
        assert_int_equal(wisp_count_members(set), members.count);
        change_some(round % 3 ? 1 : 200);
        remove_some(round < 6 ? members.count / 3 : 1);
        for (int i = 0; round >= 6 && i < 300;
             i++) { // in a row, which is the worst order for a tree
            wisp_entity *entity = place(scene.entities.items[0].animation.sprite, 0, 0, 0);
            scatter(entity);
            entity->origin[0] = (float)((round - 9) * 300 + i) / 8;
        }
    }
    remove_some(members.count);
    scene.entities.count = 0;
    assert_int_equal(test_image_count(render_set(), GRAY(FLOOR_GRAY)), SIDE * SIDE);
}

// 100,000 sprites fill a square 4,000 units wide, and the eye sees about 128 units of that: a
// hundred sprites, and the clusters around them.
TEST(only_the_clusters_in_view_are_drawn) {
    const wisp_sprite sprite = load_marked(8, 1, "{'blend': 'alphaTest'}");
    for (int i = 0; i < 100000; i++) {
        place(sprite, (float)i / 25 - 2000, random_in(-2000, 2000), 1);
        if (i % 2000 == 0)
            render_set();
    }
    render_set();
    assert_in_range(stats()->sprites, 80, 600);
    assert_in_range(renderer_scene(scene.renderer)->cutouts.batches[0].run_count, 3, 30);
    assert_int_equal(renderer_scene(scene.renderer)->cutouts.batches[0].entry_count, 0);
}

// Each layer is half clear, so from the top they count 1/2, 1/4 and 1/8, and the floor 1/8.
TEST(blended_members_sort_with_the_frames_own_entities) {
    const wisp_sprite glass =
        load_test_image(test_image_solid(8, 8, RGBA(255, 255, 255, 128)), "{'blend': 'alpha'}");
    for (int i = 0; i < 3; i++) {
        wisp_entity entity = wisp_make_entity(glass, 0);
        entity.origin[2] = (float)(30 - 10 * i);
        entity.tint[(i + 1) % 3] = entity.tint[(i + 2) % 3] = 0;
        if (i == 1)
            *place(glass, 0, 0, 0) = entity;
        else
            wisp_add_member(set, &entity, NULL);
    }
    scene.view.sets = &set;
    scene.view.set_count = 1;
    const Rgba got = test_image_pixel(render(), MIDDLE, MIDDLE);
    assert_near(got.r, 255 / 2.0 + FLOOR_GRAY / 8.0, 2);
    assert_near(got.g, 255 / 4.0 + FLOOR_GRAY / 8.0, 2);
    assert_near(got.b, 255 / 8.0 + FLOOR_GRAY / 8.0, 2);
    assert_int_equal(stats()->sprite_draws, 1);
}

TEST(members_at_equal_depth_keep_the_order_in_which_they_were_added) {
    const wisp_sprite sprites[] = {load_marked(32, 1, "{'blend': 'alpha'}"),
                                   load_marked(32, 1, "{'blend': 'alphaTest'}")};
    mat4 projection;
    glm_ortho(-64, 64, -64, 64, 1, 1000, projection);
    memcpy(scene.view.projection, projection, sizeof projection);
    memcpy(scene.view.view, (float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -64, 1},
           sizeof scene.view.view);
    for (int i = 0; i < 400; i++) {
        wisp_entity *entity = place(sprites[i % 2], 0, 0, 0);
        scatter(entity);
        glm_vec3_copy((vec3){(float)(i % 2) * 60 + random_in(-50, -10), random_in(-50, 50), 16},
                      entity->origin);
    }
    assert_looks_like_list();
    scene.entities.items[0].scale = 2;
    wisp_change_member(set, members.items[0], &scene.entities.items[0]);
    remove_some(50);
    assert_looks_like_list();
}

static int light_queries;
static float light_scale;

// A steady part that depends on the place, a red one of style 1, and a blue one of style 2.
static uint32_t styled_light(void *user, const float origin[3],
                             wisp_light_part parts[WISP_MAX_LIGHT_PARTS]) {
    (void)user;
    light_queries++;
    const float steady = light_scale * (origin[0] > 0 ? 0.25F : 0.125F);
    parts[0] = (wisp_light_part){{steady, steady, steady}, .style = 99};
    parts[1] = (wisp_light_part){{0.5F, 0, 0}, .style = 1};
    parts[2] = (wisp_light_part){{0, 0, 0.25F}, .style = 2};
    return 3;
}

static void use_styles(const float *styles) {
    scene.view.styled_light = styled_light;
    scene.view.light_styles = styles;
    scene.view.light_style_count = 3;
    light_scale = 1;
    light_queries = 0;
}

TEST(a_member_asks_for_its_light_once_and_follows_the_styles) {
    float styles[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    use_styles(styles);
    place(load_test_image(test_image_solid(8, 8, GRAY(200)), "{'lit': true, 'blend': 'alphaTest'}"),
          1, 0, 10);
    assert_color(test_image_pixel(render_set(), MIDDLE, MIDDLE), RGB(150, 50, 100));
    styles[3] = 0.5F;
    styles[8] = 2;
    assert_color(test_image_pixel(render_set(), MIDDLE, MIDDLE), RGB(100, 50, 150));
    light_scale = 2;
    assert_color(test_image_pixel(render_set(), MIDDLE, MIDDLE), RGB(100, 50, 150));
    assert_int_equal(light_queries, 1);
    wisp_relight_set(set);
    assert_color(test_image_pixel(render_set(), MIDDLE, MIDDLE), RGB(150, 100, 200));
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), RGB(150, 100, 200));
}

// So many are drawn in groups of clusters, whose lists are kept from frame to frame.
TEST(a_huge_set_follows_changes_the_eye_and_the_light) {
    const wisp_sprite sprite =
        load_marked(4, 1, "{'blend': 'alphaTest', 'lit': true, 'orientation': 'oriented'}");
    for (int i = 0; i < 40000; i++)
        scatter(place(sprite, 0, 0, 0));
    use_styles((const float[9]){0});
    for (int round = 0; round < 6; round++) {
        set_camera(round % 2 ? 60 : -60, 0, 250, 90, 90, 0);
        assert_looks_like_list();
        for (size_t i = 0; round % 3 == 0 && i < 2000; i++) {
            scatter(&scene.entities.items[i]);
            wisp_change_member(set, members.items[i], &scene.entities.items[i]);
        }
        if (round == 1) {
            light_scale = 3;
            wisp_relight_set(set);
        }
    }
}

static void plain_light(void *user, const float origin[3], float rgb[3]) {
    (void)user;
    glm_vec3_fill(rgb, origin[1] > 0 ? 0.25F : 0.5F);
}

TEST(a_set_takes_map_light_and_more_dynamic_lights_than_a_mask_has_bits) {
    static const float STYLES[9] = {1, 1, 1, 0.3F, 0.3F, 0.3F, 1.5F, 1.5F, 1.5F};
    wisp_light lights[30];
    for (size_t i = 0; i < COUNT_OF(lights); i++)
        lights[i] = (wisp_light){
            {random_in(-150, 150), random_in(-150, 150), 20}, 40, .color = {0.2F, 0.5F, 0.3F}};
    place_crowd(CROWD, ", 'lit': true");
    place(load_marked(8, 1, "{'light': {'radius': 80, 'color': [0.5, 0, 0.5]}}"), 0, 0, 20);
    for (size_t i = 0; i < CROWD; i += 7) {
        scene.entities.items[i].flags |= WISP_ENTITY_OWN_LIGHT;
        scene.entities.items[i].light[1] = 0.75F;
    }
    scene.view.lights = lights;
    scene.view.light_count = COUNT_OF(lights);
    scene.view.map_light = plain_light;
    assert_looks_like_list_from_all_sides();
    size_t count;
    wisp_get_lights(scene.renderer, &count);
    assert_int_equal(count, COUNT_OF(lights) + 1);
    scene.view.map_light = NULL;
    use_styles(STYLES);
    wisp_relight_set(set);
    assert_looks_like_list_from_all_sides();
}

TEST(a_set_casts_and_receives_shadows) {
    place_crowd(CROWD, ", 'lit': true, 'shadow': true, 'receiveShadow': true");
    for (size_t i = 0; i < CROWD; i += 9)
        scene.entities.items[i].flags |= WISP_ENTITY_NO_SHADOW;
    scene.view.map_light = plain_light;
    add_light(20, 0, 45, 90, true);
    assert_looks_like_list();
    scene.options.shadow_pitch = -50;
    assert_looks_like_list_from_all_sides();
    scene.options.shadow_contact = true;
    assert_looks_like_list();
}

static void read_caster_depths(const wisp_entity *entities, size_t count, float *depths) {
    clear_picture();
    assert_int_equal(
        wisp_draw_casters(scene.renderer, &scene.view, WISP_LIGHT_POINT, entities, count), WISP_OK);
    glReadPixels(0, 0, SIDE, SIDE, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
}

TEST(a_set_casts_into_the_hosts_own_maps) {
    static float expected[SIDE * SIDE], got[SIDE * SIDE];
    place_crowd(CROWD, ", 'shadow': true");
    add_placed();
    read_caster_depths(scene.entities.items, scene.entities.count, expected);
    scene.view.sets = &set;
    scene.view.set_count = 1;
    read_caster_depths(NULL, 0, got);
    size_t covered = 0;
    for (size_t i = 0; i < COUNT_OF(got); i++) {
        assert_near(got[i], expected[i], 1e-5);
        covered += got[i] < 1;
    }
    assert_true(covered > 1000);
}

TEST(a_set_follows_its_sprites) {
    place_crowd(CROWD, "");
    const wisp_sprite sprite = scene.entities.items[0].animation.sprite;
    assert_looks_like_list();
    wisp_set_setting(library, sprite, "scale", "3");
    assert_looks_like_list();
    wisp_set_setting(library, sprite, "blend", "\"additive\"");
    assert_looks_like_list();
    scene.options.texture_mode = WISP_TEXTURE_NEAREST;
    scene.options.interpolation = WISP_FADE_ALWAYS;
    assert_looks_like_list();
    wisp_unload_sprite(library, sprite);
    assert_looks_like_list();
    load_marked(24, 3, NULL); // takes the unloaded sprite's slot
    assert_looks_like_list();
}

// The figure's hat is 16 by 8 green pixels.
TEST(a_members_skin_is_composed_when_it_is_first_drawn) {
    wisp_entity *entity = place(
        load_file(ase_figure(), "{'skins': {'bare': ['body'], 'dressed': ['hat']}}"), 0, 0, 0.01F);
    assert_int_equal(test_image_count(render_set(), GREEN), 0);
    entity->skin = 1;
    wisp_change_member(set, members.items[0], entity);
    assert_int_equal(test_image_count(render_set(), GREEN), 16 * 8);
}

TEST(entities_that_are_nowhere_do_not_hide_their_neighbours) {
    const float absurd[] = {NAN, INFINITY, -3e38F};
    place_crowd(CROWD, "");
    for (size_t i = 0; i < 60; i++)
        scene.entities.items[i].origin[i % 2] = absurd[i % 3];
    scene.entities.items[60].scale = NAN;
    scene.entities.items[61].animation.sprite.id = 0;
    assert_looks_like_list();
}

TEST(a_change_leaves_the_prepared_frame_alone) {
    place_crowd(CROWD, ", 'shadow': true");
    scene.options.shadows = false;
    render_set();
    TestImage expected = copy_picture();
    scene.view.set_count = 1;
    wisp_prepare_frame(scene.renderer, &scene.view, NULL, 0);
    remove_some(CROWD - 10);
    assert_int_equal(wisp_draw_casters(scene.renderer, &scene.view, WISP_LIGHT_POINT, NULL, 0),
                     WISP_OK);
    clear_picture();
    wisp_draw_cutouts(scene.renderer);
    wisp_draw_world(scene.renderer, scene.world, NULL, WISP_ALL_SURFACES);
    wisp_draw_blended(scene.renderer);
    assert_int_equal(test_image_difference(read_back(), &expected), 0);
    test_image_free(&expected);

    wisp_destroy_set(scene.renderer, set);
    set = NULL;
    assert_int_equal(wisp_draw_cutouts(scene.renderer), WISP_ERROR_ARGUMENT);
    assert_logged_once("no prepared frame");
}

TEST(wrong_members_and_sets_are_errors) {
    wisp_entity entity = wisp_make_entity((wisp_sprite){0}, 0);
    wisp_member removed, kept;
    wisp_add_member(set, &entity, &removed);
    wisp_remove_member(set, removed);
    wisp_add_member(set, &entity, &kept); // takes the same index
    assert_null(wisp_get_member(set, removed));
    assert_near(wisp_get_member(set, kept)->scale, 1, 0);
    assert_int_equal(wisp_remove_member(set, removed), WISP_ERROR_ARGUMENT);
    assert_logged_once("wisp_remove_member: member is null, or not in the set");
    assert_int_equal(wisp_change_member(set, (wisp_member){0}, &entity), WISP_ERROR_ARGUMENT);
    assert_logged_once("member is null");
    assert_int_equal(wisp_add_member(set, NULL, NULL), WISP_ERROR_ARGUMENT);
    assert_logged_once("entity is null");
    assert_int_equal(wisp_add_member(NULL, &entity, NULL), WISP_ERROR_ARGUMENT);
    entity.reserved[0] = 1;
    assert_int_equal(wisp_change_member(set, kept, &entity), WISP_ERROR_ARGUMENT);
    assert_logged_once("entity->reserved is not zero");
    assert_int_equal(wisp_count_members(set), 1);

    wisp_renderer *other = make_renderer(0);
    scene.view.set_count = 1;
    assert_int_equal(wisp_prepare_frame(other, &scene.view, NULL, 0), WISP_ERROR_ARGUMENT);
    assert_logged_once("view->sets is null");
    scene.view.sets = &set;
    assert_int_equal(wisp_draw_casters(other, &scene.view, WISP_LIGHT_POINT, NULL, 0),
                     WISP_ERROR_ARGUMENT);
    assert_logged_once("light_view->sets[0] is null, or another renderer's");
    scene.view.light_style_count = 1;
    assert_int_equal(wisp_prepare_frame(scene.renderer, &scene.view, NULL, 0), WISP_ERROR_ARGUMENT);
    assert_logged_once("view->light_styles is null");
    wisp_destroy_renderer(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SET_TEST(a_small_set_looks_like_the_list),
        SET_TEST(a_large_set_looks_like_the_list),
        SET_TEST(a_member_changes_its_image_on_time_after_a_year),
        SET_TEST(a_set_follows_additions_changes_and_removals),
        SET_TEST(only_the_clusters_in_view_are_drawn),
        SET_TEST(blended_members_sort_with_the_frames_own_entities),
        SET_TEST(members_at_equal_depth_keep_the_order_in_which_they_were_added),
        SET_TEST(a_member_asks_for_its_light_once_and_follows_the_styles),
        SET_TEST(a_huge_set_follows_changes_the_eye_and_the_light),
        SET_TEST(a_set_takes_map_light_and_more_dynamic_lights_than_a_mask_has_bits),
        SET_TEST(a_set_casts_and_receives_shadows),
        SET_TEST(a_set_casts_into_the_hosts_own_maps),
        SET_TEST(a_set_follows_its_sprites),
        SET_TEST(a_members_skin_is_composed_when_it_is_first_drawn),
        SET_TEST(entities_that_are_nowhere_do_not_hide_their_neighbours),
        SET_TEST(a_change_leaves_the_prepared_frame_alone),
        SET_TEST(wrong_members_and_sets_are_errors),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
