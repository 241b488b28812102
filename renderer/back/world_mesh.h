// A world's buffers and textures.
#ifndef RENDERER_BACK_WORLD_MESH_H
#define RENDERER_BACK_WORLD_MESH_H

#include "renderer/back/pictures.h"

// A surface's axis-aligned bounding box and normal.
typedef struct SurfaceBounds {
    vec3s center, half_size;
    vec3s normal; // zero unless the surface is flat
} SurfaceBounds;

static inline bool light_reaches_bounds(const SurfaceBounds *bounds, const wisp_light *light) {
    return box_is_within(bounds->center, bounds->half_size, vec3_of(light->origin), light->radius);
}

// A lighting variant is a combination of the FEATURES_LIGHTING bits, shifted down to bit 0.
enum { LIGHTING_VARIANTS = FEATURES_LIGHTING / FEATURE_LIGHTS + 1 };

typedef struct IndexRange {
    uint32_t first, count;
} IndexRange;

typedef struct WorldMaterial {
    wisp_material_kind kind;
    float opacity;
    GLuint texture, far_sky;          // `far_sky` is a sky's second layer, and otherwise 0
    uint32_t next_frame, frame_count; // the animation loop; a still material has one frame
    bool is_drawn;
    IndexRange runs[LIGHTING_VARIANTS]; // its ranges of `drawn_indices`, by lighting variant
} WorldMaterial;

// Where a selected surface's indices go.
typedef struct SelectedSurface {
    const IndexRange *run;
    uint32_t offset;    // from the start of the run
    IndexRange indices; // its own, in wisp_world.indices
} SelectedSurface;

// A world owns everything that it points to.
struct wisp_world {
    uint32_t number; // differs from that of the renderer's other worlds, past and present; never 0
    GLuint vertex_array, vertex_buffer, lightmap;
    StreamBuffer elements;  // holds `drawn_indices`, if they were mapped
    GLuint copied_elements; // holds them if they were copied
    int32_t lightmap_width, lightmap_height;
    uint32_t *indices;
    wisp_surface *surfaces;
    SurfaceBounds *surface_bounds; // one for each surface
    WorldMaterial *materials;
    PictureMesh pictures;
    uint32_t surface_count, material_count;
    bool has_clear_materials;
    ARRAY(SelectedSurface) selected;
    ARRAY(uint32_t) drawn_indices;   // the selected indices, grouped by material
    ARRAY(uint32_t) drawn_materials; // the selected materials, in order of first use
};

// The description must be valid. Call world_mesh_destroy even if this fails.
wisp_status world_mesh_create(wisp_world *world, const RenderBackend *backend,
                              const wisp_world_desc *desc);
void world_mesh_destroy(wisp_world *world, const RenderBackend *backend);

// Fills `drawn_indices` with the opaque lit surfaces whose bounds pass the test. Returns false if
// memory runs out.
bool world_select_occluders(wisp_world *world,
                            bool (*passes)(const void *data, const SurfaceBounds *bounds),
                            const void *data);
// Mapping is the fastest way to upload a long list, but waits for a driver that runs in a thread of
// its own. With host_resets_state, only the opaque surfaces are worth that.
typedef enum IndexUpload { UPLOAD_MAPPED, UPLOAD_COPIED } IndexUpload;

// Binds the vertex array, and uploads `drawn_indices` as its elements. Returns false if the driver
// has no memory.
bool world_bind_drawn(wisp_world *world, const RenderBackend *backend, IndexUpload upload);

#endif
