#include "renderer/atlas/store.h"

#include <assert.h>
#include <stdlib.h>

enum {
    // Images of 256 and 512 pixels fill a page of this size well, with their gutters. A page takes
    // under 6 MB, so the unused part of the last one wastes little.
    DEFAULT_PAGE_SIDE = 1056,
    // With its gutters a tile is a third of a page wide, so that no size of image packs badly.
    MAX_TILE_SIDE = 344,
};

ImageStore store_create(const struct GladGLContext *gl, int32_t page_side) {
    const PageArray pages = page_array_create(gl, page_side ? page_side : DEFAULT_PAGE_SIDE);
    return (ImageStore){.packer.side = pages.side,
                        .pages = pages,
                        .tile_side = MIN(MAX_TILE_SIDE, pages.side - 2 * ATLAS_GRID)};
}

void store_destroy(ImageStore *store) {
    assert(store->images.count == 0 && store->budgeted_bytes == 0);
    page_array_destroy(&store->pages);
    free(store->staging.items);
    packer_free(&store->packer);
    free(store->images.items);
    index_free(&store->index);
}

static void free_image(ImageStore *store, AtlasImage *image, int32_t tile_count) {
    for (int32_t i = 0; i < tile_count; i++)
        packer_remove(&store->packer, image->tiles[i]);
    free(image);
}

static AtlasImage *allocate_image(ImageStore *store, const AtlasImageLayout *layout) {
    const int32_t side = store->tile_side;
    const int32_t columns = tiles_across(layout->rect.width, side);
    const int32_t rows = tiles_across(layout->rect.height, side);
    AtlasImage *image = calloc(1, sizeof *image + (size_t)columns * rows * sizeof(AtlasSlot));
    if (!image)
        return NULL;
    image->key = layout->key;
    image->bytes = atlas_image_bytes(layout->rect, side);
    image->tile_side = side;
    image->columns = columns;
    image->rows = rows;
    for (int32_t i = 0; i < columns * rows; i++) {
        const int32_t width = MIN(side, layout->rect.width - i % columns * side);
        const int32_t height = MIN(side, layout->rect.height - i / columns * side);
        if (!packer_add(&store->packer, width + 2 * ATLAS_GRID, height + 2 * ATLAS_GRID,
                        &image->tiles[i])) {
            free_image(store, image, i);
            return NULL;
        }
    }
    return image;
}

static AtlasImage *add_image(ImageStore *store, const AtlasImageLayout *layout) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!ARRAY_RESERVE(store->images, store->images.count + 1))
        return NULL;
    AtlasImage *image = allocate_image(store, layout);
    if (!image)
        return NULL;
    if (!index_push(&store->index, layout->key)) {
        free_image(store, image, image->columns * image->rows);
        return NULL;
    }
    store->images.items[store->images.count++] = image;
    return image;
}

AtlasImage *store_acquire(ImageStore *store, const AtlasImageLayout *layout, bool budgeted) {
    const size_t position = index_find(&store->index, layout->key);
    AtlasImage *image =
        position == INDEX_NONE ? add_image(store, layout) : store->images.items[position];
    if (!image)
        return NULL;
    image->references++;
    if (budgeted && image->budgeted_references++ == 0)
        store->budgeted_bytes += image->bytes;
    return image;
}

void store_release(ImageStore *store, AtlasImage *image, bool budgeted) {
    assert(image->references > 0 && (!budgeted || image->budgeted_references > 0));
    if (budgeted && --image->budgeted_references == 0)
        store->budgeted_bytes -= image->bytes;
    if (--image->references > 0)
        return;
    const size_t position = index_find(&store->index, image->key);
    assert(position != INDEX_NONE && store->images.items[position] == image);
    index_remove(&store->index, position);
    store->images.items[position] = store->images.items[--store->images.count];
    free_image(store, image, image->columns * image->rows);
}

UploadStatus store_grow(ImageStore *store, UploadBudget *upload_budget) {
    PageArray *pages = &store->pages;
    const uint32_t needed = (uint32_t)store->packer.pages.count;
    const UploadStatus status = page_array_continue_resize(pages, &store->packer, upload_budget);
    if (status != UPLOAD_DONE || needed <= pages->layers)
        return status;
    // A resize copies every page, so the texture grows by at least a quarter to keep resizes rare.
    const uint64_t packed = store->expected_bytes + store->expected_bytes / 10;
    const uint64_t expected = packed / bytes_with_mips((uint64_t)pages->side * pages->side) + 1;
    const uint32_t with_headroom =
        (uint32_t)MIN(MAX(pages->layers + pages->layers / 4, expected), pages->max_layers);
    return (with_headroom > needed && page_array_begin_resize(pages, with_headroom)) ||
                   page_array_begin_resize(pages, needed)
               ? page_array_continue_resize(pages, &store->packer, upload_budget)
               : UPLOAD_FAILED;
}

bool store_fit(ImageStore *store, uint64_t spare) {
    PageArray *pages = &store->pages;
    const size_t used = store->packer.pages.count;
    UploadBudget upload_budget = UNLIMITED_UPLOAD;
    page_array_continue_resize(pages, &store->packer, &upload_budget);
    if (used == 0)
        return true;
    const uint64_t rows = (used - 1) * pages->side + packer_rows_used(&store->packer, used - 1) +
                          spare / bytes_with_mips((uint64_t)pages->side);
    const uint64_t needed = (rows + pages->side - 1) / pages->side;
    const uint64_t wanted = MIN(needed, pages->max_layers);
    if ((wanted > pages->layers || wanted <= pages->layers * 2 / 3) &&
        page_array_begin_resize(pages, (uint32_t)wanted))
        page_array_continue_resize(pages, &store->packer, &upload_budget);
    return pages->layers >= needed;
}

// Writes as many rows of the cursor's tile as the budget allows. Returns false if memory runs out.
static bool write_rows(ImageStore *store, AtlasImage *image, const AtlasImageLayout *layout,
                       const MipLevel *level, WriteCursor *cursor, UploadBudget *upload_budget) {
    enum { CALL_BYTES = 2048 }; // the fixed cost of a driver call, in budget bytes
    const AtlasSlot slot = image->tiles[cursor->tile];
    const int32_t side = 1 << cursor->level, gutter = ATLAS_GRID / side;
    const int32_t width = slot.width / side, height = slot.height / side;
    const int32_t rows =
        spend_on_rows(upload_budget, height - cursor->row, width * (int64_t)sizeof(Rgba));
    const int32_t x = layout->rect.x + cursor->tile % image->columns * store->tile_side;
    const int32_t y = layout->rect.y + cursor->tile / image->columns * store->tile_side;
    if (!ARRAY_RESERVE(store->staging, (size_t)width * rows))
        return false;
    Rgba *texels = store->staging.items;
    mip_read(level, (wisp_rect){x / side - gutter, y / side - gutter + cursor->row, width, rows},
             texels);
    page_array_write(&store->pages, slot.page, cursor->level,
                     (wisp_rect){slot.x / side, slot.y / side + cursor->row, width, rows}, texels);
    for (int32_t i = 0; i < rows; i++, cursor->row++)
        if (cursor->row >= gutter && cursor->row < height - gutter)
            texel_bounds_add_row(&image->texel_bounds[cursor->level],
                                 texels + (size_t)i * width + gutter, width - 2 * gutter,
                                 x - layout->rect.x,
                                 y - layout->rect.y + (cursor->row - gutter) * side, side);
    *upload_budget -= CALL_BYTES;
    if (cursor->row == height)
        *cursor = (WriteCursor){cursor->level, cursor->tile + 1, 0};
    return true;
}

UploadStatus store_write(ImageStore *store, AtlasImage *image, const AtlasImageLayout *layout,
                         MipLevel *level, WriteCursor *cursor, UploadBudget *upload_budget) {
    assert(!image->is_written && level->reduction <= layout->reduction + (uint32_t)cursor->level);
    while (cursor->level < MIP_LEVELS) {
        const UploadStatus status =
            mip_reduce_to(level, layout->reduction + (uint32_t)cursor->level, upload_budget);
        if (status != UPLOAD_DONE)
            return status;
        while (cursor->tile < image->columns * image->rows) {
            if (*upload_budget <= 0)
                return UPLOAD_PAUSED;
            if (!write_rows(store, image, layout, level, cursor, upload_budget))
                return UPLOAD_FAILED;
        }
        if (cursor->level + 1 < MIP_LEVELS)
            image->texel_bounds[cursor->level + 1] = image->texel_bounds[cursor->level];
        *cursor = (WriteCursor){cursor->level + 1, 0, 0};
    }
    image->is_written = true;
    return UPLOAD_DONE;
}
