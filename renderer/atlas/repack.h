// Packs the images of one page array anew, so that they need fewer pages.
//
// A repack first finds each tile a place, tallest first, and then copies the tiles into a new
// texture. Both go a few tiles at a time. The old texture is drawn from until the last is copied,
// and only then do the images' slots change. No image may be added to the store meanwhile.
#ifndef RENDERER_ATLAS_REPACK_H
#define RENDERER_ATLAS_REPACK_H

#include "renderer/atlas/store.h"

typedef struct RepackedTile {
    AtlasImage *image; // the repack holds a reference for each tile
    int32_t tile;
    AtlasSlot slot; // the new one, once the tile is placed
} RepackedTile;

// A zeroed one means that there is none.
typedef struct Repack {
    PageArray *array;
    ShelfPacker packer;
    ARRAY(RepackedTile) tiles;
    size_t placed, copied;
} Repack;

// Returns false if memory runs out. Call repack_end either way.
bool repack_begin(Repack *repack, ImageStore *store, PageArray *array);
// Once it is done, `packer` tells how many pages the images need. It fails if memory runs out.
UploadStatus repack_place(Repack *repack, UploadBudget *upload_budget);
// Copies the tiles into the texture of the array's resize. Once it is done they have moved.
UploadStatus repack_move(Repack *repack, UploadBudget *upload_budget);
// Frees the repack. If the tiles have not moved yet, nothing has changed.
void repack_end(Repack *repack, ImageStore *store);

#endif
