// A priority queue of small numbers, in which any member's key can be changed. A zeroed one is
// empty.
#ifndef RENDERER_ATLAS_HEAP_H
#define RENDERER_ATLAS_HEAP_H

#include "common/array.h"
#include "common/library_names.h"

#include <stdint.h>

typedef struct HeapItem {
    uint64_t key;
    uint32_t member;
} HeapItem;

typedef struct MaxHeap {
    ARRAY(HeapItem) tree;      // a binary heap; the first item has the largest key
    ARRAY(uint32_t) positions; // for each number, its position in the tree plus 1, or else 0
} MaxHeap;

// Makes room for the members below `count`, so that no other call can fail.
bool heap_reserve(MaxHeap *heap, size_t count);
void heap_free(MaxHeap *heap);

// Adds the member, or changes its key.
void heap_set(MaxHeap *heap, uint32_t member, uint64_t key);
// It does nothing for a number that is not a member.
void heap_remove(MaxHeap *heap, uint32_t member);

// Returns null if the heap is empty.
static inline const HeapItem *heap_top(const MaxHeap *heap) {
    return heap->tree.count > 0 ? &heap->tree.items[0] : NULL;
}

#endif
