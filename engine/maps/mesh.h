// What every kind of map is drawn from.
#ifndef ENGINE_MAPS_MESH_H
#define ENGINE_MAPS_MESH_H

#include "common/array.h"
#include "common/rgba.h"

#include <wisp/world.h>

enum { FULL_LIGHT = 128 }; // in a lightmap

// Owns all that it points to, the materials' pixels too.
typedef struct Mesh {
    ARRAY(wisp_vertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(wisp_surface) surfaces;
    ARRAY(wisp_material) materials;
    Rgba *lightmap; // null for full light
    int32_t lightmap_width, lightmap_height;
} Mesh;

void mesh_free(Mesh *mesh);
// Adds a convex polygon as one surface; its vertices are the last `count`, counterclockwise.
// False when memory runs out.
bool mesh_close_polygon(Mesh *mesh, uint32_t count, uint32_t material);
wisp_world_desc mesh_describe(const Mesh *mesh);

#endif
