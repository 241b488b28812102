// The OpenGL texture array whose layers are the atlas pages. These calls expect the default pixel
// unpacking. They change only the active unit's array texture and the read framebuffer.
#ifndef RENDERER_ATLAS_PAGE_ARRAY_H
#define RENDERER_ATLAS_PAGE_ARRAY_H

#include "common/rgba.h"
#include "renderer/atlas/packer.h"
#include "renderer/atlas/upload_budget.h"

#include <wisp/sprite.h>

struct GladGLContext;

// This bit of a page's number says that the page is a layer of the compressed array. The bits below
// it are the layer. Compressed pages are BC3 with straight alpha, so a shader multiplies a sample's
// colour by its alpha. The others are RGBA8 with premultiplied alpha.
enum { PAGE_COMPRESSED = 1 << 11, PAGE_LAYER_MASK = PAGE_COMPRESSED - 1 };

// A resize in progress: the new texture, which replaces the old once the pages are copied into it.
// A zeroed one means that there is none.
typedef struct PageResize {
    uint32_t texture, layers;
    uint32_t page; // `page` and `row` are the next to be copied
    int32_t row;
} PageResize;

typedef struct PageArray {
    const struct GladGLContext *gl;
    uint32_t texture; // 0 while there are no layers
    int32_t side;
    uint32_t layers, max_layers;
    PageResize resize;
} PageArray;

// Creates no texture yet. The side is reduced to the largest that the driver allows.
PageArray page_array_create(const struct GladGLContext *gl, int32_t side);

void page_array_destroy(PageArray *array);

// Allocates the new texture. Returns false if the driver has no memory.
bool page_array_begin_resize(PageArray *array, uint32_t layers);
// If a resize is in progress, copies the used rows to the new texture and then switches to it. No
// page may be written until this is done. On failure the resize is abandoned.
UploadStatus page_array_continue_resize(PageArray *array, const ShelfPacker *packer,
                                        UploadBudget *upload_budget);

// Uploads `texels` to a rectangle, which is given in texels of that mip level.
void page_array_write(const PageArray *array, uint32_t page, int level, wisp_rect rect,
                      const Rgba *texels);

#endif
