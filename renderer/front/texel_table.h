// The memory that the sprites' vertex shader reads is an array of 16-byte texels, which the back
// end keeps in a texture. This module is the part that lasts from frame to frame: it hands out
// blocks of the array, and records which texels have changed, so that only those are uploaded.
#ifndef RENDERER_FRONT_TEXEL_TABLE_H
#define RENDERER_FRONT_TEXEL_TABLE_H

#include "common/array.h"
#include "common/library_names.h"

#include <stdint.h>

// A texture of texels is 1,024 wide and high, in up to 256 layers, which is what OpenGL 3.3
// guarantees. A texel's index in the array is its address.
enum {
    ROW_TEXELS = 1024,
    LAYER_TEXELS = 1 << 20,
    ADDRESS_BITS = 28,
    MAX_ADDRESS = 1 << ADDRESS_BITS
};

typedef union Texel {
    uint32_t words[4];
    float floats[4];
} Texel;

typedef ARRAY(Texel) Texels;

typedef struct TexelBlock {
    uint32_t address, size;
} TexelBlock;

// The columns of one row that have changed. It is empty if `end` is 0.
typedef struct RowChange {
    uint16_t first, end;
} RowChange;

// A zeroed one is empty.
typedef struct TexelTable {
    Texels texels;
    ARRAY(TexelBlock) gaps;   // the free blocks in order of address, none of which touch
    size_t block_count;       // how many are in use
    ARRAY(RowChange) changes; // one for each row; the back end empties them
    bool has_changes;
} TexelTable;

// Gives the block a new size. Its contents are lost unless that is the size that it had. A zeroed
// block is an empty one. If memory runs out, it returns false and leaves the block empty.
bool table_resize_block(TexelTable *table, TexelBlock *block, size_t size);

static inline void table_free_block(TexelTable *table, TexelBlock *block) {
    table_resize_block(table, block, 0);
}

// Marks texels as changed, and returns the first. The pointer lasts until a block is next resized.
Texel *table_change(TexelTable *table, uint32_t address, size_t count);

void table_free(TexelTable *table);

#endif
