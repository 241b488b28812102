#include "renderer/atlas/page_array.h"

#include "renderer/atlas/gl_errors.h"
#include "renderer/atlas/layout.h"

#include <assert.h>
#include <glad/gl.h>

PageArray page_array_create(const GladGLContext *gl, int32_t side) {
    GLint max_side = 0, max_layers = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side);
    gl->GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers);
    return (PageArray){.gl = gl,
                       .side = MIN(side, MIN(max_side, MAX_SIDE)) / ATLAS_GRID * ATLAS_GRID,
                       .max_layers = (uint32_t)MIN(max_layers, PAGE_LAYER_MASK + 1)};
}

// Returns the new texture and leaves it bound, or returns 0 if the driver has no memory.
static GLuint allocate_texture(const PageArray *array, uint32_t layers) {
    const GladGLContext *gl = array->gl;
    GLuint texture = 0;
    gl_take_errors(gl);
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, MIP_LEVELS - 1);
    for (int level = 0; level < MIP_LEVELS; level++)
        gl->TexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, array->side >> level,
                       array->side >> level, (GLsizei)layers, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    if (gl_take_errors(gl)) {
        gl->DeleteTextures(1, &texture);
        return 0;
    }
    if (gl->KHR_debug)
        gl->ObjectLabel(GL_TEXTURE, texture, -1, "wisp sprite pages");
    return texture;
}

void page_array_destroy(PageArray *array) {
    array->gl->DeleteTextures(1, &array->texture);
    array->gl->DeleteTextures(1, &array->resize.texture);
}

bool page_array_begin_resize(PageArray *array, uint32_t layers) {
    assert(!array->resize.texture);
    array->resize =
        (PageResize){.texture = layers <= array->max_layers ? allocate_texture(array, layers) : 0,
                     .layers = layers};
    return array->resize.texture != 0;
}

// OpenGL 3.3 has no copy between textures, so the rows are read through a framebuffer. A driver
// that deferred the allocation may report only now that it has no memory.
static bool copy_rows(const PageArray *array, int32_t count) {
    const GladGLContext *gl = array->gl;
    const PageResize *to = &array->resize;
    GLuint framebuffer = 0;
    gl_take_errors(gl);
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, to->texture);
    for (int level = 0; level < MIP_LEVELS; level++) {
        gl->FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array->texture,
                                    level, (GLint)to->page);
        gl->CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, to->row >> level, (GLint)to->page, 0,
                              to->row >> level, array->side >> level, count >> level);
    }
    gl->DeleteFramebuffers(1, &framebuffer);
    return !gl_take_errors(gl);
}

UploadStatus page_array_continue_resize(PageArray *array, const ShelfPacker *packer,
                                        UploadBudget *upload_budget) {
    // The driver does the copy alone, so it costs less than an upload of as many texels.
    enum { COST_DIVISOR = 4 };
    const int64_t band_bytes =
        (int64_t)bytes_with_mips((uint64_t)array->side * ATLAS_GRID) / COST_DIVISOR;
    PageResize *to = &array->resize;
    if (!to->texture)
        return UPLOAD_DONE;
    for (; to->page < MIN(array->layers, to->layers); to->page++, to->row = 0) {
        for (const int32_t end = packer_rows_used(packer, to->page); to->row < end;) {
            if (*upload_budget <= 0)
                return UPLOAD_PAUSED;
            const int32_t rows =
                ATLAS_GRID * spend_on_rows(upload_budget, (end - to->row) / ATLAS_GRID, band_bytes);
            if (!copy_rows(array, rows)) {
                array->gl->DeleteTextures(1, &to->texture);
                *to = (PageResize){0};
                return UPLOAD_FAILED;
            }
            to->row += rows;
        }
    }
    array->gl->DeleteTextures(1, &array->texture);
    array->texture = to->texture;
    array->layers = to->layers;
    *to = (PageResize){0};
    return UPLOAD_DONE;
}

void page_array_write(const PageArray *array, uint32_t page, int level, wisp_rect rect,
                      const Rgba *texels) {
    assert(page < array->layers && !array->resize.texture);
    array->gl->BindTexture(GL_TEXTURE_2D_ARRAY, array->texture);
    array->gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, level, rect.x, rect.y, (GLint)page, rect.width,
                             rect.height, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}
