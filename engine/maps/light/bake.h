// Bakes the light of a compiled source, with the keys and formulas of ericw-tools.
//
//   light_entities  reads the lights and settings from the entities into a MapLighting
//   bake            looks in the cache, or else picks a quality that fits its budget of rays
//   face_samples    places sample points on each face
//   shading         adds a light to the samples that it reaches
//   ray_packet      traces their shadow rays, many at a time
//   face_light      runs those three for one face, and writes its lightmaps
//
// Bounced light takes a pass beforehand, in which lit surfaces become lights called patches. Faces
// are independent of each other, so they are baked on all cores.
#ifndef ENGINE_MAPS_LIGHT_BAKE_H
#define ENGINE_MAPS_LIGHT_BAKE_H

#include "engine/maps/bsp/bsp_load.h"

// Fills the Bsp's lighting and points its faces into it. A map without lights is left fully lit.
// Returns false if it fails, which it logs, or if the load is cancelled.
bool bake_light(const BspLoad *load);

#endif
