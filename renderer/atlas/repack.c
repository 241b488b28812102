#include "renderer/atlas/repack.h"

#include "common/allocator.h"
#include "renderer/atlas/gl_errors.h"

#include <stdlib.h>

enum { PLACING_COST = 2048 }; // of one tile, in bytes of the upload budget

// The old place breaks ties, so that the result does not depend on the sorting algorithm.
static int compare_tallest_first(const void *first, const void *second) {
    const AtlasSlot a = ((const RepackedTile *)first)->slot;
    const AtlasSlot b = ((const RepackedTile *)second)->slot;
    if (a.height != b.height)
        return b.height - a.height;
    if (a.width != b.width)
        return b.width - a.width;
    return a.page != b.page ? a.page - b.page : a.y != b.y ? a.y - b.y : a.x - b.x;
}

bool repack_begin(Repack *repack, ImageStore *store, PageArray *array) {
    *repack = (Repack){.array = array, .packer.side = array->side};
    for (size_t i = 0; i < store->images.count; i++) {
        AtlasImage *image = store->images.items[i];
        if (image->is_compressed != array->is_compressed)
            continue;
        for (int32_t tile = 0; tile < image->columns * image->rows; tile++) {
            if (!ARRAY_PUSH(repack->tiles, (RepackedTile){image, tile, image->tiles[tile]}))
                return false;
            store_retain(store, image, false);
        }
    }
    if (repack->tiles.count > 0)
        qsort(repack->tiles.items, repack->tiles.count, sizeof(RepackedTile),
              compare_tallest_first);
    return true;
}

UploadStatus repack_place(Repack *repack, UploadBudget *upload_budget) {
    for (; repack->placed < repack->tiles.count; repack->placed++, *upload_budget -= PLACING_COST) {
        AtlasSlot *slot = &repack->tiles.items[repack->placed].slot;
        if (*upload_budget <= 0)
            return UPLOAD_PAUSED;
        if (!packer_add(&repack->packer, slot->width, slot->height, slot))
            return UPLOAD_FAILED;
        slot->page |= repack->array->is_compressed ? PAGE_COMPRESSED : 0;
    }
    return UPLOAD_DONE;
}

UploadStatus repack_move(Repack *repack, UploadBudget *upload_budget) {
    PageArray *array = repack->array;
    const UploadStatus allocated = page_array_allocate(array);
    if (allocated != UPLOAD_DONE)
        return allocated;
    bool has_memory = true;
    gl_take_errors(array->driver.gl);
    while (has_memory && *upload_budget > 0 && repack->copied < repack->tiles.count) {
        const RepackedTile *tile = &repack->tiles.items[repack->copied++];
        has_memory =
            page_array_copy(array, tile->image->tiles[tile->tile], tile->slot, upload_budget);
    }
    if (gl_take_errors(array->driver.gl) || !has_memory)
        return UPLOAD_FAILED;
    if (repack->copied < repack->tiles.count)
        return UPLOAD_PAUSED;

    for (size_t i = 0; i < repack->tiles.count; i++) {
        const RepackedTile *tile = &repack->tiles.items[i];
        tile->image->tiles[tile->tile] = tile->slot;
    }
    const ShelfPacker old = array->packer;
    array->packer = repack->packer;
    repack->packer = old;
    page_array_end_resize(array, true);
    return UPLOAD_DONE;
}

void repack_end(Repack *repack, ImageStore *store) {
    if (repack->array && repack->array->resize.layers > 0)
        page_array_end_resize(repack->array, false);
    for (size_t i = 0; i < repack->tiles.count; i++)
        store_release(store, repack->tiles.items[i].image, false);
    memory_free(repack->tiles.items);
    packer_free(&repack->packer);
    *repack = (Repack){0};
}
