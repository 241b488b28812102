#include "renderer/atlas/texture_allocator.h"

#include "renderer/atlas/gl_errors.h"
#include "renderer/atlas/layout.h"

#include <glad/gl.h>

enum { BYTES_WORTH_A_WORKER = 8 << 20 };

typedef void(GLAD_API_PTR *TexStorageCall)(GLenum, GLsizei, GLenum, GLsizei, GLsizei, GLsizei);

// Returns 0 if the driver has no memory. `tex_storage` may be null.
static GLuint create_texture(const GladGLContext *gl, TexStorageCall tex_storage,
                             TextureShape shape) {
    const GLenum format = shape.is_compressed ? BC3_FORMAT : GL_RGBA8;
    GLuint texture = 0;
    gl_take_errors(gl);
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, MIP_LEVELS - 1);
    if (tex_storage)
        tex_storage(GL_TEXTURE_2D_ARRAY, MIP_LEVELS, format, shape.side, shape.side,
                    (GLsizei)shape.layers);
    for (int level = 0; !tex_storage && level < MIP_LEVELS; level++)
        gl->TexImage3D(GL_TEXTURE_2D_ARRAY, level, (GLint)format, shape.side >> level,
                       shape.side >> level, (GLsizei)shape.layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       NULL);
    if (gl_take_errors(gl)) {
        gl->DeleteTextures(1, &texture);
        return 0;
    }
    if (gl->KHR_debug)
        gl->ObjectLabel(GL_TEXTURE, texture, -1,
                        shape.is_compressed ? "wisp compressed pages" : "wisp sprite pages");
    return texture;
}

uint32_t texture_allocate_now(const TextureAllocator *allocator, TextureShape shape) {
    return create_texture(allocator->driver.gl, NULL, shape);
}

static void delete_now(const TextureAllocator *allocator, uint32_t *texture) {
    allocator->driver.gl->DeleteTextures(1, texture);
    *texture = 0;
}

// During glTexImage3D, Mesa holds a lock that stops every sharing context from drawing. During
// glTexStorage3D it does not.
static void run_on_worker(void *data) {
    TextureAllocator *allocator = data;
    const GlDriver *driver = &allocator->driver;
    if (!driver->use_shared_context(driver->user, true))
        return;
    delete_now(allocator, &allocator->to_delete);
    if (allocator->shape.layers > 0)
        allocator->texture =
            create_texture(driver->gl, (TexStorageCall)driver->tex_storage, allocator->shape);
    driver->gl->BindTexture(GL_TEXTURE_2D_ARRAY, 0);
    driver->gl->Finish();
    driver->use_shared_context(driver->user, false);
}

// Returns false if the worker has yet to end. The host may run a job that it is asked to finish on
// this thread, so the task is claimed first.
static bool collect(TextureAllocator *allocator) {
    if (!allocator->may_defer) {
        worker_task_claim(&allocator->task);
        worker_task_await(&allocator->task);
    }
    allocator->is_busy = !worker_task_poll(&allocator->task);
    if (!allocator->is_busy)
        delete_now(allocator, &allocator->to_delete);
    return !allocator->is_busy;
}

// Returns false if the worker has yet to end.
static bool abandon_task(TextureAllocator *allocator) {
    if (!allocator->is_busy)
        return true;
    if (!collect(allocator))
        return false;
    texture_release(allocator, allocator->shape, allocator->texture);
    return true;
}

bool texture_allocator_abandon(TextureAllocator *allocator) {
    if (!allocator->may_defer)
        delete_now(allocator, &allocator->released);
    return abandon_task(allocator) && !allocator->released;
}

static bool is_worth_a_worker(const TextureAllocator *allocator, TextureShape shape) {
    const uint64_t texels = (uint64_t)shape.side * shape.side * shape.layers;
    return allocator->may_defer && allocator->driver.use_shared_context &&
           bytes_with_mips(texels, shape.is_compressed) >= BYTES_WORTH_A_WORKER;
}

static bool start_worker(TextureAllocator *allocator, TextureShape shape) {
    allocator->shape = shape;
    allocator->texture = 0;
    worker_task_init(&allocator->task, allocator->host, run_on_worker, allocator);
    return allocator->is_busy = worker_task_offer(&allocator->task);
}

UploadStatus texture_allocate(TextureAllocator *allocator, TextureShape shape, uint32_t *texture) {
    *texture = 0;
    if (allocator->is_busy && allocator->shape.layers == shape.layers &&
        allocator->shape.is_compressed == shape.is_compressed) {
        if (!collect(allocator))
            return UPLOAD_PAUSED;
        *texture = allocator->texture;
    } else if (!texture_allocator_abandon(allocator) ||
               (is_worth_a_worker(allocator, shape) && start_worker(allocator, shape))) {
        return UPLOAD_PAUSED;
    }
    if (!*texture) // also after a worker's failure, which may have been that of its context
        *texture = texture_allocate_now(allocator, shape);
    return *texture ? UPLOAD_DONE : UPLOAD_FAILED;
}

// Mesa keeps a view of a texture for each context that has drawn it, and leaves the memory for that
// context to free. A change of the swizzle drops the views now.
void texture_release(TextureAllocator *allocator, TextureShape shape, uint32_t texture) {
    const GladGLContext *gl = allocator->driver.gl;
    if (!texture || allocator->released || !is_worth_a_worker(allocator, shape)) {
        delete_now(allocator, &texture);
        return;
    }
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_SWIZZLE_R, GL_ZERO);
    allocator->released = texture;
}

void texture_allocator_continue(TextureAllocator *allocator) {
    if (allocator->is_busy && allocator->shape.layers == 0)
        collect(allocator);
    if (!allocator->released || allocator->is_busy)
        return;
    allocator->to_delete = allocator->released;
    allocator->released = 0;
    allocator->driver.gl->Flush(); // so that no queued call names the texture after its deletion
    if (!allocator->may_defer || !start_worker(allocator, (TextureShape){0}))
        delete_now(allocator, &allocator->to_delete);
}
