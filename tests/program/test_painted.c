// Painted levels. The window is 128 pixels high, so each pixel of a level is one of the window's.
#include "tests/program/dialogue.h"
#include "tests/support/ase_builder.h"

typedef struct PaintedLayer {
    LayerPlan layer;
    wisp_rect rect; // an empty rectangle paints nothing
    Rgba color;
} PaintedLayer;

static void add_patch(Ase *ase, uint16_t layer, const PaintedLayer *painted) {
    TestImage pixels = test_image_solid(painted->rect.width, painted->rect.height, painted->color);
    Writer body = ase_cel_start(
        (CelPlan){.layer = layer, .x = (int16_t)painted->rect.x, .y = (int16_t)painted->rect.y}, 0);
    write_u16(&body, (uint32_t)painted->rect.width);
    write_u16(&body, (uint32_t)painted->rect.height);
    write_bytes(&body, pixels.pixels, sizeof(Rgba) * pixels.width * pixels.height);
    ase_chunk(ase, 0x2005, body);
    test_image_free(&pixels);
}

static void add_player_slice(Ase *ase, wisp_rect rect) {
    const uint32_t header[] = {1, 0, 0}, key[] = {0, rect.x, rect.y, rect.width, rect.height};
    Writer body = {0};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        write_u32(&body, header[i]);
    write_counted_text(&body, "player");
    for (size_t i = 0; i < COUNT_OF(key); i++)
        write_u32(&body, key[i]);
    ase_chunk(ase, 0x2022, body);
}

// The list of layers ends with one that has no name. The runner is a white block the size of its
// body, with a yellow mark on its right.
static void save_level(uint32_t width, uint32_t height, wisp_rect player,
                       const PaintedLayer *layers) {
    Ase ase = {.width = width, .height = height, .flags = 1};
    for (uint16_t i = 0; layers[i].layer.name; i++) {
        ase_layer(&ase, layers[i].layer);
        if (layers[i].rect.width > 0)
            add_patch(&ase, i, &layers[i]);
    }
    if (player.width > 0)
        add_player_slice(&ase, player);
    ase_end_frame(&ase, 100);
    save_file("user/maps/level.aseprite", ase_end(&ase));
    TestImage runner = test_image_solid(10, 24, WHITE);
    test_image_fill(&runner, 0, RECT(8, 0, 2, 2), YELLOW);
    save_file("user/gfx/game/runner.aseprite", test_image_encode(runner, encode_png));
    save_quoted("user/gfx/game/runner.aseprite.json", "{'origin': [5, 24], 'filter': 'nearest'}");
}

#define GROUND(...) ((PaintedLayer){{"solid", __VA_ARGS__}, {0, 120, 128, 8}, {0, 255, 0, 255}})

TEST(the_player_is_drawn_between_solid_and_foreground) {
    save_level(128, 128, RECT(20, 96, 10, 24),
               (PaintedLayer[]){
                   {{.name = "Foreground"}, {0, 100, 128, 4}, {255, 0, 0, 128}}, // out of order
                   {{.name = "mist"}, {0, 108, 128, 2}, RED},
                   {{.name = "background"}, {0, 0, 128, 128}, BLUE},
                   {{.name = "shade", .mode = 1}, {0, 0, 128, 8}, {128, 128, 128, 255}},
                   {{.name = "notes", .flags = ASE_HIDDEN}, {0, 0, 128, 128}, RED},
                   {{.name = "background objects"}, {0, 112, 128, 12}, {0, 128, 128, 255}},
                   GROUND(.fade = 0),
                   {.rect.x = 0}});
    assert_runs("-userdir user", "map level; cleanshot a.png");
    const TestImage *picture = open_picture("a.png");
    assert_rect(test_image_find(picture, WHITE), 20, 96, 10, 24);
    assert_rect(test_image_find(picture, GREEN), 0, 120, 128, 8);
    assert_color(test_image_pixel(picture, 24, 101), RGB(255, 127, 127));
    assert_color(test_image_pixel(picture, 64, 101), RGB(128, 0, 127));
    assert_color(test_image_pixel(picture, 24, 108), RED);
    assert_color(test_image_pixel(picture, 24, 114), WHITE);
    assert_color(test_image_pixel(picture, 64, 114), RGB(0, 128, 128));
    assert_color(test_image_pixel(picture, 64, 4), RGB(0, 0, 128)); // multiplied
}

TEST(the_player_runs_to_a_wall_turns_and_jumps) {
    save_level(
        128, 128, RECT(20, 10, 10, 24),
        (PaintedLayer[]){{.layer = {"solid", .kind = ASE_GROUP}},
                         {{"floor", .level = 1}, {0, 120, 128, 8}, GREEN},
                         {{"wall", .level = 1}, {100, 0, 1, 120}, GREEN},
                         {{"old wall", .flags = ASE_HIDDEN, .level = 1}, {60, 0, 1, 120}, GREEN},
                         {.rect.x = 0}});
    assert_runs("-userdir user",
                "map level; wait 60; +moveright; wait 90; -moveright; viewpos; cleanshot a.png;"
                "+left; wait 90; -left; cleanshot b.png; +jump; wait 19; viewpos");
    assert_near(printed_viewpos(0, AT_X), 95, 0);
    assert_near(printed_viewpos(0, AT_Z), 8, 0);
    assert_rect(test_image_find(open_picture("a.png"), YELLOW), 98, 96, 2, 2);
    assert_rect(test_image_find(open_picture("b.png"), YELLOW), 0, 96, 2, 2);
    assert_near(printed_viewpos(1, AT_Z), 8 + 57, 1);
}

TEST(a_hidden_solid_still_blocks_and_a_level_needs_no_slice) {
    save_level(128, 128, RECT(0, 0, 0, 0),
               (PaintedLayer[]){GROUND(.flags = ASE_HIDDEN), {.rect.x = 0}});
    assert_runs("-userdir user", "map level; wait 60; viewpos; cleanshot a.png");
    assert_near(printed_viewpos(0, AT_Z), 8, 0);
    assert_int_equal(test_image_count(open_picture("a.png"), GREEN), 0);
}

TEST(falling_out_of_the_level_starts_again) {
    save_level(400, 128, RECT(20, 96, 10, 24), (PaintedLayer[]){GROUND(.fade = 0), {.rect.x = 0}});
    assert_runs("-userdir user", "map level; setpos 300 0 50; wait 120; viewpos");
    assert_near(printed_viewpos(0, AT_X), 25, 0);
}

TEST(a_level_past_the_pixel_limit_and_the_budget_keeps_every_pixel) {
    save_level(16384, 8256, RECT(16360, 8200, 10, 24),
               (PaintedLayer[]){{{.name = "solid"}, {16000, 8224, 383, 1}, GREEN}, {.rect.x = 0}});
    assert_runs("-userdir user",
                "r_sprite_memory_total 0.01; map level; wait 10; cleanshot a.png; stats");
    assert_rect(test_image_find(open_picture("a.png"), GREEN), 0, 96, 127, 1);
    assert_in_range(json_number(printed_json(0), "surfaces"), 1, 2);
}

TEST(a_file_that_is_no_level_is_refused_and_the_map_stays) {
    save_level(128, 128, RECT(0, 0, 0, 0),
               (PaintedLayer[]){{{.name = "body"}, {0, 0, 8, 8}, RED}, {.rect.x = 0}});
    Writer cut = ase_figure();
    cut.size -= 9;
    save_file("user/maps/cut.ase", cut);
    assert_int_equal(run_commands("-userdir user", "map level; map cut; map"), 1);
    assert_contains(ran.err, "maps/level.aseprite: it has no layer named solid");
    assert_contains(ran.err, "maps/cut.ase: frame 0, at byte 128: the file is cut short");
    assert_contains(ran.out, "the map is void");
}

TEST(a_saved_level_shows_and_the_player_is_lifted_out_of_new_ground) {
    save_level(128, 128, RECT(20, 96, 10, 24), (PaintedLayer[]){GROUND(.fade = 0), {.rect.x = 0}});
    start_wisp("-userdir user");
    tell_wisp("map level; setpos 70 0 8; wait");
    save_level(128, 128, RECT(20, 96, 10, 24),
               (PaintedLayer[]){{{.name = "solid"}, {0, 100, 128, 28}, BLUE}, {.rect.x = 0}});
    tell_wisp("wait");
    assert_rect(test_image_find(look(), BLUE), 0, 100, 128, 28);
    assert_rect(test_image_find(look(), WHITE), 65, 76, 10, 24);
}

TEST(a_file_in_a_maps_folder_opens_as_a_level_with_its_player_at_y_0) {
    save_level(128, 128, RECT(20, 96, 10, 24), (PaintedLayer[]){GROUND(.fade = 0), {.rect.x = 0}});
    assert_int_equal(run_wisp("-headless -userdir user user/maps/level.aseprite +map +viewpos", ""),
                     0);
    assert_contains(ran.out, "the map is maps/level.aseprite\nviewpos 25 0 8 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALOGUE_TEST(the_player_is_drawn_between_solid_and_foreground),
        DIALOGUE_TEST(the_player_runs_to_a_wall_turns_and_jumps),
        DIALOGUE_TEST(a_hidden_solid_still_blocks_and_a_level_needs_no_slice),
        DIALOGUE_TEST(falling_out_of_the_level_starts_again),
        DIALOGUE_TEST(a_level_past_the_pixel_limit_and_the_budget_keeps_every_pixel),
        DIALOGUE_TEST(a_file_that_is_no_level_is_refused_and_the_map_stays),
        DIALOGUE_TEST(a_saved_level_shows_and_the_player_is_lifted_out_of_new_ground),
        DIALOGUE_TEST(a_file_in_a_maps_folder_opens_as_a_level_with_its_player_at_y_0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
