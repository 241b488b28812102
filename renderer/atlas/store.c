#include "renderer/atlas/store.h"

#include <stdlib.h>

enum {
    // Images of 256 and 512 pixels, with their gutters, fill such a page. It takes under 6 MB, so
    // the unused part of the last one is small.
    DEFAULT_PAGE_SIDE = 1056,
    // A third of a page, so that no size of image packs badly.
    LARGEST_TILE_SIDE = 344,
    FIRST_BUCKET_COUNT = 256,
};

Store store_create(const struct GladGLContext *gl, int32_t page_side) {
    const PageArray pages = page_array_create(gl, page_side ? page_side : DEFAULT_PAGE_SIDE);
    return (Store){.packer.side = pages.side,
                   .pages = pages,
                   .tile_side = MIN(LARGEST_TILE_SIDE, pages.side - 2 * GRID)};
}

void store_destroy(Store *store) {
    page_array_destroy(&store->pages);
    free(store->staging.items);
    packer_free(&store->packer);
    free(store->buckets);
}

static Copy **link_to(const Store *store, Hash key) {
    Copy **link = &store->buckets[key.low & (store->bucket_count - 1)];
    while (*link && !hash_equal((*link)->key, key))
        link = &(*link)->next;
    return link;
}

static bool grow_buckets(Store *store) {
    const size_t old_count = store->bucket_count;
    const size_t count = old_count ? 2 * old_count : FIRST_BUCKET_COUNT;
    Copy **old = store->buckets, **buckets = calloc(count, sizeof(Copy *));
    if (!buckets)
        return false;
    store->buckets = buckets;
    store->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (Copy *copy = old[i], *next; copy; copy = next) {
            next = copy->next;
            copy->next = NULL;
            *link_to(store, copy->key) = copy;
        }
    }
    free(old);
    return true;
}

static void free_copy(Store *store, Copy *copy, int32_t tile_count) {
    for (int32_t i = 0; i < tile_count; i++)
        packer_remove(&store->packer, copy->tiles[i]);
    free(copy);
}

static Copy *allocate_copy(Store *store, const CopyLayout *layout) {
    const int32_t side = store->tile_side;
    const int32_t columns = tiles_across(layout->cells.width, side);
    const int32_t rows = tiles_across(layout->cells.height, side);
    Copy *copy = calloc(1, sizeof *copy + (size_t)columns * rows * sizeof(Slot));
    if (!copy)
        return NULL;
    copy->key = layout->key;
    copy->bytes = copy_bytes(layout->cells, side);
    copy->columns = columns;
    copy->rows = rows;
    for (int32_t i = 0; i < columns * rows; i++) {
        const int32_t width = MIN(side, layout->cells.width - i % columns * side);
        const int32_t height = MIN(side, layout->cells.height - i / columns * side);
        if (!packer_add(&store->packer, width + 2 * GRID, height + 2 * GRID, &copy->tiles[i])) {
            free_copy(store, copy, i);
            return NULL;
        }
    }
    return copy;
}

Copy *store_acquire(Store *store, const CopyLayout *layout, bool budgeted) {
    if (store->copy_count >= store->bucket_count && !grow_buckets(store))
        return NULL;
    Copy **link = link_to(store, layout->key);
    if (!*link) {
        *link = allocate_copy(store, layout);
        if (!*link)
            return NULL;
        store->copy_count++;
    }
    Copy *copy = *link;
    copy->references++;
    if (budgeted && copy->budgeted_references++ == 0)
        store->budgeted_bytes += copy->bytes;
    return copy;
}

void store_release(Store *store, Copy *copy, bool budgeted) {
    if (budgeted && --copy->budgeted_references == 0)
        store->budgeted_bytes -= copy->bytes;
    if (--copy->references > 0)
        return;
    *link_to(store, copy->key) = copy->next;
    store->copy_count--;
    free_copy(store, copy, copy->columns * copy->rows);
}

Progress store_make_room(Store *store, Allowance *allowance) {
    PageArray *pages = &store->pages;
    const uint32_t needed = (uint32_t)store->packer.pages.count;
    const Progress progress = page_array_move(pages, &store->packer, allowance);
    if (progress != PROGRESS_DONE || needed <= pages->layers)
        return progress;
    // Each resize copies every page, so leave room in proportion.
    const uint64_t packed = store->expected_bytes + store->expected_bytes / 10;
    const uint64_t expected = packed / bytes_with_mips((uint64_t)pages->side * pages->side) + 1;
    const uint32_t roomy =
        (uint32_t)MIN(MAX(pages->layers + pages->layers / 4, expected), pages->max_layers);
    return (roomy > needed && page_array_begin_resize(pages, roomy)) ||
                   page_array_begin_resize(pages, needed)
               ? page_array_move(pages, &store->packer, allowance)
               : PROGRESS_FAILED;
}

void store_fit(Store *store, uint64_t spare) {
    PageArray *pages = &store->pages;
    const size_t used = store->packer.pages.count;
    Allowance allowance = UNLIMITED;
    page_array_move(pages, &store->packer, &allowance);
    if (used == 0)
        return;
    const uint64_t rows = (used - 1) * pages->side + packer_rows_used(&store->packer, used - 1) +
                          spare / bytes_with_mips((uint64_t)pages->side);
    const uint64_t wanted = MIN((rows + pages->side - 1) / pages->side, pages->max_layers);
    if ((wanted > pages->layers || wanted <= pages->layers * 2 / 3) &&
        page_array_begin_resize(pages, (uint32_t)wanted))
        page_array_move(pages, &store->packer, &allowance);
}

// Writes some more rows of the marked tile. False when memory runs out.
static bool write_rows(Store *store, Copy *copy, const CopyLayout *layout, const MipLevel *level,
                       WriteMark *mark, Allowance *allowance) {
    enum { CALL_BYTES = 2048 }; // what a call to the driver costs, however few its texels
    const Slot slot = copy->tiles[mark->tile];
    const int32_t side = 1 << mark->level, gutter = GRID / side;
    const int32_t width = slot.width / side, height = slot.height / side;
    const int32_t rows = afford_rows(allowance, height - mark->row, width * (int64_t)sizeof(Rgba));
    const int32_t x = layout->cells.x + mark->tile % copy->columns * store->tile_side;
    const int32_t y = layout->cells.y + mark->tile / copy->columns * store->tile_side;
    if (!ARRAY_RESERVE(store->staging, (size_t)width * rows))
        return false;
    Rgba *texels = store->staging.items;
    mip_read(level, (wisp_rect){x / side - gutter, y / side - gutter + mark->row, width, rows},
             texels);
    page_array_write(&store->pages, slot.page, mark->level,
                     (wisp_rect){slot.x / side, slot.y / side + mark->row, width, rows}, texels);
    for (int32_t i = 0; i < rows; i++, mark->row++)
        if (mark->row >= gutter && mark->row < height - gutter)
            hull_add_row(&copy->hulls[mark->level], texels + (size_t)i * width + gutter,
                         width - 2 * gutter, x - layout->cells.x,
                         y - layout->cells.y + (mark->row - gutter) * side, side);
    *allowance -= CALL_BYTES;
    if (mark->row == height)
        *mark = (WriteMark){mark->level, mark->tile + 1, 0};
    return true;
}

Progress store_write(Store *store, Copy *copy, const CopyLayout *layout, MipLevel *level,
                     WriteMark *mark, Allowance *allowance) {
    while (mark->level < MIP_LEVELS) {
        const Progress progress =
            mip_reduce_to(level, layout->reduction + (uint32_t)mark->level, allowance);
        if (progress != PROGRESS_DONE)
            return progress;
        while (mark->tile < copy->columns * copy->rows) {
            if (*allowance <= 0)
                return PROGRESS_PAUSED;
            if (!write_rows(store, copy, layout, level, mark, allowance))
                return PROGRESS_FAILED;
        }
        if (mark->level + 1 < MIP_LEVELS)
            copy->hulls[mark->level + 1] = copy->hulls[mark->level];
        *mark = (WriteMark){mark->level + 1, 0, 0};
    }
    copy->is_written = true;
    return PROGRESS_DONE;
}
