#include "renderer/front/texel_table.h"

#include "common/allocator.h"

#include <assert.h>
#include <string.h>

void table_free(TexelTable *table) {
    memory_free(table->texels.items);
    memory_free(table->gaps.items);
    memory_free(table->changes.items);
}

// Returns the index of the first gap that lies after the address.
static size_t gap_after(const TexelTable *table, uint32_t address) {
    size_t low = 0, high = table->gaps.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (table->gaps.items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// There is room for as many gaps as blocks, so this needs no memory.
static void release(TexelTable *table, TexelBlock block) {
    TexelBlock *gaps = table->gaps.items;
    size_t at = gap_after(table, block.address);
    table->block_count--;
    if (at < table->gaps.count && gaps[at].address == block.address + block.size) {
        block.size += gaps[at].size;
        ARRAY_REMOVE(table->gaps, at);
    }
    if (at > 0 && gaps[at - 1].address + gaps[at - 1].size == block.address) {
        at--;
        block = (TexelBlock){gaps[at].address, gaps[at].size + block.size};
        ARRAY_REMOVE(table->gaps, at);
    }
    if (block.address + block.size == table->texels.count) {
        table->texels.count = block.address;
        return;
    }
    assert(table->gaps.count < table->gaps.capacity);
    memmove(gaps + at + 1, gaps + at, (table->gaps.count++ - at) * sizeof *gaps);
    gaps[at] = block;
}

static bool take_from_gap(TexelTable *table, TexelBlock *block, uint32_t size) {
    for (size_t i = 0; i < table->gaps.count; i++) {
        TexelBlock *gap = &table->gaps.items[i];
        if (gap->size < size)
            continue;
        *block = (TexelBlock){gap->address, size};
        *gap = (TexelBlock){gap->address + size, gap->size - size};
        if (gap->size == 0)
            ARRAY_REMOVE(table->gaps, i);
        return true;
    }
    return false;
}

static bool take_from_end(TexelTable *table, TexelBlock *block, uint32_t size) {
    const size_t start = table->texels.count, end = start + size;
    const size_t rows = (end + ROW_TEXELS - 1) / ROW_TEXELS;
    if (end > MAX_ADDRESS || !ARRAY_RESERVE(table->texels, end) ||
        !ARRAY_RESERVE(table->changes, rows))
        return false;
    while (table->changes.count < rows)
        table->changes.items[table->changes.count++] = (RowChange){0};
    table->texels.count = end;
    *block = (TexelBlock){(uint32_t)start, size};
    return true;
}

bool table_resize_block(TexelTable *table, TexelBlock *block, size_t size) {
    if (size == block->size)
        return true;
    if (block->size > 0)
        release(table, *block);
    *block = (TexelBlock){0};
    if (size == 0)
        return true;
    if (size > MAX_ADDRESS || !ARRAY_RESERVE(table->gaps, table->block_count + 1) ||
        !(take_from_gap(table, block, (uint32_t)size) ||
          take_from_end(table, block, (uint32_t)size)))
        return false;
    table->block_count++;
    return true;
}

Texel *table_change(TexelTable *table, uint32_t address, size_t count) {
    assert(address + count <= table->texels.count);
    for (size_t at = address, end = address + count; at < end;) {
        RowChange *change = &table->changes.items[at / ROW_TEXELS];
        const size_t first = at % ROW_TEXELS, length = MIN(end - at, ROW_TEXELS - first);
        change->first = (uint16_t)(change->end > 0 ? MIN(change->first, first) : first);
        change->end = (uint16_t)MAX(change->end, first + length);
        at += length;
    }
    table->has_changes = true;
    return table->texels.items + address;
}
