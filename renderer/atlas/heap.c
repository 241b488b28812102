#include "renderer/atlas/heap.h"

#include "common/allocator.h"

bool heap_reserve(MaxHeap *heap, size_t count) {
    if (!ARRAY_RESERVE(heap->tree, count) || !ARRAY_RESERVE(heap->positions, count))
        return false;
    while (heap->positions.count < count)
        heap->positions.items[heap->positions.count++] = 0;
    return true;
}

void heap_free(MaxHeap *heap) {
    memory_free(heap->tree.items);
    memory_free(heap->positions.items);
}

static void put(MaxHeap *heap, size_t position, HeapItem item) {
    heap->tree.items[position] = item;
    heap->positions.items[item.member] = (uint32_t)position + 1;
}

// Moves the gap at `position` up or down to where the item belongs, and puts the item there.
static void sift(MaxHeap *heap, size_t position, HeapItem item) {
    const HeapItem *tree = heap->tree.items;
    for (; position > 0 && tree[(position - 1) / 2].key < item.key; position = (position - 1) / 2)
        put(heap, position, tree[(position - 1) / 2]);
    for (size_t child; (child = 2 * position + 1) < heap->tree.count; position = child) {
        child += child + 1 < heap->tree.count && tree[child + 1].key > tree[child].key;
        if (tree[child].key <= item.key)
            break;
        put(heap, position, tree[child]);
    }
    put(heap, position, item);
}

void heap_set(MaxHeap *heap, uint32_t member, uint64_t key) {
    const uint32_t known = heap->positions.items[member];
    sift(heap, known ? known - 1 : heap->tree.count++, (HeapItem){key, member});
}

void heap_remove(MaxHeap *heap, uint32_t member) {
    const uint32_t known = heap->positions.items[member];
    heap->positions.items[member] = 0;
    if (known && known - 1 < --heap->tree.count)
        sift(heap, known - 1, heap->tree.items[heap->tree.count]);
}
