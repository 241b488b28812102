// Everything that a sprite is built from. It stays in memory, so that refitting a sprite, composing
// a skin or trying a setting does not depend on what has become of the files since.
#ifndef SPRITES_LOAD_SOURCE_H
#define SPRITES_LOAD_SOURCE_H

#include "sprites/formats/table.h"
#include "sprites/load/fetch.h"

// A JSON file that goes with a sprite.
typedef struct Document {
    char *name;   // owned; null if none was looked for
    cJSON *json;  // owned; null if it is missing or broken
    Report fault; // which of the two
    Hash content; // of its bytes; zero if it is missing
    bool is_empty;
} Document;

typedef struct Palette {
    uint8_t rgb[768];
    bool is_known;
    Report fault;      // of the `palette` setting's file
    Report game_fault; // of gfx/palette.lmp, if it is there
} Palette;

typedef struct Source {
    Writer file;
    Hash file_hash;
    const Format *format;
    Document settings;
    Document sheet;           // that says how to cut the file: a packed sheet's, or a grid's
    bool sheet_is_unfinished; // the JSON of the image's stem, whatever it will turn out to be
    cJSON *overrides;         // from wisp_set_setting; may be null
    Palette palette;
    bool lacked_memory;      // for a file that may be missing, which must not pass for that
    bool needs_whole_images; // which the cache does not keep
} Source;

// Whether it is empty, broken or unreadable, as a file is while it is being saved.
bool document_is_unfinished(const Document *document);

// Reads the sprite that the report names. Destroy the source even on failure.
bool source_read(Source *source, const Fetcher *fetcher, bool with_settings, Report *report);
// Reads the palette again, for the settings and overrides as they now are.
void source_read_palette(Source *source, const Fetcher *fetcher, const char *name);
// Warns under the name of gfx/palette.lmp, if it has a fault.
void palette_warn(const Report *game_fault, Report *report);
// Takes null.
void source_destroy(Source *source);

// The override of that key, else the settings file's; null if neither has it.
const cJSON *source_setting(const Source *source, const char *key);

// Decodes the file with one skin, applies the settings and trims. The sprite takes the report's
// warnings. A bad override is a failure, where a bad setting in the file is only a warning.
Sprite *source_build(const Source *source, uint32_t skin, const wisp_host *host, Report *report);

#endif
