// The library's own sprites. They are written as RGBA .spr files, so that they load like any other.
#ifndef SPRITES_LIBRARY_BUILT_IN_H
#define SPRITES_LIBRARY_BUILT_IN_H

#include "sprites/load/source.h"

// Fills a zeroed source for one of the slots below BUILT_IN_SLOTS. Returns false if memory runs
// out.
bool built_in_source(SpriteSource *source, uint32_t slot);

#endif
