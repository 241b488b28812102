// Finds and reads all the files of one sprite. They stay in memory, so that refitting the sprite,
// composing a skin or trying a setting does not depend on what has become of them since.
#ifndef SPRITES_LOAD_SOURCE_H
#define SPRITES_LOAD_SOURCE_H

#include "sprites/formats/table.h"
#include "sprites/load/json_file.h"
#include "sprites/load/palette.h"
#include "sprites/load/sheet_layout.h"
#include "sprites/settings/state.h"

// The file of a brightmap or a normal map, which is read like any sprite.
typedef struct MapFile {
    char *name;                  // owned; null if the sprite has no such file
    struct SpriteSource *source; // owned; null if it could not be read
    Report fault;                // says why
} MapFile;

typedef struct SkinPalette {
    char *name; // owned; as the setting has it
    SpritePalette palette;
} SkinPalette;

// The files of a sprite's maps and skins. side_files.h reads them, and they never change after.
typedef struct SideFiles {
    MapFile maps[SPRITE_MAP_KINDS];
    SpritePalette game_palette; // only for `fullbright`
    ARRAY(SkinPalette) palettes;
    Index palette_index; // finds one by its exact name
    Hash maps_hash, palettes_hash;
    _Atomic uint32_t references;
} SideFiles;

typedef struct SpriteSource {
    Members members; // the files that hold the pixels
    Hash members_hash;
    const Format *format;
    JsonFile settings;
    JsonFile defaults;  // the settings that a collection gives to all of its sprites
    JsonFile sheet;     // describes how to cut the image, as a packed sheet or as a grid
    SheetLayout layout; // the pages of a packed sheet
    // Its warnings tell of each file that could not be read and that the sprite can do without.
    // They have an empty name before their colon.
    Report skipped;
    Warnings left_out;    // the same for the pictures in a folder that are not among its frames
    bool needs_all_files; // see Decoding
    // The JSON file with the image's stem is empty or broken, so it may yet turn out to be a
    // sheet's.
    bool sheet_is_unfinished;
    bool has_misnamed_settings; // that file holds settings, as hero.json for hero.png.json
    cJSON *overrides;           // owned; what wisp_set_setting has set, or null
    SpritePalette palette;
    SideFiles *side_files; // a reference; null if there are none
    // Memory ran out while reading an optional file, which must not be taken for a missing one.
    bool lacked_memory;
    // The host keeps the pixels, so the cache, which holds only trimmed images, cannot serve.
    bool needs_whole_images;
    // The source that owns all but `overrides` and `side_files`, or null if this one does.
    struct SpriteSource *base;
    // How many sources are derived from that owner. It is allocated apart, so that a source can be
    // copied while another thread destroys one.
    _Atomic uint32_t *shares;
} SpriteSource;

// Reads the sprite with the name report->file into a zeroed source. Destroy it even on failure.
bool source_read(SpriteSource *source, const Fetcher *fetcher, bool with_settings, Report *report);
// Reads the palette again, after the overrides have changed. `name` is the sprite's.
void source_read_palette(SpriteSource *source, const Fetcher *fetcher, const char *name);
// Returns a source that shares this one's files, and whose overrides, palette and flags can be
// changed apart from it. Either may be destroyed first. Returns null if memory runs out.
SpriteSource *source_derive(const SpriteSource *source);
// Whether its files would outlast it.
bool source_is_shared(const SpriteSource *source);
// Any thread may call it. It accepts null.
void source_destroy(SpriteSource *source);

// Drops a reference. It accepts null.
void side_files_release(SideFiles *files);

// The source's layers of settings, without reports.
Settings source_settings(const SpriteSource *source);

#endif
