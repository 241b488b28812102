// What baking a face needs to know about the whole map. It does not change while faces are being
// baked, so any number of threads may share it.
#ifndef ENGINE_MAPS_LIGHT_BAKER_H
#define ENGINE_MAPS_LIGHT_BAKER_H

#include "engine/maps/bsp/bsp.h"
#include "engine/maps/light/lights.h"

typedef struct LightBaker {
    const Bsp *bsp;
    const MapLighting *lighting;
    MapLights patches;        // the lit surfaces, which light other surfaces in turn
    ARRAY(uint32_t) casters;  // the models that cast shadows, with the world first
    bool is_preview;          // speed matters more than quality
    int32_t samples_per_side; // a luxel has the square of this many samples
} LightBaker;

// Whether the whole face gets a single sample, as a small face does in a preview.
static inline bool baker_uses_one_sample(const LightBaker *baker, const BspFace *face) {
    return baker->is_preview && MAX(face->luxels[0], face->luxels[1]) <= 3;
}

#endif
