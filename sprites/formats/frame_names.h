// Splits the names of a sheet's frames into a stem and a number, and orders frames by them.
#ifndef SPRITES_FORMATS_FRAME_NAMES_H
#define SPRITES_FORMATS_FRAME_NAMES_H

#include "sprites/data/sprite.h"

// "hero/walk_07@2x.png" has the stem "hero/walk", the number 7 and the extension ".png". The
// pointers lead into the image's name.
typedef struct FrameName {
    const char *text;
    size_t stem_length; // without a number, the stem is all that precedes the extension
    const char *extension;
    uint64_t number;
    bool has_number;
    uint32_t image;
} FrameName;

typedef ARRAY(FrameName) FrameNames;

FrameName frame_name_split(const char *text, uint32_t image);
// Appends one item for each of the sprite's images.
bool frame_names_split(const Sprite *sprite, FrameNames *names, Report *report);
// Sorts by stem and then by number. Letter case is ignored, and digits within a stem are compared
// as numbers, so "attack2" comes before "attack10". Equal names keep the order of their images.
void frame_names_sort(FrameNames *names);
// How many names in a row, from the one at `start`, have its stem.
size_t frame_names_count_stem(const FrameNames *names, size_t start);

#endif
