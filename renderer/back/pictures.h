// A world's WISP_MATERIAL_PICTURE surfaces. Their images are packed into one texture array, and
// each vertex carries its image's slot, so any run of these surfaces is one draw call.
#ifndef RENDERER_BACK_PICTURES_H
#define RENDERER_BACK_PICTURES_H

#include "renderer/back/pass.h"

#include <wisp/world.h>

static inline size_t vertex_stride_of(const wisp_world_desc *desc) {
    return desc->vertex_stride ? desc->vertex_stride : sizeof(wisp_vertex);
}

// Returns the vertex that desc->indices[entry] refers to.
static inline const wisp_vertex *vertex_at(const wisp_world_desc *desc, uint32_t entry) {
    return (const void *)((const char *)desc->vertices +
                          desc->indices[entry] * vertex_stride_of(desc));
}

typedef struct PictureMesh {
    GLuint texture, vertex_array, vertex_buffer; // 0 for a world without pictures
    GLint *first_vertices;   // owned; the first vertex of each of the world's surfaces
    ARRAY(GLint) run_firsts; // the run: the vertex ranges that wait to be drawn
    ARRAY(GLsizei) run_counts;
} PictureMesh;

// Call pictures_destroy even if this fails. The caller must check for OpenGL errors.
bool pictures_create(PictureMesh *pictures, const RenderBackend *backend,
                     const wisp_world_desc *desc);
void pictures_destroy(PictureMesh *pictures, const GladGLContext *gl);

// Queues a surface. Returns false if memory runs out.
bool pictures_add_to_run(PictureMesh *pictures, uint32_t surface, uint32_t index_count);
// Draws the queued surfaces, if there are any, and empties the queue. Adds its draw call to *draws.
wisp_status pictures_draw_run(PictureMesh *pictures, RenderBackend *backend, const PassView *pass,
                              Features features, uint32_t *draws);

#endif
