// An optional pass that draws a lightmapped mesh, for a host that has no world renderer of its own.
#ifndef WISP_WORLD_H
#define WISP_WORLD_H

#include <wisp/renderer.h>

// It belongs to the renderer that created it.
typedef struct wisp_world wisp_world;

typedef enum wisp_material_kind {
    WISP_MATERIAL_LIT = 0,    // times the lightmap; alpha marks the texels that glow regardless
    WISP_MATERIAL_FENCE = 1,  // times the lightmap; alpha under a half is a hole
    WISP_MATERIAL_LIQUID = 2, // unlit and rippling
    WISP_MATERIAL_SKY = 3,    // two drifting layers: the left half, by its alpha, over the right
    // A tile of a painted level, in a plane that faces the eye: unlit, blended, with hard texels,
    // and seen from both sides. It neither repeats nor animates, and any number share a draw.
    WISP_MATERIAL_PICTURE = 4,
    // A cube map: six squares, one above the other, for +X, -X, +Y, -Y, +Z and -Z in the world,
    // each turned as OpenGL's face of that name is.
    WISP_MATERIAL_SKY_BOX = 5,
} wisp_material_kind;

typedef struct wisp_material {
    wisp_material_kind kind;
    int32_t width, height; // at least 1
    const uint8_t *pixels; // RGBA, top row first; premultiplied for a fence, a sky or a picture
    // 1 + the material whose texture shows a fifth of a second later; 0 for none. Frames that do
    // not come round to this one within 64 steps do not animate.
    uint32_t next_frame;
    float clearness; // from 0, which is opaque, to 1; skies and pictures ignore it
    uint32_t reserved[6];
} wisp_material;

typedef struct wisp_vertex {
    float position[3];
    float uv[2];       // from the top left; 1 is once across the texture
    float light_uv[2]; // likewise, on the lightmap
} wisp_vertex;

// Triangles that are shown or hidden together. Their fronts wind counterclockwise.
typedef struct wisp_surface {
    uint32_t first_index, index_count; // three indices to a triangle
    uint32_t material;                 // counted from 0
    uint32_t reserved;
} wisp_surface;

// Everything is copied.
typedef struct wisp_world_desc {
    const wisp_vertex *vertices;
    const uint32_t *indices;
    const wisp_surface *surfaces;
    const wisp_material *materials;
    uint32_t vertex_count, index_count, surface_count, material_count;
    const uint8_t *lightmap; // RGBA, where 128 is full light; null for full light everywhere
    int32_t lightmap_width, lightmap_height;
    // Bytes from one vertex to the next, for a host's own vertices that begin with a wisp_vertex: a
    // multiple of 4, up to 2048, or 0 for sizeof(wisp_vertex). The bytes after it are ignored.
    uint32_t vertex_stride;
    uint64_t reserved[8];
} wisp_world_desc;

// WISP_ERROR_ARGUMENT for any index or size out of range. WISP_ERROR_MEMORY if the driver has no
// room, or allows no texture that large.
WISP_API wisp_status wisp_create_world(wisp_renderer *renderer, const wisp_world_desc *desc,
                                       wisp_world **world);
// Destroy a world before its renderer. The world may be null.
WISP_API void wisp_destroy_world(wisp_renderer *renderer, wisp_world *world);

// Replaces whole rows of the lightmap, as light styles need. `rows` is RGBA, from `first_row` on.
WISP_API wisp_status wisp_update_lightmap(wisp_renderer *renderer, wisp_world *world,
                                          int32_t first_row, int32_t row_count,
                                          const uint8_t *rows);

// A list of surfaces holds their places in wisp_world_desc.surfaces. For all of them, in that
// order, pass null with this count.
#define WISP_ALL_SURFACES SIZE_MAX

// Draws the listed surfaces, best given near to far, in the prepared frame's view. It leaves out
// the translucent ones: pictures, and those with a clearness.
WISP_API wisp_status wisp_draw_world(wisp_renderer *renderer, wisp_world *world,
                                     const uint32_t *surfaces, size_t count);

// Stands in for wisp_draw_blended: draws the blended sprites together with the translucent ones
// among the listed surfaces, so pass the same list as to wisp_draw_world. `world` may be null.
//
// Each pixel of a sprite goes behind or before the nearest clear surface. Pictures are drawn in the
// order given, which should be far to near, each after the sprites whose origins are farther than
// it.
WISP_API wisp_status wisp_draw_translucent(wisp_renderer *renderer, wisp_world *world,
                                           const uint32_t *surfaces, size_t count);

#endif
