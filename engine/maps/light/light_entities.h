// Reads a map's lights and light settings from its entities, with the keys of ericw-tools or of
// Half-Life's compiler.
#ifndef ENGINE_MAPS_LIGHT_LIGHT_ENTITIES_H
#define ENGINE_MAPS_LIGHT_LIGHT_ENTITIES_H

#include "engine/maps/bsp/bsp_load.h"
#include "engine/maps/light/lights.h"

// Fills a zeroed MapLighting. If there are too many lights, it logs that and returns false. The
// caller frees the lighting either way.
bool lighting_read(MapLighting *lighting, const BspLoad *load);

#endif
