// The fuzz targets, and the functions that make their seeds.
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "tests/fuzz/fuzz.h"

extern const FuzzTarget GIF_TARGET, PNG_TARGET, ASEPRITE_TARGET, PALETTED_TARGET, STILLS_TARGET;
extern const FuzzTarget SETTINGS_TARGET, CACHE_TARGET, BSP_TARGET, MAP_TARGET, CONSOLE_TARGET;
extern const FuzzTarget ATLAS_TARGET, QUAKE_PICTURES_TARGET, ARCHIVE_TARGET;

// name_paletted and place_json set the names of the input's files, and give the name to load.
const char *name_paletted(FuzzInput *input);
typedef enum JsonPlace {
    BESIDE_PNG,
    BESIDE_ASEPRITE,
    BESIDE_WAD,
    AS_SPRITE,
    PLACE_COUNT
} JsonPlace;
const char *place_json(FuzzInput *input, wisp_file json, JsonPlace place);

// Three frames with every kind of layer, cel and chunk, at 8, 16 or 32 bits a pixel.
Writer ase_everything(uint32_t bits);

void seed_gif(Seeds *seeds);
void seed_png(Seeds *seeds);
void seed_aseprite(Seeds *seeds);
void seed_paletted(Seeds *seeds);
void seed_stills(Seeds *seeds);
void seed_atlas(Seeds *seeds);
void seed_quake_pictures(Seeds *seeds);
void seed_settings(Seeds *seeds);
void seed_bsp(Seeds *seeds);
void seed_map(Seeds *seeds);
void seed_console(Seeds *seeds);

#endif
