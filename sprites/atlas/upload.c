#include "sprites/atlas/upload.h"

#include "sprites/atlas/layout.h"

#include <glad/gl.h>

// A quad has twelve bits for each of its layers.
enum { MOST_LAYERS = 4096 };

bool gl_take_errors(const GladGLContext *gl) {
    enum { MOST_PENDING = 16 }; // a lost context reports errors for ever
    int count = 0;
    while (count < MOST_PENDING && gl->GetError() != GL_NO_ERROR)
        count++;
    return count > 0;
}

PageArray page_array_create(const GladGLContext *gl, int32_t side) {
    GLint max_side = 0, max_layers = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side);
    gl->GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers);
    return (PageArray){.gl = gl,
                       .side = MIN(side, MIN(max_side, MAX_SIDE)) / GRID * GRID,
                       .max_layers = (uint32_t)MIN(max_layers, MOST_LAYERS)};
}

// Leaves it bound; 0 if the driver has no room.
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

// OpenGL 3.3 has no texture-to-texture copy, so each layer is read through a framebuffer.
static void copy_layers_to_bound(const PageArray *array, uint32_t count) {
    const GladGLContext *gl = array->gl;
    GLuint framebuffer = 0;
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    for (int level = 0; level < MIP_LEVELS; level++) {
        for (GLint layer = 0; layer < (GLint)count; layer++) {
            gl->FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array->texture,
                                        level, layer);
            gl->CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, layer, 0, 0,
                                  array->side >> level, array->side >> level);
        }
    }
    gl->DeleteFramebuffers(1, &framebuffer);
}

bool page_array_resize(PageArray *array, uint32_t layers, uint32_t kept) {
    GLuint texture = 0;
    if (layers > 0) {
        texture = layers <= array->max_layers ? allocate_texture(array, layers) : 0;
        if (!texture)
            return false;
        copy_layers_to_bound(array, MIN(kept, MIN(layers, array->layers)));
    }
    array->gl->DeleteTextures(1, &array->texture);
    array->texture = texture;
    array->layers = layers;
    return true;
}

void page_array_write(const PageArray *array, Slot slot, int level, const Rgba *texels) {
    array->gl->BindTexture(GL_TEXTURE_2D_ARRAY, array->texture);
    array->gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, level, slot.x >> level, slot.y >> level,
                             slot.page, slot.width >> level, slot.height >> level, 1, GL_RGBA,
                             GL_UNSIGNED_BYTE, texels);
}
