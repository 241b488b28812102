// Allocates the textures of page arrays. That is one call, in which a driver may clear hundreds of
// megabytes, so a large one is left to a worker if the host lends it a shared context.
#ifndef RENDERER_ATLAS_TEXTURE_ALLOCATOR_H
#define RENDERER_ATLAS_TEXTURE_ALLOCATOR_H

#include "renderer/atlas/gl_driver.h"
#include "renderer/atlas/upload_budget.h"
#include "sprites/library/worker_task.h"

// This is GL_COMPRESSED_RGBA_S3TC_DXT5_EXT.
enum { BC3_FORMAT = 0x83F3 };

typedef struct TextureShape {
    int32_t side;
    uint32_t layers;
    bool is_compressed;
} TextureShape;

// To begin, set the first two fields and zero the rest. It may not be moved afterwards.
typedef struct TextureAllocator {
    GlDriver driver;
    const wisp_host *host;
    bool may_defer; // frames are drawn meanwhile, so no call may wait
    bool is_busy;   // a worker was given the task, and its result has not been taken
    WorkerTask task;
    TextureShape shape; // that the task is to allocate
    uint32_t texture;   // the task's result, or 0
} TextureAllocator;

// Gives a new texture to the caller, or fails if the driver has no memory. While a worker has it,
// it returns UPLOAD_PAUSED. Asking for another shape then gives that one up.
UploadStatus texture_allocate(TextureAllocator *allocator, TextureShape shape, uint32_t *texture);
// Deletes a texture that a worker was asked for. Returns false if that would have to wait.
bool texture_allocator_abandon(TextureAllocator *allocator);

#endif
