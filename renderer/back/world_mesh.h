// A world's buffers and textures.
#ifndef RENDERER_BACK_WORLD_MESH_H
#define RENDERER_BACK_WORLD_MESH_H

#include "renderer/back/pictures.h"

// Around a surface.
typedef struct SurfaceBounds {
    vec3s center, half_size; // of a box, along each axis
    vec3s normal;            // zero unless the surface is flat
} SurfaceBounds;

static inline bool light_reaches_bounds(const SurfaceBounds *bounds, const wisp_light *light) {
    const vec3s offset = glms_vec3_abs(glms_vec3_sub(vec3_of(light->origin), bounds->center));
    const vec3s gap = glms_vec3_maxv(glms_vec3_sub(offset, bounds->half_size), glms_vec3_zero());
    return glms_vec3_norm2(gap) < light->radius * light->radius;
}

// The mixes of FEATURES_LIGHTING, shifted down to the lowest bits.
enum { LIGHTING_VARIANTS = FEATURES_LIGHTING / FEATURE_LIGHTS + 1 };

typedef struct IndexRange {
    uint32_t first, count;
} IndexRange;

typedef struct WorldMaterial {
    wisp_material_kind kind;
    float opacity;
    GLuint texture, far_sky;          // a sky's two layers
    uint32_t next_frame, frame_count; // in its ring, which may be itself alone
    bool is_drawn;
    IndexRange runs[LIGHTING_VARIANTS]; // in this frame's indices
} WorldMaterial;

// Owns all that it points to.
struct wisp_world {
    GLuint vertex_array, vertex_buffer, lightmap;
    StreamBuffer elements; // of drawn_indices
    int32_t lightmap_width, lightmap_height;
    uint32_t *indices;
    wisp_surface *surfaces;
    SurfaceBounds *surface_bounds; // for each surface
    uint8_t *lighting_variants;    // likewise, in this frame
    WorldMaterial *materials;
    PictureMesh pictures;
    uint32_t surface_count, material_count;
    ARRAY(uint32_t) drawn_indices;   // this frame's, grouped by material
    ARRAY(uint32_t) drawn_materials; // this frame's, in the order first seen
};

// Destroy the world even if this fails.
wisp_status world_mesh_create(wisp_world *world, const RenderBackend *backend,
                              const wisp_world_desc *desc);
void world_mesh_destroy(wisp_world *world, const RenderBackend *backend);

// Fills drawn_indices with the lit surfaces whose extent passes. False when memory runs out.
bool world_select_occluders(wisp_world *world,
                            bool (*passes)(const void *data, const SurfaceBounds *bounds),
                            const void *data);
// Binds the vertices, with drawn_indices as their elements. False if the driver has no room.
bool world_bind_drawn(wisp_world *world, const RenderBackend *backend);

#endif
