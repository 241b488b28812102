#include "renderer/atlas/packer.h"

#include "common/allocator.h"

#include <assert.h>
#include <string.h>

static FreeSpan *find_span(const FreeSpans *spans, int32_t length) {
    for (size_t i = 0; i < spans->count; i++)
        if (spans->items[i].length >= length)
            return &spans->items[i];
    return NULL;
}

static int32_t take_span(FreeSpans *spans, int32_t length) {
    FreeSpan *span = find_span(spans, length);
    assert(span);
    const int32_t start = span->start;
    span->start += length;
    span->length -= length;
    if (span->length == 0)
        ARRAY_REMOVE(*spans, (size_t)(span - spans->items));
    return start;
}

// If memory runs out here, the span stays allocated, which only wastes some space.
static void return_span(FreeSpans *spans, FreeSpan span) {
    if (!ARRAY_PUSH(*spans, span))
        return;
    FreeSpan *items = spans->items;
    size_t at = spans->count - 1;
    for (; at > 0 && items[at - 1].start > span.start; at--)
        items[at] = items[at - 1];
    items[at] = span;
    for (size_t i = MIN(at + 1, spans->count - 1); i > 0 && i >= at; i--) {
        if (items[i - 1].start + items[i - 1].length == items[i].start) {
            items[i - 1].length += items[i].length;
            ARRAY_REMOVE(*spans, i);
        }
    }
}

static PackerShelf *lowest_shelf(const PackerPage *page, int32_t width, int32_t height,
                                 int32_t tallest) {
    PackerShelf *best = NULL;
    for (size_t i = 0; i < page->shelves.count; i++) {
        PackerShelf *shelf = &page->shelves.items[i];
        if (shelf->height >= height && shelf->height <= tallest &&
            (!best || shelf->height < best->height) && find_span(&shelf->columns, width))
            best = shelf;
    }
    return best;
}

static PackerShelf *open_shelf(PackerPage *page, int32_t side, int32_t height) {
    PackerShelf shelf = {.height = height};
    if (!find_span(&page->rows, height) || !ARRAY_RESERVE(page->shelves, page->shelves.count + 1) ||
        !ARRAY_PUSH(shelf.columns, (FreeSpan){0, side}))
        return NULL;
    shelf.y = take_span(&page->rows, height);
    page->shelves.items[page->shelves.count] = shelf;
    return &page->shelves.items[page->shelves.count++];
}

static bool is_at_least(SlotSize size, SlotSize other) {
    return size.width >= other.width && size.height >= other.height;
}

static bool is_known_not_to_fit(const PackerPage *page, SlotSize size) {
    for (size_t i = 0; i < page->failed_size_count; i++)
        if (is_at_least(size, page->failed_sizes[i]))
            return true;
    return false;
}

static void record_failed_size(PackerPage *page, SlotSize size) {
    size_t kept = 0;
    for (size_t i = 0; i < page->failed_size_count; i++)
        if (!is_at_least(page->failed_sizes[i], size) && kept + 1 < MAX_FAILED_SIZES)
            page->failed_sizes[kept++] = page->failed_sizes[i];
    page->failed_sizes[kept] = size;
    page->failed_size_count = kept + 1;
}

// Prefers a shelf of about the slot's height, then a new shelf, and then any that is tall enough.
static bool add_to_page(ShelfPacker *packer, size_t index, int32_t width, int32_t height,
                        AtlasSlot *slot) {
    PackerPage *page = &packer->pages.items[index];
    if (is_known_not_to_fit(page, (SlotSize){width, height}))
        return false;
    PackerShelf *shelf = lowest_shelf(page, width, height, height + height / 4);
    if (!shelf)
        shelf = open_shelf(page, packer->side, height);
    if (!shelf)
        shelf = lowest_shelf(page, width, height, packer->side);
    if (shelf)
        *slot = (AtlasSlot){(uint16_t)index, (uint16_t)take_span(&shelf->columns, width),
                            (uint16_t)shelf->y, (uint16_t)width, (uint16_t)height};
    else
        record_failed_size(page, (SlotSize){width, height});
    return shelf != NULL;
}

static void free_last_page(ShelfPacker *packer) {
    PackerPage *page = &packer->pages.items[--packer->pages.count];
    for (size_t i = 0; i < page->shelves.count; i++)
        memory_free(page->shelves.items[i].columns.items);
    memory_free(page->shelves.items);
    memory_free(page->rows.items);
}

bool packer_add(ShelfPacker *packer, int32_t width, int32_t height, AtlasSlot *slot) {
    for (size_t i = 0; i < packer->pages.count; i++)
        if (add_to_page(packer, i, width, height, slot))
            return true;
    const size_t last = packer->pages.count;
    if (last >= MAX_PACKER_PAGES || !ARRAY_PUSH(packer->pages, (PackerPage){0}))
        return false;
    if (ARRAY_PUSH(packer->pages.items[last].rows, (FreeSpan){0, packer->side}) &&
        add_to_page(packer, last, width, height, slot))
        return true;
    free_last_page(packer);
    return false;
}

static PackerShelf *shelf_at(const PackerPage *page, int32_t y) {
    for (size_t i = 0; i < page->shelves.count; i++)
        if (page->shelves.items[i].y == y)
            return &page->shelves.items[i];
    return NULL;
}

static bool overlaps_free_span(const FreeSpans *spans, int32_t start, int32_t length) {
    for (size_t i = 0; i < spans->count; i++) {
        const FreeSpan span = spans->items[i];
        if (span.start < start + length && start < span.start + span.length)
            return true;
    }
    return false;
}

bool packer_is_allocated(const ShelfPacker *packer, AtlasSlot slot) {
    if (slot.page >= packer->pages.count || slot.x + slot.width > packer->side)
        return false;
    const PackerPage *page = &packer->pages.items[slot.page];
    const PackerShelf *shelf = shelf_at(page, slot.y);
    return shelf && slot.height <= shelf->height && shelf->y + shelf->height <= packer->side &&
           !overlaps_free_span(&shelf->columns, slot.x, slot.width) &&
           !overlaps_free_span(&page->rows, shelf->y, shelf->height);
}

void packer_remove(ShelfPacker *packer, AtlasSlot slot) {
    assert(packer_is_allocated(packer, slot));
    PackerPage *page = &packer->pages.items[slot.page];
    page->failed_size_count = 0;
    PackerShelf *shelf = shelf_at(page, slot.y);
    assert(shelf);
    return_span(&shelf->columns, (FreeSpan){slot.x, slot.width});
    if (find_span(&shelf->columns, packer->side)) {
        return_span(&page->rows, (FreeSpan){shelf->y, shelf->height});
        memory_free(shelf->columns.items);
        ARRAY_REMOVE(page->shelves, (size_t)(shelf - page->shelves.items));
    }
    while (packer->pages.count > 0 &&
           packer->pages.items[packer->pages.count - 1].shelves.count == 0)
        free_last_page(packer);
}

int32_t packer_rows_used(const ShelfPacker *packer, size_t page) {
    int32_t rows = 0;
    for (size_t i = 0; page < packer->pages.count && i < packer->pages.items[page].shelves.count;
         i++) {
        const PackerShelf *shelf = &packer->pages.items[page].shelves.items[i];
        rows = MAX(rows, shelf->y + shelf->height);
    }
    return rows;
}

void packer_free(ShelfPacker *packer) {
    while (packer->pages.count > 0)
        free_last_page(packer);
    memory_free(packer->pages.items);
}
