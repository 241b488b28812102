// Writing Aseprite files.
#ifndef ENCODERS_ASEPRITE_H
#define ENCODERS_ASEPRITE_H

#include "encoders/encoders.h"

typedef struct AsepriteTag {
    const char *name;
    uint32_t from, to; // inclusive
    uint32_t plays;    // 0 is endless
} AsepriteTag;

typedef struct AsepriteSlice {
    const char *name;
    int32_t x, y, width, height;
    bool has_pivot;
    int32_t pivot[2]; // from the slice's top left
} AsepriteSlice;

typedef struct AsepritePlan {
    const char *const *layers; // their names, from the bottom up
    uint32_t layer_count;
    const AsepriteTag *tags;
    uint32_t tag_count;
    const AsepriteSlice *slices;
    uint32_t slice_count;
    bool is_indexed; // reduces the file to 255 colours, and clears alpha under a half
} AsepritePlan;

// `cels` has an image for each layer of the first frame, then of the second, and so on. A frame
// lasts as long as its bottom cel.
void encode_aseprite(Writer *out, const Animation *cels, const AsepritePlan *plan);

#endif
