// A world's buffers and textures.
#ifndef RENDERER_BACK_WORLD_MESH_H
#define RENDERER_BACK_WORLD_MESH_H

#include "renderer/back/pictures.h"

typedef struct Material {
    wisp_material_kind kind;
    float opacity;
    GLuint texture, far_sky;           // a sky's two layers
    uint32_t next_frame, frame_count;  // in its ring, which may be itself alone
    uint32_t first_drawn, drawn_count; // its run in this frame's indices
} Material;

// Owns all that it points to.
struct wisp_world {
    GLuint vertex_array, vertex_buffer, index_buffer, lightmap;
    int32_t lightmap_width, lightmap_height;
    uint32_t *indices;
    wisp_surface *surfaces;
    vec4s *spheres; // around each surface: centre and radius
    Material *materials;
    Pictures pictures;
    uint32_t surface_count, material_count;
    ARRAY(uint32_t) drawn_indices;   // this frame's, grouped by material
    ARRAY(uint32_t) drawn_materials; // this frame's, in the order first seen
};

// Destroy the world even if this fails.
wisp_status world_mesh_create(wisp_world *world, const Backend *backend,
                              const wisp_world_desc *desc);
void world_mesh_destroy(wisp_world *world, const Backend *backend);

// Fills drawn_indices with the lit surfaces whose sphere passes. False when memory runs out.
bool world_select_blockers(wisp_world *world, bool (*passes)(const void *data, vec4s sphere),
                           const void *data);
// Binds the vertices, with drawn_indices as their elements.
void world_bind_drawn(const wisp_world *world, const Backend *backend);

#endif
