// Turns a Bsp's faces into the surfaces of the map's mesh.
#ifndef ENGINE_MAPS_BSP_FACE_MESH_H
#define ENGINE_MAPS_BSP_FACE_MESH_H

#include "engine/maps/bsp/bsp_load.h"

// Adds one surface for each face. The lightmap must be packed first. Logs a failure.
bool bsp_add_surfaces(const BspLoad *load);
// Moves the surfaces of brush entities to their entities' origins, and empties those that are not
// drawn, which would otherwise still block light. Call it after bsp_place_entities.
void bsp_place_surfaces(const Bsp *bsp, Mesh *mesh);

#endif
