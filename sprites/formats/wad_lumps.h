// A Doom WAD's directory, as far as sprites go.
#ifndef SPRITES_FORMATS_WAD_LUMPS_H
#define SPRITES_FORMATS_WAD_LUMPS_H

#include "common/writer.h"
#include "sprites/formats/format.h"

enum { PREFIX_LETTERS = 4, FRAME_LETTERS = 29, MOST_VIEWS = 16, ALL_VIEWS = MOST_VIEWS };

typedef struct Lump {
    char name[9]; // in upper case
    Reader data;  // failed if it lies outside the file
} Lump;

typedef struct Wad {
    ARRAY(Lump) sprites; // in the file's order, where a later lump replaces an earlier one
    Reader palette;      // empty if there is no PLAYPAL
} Wad;

// What half of a lump's name stands for: A2 is letter 0 and view 2 of 16, and A0 is ALL_VIEWS.
typedef struct Pose {
    int32_t letter, view;
} Pose;

// Free wad->sprites.items even on failure.
bool wad_read(Reader file, Wad *wad, Report *report);
// `half` is 0 or 1. False if the name has no such half.
bool lump_pose(const Lump *lump, size_t half, Pose *pose);

// Writes a WAD with just the palette and the lumps of one sprite, so that the rest can be let go.
bool wad_extract(Reader file, const char *prefix, Writer *out, Report *report);

#endif
