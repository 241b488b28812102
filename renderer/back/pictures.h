// A world's WISP_MATERIAL_PICTURE surfaces. Their textures share one array, and each vertex knows
// its place there, so any run of them is one draw.
#ifndef RENDERER_BACK_PICTURES_H
#define RENDERER_BACK_PICTURES_H

#include "renderer/back/pass.h"

#include <wisp/world.h>

static inline size_t vertex_stride_of(const wisp_world_desc *desc) {
    return desc->vertex_stride ? desc->vertex_stride : sizeof(wisp_vertex);
}

// The one that this entry of the indices names.
static inline const wisp_vertex *vertex_at(const wisp_world_desc *desc, uint32_t entry) {
    return (const void *)((const char *)desc->vertices +
                          desc->indices[entry] * vertex_stride_of(desc));
}

typedef struct PictureMesh {
    GLuint texture, vertex_array, vertex_buffer; // 0 for a world without pictures
    GLint *first_vertices;                       // owned; for each of the world's surfaces
    ARRAY(GLint) run_firsts;                     // the surfaces that wait to be drawn
    ARRAY(GLsizei) run_counts;
} PictureMesh;

// Destroy them even if this fails. The caller looks for GL errors.
bool pictures_create(PictureMesh *pictures, const GladGLContext *gl, const wisp_world_desc *desc);
void pictures_destroy(PictureMesh *pictures, const GladGLContext *gl);

// False when memory runs out.
bool pictures_add_to_run(PictureMesh *pictures, uint32_t surface, uint32_t index_count);
// Draws the run, if there is one, and starts a new one. Adds its draw call to *draws.
wisp_status pictures_draw_run(PictureMesh *pictures, RenderBackend *backend, const PassView *pass,
                              uint32_t features, uint32_t *draws);

#endif
