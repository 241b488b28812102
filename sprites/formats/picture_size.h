// Tells a picture's size from its header, so that too many pictures are refused before any of them
// is decoded.
#ifndef SPRITES_FORMATS_PICTURE_SIZE_H
#define SPRITES_FORMATS_PICTURE_SIZE_H

#include "common/library_names.h"
#include "common/reader.h"

typedef struct PictureSize {
    int64_t width, height;
} PictureSize;

// Returns zeros for an unknown format. A damaged file may give any numbers.
PictureSize picture_size(Reader file);

#endif
