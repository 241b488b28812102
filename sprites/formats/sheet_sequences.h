// Makes the sequences of a packed sheet from the names of its frames and from PixiJS's
// `animations`. No image changes its number.
#ifndef SPRITES_FORMATS_SHEET_SEQUENCES_H
#define SPRITES_FORMATS_SHEET_SEQUENCES_H

#include "sprites/formats/format.h"
#include "sprites/formats/frame_names.h"
#include "sprites/formats/sheet_pages.h"

// Call it once the sheet's tags have been added. Without tags, sequence 0 is the whole sheet. The
// animations follow, or else one sequence for each numbered stem. It may reorder the names.
bool sheet_add_sequences(Decoding *decoding, const SheetPages *pages, FrameNames *names);

#endif
