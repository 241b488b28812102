// Describes a sprite to the vertex shader, as one block of the table: its timelines, and for each
// image where it lies in the atlas and which part of it to draw. shaders/sprite_table.glsl reads
// it.
//
// The block begins with a header for each sequence, and an instance holds the address of one of
// those. So when the atlas moves an image, only the block is written again.
#ifndef RENDERER_FRONT_IMAGE_TABLE_H
#define RENDERER_FRONT_IMAGE_TABLE_H

#include "renderer/front/draw_state.h"

#include <assert.h>

// The shader keeps time in 64-bit integers, which are exact for over a century. It takes the high
// word as the whole part, so its unit of time is four seconds.
enum { TICKS_IN_SECOND = 1 << 30, SECONDS_IN_TIME_UNIT = 4 };

// How many quads it takes to cover any of a sprite's images, tile by tile.
typedef struct PieceGrid {
    uint32_t columns, rows;
} PieceGrid;

typedef struct SequenceHeader {
    uint32_t rate[3];        // plays in a unit of time: the whole part, and 64 bits of fraction
    uint32_t repeat;         // 0 is endless
    uint32_t keyframes;      // the address of the keyframes of each view in turn
    uint32_t keyframe_count; // in one view
    uint32_t rotations;
    uint32_t flags; // SPRITE_*
    // These are the same in all of a sprite's sequences, which saves the shader a dependent read.
    float pixel_width, pixel_height, radius, soft;
    PieceGrid pieces;
    uint32_t unused[2];
    float depth_bias, lean;
    float feet; // see feet_below_origin
    float foot; // this sequence's Stance.foot
} SequenceHeader;

enum { SEQUENCE_TEXELS = sizeof(SequenceHeader) / sizeof(Texel) };

// SequenceHeader.flags. Its low byte holds the SHADING_* flags.
enum {
    SPRITE_ORIENTATION_SHIFT = 8, // 3 bits
    SPRITE_HALVINGS_SHIFT = 11,   // 5 bits
    SPRITE_FADES = 1 << 16,
    SPRITE_HAS_MIPS = 1 << 17,
    SPRITE_IS_LINEAR = 1 << 18,
    SPRITE_ENDS_ON_FIRST = 1 << 19, // a ping-pong comes to rest on its first keyframe
    SPRITE_STANDS_WIDE = 1 << 30,   // Stance.is_wide
};

// Writes the block of a state's sprite, and widens the state's `radius` to hold its shadows, and
// fills in its `block`, `cut_size` and FEATURE_TILES. The block stays where it is if its size does.
// Returns false if memory runs out.
bool image_table_write(TexelTable *table, DrawState *state, const ImageStore *store);

static inline const SequenceHeader *sequence_header_at(const TexelTable *table, uint32_t address) {
    assert(address + SEQUENCE_TEXELS <= table->texels.count);
    return (const SequenceHeader *)&table->texels.items[address];
}

#endif
