// The table of formats. It is the one place that knows which formats there are, how to tell them
// apart, and which extensions their files have.
#ifndef SPRITES_FORMATS_TABLE_H
#define SPRITES_FORMATS_TABLE_H

#include "sprites/formats/format.h"

// The names of the two formats that the loader picks without recognizing any file.
#define FRAMES_FORMAT "frames"
#define DOOM_FORMAT "wad"

// An ending of a file's name. When a picture is looked for by its stem, extensions are tried by
// rising rank from 1, and those of rank 0 are not tried.
typedef struct Extension {
    const char *text;
    uint8_t picture_rank; // for a map's texture or another plain picture
    uint8_t sheet_rank;   // for the image of a packed sheet
} Extension;

// The files that the loader adds to the members, after the one that was asked for.
typedef enum FurtherFiles {
    FURTHER_NONE,
    FURTHER_SP2_PICTURES,
    FURTHER_SPR_REPLACEMENTS,
} FurtherFiles;

typedef struct Format {
    const char *name;          // for wisp_sprite_info.format
    const char *animated_name; // the same for an animated file, if it differs
    const char *title;         // for messages; null if no one file has this format
    Extension extensions[2];
    // A format is told by its first bytes, or else by the start of its name and its extension.
    bool (*recognize)(const Reader *file);
    bool has_sure_signature; // no model or map can begin like it by chance
    const char *name_prefix;
    bool (*decode)(Decoding *decoding);
    // Only for a collection, whose file holds many sprites that are named as in doom2.wad:TROO.
    bool (*open_container)(Reader file, Container *container, Report *report);
    FurtherFiles further_files;
    bool uses_game_palette; // its pixels index gfx/palette.lmp
    bool is_indexed; // its files may have no colours, and take them from the `palette` setting
    bool has_layers;
    bool shifts_columns; // the `columnShift` setting applies
    bool skips_cache;    // decoding is as quick as reading a cache entry
} Format;

// Tells the format of a file. Returns null, with the cause in the report, if none fits.
const Format *format_recognize(const Reader *file, const char *name, Report *report);
// The format with that `name` or `animated_name`, or null.
const Format *format_named(const char *name);
// Runs the format's decoder, and fails if that yields no image.
bool format_decode(const Format *format, Decoding *decoding);

// Whether a JSON file beside a file of this format may describe it as a sheet.
static inline bool format_can_be_sheet(const Format *format) {
    return format->extensions[0].sheet_rank > 0;
}

// Tells by its extension whether a file can be one of a folder's numbered frames. Returns 0 if not,
// and otherwise a rank that is lowest for the best format.
uint32_t frame_extension_rank(const char *name);

// Whether the name is that of an archive, such as mod.pk3, which a host may serve as a folder.
bool is_archive_name(const char *name);

// The extensions that a packed sheet's image may have, best first. Returns null past the last one.
const char *sheet_image_extension(uint32_t index);

#endif
