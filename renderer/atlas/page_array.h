// An OpenGL texture array whose layers are atlas pages, and the packer that shares them out. These
// calls expect the default pixel unpacking. They change only the active unit's array texture and
// the read framebuffer.
#ifndef RENDERER_ATLAS_PAGE_ARRAY_H
#define RENDERER_ATLAS_PAGE_ARRAY_H

#include "renderer/atlas/layout.h"
#include "renderer/atlas/packer.h"
#include "renderer/atlas/texture_allocator.h"

// This bit of a page's number says that the page is a layer of the compressed array. The bits below
// it are the layer. Compressed pages are BC3 with straight alpha, so a shader multiplies a sample's
// colour by its alpha. The others are RGBA8 with premultiplied alpha.
enum { PAGE_COMPRESSED = MAX_PACKER_PAGES, PAGE_LAYER_MASK = PAGE_COMPRESSED - 1 };

// A resize in progress: the new texture, which replaces the old once the pages are copied into it.
// A zeroed one means that there is none.
typedef struct PageResize {
    uint32_t layers;
    uint32_t texture; // 0 until page_array_allocate is done
    uint32_t page;    // `page` and `row` are the next for page_array_continue_resize to copy
    int32_t row;
    // Owned: the old texture's blocks. They are read back only if the driver cannot copy them.
    uint8_t *blocks[MIP_LEVELS];
} PageResize;

// The slots that these calls take may have PAGE_COMPRESSED or not. Those of `packer` do not.
typedef struct PageArray {
    GlDriver driver;
    TextureAllocator *allocator; // borrowed
    bool is_compressed;
    uint32_t texture; // 0 while there are no layers
    int32_t side;
    uint32_t layers, max_layers;
    ShelfPacker packer;
    uint64_t used_bytes;    // of the images on the pages
    uint64_t changed_bytes; // of those that came or went since a repack was last tried
    PageResize resize;
} PageArray;

// Creates no texture yet. The side is reduced to the largest that the driver allows.
PageArray page_array_create(TextureAllocator *allocator, int32_t side, bool is_compressed);
// Leaves the array without layers. Its packer must be empty.
void page_array_clear(PageArray *array);

static inline uint64_t page_bytes(const PageArray *array) {
    return bytes_with_mips((uint64_t)array->side * array->side, array->is_compressed);
}

static inline uint64_t page_array_bytes(const PageArray *array) {
    return array->layers * page_bytes(array);
}

// Uploads texels or blocks to a rectangle, which is given in texels of that mip level.
void page_array_write(const PageArray *array, uint32_t page, int level, wisp_rect rect,
                      const void *data);

// No page may be written until the resize has ended.
void page_array_begin_resize(PageArray *array, uint32_t layers);
// Gets the resize its texture, unless it has one. It fails if the driver has no memory.
UploadStatus page_array_allocate(PageArray *array);
// Copies a slot of the old texture to one of the same size in the new, and charges the budget. Ask
// OpenGL for its errors afterwards. Returns false if main memory runs out.
bool page_array_copy(PageArray *array, AtlasSlot from, AtlasSlot to, UploadBudget *upload_budget);
// Switches to the new texture, or else abandons it.
void page_array_end_resize(PageArray *array, bool switches);
// If a resize is in progress, allocates the new texture, copies the used rows to the same places in
// it, and ends it. On failure the resize is abandoned.
UploadStatus page_array_continue_resize(PageArray *array, UploadBudget *upload_budget);

#endif
