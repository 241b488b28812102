// The colours for formats that store only indexes: the game's palette, or the `palette` setting's.
#ifndef SPRITES_LOAD_PALETTE_H
#define SPRITES_LOAD_PALETTE_H

#include "sprites/load/fetch.h"

typedef struct SpritePalette {
    uint8_t rgb[768];
    uint32_t count; // how many of those colours a named file has; the rest are black
    bool is_known;
    Report fault;      // why the file that the `palette` setting names could not be used
    Report game_fault; // why gfx/palette.lmp could not be used, if it exists
} SpritePalette;

// Reads the file that the `palette` setting of the sprite `referrer` names.
void palette_read_named(SpritePalette *palette, const Fetcher *fetcher, const char *referrer,
                        const char *name);
// Reads gfx/palette.lmp, and falls back to Quake's standard colours.
void palette_read_game(SpritePalette *palette, const Fetcher *fetcher);
// Adds a warning under the name of gfx/palette.lmp, if that file has a fault.
void palette_warn(const SpritePalette *palette, Report *report);

#endif
