// An optional pass that draws a lightmapped mesh, for a host that has no world renderer of its own.
#ifndef WISP_WORLD_H
#define WISP_WORLD_H

#include <wisp/renderer.h>

// A mesh with its textures and lightmap. It can be used only with the renderer that created it.
typedef struct wisp_world wisp_world;

// How a material is shaded.
typedef enum wisp_material_kind {
    WISP_MATERIAL_LIT = 0,    // lightmapped; alpha marks the texels that glow without light
    WISP_MATERIAL_FENCE = 1,  // lightmapped; a texel with alpha under a half is a hole
    WISP_MATERIAL_LIQUID = 2, // unlit and rippling
    WISP_MATERIAL_SKY = 3,    // two scrolling layers: the left half is blended over the right
    // A tile of a painted level, in a plane that faces the eye. It is unlit, blended, unfiltered
    // and visible from both sides. It neither repeats nor animates, and any number share a draw
    // call.
    WISP_MATERIAL_PICTURE = 4,
    // A cube map. The image is six squares from top to bottom, for +X, -X, +Y, -Y, +Z and -Z in the
    // world. Each is oriented as OpenGL's cube face of that name is.
    WISP_MATERIAL_SKY_BOX = 5,
} wisp_material_kind;

// A texture, and the way that surfaces with it are shaded.
typedef struct wisp_material {
    wisp_material_kind kind;
    int32_t width, height; // at least 1
    const uint8_t *pixels; // RGBA, top row first; premultiplied for a fence, a sky or a picture
    // For an animated texture, 1 plus the index of the material whose texture shows a fifth of a
    // second later; otherwise 0. The frames must lead back to this one within 64 steps, or the
    // material does not animate.
    uint32_t next_frame;
    float clearness; // from 0, which is opaque, to 1; skies and pictures ignore it
    uint32_t reserved[6];
} wisp_material;

// A vertex of the world's mesh.
typedef struct wisp_vertex {
    float position[3];
    float uv[2];       // texture coordinates from the top left; 1 is once across
    float light_uv[2]; // the same for the lightmap
} wisp_vertex;

// A range of triangles that are shown or hidden together. Their front faces wind counterclockwise.
typedef struct wisp_surface {
    uint32_t first_index, index_count; // three indices to a triangle
    uint32_t material;                 // an index into wisp_world_desc.materials
    uint32_t reserved;
} wisp_surface;

// The parameters of wisp_create_world, which copies all of the data.
typedef struct wisp_world_desc {
    const wisp_vertex *vertices;
    const uint32_t *indices;
    const wisp_surface *surfaces;
    const wisp_material *materials;
    uint32_t vertex_count, index_count, surface_count, material_count;
    const uint8_t *lightmap; // RGBA, where 128 is full light; null for full light everywhere
    int32_t lightmap_width, lightmap_height;
    // The bytes from one vertex to the next, for a host whose own vertices begin with a
    // wisp_vertex. It is a multiple of 4 up to 2048, or 0 for sizeof(wisp_vertex). The bytes after
    // each wisp_vertex are ignored.
    uint32_t vertex_stride;
    uint64_t reserved[8];
} wisp_world_desc;

// Uploads a world. It returns WISP_ERROR_ARGUMENT if any index or size is out of range, or if the
// surfaces have more than INT32_MAX indices in all. It returns WISP_ERROR_MEMORY if the driver has
// no memory or allows no texture that large.
WISP_API wisp_status wisp_create_world(wisp_renderer *renderer, const wisp_world_desc *desc,
                                       wisp_world **world);
// Frees a world, which may be null. Destroy a world before its renderer.
WISP_API void wisp_destroy_world(wisp_renderer *renderer, wisp_world *world);

// Replaces whole rows of the lightmap, as light styles need. `rows` is RGBA, from `first_row` on.
WISP_API wisp_status wisp_update_lightmap(wisp_renderer *renderer, wisp_world *world,
                                          int32_t first_row, int32_t row_count,
                                          const uint8_t *rows);

// A list of surfaces holds indices into wisp_world_desc.surfaces. To draw all of them in that
// order, pass a null list with this count.
#define WISP_ALL_SURFACES SIZE_MAX

// Draws the listed surfaces in the prepared frame's view. It is fastest if they are listed near to
// far. It leaves out the translucent ones, which are pictures and those with a clearness.
WISP_API wisp_status wisp_draw_world(wisp_renderer *renderer, wisp_world *world,
                                     const uint32_t *surfaces, size_t count);

// Replaces wisp_draw_blended for a host that uses wisp_draw_world. It draws the blended sprites
// together with the translucent surfaces in the list, so pass the same list to both calls. `world`
// may be null.
//
// Each pixel of a sprite is drawn behind or in front of the nearest surface that has a clearness.
// Pictures are drawn in the list's order, which should be far to near. Each is drawn after the
// sprites whose origins are farther away than it is.
WISP_API wisp_status wisp_draw_translucent(wisp_renderer *renderer, wisp_world *world,
                                           const uint32_t *surfaces, size_t count);

#endif
