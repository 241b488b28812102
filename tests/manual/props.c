// Writes the files that the manual's examples name into the current folder. examples.sh adds the
// videos.
#include "encoders/aseprite.h"
#include "tests/program/bsp_builder.h"
#include "tests/program/run.h"
#include "tests/support/wad_builder.h"

static const char *const LAYERS[] = {"body", "helmet", "hat"};
static const AsepriteTag TAGS[] = {
    {"idle", 0, 3, 0},    {"death", 4, 5, 1},    {"walk", 6, 7, 0},      {"walk_s", 6, 7, 0},
    {"walk_sw", 8, 9, 0}, {"walk_w", 10, 11, 0}, {"walk_nw", 12, 13, 0}, {"walk_n", 14, 15, 0},
};

static Writer make_aseprite(void) {
    TestImage cels = test_image_noise(128, 64, 16 * COUNT_OF(LAYERS), 1);
    Writer file = {0};
    encode_aseprite(&file, &cels,
                    &(AsepritePlan){LAYERS, COUNT_OF(LAYERS), TAGS, .tag_count = COUNT_OF(TAGS)});
    test_image_free(&cels);
    return file;
}

static Writer make_wad(void) {
    static const char *const lumps[] = {"POSSA0", "POSSB0", "POSSC0", "POSSD0", "TROOA0"};
    WadPlan wad = {0};
    wad_palette(&wad);
    wad_lump(&wad, "S_START", (Writer){0});
    for (size_t i = 0; i < COUNT_OF(lumps); i++)
        wad_patch(&wad, lumps[i], (uint8_t)i);
    wad_lump(&wad, "S_END", (Writer){0});
    return wad_end(&wad);
}

int main(void) {
    save_file("hero.gif", test_image_encode(test_image_noise(16, 16, 4, 1), encode_gif));
    // Quake's palette has these two colours, so converting the file gives no warning.
    save_file("blast.gif",
              test_image_encode(test_image_colors(16, 2, (Rgba[]){WHITE, BLACK}), encode_gif));
    save_file("hero.png", test_image_encode(test_image_noise(128, 64, 1, 1), encode_png));
    save_file("hero.aseprite", make_aseprite());
    save_file("doom2.wad", make_wad());
    save_file("quake/id1/maps/e1m1.bsp",
              build_bsp((BspPlan){
                  .entities = "{\"classname\" \"info_player_start\" \"origin\" \"-32 0 24\"}"}));
    return 0;
}
