#include "renderer/atlas/packer.h"

#include <stdlib.h>
#include <string.h>

static Span *find_span(const FreeSpans *spans, int32_t length) {
    for (size_t i = 0; i < spans->count; i++)
        if (spans->items[i].length >= length)
            return &spans->items[i];
    return NULL;
}

// There must be a span that long.
static int32_t take_span(FreeSpans *spans, int32_t length) {
    Span *span = find_span(spans, length);
    const int32_t start = span->start;
    span->start += length;
    span->length -= length;
    if (span->length == 0)
        ARRAY_REMOVE(*spans, (size_t)(span - spans->items));
    return start;
}

// If memory runs out here, the space stays taken, which harms nothing.
static void return_span(FreeSpans *spans, Span span) {
    if (!ARRAY_PUSH(*spans, span))
        return;
    Span *items = spans->items;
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

static Shelf *lowest_shelf(const Page *page, int32_t width, int32_t height, int32_t tallest) {
    Shelf *best = NULL;
    for (size_t i = 0; i < page->shelves.count; i++) {
        Shelf *shelf = &page->shelves.items[i];
        if (shelf->height >= height && shelf->height <= tallest &&
            (!best || shelf->height < best->height) && find_span(&shelf->columns, width))
            best = shelf;
    }
    return best;
}

static Shelf *open_shelf(Page *page, int32_t side, int32_t height) {
    Shelf shelf = {.height = height};
    if (!find_span(&page->rows, height) || !ARRAY_RESERVE(page->shelves, page->shelves.count + 1) ||
        !ARRAY_PUSH(shelf.columns, (Span){0, side}))
        return NULL;
    shelf.y = take_span(&page->rows, height);
    page->shelves.items[page->shelves.count] = shelf;
    return &page->shelves.items[page->shelves.count++];
}

static bool is_at_least(Size size, Size other) {
    return size.width >= other.width && size.height >= other.height;
}

static bool has_refused(const Page *page, Size size) {
    for (size_t i = 0; i < page->refusal_count; i++)
        if (is_at_least(size, page->refusals[i]))
            return true;
    return false;
}

static void note_refusal(Page *page, Size size) {
    size_t kept = 0;
    for (size_t i = 0; i < page->refusal_count; i++)
        if (!is_at_least(page->refusals[i], size) && kept + 1 < MOST_REFUSALS)
            page->refusals[kept++] = page->refusals[i];
    page->refusals[kept] = size;
    page->refusal_count = kept + 1;
}

// A snug shelf, else a new one, else any that is tall enough.
static bool add_to_page(Packer *packer, size_t index, int32_t width, int32_t height, Slot *slot) {
    Page *page = &packer->pages.items[index];
    if (has_refused(page, (Size){width, height}))
        return false;
    Shelf *shelf = lowest_shelf(page, width, height, height + height / 4);
    if (!shelf)
        shelf = open_shelf(page, packer->side, height);
    if (!shelf)
        shelf = lowest_shelf(page, width, height, packer->side);
    if (shelf)
        *slot = (Slot){(uint16_t)index, (uint16_t)take_span(&shelf->columns, width),
                       (uint16_t)shelf->y, (uint16_t)width, (uint16_t)height};
    else
        note_refusal(page, (Size){width, height});
    return shelf != NULL;
}

static void free_last_page(Packer *packer) {
    Page *page = &packer->pages.items[--packer->pages.count];
    for (size_t i = 0; i < page->shelves.count; i++)
        free(page->shelves.items[i].columns.items);
    free(page->shelves.items);
    free(page->rows.items);
}

bool packer_add(Packer *packer, int32_t width, int32_t height, Slot *slot) {
    for (size_t i = 0; i < packer->pages.count; i++)
        if (add_to_page(packer, i, width, height, slot))
            return true;
    const size_t last = packer->pages.count;
    if (last > UINT16_MAX || !ARRAY_PUSH(packer->pages, (Page){0}))
        return false;
    if (ARRAY_PUSH(packer->pages.items[last].rows, (Span){0, packer->side}) &&
        add_to_page(packer, last, width, height, slot))
        return true;
    free_last_page(packer);
    return false;
}

void packer_remove(Packer *packer, Slot slot) {
    Page *page = &packer->pages.items[slot.page];
    page->refusal_count = 0;
    size_t index = 0;
    while (page->shelves.items[index].y != slot.y)
        index++;
    Shelf *shelf = &page->shelves.items[index];
    return_span(&shelf->columns, (Span){slot.x, slot.width});
    if (find_span(&shelf->columns, packer->side)) {
        return_span(&page->rows, (Span){shelf->y, shelf->height});
        free(shelf->columns.items);
        ARRAY_REMOVE(page->shelves, index);
    }
    while (packer->pages.count > 0 &&
           packer->pages.items[packer->pages.count - 1].shelves.count == 0)
        free_last_page(packer);
}

int32_t packer_rows_used(const Packer *packer, size_t page) {
    int32_t rows = 0;
    for (size_t i = 0; page < packer->pages.count && i < packer->pages.items[page].shelves.count;
         i++) {
        const Shelf *shelf = &packer->pages.items[page].shelves.items[i];
        rows = MAX(rows, shelf->y + shelf->height);
    }
    return rows;
}

void packer_free(Packer *packer) {
    while (packer->pages.count > 0)
        free_last_page(packer);
    free(packer->pages.items);
}
