// Skins that swap colours.
#include "tests/support/ase_builder.h"
#include "tests/support/named_sprites.h"
#include "tests/support/spr_builder.h"
#include "tests/support/still_builder.h"
#include "tests/support/wad_builder.h"

#include <stdio.h>

static Rgba color_in(wisp_sprite sprite, int32_t skin, uint32_t image, int32_t x, int32_t y) {
    wisp_sprite skinned;
    assert_int_equal(wisp_load_skin(library, sprite, skin, &skinned), WISP_OK);
    return pixel_of(skinned, image, x, y);
}

// Entry i is (7, i, 9).
static void put_palette(const char *name) {
    Writer file = {0};
    for (int i = 0; i < 256; i++)
        write_bytes(&file, (uint8_t[]){7, (uint8_t)i, 9}, 3);
    put_file(name, file);
}

TEST(the_sprite_as_drawn_comes_before_skins_that_only_swap_colours) {
    const wisp_sprite sprite = load_test_image(
        test_image_quarters(2),
        "{'skins': {'swap': {'recolor': {'#ff0000': '#0000ff', '00f': [9, 8, 7]}},"
        "'turn': {'hue': 120}, 'both': {'hue': -120, 'recolor': {'#0f0': '#0f0'}}}}");
    assert_string_equal(take_log(), "");
    assert_int_equal(sprite_of(sprite)->skin_count, 4);
    assert_string_equal(sprite_of(sprite)->skins[0], "default");
    const Rgba expected[][4] = {{RED, GREEN, BLUE, YELLOW},
                                {BLUE, GREEN, RGB(9, 8, 7), YELLOW},
                                {GREEN, BLUE, RED, RGB(0, 255, 255)},
                                {BLUE, GREEN, GREEN, RGB(255, 0, 255)}};
    for (int32_t skin = 0; skin < 4; skin++)
        for (int32_t i = 0; i < 4; i++)
            assert_color(color_in(sprite, skin, 0, i % 2, i / 2), expected[skin][i]);
}

TEST(a_hue_keeps_greys_alpha_and_the_range_of_the_channels) {
    const Rgba colors[] = {GRAY(90), RGBA(200, 100, 100, 128)};
    const wisp_sprite sprite =
        load_test_image(test_image_colors(1, 2, colors), "{'skins': {'a': {'hue': 30}}}");
    assert_color(color_in(sprite, 1, 0, 0, 0), GRAY(90));
    assert_color(color_in(sprite, 1, 1, 0, 0), RGBA(200, 150, 100, 128));
}

TEST(a_skin_may_have_both_layers_and_colours) {
    const wisp_sprite sprite =
        load_file(ase_figure(), "{'skins': {'a': {'layers': ['body', 'hat'], 'hue': 120}, 'b': "
                                "['body'], 'c': {'hue': 240}}}");
    assert_int_equal(sprite_of(sprite)->skin_count, 3);
    assert_color(color_in(sprite, 0, 0, 0, 0), BLUE);
    assert_color(color_in(sprite, 1, 0, 0, 0), RED);
    assert_color(color_in(sprite, 2, 0, 0, 0), BLUE);
    assert_color(color_in(sprite, 0, 0, 0, 15), GREEN);
}

TEST(a_palette_swaps_by_index_in_each_indexed_format) {
    static const char settings[] = "{'skins': {'a': {'palette': 'other.pal'}}}";
    put_palette("other.pal");
    for (uint32_t version = 1; version <= 2; version++) {
        Writer spr = spr_begin((SprHeader){.version = version, .frames = 1});
        write_u32(&spr, SPR_SINGLE);
        spr_image(&spr, 0, 0, 1, 1, 50);
        assert_color(color_in(load_file(spr, settings), 1, 0, 0, 0), RGB(7, 50, 9));
    }
    Writer pcx = pcx_file((PcxPlan){1, 1, 8, 1, 2, true}, (uint8_t[]){60, 0}, 2);
    pcx_add_palette(&pcx, 0);
    assert_color(color_in(load_file(pcx, settings), 1, 0, 0, 0), RGB(7, 60, 9));
    const Writer bmp = bmp_file((BmpPlan){40, 1, 1, .bits = 8}, (uint8_t[]){2, 0, 0, 0}, 4);
    assert_color(color_in(load_file(bmp, settings), 1, 0, 0, 0), RGB(7, 2, 9));
    const Writer gif = test_image_encode(test_image_solid(1, 1, RED), encode_gif);
    assert_color(color_in(load_file(gif, settings), 1, 0, 0, 0), RGB(7, 0, 9));
    Ase ase = {.width = 1, .height = 1, .bits = 8};
    ase_layer(&ase, (LayerPlan){.name = "a"});
    ase_cel(&ase, (CelPlan){0}, 1, (uint8_t[]){70});
    Writer chunk = {0};
    write_bytes(&chunk, (uint8_t[]){1, 0, 70, 1, 1, 2, 3}, 7); // one packet of one colour, at 70
    ase_chunk(&ase, 4, chunk);
    assert_color(color_in(load_file(ase_end(&ase), settings), 1, 0, 0, 0), RGB(7, 70, 9));

    put_file("a.wad", wad_monster());
    put_text("a.wad.json", as_json(settings));
    const wisp_sprite monster = load_named("a.wad:MONS");
    assert_color(color_in(monster, 0, 0, 4, 4), wad_color(1));
    assert_color(color_in(monster, 1, 0, 4, 4), RGB(7, 1, 9));
    assert_string_equal(take_log(), "");
}

TEST(a_skins_palette_reloads_once_it_is_whole) {
    put_palette("other.pal");
    put_file("a.lmp", lmp_file(1, 1, (uint8_t[]){80}, true));
    put_text("a.lmp.json", as_json("{'skins': {'a': {'palette': 'other.pal'}}}"));
    const wisp_sprite sprite = load_named("a.lmp");
    assert_color(color_in(sprite, 1, 0, 0, 0), RGB(7, 80, 9));
    put_text("other.pal", "half saved");
    announce_change("other.pal");
    assert_color(color_in(sprite, 1, 0, 0, 0), RGB(7, 80, 9));
    Writer black = {0};
    write_zeros(&black, 768);
    put_file("other.pal", black);
    announce_change("other.pal");
    assert_color(color_in(sprite, 1, 0, 0, 0), BLACK);
}

TEST(a_bad_part_of_a_skin_is_named_and_the_skin_keeps_its_number) {
    const char *const cases[][2] = {
        {"{'hue': 'red'}", "\"skins.a.hue\" must be a number from -360 to 360"},
        {"{'hew': 3}", "unknown setting \"hew\" in skins.a"},
        {"{'recolor': {'red': '#fff'}}", "\"red\" is no colour"},
        {"{'recolor': {'#f00': [1, 2, 300]}}", "\"skins.a.recolor.#f00\" must be [r, g, b]"},
        {"{'recolor': []}", "\"skins.a.recolor\" must be an object"},
        {"{'palette': 'gone.pal'}", "the palette gone.pal: file not found"},
        {"{'palette': 'other.pal'}", "the art is not indexed"},
    };
    put_palette("other.pal");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char settings[128];
        snprintf(settings, sizeof settings, "{'skins': {'a': %s, 'b': {'hue': 120}}}", cases[i][0]);
        const wisp_sprite sprite =
            load_file(test_image_encode(test_image_solid(1, 1, RED), encode_webp), settings);
        const char *log = take_log();
        assert_contains(log, cases[i][1]);
        assert_color(color_in(sprite, 1, 0, 0, 0), RED);
        assert_color(color_in(sprite, 2, 0, 0, 0), GREEN);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_sprite_as_drawn_comes_before_skins_that_only_swap_colours),
        FIXTURE_TEST(a_hue_keeps_greys_alpha_and_the_range_of_the_channels),
        FIXTURE_TEST(a_skin_may_have_both_layers_and_colours),
        FIXTURE_TEST(a_palette_swaps_by_index_in_each_indexed_format),
        FIXTURE_TEST(a_skins_palette_reloads_once_it_is_whole),
        FIXTURE_TEST(a_bad_part_of_a_skin_is_named_and_the_skin_keeps_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
