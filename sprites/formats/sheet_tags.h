// Reads the tags and slices in the `meta` of a sheet that Aseprite has exported.
//
// They count the frames of the source file. An export may leave frames out, and then only the
// names of the remaining ones tell which images a tag means.
#ifndef SPRITES_FORMATS_SHEET_TAGS_H
#define SPRITES_FORMATS_SHEET_TAGS_H

#include "sprites/formats/format.h"
#include "sprites/formats/frame_names.h"

// The names are in the order of the images. `meta` may be null.
bool sheet_add_tags(Decoding *decoding, const cJSON *meta, const FrameNames *names);

#endif
