// The chunks of an Aseprite file that hold no pixels: palettes, tags and slices.
#ifndef SPRITES_FORMATS_ASEPRITE_METADATA_H
#define SPRITES_FORMATS_ASEPRITE_METADATA_H

#include "sprites/formats/aseprite_file.h"

// A palette chunk changes file->palette. Tags and slices are added to the decoding's sprite, which
// must have its images by then. Chunks of other types are ignored.
bool ase_apply_chunk(AseFile *file, const AseChunk *chunk);

#endif
