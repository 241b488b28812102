// Works out the light on one face. Any number of threads may do so at once.
#ifndef ENGINE_MAPS_LIGHT_FACE_LIGHT_H
#define ENGINE_MAPS_LIGHT_FACE_LIGHT_H

#include "engine/maps/light/baker.h"

// Bounced light is smooth, so it is sampled only at every fourth luxel on each axis.
enum { BOUNCE_STRIDE = 4 };
// The header of a face's light is the size of two luxels, so that offsets stay whole luxels.
enum { FACE_HEADER_BYTES = 6 };

// Returns the face's part of the lighting lump: a header that starts with its styles, and then a
// lightmap for each of them. The caller frees it.
Writer face_light_bake(const LightBaker *baker, const BspFace *face, uint32_t model);
// Returns the light that the face reflects, as patches about `spacing` units apart. The caller
// frees the items.
MapLights face_light_find_patches(const LightBaker *baker, const BspFace *face, float spacing);

// The rays that a face needs for each sample, for each luxel and for each sample of bounced light.
typedef struct RayCount {
    double each_sample, each_luxel, each_stride;
} RayCount;

// Estimates the cost of baking the face.
RayCount face_light_count_rays(const LightBaker *baker, const BspFace *face);

#endif
