// What the loader needs to know of a .spr before it is decoded.
#ifndef SPRITES_FORMATS_SPR_H
#define SPRITES_FORMATS_SPR_H

#include "sprites/formats/format.h"

typedef ARRAY(uint32_t) SprFrameSizes;

// Appends the number of images in each frame. It fails for a file that the decoder would refuse.
bool spr_list_frames(Reader file, SprFrameSizes *sizes, Report *report);

#endif
