// How a sprite's handle relates to its slot in the library.
#ifndef SPRITES_LIBRARY_HANDLES_H
#define SPRITES_LIBRARY_HANDLES_H

#include "common/library_names.h"

// The low bits of a handle are the number of its slot. The high bits count the uses of that slot,
// so that the handle of an unloaded sprite never reaches its successor.
enum { HANDLE_INDEX_BITS = 20, HANDLE_INDEX_MASK = (1 << HANDLE_INDEX_BITS) - 1 };

// The first slots hold the library's own sprites, which no handle reaches.
enum { PLACEHOLDER_SLOT, WHITE_SLOT, BLOB_SLOT, BUILT_IN_SLOTS };

// Stands for no slot at all.
enum { NO_SLOT = HANDLE_INDEX_MASK + 1 };

#endif
