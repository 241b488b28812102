// The triangles, materials and lightmap that every kind of map is drawn from.
#ifndef ENGINE_MAPS_DATA_MESH_H
#define ENGINE_MAPS_DATA_MESH_H

#include "common/array.h"
#include "common/rgba.h"

#include <wisp/world.h>

enum { FULL_LIGHT = 128 }; // the lightmap value that shows a texture at its own brightness

// A mesh owns everything that it points to, including its materials' pixels.
typedef struct Mesh {
    ARRAY(wisp_vertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(wisp_surface) surfaces;
    ARRAY(wisp_material) materials;
    Rgba *lightmap; // null if the map is fully lit
    int32_t lightmap_width, lightmap_height;
} Mesh;

void mesh_free(Mesh *mesh);
// Adds a surface made of the mesh's last `count` vertices, which must form a convex polygon in
// counterclockwise order. Returns false if memory runs out.
bool mesh_close_polygon(Mesh *mesh, uint32_t count, uint32_t material);
// The mesh as the renderer takes it. The result points into the mesh.
wisp_world_desc mesh_describe(const Mesh *mesh);

#endif
