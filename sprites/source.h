// Everything that a sprite is built from. It stays in memory, so that refitting a sprite, composing
// a skin or trying a setting does not depend on what has become of the files since.
#ifndef SPRITES_SOURCE_H
#define SPRITES_SOURCE_H

#include "common/writer.h"
#include "sprites/formats/format.h"

// A JSON file that goes with a sprite.
typedef struct Document {
    char *name;   // owned; null if none was looked for
    cJSON *json;  // owned; null if it is missing or broken
    Report fault; // which of the two
} Document;

typedef struct Palette {
    uint8_t rgb[768];
    bool is_known;
    Report fault; // of the `palette` setting's file
} Palette;

typedef struct Source {
    Writer file;
    const Format *format;
    Document settings;
    Document sheet;   // that says how to cut the file: a packed sheet's, or a grid's
    cJSON *overrides; // from wisp_set_setting; may be null
    Palette palette;
} Source;

// Appends the file that the report names to `bytes`.
bool host_read(const wisp_host *host, size_t max_size, Writer *bytes, Report *report);
// The same for a file that another names: it is looked for beside that one, and then by itself.
// A name that could leave the host's search path is refused.
bool host_read_named(const wisp_host *host, const char *by, const char *name, Writer *bytes,
                     Report *report);

// Reads the sprite that the report names. Free the source even on failure.
bool source_read(Source *source, const wisp_library *library, bool with_settings, Report *report);
// Reads the palette again, for the settings and overrides as they now are.
void source_read_palette(Source *source, const wisp_library *library, const char *name);
void source_free(Source *source);

// The override of that key, else the settings file's; null if neither has it.
const cJSON *source_setting(const Source *source, const char *key);

// Decodes the file with one skin, applies the settings and trims. The sprite takes the report's
// warnings. A bad override is a failure, where a bad setting in the file is only a warning.
Sprite *source_build(const Source *source, uint32_t skin, const wisp_host *host, Report *report);

#endif
