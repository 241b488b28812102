#include "sprites/atlas/store.h"

#include <stdlib.h>

enum {
    // Images of 256 and 512 pixels, with their gutters, fill such a page with little to spare.
    DEFAULT_PAGE_SIDE = 2112,
    // Small enough beside a page that no size of image packs badly.
    LARGEST_TILE_SIDE = 512,
    FIRST_BUCKET_COUNT = 256,
};

Store store_create(const struct GladGLContext *gl, int32_t page_side) {
    const PageArray pages = page_array_create(gl, page_side ? page_side : DEFAULT_PAGE_SIDE);
    return (Store){.packer.side = pages.side,
                   .pages = pages,
                   .tile_side = MIN(LARGEST_TILE_SIDE, pages.side - 2 * GRID)};
}

void store_destroy(Store *store) {
    page_array_resize(&store->pages, 0, 0);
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

Copy *store_find(const Store *store, Hash key) {
    return *link_to(store, key);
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

bool store_make_room(Store *store) {
    PageArray *pages = &store->pages;
    const uint32_t needed = (uint32_t)store->packer.pages.count;
    // Each resize copies every page, so leave room in proportion.
    const uint32_t roomy = MIN(pages->layers + pages->layers / 4, pages->max_layers);
    return needed <= pages->layers || (roomy > needed && page_array_resize(pages, roomy, needed)) ||
           page_array_resize(pages, needed, needed);
}

void store_give_back_room(Store *store) {
    const uint32_t needed = (uint32_t)store->packer.pages.count;
    if (needed < store->pages.layers && needed <= store->pages.layers * 2 / 3)
        page_array_resize(&store->pages, needed, needed);
}

bool store_write(Store *store, Copy *copy, const CopyLayout *layout, MipLevel *level) {
    Rgba *texels = malloc((size_t)copy->tiles[0].width * copy->tiles[0].height * sizeof *texels);
    bool written = texels != NULL;
    for (int mip = 0; written && mip < MIP_LEVELS; mip++) {
        written = mip_reduce_to(level, layout->reduction + (uint32_t)mip);
        for (int32_t i = 0; written && i < copy->columns * copy->rows; i++) {
            const Slot slot = copy->tiles[i];
            const int32_t x = layout->cells.x + i % copy->columns * store->tile_side - GRID;
            const int32_t y = layout->cells.y + i / copy->columns * store->tile_side - GRID;
            const int32_t step = 1 << mip;
            mip_read(level, (wisp_rect){x / step, y / step, slot.width / step, slot.height / step},
                     texels);
            page_array_write(&store->pages, slot, mip, texels);
        }
    }
    free(texels);
    copy->is_written = written;
    return written;
}
