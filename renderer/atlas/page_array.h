// The texture array that holds the pages: the only OpenGL under sprites/. These calls change the
// active unit's array texture, the read framebuffer and nothing else, and expect default unpacking.
#ifndef RENDERER_ATLAS_PAGE_ARRAY_H
#define RENDERER_ATLAS_PAGE_ARRAY_H

#include "common/rgba.h"
#include "renderer/atlas/packer.h"
#include "renderer/atlas/upload_budget.h"

#include <wisp/sprite.h>

struct GladGLContext;

// The texture that will take over, once the pages are copied into it. Zero is none.
typedef struct PageResize {
    uint32_t texture, layers;
    uint32_t page; // the copying has come to this page and row
    int32_t row;
} PageResize;

typedef struct PageArray {
    const struct GladGLContext *gl;
    uint32_t texture; // 0 while there are no layers
    int32_t side;
    uint32_t layers, max_layers;
    PageResize resize;
} PageArray;

// The side is cut down to what the driver allows.
PageArray page_array_create(const struct GladGLContext *gl, int32_t side);

void page_array_destroy(PageArray *array);

// Makes a successor with that many layers. False if the driver has no room.
bool page_array_begin_resize(PageArray *array, uint32_t layers);
// Copies what the packer uses into the successor, if there is one, which then takes over. Write
// nothing until this is done. If it fails, the successor is given up.
UploadStatus page_array_continue_resize(PageArray *array, const ShelfPacker *packer,
                                        UploadBudget *upload_budget);

// `texels` fills the rectangle, which is in texels of that mip level.
void page_array_write(const PageArray *array, uint32_t page, int level, wisp_rect rect,
                      const Rgba *texels);

#endif
