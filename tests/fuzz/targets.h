// The fuzz targets, and the functions that make their seeds.
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "common/hash.h"
#include "tests/fuzz/allocations.h"
#include "tests/fuzz/fuzz.h"

extern const FuzzTarget GIF_TARGET, PNG_TARGET, ASEPRITE_TARGET, PALETTED_TARGET, STILLS_TARGET;
extern const FuzzTarget SETTINGS_TARGET, CACHE_TARGET, BSP_TARGET, MAP_TARGET, CONSOLE_TARGET;
extern const FuzzTarget ATLAS_TARGET, QUAKE_PICTURES_TARGET, ARCHIVE_TARGET, FOLDER_TARGET;

// A header that asks for more gets a failed allocation, which is quicker than a huge picture.
#define RATION ((AllocationLimits){.most_bytes = 3 << 20})

// Loads and draws the sprite within the ration. Returns false if it is refused.
bool load_and_use(const wisp_host *host, const char *name, uint32_t flags);

// Reads an input of FOLDER_TARGET, and gives the name to load. The other two work on the tree that
// was last opened.
const char *open_folder_tree(const FuzzInput *input);
wisp_host folder_host(const FuzzInput *input);
wisp_status find_tree_owners(const wisp_library *library, Hash *owners);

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
