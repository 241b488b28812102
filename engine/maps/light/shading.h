// Adds one light to a face's samples. It works out the level that each sample would get, and casts
// a shadow ray from those for which that is enough to matter.
#ifndef ENGINE_MAPS_LIGHT_SHADING_H
#define ENGINE_MAPS_LIGHT_SHADING_H

#include "engine/maps/light/face_samples.h"

// A quick test that is false only if the light cannot reach the face, whose extent is given.
bool light_may_reach(const MapLight *light, const Bsp *bsp, const BspFace *face, Extent extent);
// Adds the light, multiplied by `strength`, to the lightmap of its style.
void shading_add_light(FaceSamples *samples, const MapLight *light, float strength);

#endif
