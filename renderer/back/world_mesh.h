// A world's buffers and textures.
#ifndef RENDERER_BACK_WORLD_MESH_H
#define RENDERER_BACK_WORLD_MESH_H

#include "renderer/back/pictures.h"

// Around a surface.
typedef struct Extent {
    vec3s center, reach; // of a box, along each axis
    vec3s normal;        // zero unless the surface is flat
} Extent;

static inline bool extent_is_lit_by(const Extent *extent, const wisp_light *light) {
    const vec3s offset = glms_vec3_abs(glms_vec3_sub(vec3_of(light->origin), extent->center));
    const vec3s gap = glms_vec3_maxv(glms_vec3_sub(offset, extent->reach), glms_vec3_zero());
    return glms_vec3_norm2(gap) < light->radius * light->radius;
}

// The mixes of FEATURES_LIGHTING, shifted down to the lowest bits.
enum { SHADINGS = FEATURES_LIGHTING / FEATURE_LIGHTS + 1 };

typedef struct Run {
    uint32_t first, count;
} Run;

typedef struct Material {
    wisp_material_kind kind;
    float opacity;
    GLuint texture, far_sky;          // a sky's two layers
    uint32_t next_frame, frame_count; // in its ring, which may be itself alone
    bool is_drawn;
    Run runs[SHADINGS]; // in this frame's indices
} Material;

// Owns all that it points to.
struct wisp_world {
    GLuint vertex_array, vertex_buffer, lightmap;
    Stream elements; // of drawn_indices
    int32_t lightmap_width, lightmap_height;
    uint32_t *indices;
    wisp_surface *surfaces;
    Extent *extents;   // for each surface
    uint8_t *shadings; // likewise, in this frame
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

// Fills drawn_indices with the lit surfaces whose extent passes. False when memory runs out.
bool world_select_blockers(wisp_world *world,
                           bool (*passes)(const void *data, const Extent *extent),
                           const void *data);
// Binds the vertices, with drawn_indices as their elements. False if the driver has no room.
bool world_bind_drawn(wisp_world *world, const Backend *backend);

#endif
