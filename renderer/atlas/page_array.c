#include "renderer/atlas/page_array.h"

#include "common/allocator.h"
#include "renderer/atlas/gl_errors.h"

#include <assert.h>
#include <glad/gl.h>

typedef void(GLAD_API_PTR *CopyImageCall)(GLuint, GLenum, GLint, GLint, GLint, GLint, GLuint,
                                          GLenum, GLint, GLint, GLint, GLint, GLsizei, GLsizei,
                                          GLsizei);

PageArray page_array_create(TextureAllocator *allocator, int32_t side, bool is_compressed) {
    const GlDriver driver = allocator->driver;
    GLint max_side = 0, max_layers = 0;
    driver.gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side);
    driver.gl->GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers);
    side = MIN(side, MIN(max_side, MAX_SIDE)) / ATLAS_GRID * ATLAS_GRID;
    return (PageArray){.driver = driver,
                       .allocator = allocator,
                       .is_compressed = is_compressed,
                       .side = side,
                       .max_layers = (uint32_t)MIN(max_layers, MAX_PACKER_PAGES),
                       .packer.side = side};
}

static TextureShape shape_with(const PageArray *array, uint32_t layers) {
    return (TextureShape){array->side, layers, array->is_compressed};
}

void page_array_clear(PageArray *array) {
    assert(array->used_bytes == 0);
    page_array_end_resize(array, false);
    texture_release(array->allocator, shape_with(array, array->layers), array->texture);
    array->texture = array->layers = 0;
    packer_free(&array->packer);
    array->packer = (ShelfPacker){.side = array->side};
}

static void write_blocks(const PageArray *array, uint32_t page, int level, wisp_rect rect,
                         const void *blocks) {
    array->driver.gl->CompressedTexSubImage3D(
        GL_TEXTURE_2D_ARRAY, level, rect.x, rect.y, (GLint)(page & PAGE_LAYER_MASK), rect.width,
        rect.height, 1, BC3_FORMAT, (GLsizei)texel_bytes((uint64_t)rect.width * rect.height, true),
        blocks);
}

void page_array_write(const PageArray *array, uint32_t page, int level, wisp_rect rect,
                      const void *data) {
    const GladGLContext *gl = array->driver.gl;
    assert((page & PAGE_LAYER_MASK) < array->layers && array->resize.layers == 0);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, array->texture);
    if (array->is_compressed)
        write_blocks(array, page, level, rect, data);
    else
        gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, level, rect.x, rect.y, (GLint)page, rect.width,
                          rect.height, 1, GL_RGBA, GL_UNSIGNED_BYTE, data);
}

void page_array_begin_resize(PageArray *array, uint32_t layers) {
    assert(array->resize.layers == 0 && layers > 0);
    array->resize = (PageResize){.layers = layers};
}

UploadStatus page_array_allocate(PageArray *array) {
    PageResize *resize = &array->resize;
    if (resize->layers > array->max_layers)
        return UPLOAD_FAILED;
    const TextureShape shape = shape_with(array, resize->layers);
    return resize->texture ? UPLOAD_DONE
                           : texture_allocate(array->allocator, shape, &resize->texture);
}

void page_array_end_resize(PageArray *array, bool switches) {
    PageResize *resize = &array->resize;
    texture_release(array->allocator, shape_with(array, switches ? array->layers : resize->layers),
                    switches ? array->texture : resize->texture);
    if (switches) {
        array->texture = resize->texture;
        array->layers = resize->layers;
    }
    for (int level = 0; level < MIP_LEVELS; level++)
        memory_free(resize->blocks[level]);
    *resize = (PageResize){0};
}

static wisp_rect rect_at_level(AtlasSlot slot, int level) {
    return (wisp_rect){slot.x >> level, slot.y >> level, slot.width >> level, slot.height >> level};
}

static void copy_directly(const PageArray *array, AtlasSlot from, AtlasSlot to) {
    const CopyImageCall copy_image = (CopyImageCall)array->driver.copy_image;
    for (int level = 0; level < MIP_LEVELS; level++) {
        const wisp_rect source = rect_at_level(from, level), target = rect_at_level(to, level);
        copy_image(array->texture, GL_TEXTURE_2D_ARRAY, level, source.x, source.y, from.page,
                   array->resize.texture, GL_TEXTURE_2D_ARRAY, level, target.x, target.y, to.page,
                   source.width, source.height, 1);
    }
}

static void copy_through_framebuffer(const PageArray *array, AtlasSlot from, AtlasSlot to) {
    const GladGLContext *gl = array->driver.gl;
    GLuint framebuffer = 0;
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, array->resize.texture);
    for (int level = 0; level < MIP_LEVELS; level++) {
        const wisp_rect source = rect_at_level(from, level), target = rect_at_level(to, level);
        gl->FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array->texture,
                                    level, from.page);
        gl->CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, target.x, target.y, to.page, source.x,
                              source.y, source.width, source.height);
    }
    gl->DeleteFramebuffers(1, &framebuffer);
}

// OpenGL 3.3 reads a compressed texture only a whole level at a time.
static bool read_back_level(PageArray *array, int level) {
    const GladGLContext *gl = array->driver.gl;
    const uint64_t side = (uint64_t)array->side >> level;
    array->resize.blocks[level] = memory_allocate(texel_bytes(side * side * array->layers, true));
    if (!array->resize.blocks[level])
        return false;
    GLint hosts_buffer = 0;
    gl->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &hosts_buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, array->texture);
    gl->GetCompressedTexImage(GL_TEXTURE_2D_ARRAY, level, array->resize.blocks[level]);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)hosts_buffer);
    return true;
}

// A compressed texture cannot be attached to a framebuffer.
static bool copy_through_memory(PageArray *array, AtlasSlot from, AtlasSlot to) {
    for (int level = 0; level < MIP_LEVELS; level++) {
        if (!array->resize.blocks[level] && !read_back_level(array, level))
            return false;
        const wisp_rect source = rect_at_level(from, level), target = rect_at_level(to, level);
        const uint64_t side = (uint64_t)array->side >> level;
        array->driver.gl->BindTexture(GL_TEXTURE_2D_ARRAY, array->resize.texture);
        for (int32_t y = 0; y < source.height; y += BLOCK_SIDE) {
            const uint64_t before =
                (from.page * side + source.y + y) * side + (uint64_t)source.x * BLOCK_SIDE;
            write_blocks(array, to.page, level,
                         (wisp_rect){target.x, target.y + y, source.width, BLOCK_SIDE},
                         array->resize.blocks[level] + texel_bytes(before, true));
        }
    }
    return true;
}

// The driver does a copy alone, so it costs less than an upload of as many texels.
static UploadBudget copy_cost(const PageArray *array, int32_t width, int32_t height) {
    enum { COST_DIVISOR = 2 };
    return (UploadBudget)bytes_with_mips((uint64_t)width * height, array->is_compressed) /
           COST_DIVISOR;
}

bool page_array_copy(PageArray *array, AtlasSlot from, AtlasSlot to, UploadBudget *upload_budget) {
    *upload_budget -= copy_cost(array, from.width, from.height) + (int64_t)MIP_LEVELS * CALL_COST;
    from.page &= PAGE_LAYER_MASK;
    to.page &= PAGE_LAYER_MASK;
    if (array->driver.copy_image)
        copy_directly(array, from, to);
    else if (!array->is_compressed)
        copy_through_framebuffer(array, from, to);
    else
        return copy_through_memory(array, from, to);
    return true;
}

static UploadStatus copy_used_rows(PageArray *array, UploadBudget *upload_budget) {
    const int32_t band = array->is_compressed ? COMPRESSED_GRID : ATLAS_GRID;
    PageResize *to = &array->resize;
    for (; to->page < MIN(array->layers, to->layers); to->page++, to->row = 0) {
        for (const int32_t end = packer_rows_used(&array->packer, to->page); to->row < end;) {
            if (*upload_budget <= 0)
                return UPLOAD_PAUSED;
            const int32_t rows = band * affordable_rows(*upload_budget, (end - to->row) / band,
                                                        copy_cost(array, array->side, band));
            const AtlasSlot slot = {(uint16_t)to->page, 0, (uint16_t)to->row, (uint16_t)array->side,
                                    (uint16_t)rows};
            if (!page_array_copy(array, slot, slot, upload_budget))
                return UPLOAD_FAILED;
            to->row += rows;
        }
    }
    return UPLOAD_DONE;
}

UploadStatus page_array_continue_resize(PageArray *array, UploadBudget *upload_budget) {
    if (array->resize.layers == 0)
        return UPLOAD_DONE;
    UploadStatus status = page_array_allocate(array);
    if (status == UPLOAD_DONE) {
        gl_take_errors(array->driver.gl);
        status = copy_used_rows(array, upload_budget);
        // A driver that deferred the allocation may report only now that it has no memory.
        status = gl_take_errors(array->driver.gl) ? UPLOAD_FAILED : status;
    }
    if (status != UPLOAD_PAUSED)
        page_array_end_resize(array, status == UPLOAD_DONE);
    return status;
}
