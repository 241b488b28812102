#include "renderer/atlas/store.h"

#include "common/allocator.h"

#include <assert.h>

ImageStore store_create(TextureAllocator *allocator, int32_t page_side) {
    const int32_t side = page_side ? page_side : DEFAULT_PAGE_SIDE;
    return (ImageStore){.pages = page_array_create(allocator, side, false),
                        .compressed_pages = page_array_create(allocator, side, true)};
}

void store_destroy(ImageStore *store) {
    assert(store->images.count == 0 && store->budgeted_bytes == 0);
    page_array_clear(&store->pages);
    page_array_clear(&store->compressed_pages);
    memory_free(store->images.items);
    index_free(&store->index);
}

bool store_can_compress(const ImageStore *store) {
    return store->pages.driver.has_s3tc && store->pages.side % COMPRESSED_GRID == 0;
}

static void free_image(PageArray *pages, AtlasImage *image, int32_t tile_count) {
    for (int32_t i = 0; i < tile_count; i++) {
        image->tiles[i].page &= PAGE_LAYER_MASK;
        packer_remove(&pages->packer, image->tiles[i]);
    }
    memory_free(image);
}

static AtlasImage *allocate_image(PageArray *pages, const AtlasImageLayout *layout) {
    const int32_t tile_count = layout->columns * layout->rows;
    AtlasImage *image = memory_allocate(sizeof *image + (size_t)tile_count * sizeof(AtlasSlot));
    if (!image)
        return NULL;
    *image = (AtlasImage){.key = layout->key,
                          .bytes = layout_bytes(layout),
                          .is_compressed = layout->is_compressed,
                          .tile_side = layout->tile_side,
                          .columns = layout->columns,
                          .rows = layout->rows};
    for (int32_t i = 0; i < tile_count; i++) {
        const wisp_rect rect = layout_tile(layout, i);
        if (!packer_add(&pages->packer, rect.width, rect.height, &image->tiles[i])) {
            free_image(pages, image, i);
            return NULL;
        }
        image->tiles[i].page |= layout->is_compressed ? PAGE_COMPRESSED : 0;
    }
    return image;
}

static AtlasImage *add_image(ImageStore *store, const AtlasImageLayout *layout) {
    PageArray *pages = store_pages(store, layout->is_compressed);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!ARRAY_RESERVE(store->images, store->images.count + 1))
        return NULL;
    AtlasImage *image = allocate_image(pages, layout);
    if (!image)
        return NULL;
    if (!index_push(&store->index, layout->key)) {
        free_image(pages, image, image->columns * image->rows);
        return NULL;
    }
    store->images.items[store->images.count++] = image;
    pages->used_bytes += image->bytes;
    pages->changed_bytes += image->bytes;
    return image;
}

AtlasImage *store_find(const ImageStore *store, Hash key) {
    const size_t position = index_find(&store->index, key);
    return position == INDEX_NONE ? NULL : store->images.items[position];
}

AtlasImage *store_acquire(ImageStore *store, const AtlasImageLayout *layout) {
    AtlasImage *image = store_find(store, layout->key);
    if (!image)
        image = add_image(store, layout);
    if (image)
        store_retain(store, image, false);
    return image;
}

void store_retain(ImageStore *store, AtlasImage *image, bool budgeted) {
    image->references++;
    if (budgeted && image->budgeted_references++ == 0)
        store->budgeted_bytes += image->bytes;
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
    PageArray *pages = store_pages(store, image->is_compressed);
    pages->used_bytes -= image->bytes;
    pages->changed_bytes += image->bytes;
    free_image(pages, image, image->columns * image->rows);
}

// Writes as many rows of the cursor's tile as the budget allows.
static void write_rows(const PageArray *pages, const AtlasImage *image, const uint8_t *texels,
                       WriteCursor *cursor, UploadBudget *upload_budget) {
    const AtlasSlot slot = image->tiles[cursor->tile];
    const int32_t level = cursor->level, width = slot.width >> level, height = slot.height >> level;
    const int32_t band = image->is_compressed ? BLOCK_SIDE : 1;
    const int64_t band_bytes = (int64_t)texel_bytes((uint64_t)width * band, image->is_compressed);
    const int32_t bands =
        affordable_rows(*upload_budget, (height - cursor->row) / band, band_bytes);
    const wisp_rect rect = {slot.x >> level, (slot.y >> level) + cursor->row, width, bands * band};
    page_array_write(pages, slot.page, level, rect, texels + cursor->position);
    *upload_budget -= bands * band_bytes + CALL_COST;
    cursor->position += (size_t)(bands * band_bytes);
    cursor->row = (cursor->row + rect.height) % height;
    if (cursor->row == 0 && ++cursor->tile == image->columns * image->rows) {
        cursor->tile = 0;
        cursor->level++;
    }
}

UploadStatus store_write(ImageStore *store, AtlasImage *image, const uint8_t *data,
                         WriteCursor *cursor, UploadBudget *upload_budget) {
    assert(!image->is_written);
    while (cursor->level < MIP_LEVELS) {
        if (*upload_budget <= 0)
            return UPLOAD_PAUSED;
        write_rows(store_pages(store, image->is_compressed), image, data + sizeof(LodBounds),
                   cursor, upload_budget);
    }
    memcpy(&image->bounds, data, sizeof(LodBounds));
    image->is_written = true;
    return UPLOAD_DONE;
}
