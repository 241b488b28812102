// Aseprite's tags and slices, which its own files and its sheets both carry.
#ifndef SPRITES_FORMATS_TAGS_H
#define SPRITES_FORMATS_TAGS_H

#include "sprites/formats/format.h"

typedef struct Tag {
    const char *name;
    uint32_t from, to;
    wisp_direction direction;
    uint32_t legs; // Aseprite's repeat, which counts each way of a ping-pong; 0 is endless
} Tag;

// A slice as it lies from `frame` on.
typedef struct SliceKey {
    uint32_t frame;
    wisp_rect rect;
    bool has_pivot;
    double pivot[2]; // from the rectangle's top left
} SliceKey;

typedef ARRAY(SliceKey) SliceKeys;

// Both need the images to be there, and give false only when memory runs out.
bool decoding_add_tag(Decoding *decoding, Tag tag);
// The keys are in the order of their frames.
bool decoding_add_slice(Decoding *decoding, const char *name, const SliceKeys *keys);

#endif
