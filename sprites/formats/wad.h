// Reads a Doom WAD's directory. It knows nothing of what the lumps hold.
#ifndef SPRITES_FORMATS_WAD_H
#define SPRITES_FORMATS_WAD_H

#include "sprites/formats/members.h"

// The lump that holds the palettes, and the size of the first one, which is the one for sprites.
#define PALETTE_LUMP "PLAYPAL"
enum { PALETTE_BYTES = 768 };

// Opens the WAD as a container of the lumps that may belong to sprites, and of its palette. Their
// names are in upper case. The file's bytes must outlive the container.
bool wad_open(Reader file, Container *container, Report *report);

// Returns the 768 bytes of the WAD's palette, or none if it has no palette or is damaged.
Reader wad_find_palette(Reader file, Report *report);

#endif
