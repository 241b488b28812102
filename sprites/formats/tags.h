// Turns Aseprite's tags into sequences, and its slices into regions and origins. Both .aseprite
// files and the sheets that Aseprite exports carry them.
#ifndef SPRITES_FORMATS_TAGS_H
#define SPRITES_FORMATS_TAGS_H

#include "sprites/formats/format.h"

// A named range of frames.
typedef struct Tag {
    const char *name;
    uint32_t from, to;
    wisp_direction direction;
    uint32_t repeat; // Aseprite's repeat count, in which a ping-pong cycle is 2; 0 is endless
} Tag;

// The rectangle and pivot that a slice has from `frame` until its next key.
typedef struct SliceKey {
    uint32_t frame;
    wisp_rect rect;
    bool has_pivot;
    double pivot[2]; // from the rectangle's top left
} SliceKey;

typedef ARRAY(SliceKey) SliceKeys;

// Call these once the sprite has all its images. They return false, with the cause in the report,
// only when memory runs out or a limit is passed.
bool decoding_add_tag(Decoding *decoding, Tag tag);
// The keys must be in the order of their frames.
bool decoding_add_slice(Decoding *decoding, const char *name, const SliceKeys *keys);

#endif
