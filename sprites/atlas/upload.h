// The texture array that holds the pages: the only OpenGL under sprites/. These calls change the
// active unit's array texture, the read framebuffer and nothing else, and expect default unpacking.
#ifndef SPRITES_ATLAS_UPLOAD_H
#define SPRITES_ATLAS_UPLOAD_H

#include "common/rgba.h"
#include "sprites/atlas/packer.h"

struct GladGLContext;

typedef struct PageArray {
    const struct GladGLContext *gl;
    uint32_t texture; // 0 while there are no layers
    int32_t side;
    uint32_t layers, max_layers;
} PageArray;

// The side is cut down to what the driver allows.
PageArray page_array_create(const struct GladGLContext *gl, int32_t side);

// Keeps the contents of the first `kept` layers. False, with the array as it was, if the driver
// has no room. Zero layers frees the texture.
bool page_array_resize(PageArray *array, uint32_t layers, uint32_t kept);

// `texels` fills the slot at that mip level.
void page_array_write(const PageArray *array, Slot slot, int level, const Rgba *texels);

// Reads every pending GL error, the host's included: true if there was one.
bool gl_take_errors(const struct GladGLContext *gl);

#endif
