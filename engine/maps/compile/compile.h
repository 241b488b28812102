// Compiles a .map source into a Bsp, in memory. It does the work of Quake's qbsp:
//
//   brush_text     parses each brush into planes and textures
//   brushes        turns those planes into polygons
//   then, for the world and for each brush entity:
//   collision      grows the brushes by the player's box
//   tree           splits space until one brush, or air, fills each leaf
//   portals        finds the polygons where leaves of different contents meet
//   face_polygons  keeps the portals that can be seen, and merges them
//   faces          welds their corners into faces that leave no cracks
//
// The steps share a MapCompiler (compiler.h). No visibility data is computed.
#ifndef ENGINE_MAPS_COMPILE_COMPILE_H
#define ENGINE_MAPS_COMPILE_COMPILE_H

#include "common/reader.h"
#include "engine/maps/bsp/bsp_load.h"

// Fills the Bsp, its textures and the map's entities, but no light. Returns false if it fails,
// which it logs, or if the load is cancelled.
bool compile_source(BspLoad *load, Reader file);

#endif
