// The Aseprite reader works in three parts. aseprite_file.c lists a file's layers, cels and frames.
// aseprite_metadata.c applies its palettes, tags and slices. aseprite_paint.c composes one frame
// from the layers that are shown. This header is for the code that drives them.
#ifndef SPRITES_FORMATS_ASEPRITE_H
#define SPRITES_FORMATS_ASEPRITE_H

#include "sprites/formats/aseprite_file.h"
#include "sprites/formats/aseprite_metadata.h"
#include "sprites/formats/aseprite_paint.h"

#endif
