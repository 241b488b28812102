// Allocates and deletes the textures of page arrays. Each is one call, in which a driver may clear
// or unmap hundreds of megabytes, so a large one is left to a worker if the host lends it a shared
// context.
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
    TextureShape shape; // that the task is to allocate; no layers if it only deletes
    uint32_t texture;   // the task's result, or 0
    uint32_t to_delete; // the texture that the task is to delete, or 0
    uint32_t released;  // a texture that waits to become `to_delete`, or 0
} TextureAllocator;

// Gives a new texture to the caller, or fails if the driver has no memory. While a worker has it,
// it returns UPLOAD_PAUSED. Asking for another shape then gives that one up.
UploadStatus texture_allocate(TextureAllocator *allocator, TextureShape shape, uint32_t *texture);
// The same, always on this thread. Returns 0 if the driver has no memory.
uint32_t texture_allocate_now(const TextureAllocator *allocator, TextureShape shape);
// Takes back a texture, or 0. A large one becomes `released`, which the caller then unbinds from
// every unit. It changes the active unit's array texture.
void texture_release(TextureAllocator *allocator, TextureShape shape, uint32_t texture);
// Starts to delete `released`. A frame should have been drawn without that texture, because a
// driver keeps the memory for as long as the drawing thread's last draw refers to it.
void texture_allocator_continue(TextureAllocator *allocator);
// Deletes a texture that a worker was asked for. Returns false until that, and the deletion of
// every released texture, is done.
bool texture_allocator_abandon(TextureAllocator *allocator);

#endif
