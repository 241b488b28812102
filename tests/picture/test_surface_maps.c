// Brightmaps and normal maps. The sprites stand at x = 64, where a unit is a pixel. An image's
// right is -Y, its up is +Z, and its front is -X.
#include "tests/picture/shadow_scene.h"
#include "tests/support/ase_builder.h"
#include "tests/support/memory_cache.h"
#include "tests/support/named_sprites.h"
#include "tests/support/spr_builder.h"

#include <stdio.h>

// Normals that lean 37 degrees: 0.6 to the side and 0.8 to the front.
#define LEANS_LEFT RGB(52, 128, 230)
#define LEANS_RIGHT RGB(204, 128, 230)
#define LEANS_UP RGB(128, 204, 230)
#define FLAT RGB(128, 128, 255)

static float ambient;
static wisp_light lights[16];

static void even_light(void *user, const float origin[3], float rgb[3]) {
    (void)user, (void)origin;
    rgb[0] = rgb[1] = rgb[2] = ambient;
}

static void set_ambient(float level) {
    ambient = level;
    scene.view.map_light = even_light;
}

// One white light, so far away that its rays are parallel, and half as strong as full light.
static void shine_from(float x, float y, float z) {
    lights[0] = (wisp_light){{64 + 1e4F * x, 1e4F * y, 1e4F * z}, 2e4F, .color = {1, 1, 1}};
    scene.view.lights = lights;
    scene.view.light_count = 1;
}

static TestImage halves(int32_t side, Rgba left, Rgba right) {
    TestImage image = test_image_solid(side, side, right);
    test_image_fill(&image, 0, RECT(0, 0, side / 2, side), left);
    return image;
}

static void put_png(const char *name, TestImage image) {
    put_file(name, test_image_encode(image, encode_png));
}

static wisp_entity *show_file(const char *name, const char *settings) {
    char file[64];
    snprintf(file, sizeof file, "%s.json", name);
    put_text(file, as_json(settings));
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, name, 0, &sprite), WISP_OK);
    return place(sprite, 64, 0, 0);
}

static wisp_entity *show_gray(const char *settings) {
    put_png("gfx/a.png", test_image_solid(32, 32, GRAY(200)));
    return show_file("gfx/a.png", settings);
}

static void set(const wisp_entity *entity, const char *key, const char *json) {
    assert_int_equal(wisp_set_setting(library, entity->animation.sprite, key, as_json(json)),
                     WISP_OK);
}

#define assert_halves(left, right)                                                                 \
    do {                                                                                           \
        render();                                                                                  \
        assert_near(pixel_at(54, 64).r, left, 2);                                                  \
        assert_near(pixel_at(74, 64).r, right, 2);                                                 \
    } while (0)

TEST(a_brightmap_adds_its_brightest_channel_to_the_light_in_the_same_draw_as_other_sprites) {
    set_ambient(0.2F);
    put_png("gfx/mask.png", halves(4, RGB(0, 102, 51), BLACK));
    place(load_test_image(test_image_solid(8, 8, GRAY(200)), "{'lit': true}"), 64, 40, 0);
    place(load_test_image(test_image_solid(8, 8, GRAY(200)), NULL), 64, -40, 0);
    wisp_entity *entity = show_gray("{'lit': true, 'brightmap': 'mask.png'}");
    assert_halves(200 * (0.2 + 0.4), 200 * 0.2);
    assert_color(pixel_at(24, 64), GRAY(40));
    assert_color(pixel_at(104, 64), GRAY(200));
    assert_int_equal(stats()->sprite_draws, 1);

    entity->flags = WISP_ENTITY_MIRRORED;
    assert_halves(40, 120);
    shine_from(0, 1, 0); // without a normal map it falls evenly
    assert_halves(200 * (0.2 + 0.5), 200);
    assert_color(pixel_at(24, 64), GRAY(140));
    assert_string_equal(take_log(), "");
}

TEST(a_light_falls_on_the_side_that_faces_it) {
    set_ambient(0);
    put_png("gfx/a_n.png", halves(64, LEANS_LEFT, LEANS_RIGHT));
    wisp_entity *entity = show_gray("{'lit': true}");
    shine_from(-1, 0, 0);
    assert_halves(100 * 0.8, 100 * 0.8);
    shine_from(0, 1, 0);
    assert_halves(100 * 0.6, 0);
    shine_from(-0.8F, -0.6F, 0);
    assert_halves(100 * (0.64 - 0.36), 100);
    set(entity, "normalStrength", "0");
    assert_halves(80, 80);
    set(entity, "normalStrength", "2"); // (1.2, 0.8) has the length 1.442
    shine_from(0, 1, 0);
    assert_halves(100 * 1.2 / 1.442, 0);
    set(entity, "normal", "'none'");
    assert_halves(100, 100);
}

TEST(normals_follow_mirroring_rolling_and_the_back_of_an_oriented_sprite) {
    set_ambient(0);
    put_png("gfx/a_normal.png", halves(32, LEANS_LEFT, FLAT));
    wisp_entity *entity = show_gray("{'lit': true, 'orientation': 'oriented'}");
    shine_from(-0.8F, -0.6F, 0);
    assert_halves(28, 80);
    entity->flags = WISP_ENTITY_MIRRORED;
    assert_halves(80, 100);
    entity->flags = 0;
    entity->angles[1] = 180;
    assert_halves(80, 100);
    entity->angles[1] = 0;
    entity->angles[2] = 180;
    assert_halves(80, 100);
}

TEST(maps_hold_under_each_filter_and_with_multisampling) {
    set_ambient(0);
    put_png("gfx/a_n.png", halves(32, LEANS_LEFT, LEANS_RIGHT));
    put_png("gfx/a_glow.png", halves(32, BLACK, GRAY(51)));
    const wisp_entity *entity = show_gray("{'lit': true, 'blend': 'alphaTest', 'scale': 2}");
    shine_from(0, 1, 0);
    const char *const filters[] = {"'nearest'", "'linear'", "'sharp'"};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        set(entity, "filter", filters[i]);
        assert_halves(60, 40);
    }
    assert_color(pixel_at(63, 64), GRAY(60)); // the sharp filter keeps the edge between the halves
    assert_color(pixel_at(64, 64), GRAY(40));
    assert_color(test_image_pixel(render_multisampled(), 54, 64), GRAY(60));
    assert_color(pixel_at(74, 64), GRAY(40));
}

TEST(green_is_up_unless_it_is_set_to_be_down) {
    set_ambient(0);
    put_png("gfx/a_norm.png", test_image_solid(1, 1, LEANS_UP));
    const wisp_entity *entity = show_gray("{'lit': true}");
    shine_from(0, 0, 1);
    assert_halves(60, 60);
    set(entity, "normalGreen", "'down'");
    assert_halves(0, 0);
    shine_from(0, 0, -1);
    assert_halves(60, 60);
}

TEST(the_maps_light_is_even_until_it_is_given_a_direction) {
    set_ambient(0.5F);
    put_png("gfx/a_n.png", halves(32, LEANS_LEFT, LEANS_RIGHT));
    show_gray("{'lit': true}");
    assert_halves(100, 100);
    scene.options.map_light_direction[1] = -7; // from the left
    assert_halves(100 * (1 + 0.3), 100 * (1 - 0.3));
}

TEST(auto_rounds_the_outline_and_a_light_behind_it_shows_on_the_rim) {
    set_ambient(0);
    TestImage disc = test_image_blank(64, 64, 1);
    for (int32_t y = 0; y < 64; y++)
        for (int32_t x = 0; x < 64; x++)
            if (hypot(x - 31.5, y - 31.5) < 30)
                test_image_fill(&disc, 0, RECT(x, y, 1, 1), GRAY(200));
    put_file("disc.gif", test_image_encode(disc, encode_gif));
    show_file("disc.gif", "{'lit': true, 'normal': 'auto'}");
    // The solution in a disc is 3/4 of (30^2 - r^2). At r = 15.5 the height is then 22.2 and the
    // normal is (11.6, 22.2) over 25.1.
    shine_from(0, 1, 0);
    render();
    assert_near(pixel_at(48, 64).r, 100 * 11.6 / 25.1, 6);
    assert_near(pixel_at(79, 64).r, 0, 0);
    shine_from(0, 0, 1);
    render();
    assert_near(pixel_at(64, 48).r, 100 * 11.6 / 25.1, 6);
    assert_near(pixel_at(64, 79).r, 0, 0);
    shine_from(1, 0, 0);
    render();
    assert_near(middle_pixel().r, 0, 1);
    assert_true(pixel_at(34, 64).r > 50 && pixel_at(93, 64).r > 50 && pixel_at(64, 34).r > 50);
}

TEST(auto_takes_brighter_for_higher) {
    set_ambient(0);
    put_png("a.png", halves(64, GRAY(100), WHITE));
    show_file("a.png", "{'lit': true, 'normal': 'auto', 'filter': 'nearest'}");
    // The middle of the square is flat but for the step, whose slope is 0.75 * 155 / 255 = 0.456.
    shine_from(0, 1, 0);
    render();
    assert_near(pixel_at(64, 64).r, 127.5 * 0.456 / hypot(1, 0.456), 4);
    assert_near(pixel_at(66, 64).r, 0, 1);
}

TEST(an_animated_map_follows_the_crossfade) {
    set_ambient(0);
    put_png("a.png", test_image_colors(32, 2, (Rgba[]){GRAY(200), GRAY(201)}));
    put_png("a_glow.png", test_image_colors(8, 2, (Rgba[]){BLACK, WHITE}));
    show_file("a.png", "{'lit': true, 'fps': 1, 'interpolate': true}");
    assert_color(test_image_pixel(render_at(0), 64, 64), BLACK);
    assert_color(test_image_pixel(render_at(0.25), 64, 64), GRAY(50));
    assert_color(test_image_pixel(render_at(1), 64, 64), GRAY(201));
}

TEST(a_still_is_cut_like_the_sheet_or_else_serves_all_images) {
    set_ambient(0);
    put_png("a.png", test_image_solid(64, 32, GRAY(200)));
    TestImage sheet = test_image_solid(16, 8, GRAY(51));
    test_image_fill(&sheet, 0, RECT(8, 0, 4, 8), WHITE);
    put_png("a_luma.png", sheet);
    put_png("one.png", halves(2, BLACK, WHITE));
    const wisp_entity *entity =
        show_file("a.png", "{'lit': true, 'fps': 1, 'sheet': {'columns': 2}}");
    assert_halves(40, 40);
    scene.view.time = 1.5;
    assert_halves(200, 40);
    set(entity, "brightmap", "'one.png'");
    assert_halves(0, 200);
    scene.view.time = 0.5;
    assert_halves(0, 200);
    assert_string_equal(take_log(), "");
}

TEST(a_map_that_does_not_fit_is_named_and_left_out) {
    set_ambient(0.2F);
    put_png("gfx/a_glow.png", test_image_solid(32, 16, WHITE));
    put_png("gfx/three.png", test_image_colors(32, 3, (Rgba[]){WHITE, RED, BLUE}));
    const wisp_entity *entity = show_gray("{'lit': true}");
    assert_logged_once("gfx/a.png: its brightmap gfx/a_glow.png is left out: at 32x16");
    assert_halves(40, 40);
    set(entity, "brightmap", "'three.png'");
    assert_logged_once("three.png is left out: it has 3 images, and the sprite has 1");
    set(entity, "normal", "'gone.png'");
    assert_logged_once("its normal map gone.png is left out: file not found");
    set(entity, "normal", "'../gfx/a.png'");
    assert_logged_once("may not be absolute");
    put_png("gfx/b.png", test_image_solid(1, 1, FLAT));
    put_text("gfx/b.png.json", as_json("{'shet': {}}"));
    set(entity, "normal", "'b.png'");
    assert_logged_once("gfx/b.png.json: unknown setting \"shet\"");
    set(entity, "lit", "false");
    assert_contains(take_log(),
                    "info: gfx/a.png: \"brightmap\" has no effect: the sprite is not \"lit\"");
}

TEST(a_layer_serves_as_a_map_and_is_not_drawn) {
    set_ambient(0.2F);
    put_file("a.ase", ase_figure());
    show_file("a.ase", "{'lit': true, 'brightmap': 'hat', 'skins': {'a': ['body', 'hat']}}");
    assert_color(test_image_pixel(render(), 64, 60), RED);
    assert_color(pixel_at(64, 68), RGB(51, 0, 0));
    assert_string_equal(take_log(), "");
}

TEST(fullbright_goes_by_index_in_a_quake_sprite_and_by_colour_elsewhere) {
    set_ambient(0);
    const uint8_t indexes[] = {247, 76}; // both are (103, 0, 0)
    for (int i = 0; i < 2; i++) {
        Writer file = spr_begin((SprHeader){.version = 1, .type = 2, .frames = 1});
        write_u32(&file, SPR_SINGLE);
        spr_image(&file, -4, 4, 8, 8, indexes[i]);
        place(load_file(file, "{'lit': true, 'brightmap': 'fullbright'}"), 64, 40,
              20.0F * (float)i);
    }
    put_png("a.png", halves(32, RGB(255, 243, 147), RGB(235, 235, 235))); // 252 and 15
    show_file("a.png", "{'lit': true, 'brightmap': 'fullbright'}");
    assert_halves(255, 0);
    assert_color(pixel_at(24, 64), RGB(103, 0, 0));
    assert_color(pixel_at(24, 44), BLACK);
}

TEST(maps_reload_and_a_half_saved_one_changes_nothing) {
    set_ambient(0.2F);
    show_gray("{'lit': true}");
    assert_halves(40, 40);
    put_png("gfx/a_glow.png", halves(32, WHITE, BLACK));
    announce_change("gfx/a_glow.png");
    assert_halves(200, 40);
    put_text("gfx/a_glow.png", "");
    announce_change("gfx/a_glow.png");
    assert_halves(200, 40);
    put_png("gfx/a_glow.png", halves(32, BLACK, WHITE));
    announce_change("gfx/a_glow.png");
    assert_halves(40, 200);
    hide_file("gfx/a_glow.png");
    announce_change("gfx/a_glow.png");
    assert_halves(40, 40);
}

TEST(a_map_counts_toward_the_budget_and_survives_tiling_halving_and_compression) {
    set_ambient(0.2F);
    put_png("a.png", test_image_solid(512, 512, GRAY(200)));
    put_png("mask.png", halves(2, WHITE, BLACK));
    const wisp_entity *entity = show_file("a.png", "{'lit': true, 'scale': 0.25}");
    render();
    const uint64_t plain = memory_of(entity->animation.sprite).bytes;
    set(entity, "brightmap", "'mask.png'");
    assert_halves(200, 40);
    assert_near(pixel_at(120, 120).r, 40, 2); // in the last tile
    assert_near(pixel_at(8, 120).r, 200, 2);
    assert_int_equal(memory_of(entity->animation.sprite).bytes, 2 * plain);

    scene.options.sprite_compression = WISP_COMPRESS_NEVER;
    scene.options.sprite_memory = plain;
    assert_halves(200, 40);
    assert_int_equal(memory_of(entity->animation.sprite).halvings, 1);
    scene.options.sprite_compression = WISP_COMPRESS_ALWAYS;
    assert_halves(200, 40);
}

TEST(a_recoloured_skin_keeps_the_maps_and_stores_them_once) {
    set_ambient(0.2F);
    put_png("a.png", test_image_solid(32, 32, RED));
    put_png("a_glow.png", halves(32, WHITE, BLACK));
    wisp_entity *entity =
        show_file("a.png", "{'lit': true, 'normal': 'auto', 'skins': {'b': {'hue': 240}}}");
    render();
    const uint64_t two_images = stats()->texture_bytes;
    entity->skin = 1;
    assert_color(test_image_pixel(render(), 54, 64), BLUE);
    assert_color(pixel_at(74, 64), RGB(0, 0, 51));
    assert_int_equal(stats()->texture_bytes, two_images / 2 * 3);
}

TEST(members_of_a_set_take_each_of_many_lights_from_its_side) {
    set_ambient(0);
    put_png("gfx/a_n.png", halves(32, LEANS_LEFT, LEANS_RIGHT));
    const wisp_entity entity = *show_gray("{'lit': true, 'blend': 'alphaTest'}");
    scene.entities.count = 0;
    shine_from(0, 1, 0);
    lights[0].color[0] = 0.1F;
    for (scene.view.light_count = 1; scene.view.light_count < 15; scene.view.light_count++)
        lights[scene.view.light_count] = lights[0];
    wisp_set *group;
    assert_int_equal(wisp_create_set(scene.renderer, &group), WISP_OK);
    scene.view.sets = &group;
    scene.view.set_count = 1;
    for (int i = 0; i < 300; i++) { // past 256 they are drawn by clusters
        assert_int_equal(wisp_add_member(group, &entity, &(wisp_member){0}), WISP_OK);
        if (i % 299 == 0)
            assert_halves(15 * 0.1 * 60, 0);
    }
    wisp_destroy_set(scene.renderer, group);
}

TEST(a_shadow_takes_only_the_light_that_the_normal_took_and_none_of_the_glow) {
    set_ambient(0);
    put_png("gfx/a_n.png", test_image_solid(1, 1, LEANS_LEFT));
    put_png("gfx/a_glow.png", test_image_solid(1, 1, GRAY(51)));
    show_gray("{'lit': true, 'receiveShadow': true}");
    // The light is 500 away along the normal.
    lights[0] = (wisp_light){{64 - 400, 300, 0}, 1000, {1, 1, 1}, .shadow = true};
    scene.view.lights = lights;
    scene.view.light_count = 1;
    scene.options.shadow_lights = 1;
    wisp_entity *caster = place_caster(WHITE, "", 64 - 200, 150, 200);
    assert_halves(40 + 100, 40 + 100);
    caster->origin[2] = 0;
    assert_halves(40, 40);
}

TEST(a_cached_surface_map_is_the_same) {
    for (int load = 0; load < 2; load++) {
        use_host(memory_cache_host());
        scene.entities.count = 0;
        set_ambient(0);
        put_png("gfx/a_n.png", halves(32, LEANS_LEFT, LEANS_RIGHT));
        show_gray("{'lit': true}");
        shine_from(0, 1, 0);
        assert_halves(60, 0);
        assert_int_equal(cache_writes,
                         load == 0 ? 3 : 0); // the sprite, its map, and the two joined
    }
    use_host((wisp_host){0});
    memory_cache_clear();
}

static void note_owner(void *owners, uint32_t index, const char *sprite) {
    write_format(owners, "%u:%s ", index, sprite);
}

TEST(a_map_belongs_to_the_sprite_beside_it) {
    const char *const files[] = {"gfx/a.gif", "gfx/a_glow.png", "gfx/A_N.png",
                                 "gfx/button_normal.png"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        put_png(files[i], test_image_solid(1, 1, WHITE));
    Writer owners = {0};
    assert_int_equal(wisp_find_owners(library, "gfx/", files, COUNT_OF(files), note_owner, &owners),
                     WISP_OK);
    assert_string_equal(writer_text(&owners), "1:gfx/a.gif 2:gfx/a.gif ");
    writer_free(&owners);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(
            a_brightmap_adds_its_brightest_channel_to_the_light_in_the_same_draw_as_other_sprites),
        SCENE_TEST(a_light_falls_on_the_side_that_faces_it),
        SCENE_TEST(normals_follow_mirroring_rolling_and_the_back_of_an_oriented_sprite),
        SCENE_TEST(maps_hold_under_each_filter_and_with_multisampling),
        SCENE_TEST(green_is_up_unless_it_is_set_to_be_down),
        SCENE_TEST(the_maps_light_is_even_until_it_is_given_a_direction),
        SCENE_TEST(auto_rounds_the_outline_and_a_light_behind_it_shows_on_the_rim),
        SCENE_TEST(auto_takes_brighter_for_higher),
        SCENE_TEST(an_animated_map_follows_the_crossfade),
        SCENE_TEST(a_still_is_cut_like_the_sheet_or_else_serves_all_images),
        SCENE_TEST(a_map_that_does_not_fit_is_named_and_left_out),
        SCENE_TEST(a_layer_serves_as_a_map_and_is_not_drawn),
        SCENE_TEST(fullbright_goes_by_index_in_a_quake_sprite_and_by_colour_elsewhere),
        SCENE_TEST(maps_reload_and_a_half_saved_one_changes_nothing),
        SCENE_TEST(a_map_counts_toward_the_budget_and_survives_tiling_halving_and_compression),
        SCENE_TEST(a_recoloured_skin_keeps_the_maps_and_stores_them_once),
        SCENE_TEST(members_of_a_set_take_each_of_many_lights_from_its_side),
        SCENE_TEST(a_shadow_takes_only_the_light_that_the_normal_took_and_none_of_the_glow),
        SCENE_TEST(a_cached_surface_map_is_the_same),
        SCENE_TEST(a_map_belongs_to_the_sprite_beside_it),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
