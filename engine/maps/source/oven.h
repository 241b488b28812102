// Working out the light on one face. Any number of threads may share an oven.
#ifndef ENGINE_MAPS_SOURCE_OVEN_H
#define ENGINE_MAPS_SOURCE_OVEN_H

#include "engine/maps/source/lights.h"

enum { FACE_HEADER_BYTES = 6 }; // two luxels' worth

typedef struct Oven {
    const Bsp *bsp;
    const Lighting *lighting;
    ARRAY(uint32_t) casters; // the models that cast shadows
    int32_t across;          // samples on each side of a luxel
} Oven;

// Gives the face's part of the lighting lump: a header that starts with its styles, and then a
// lightmap for each of them.
Writer oven_bake_face(const Oven *oven, const BspFace *face, uint32_t model);
// About how many rays that takes.
typedef struct RayCount {
    double each_sample, each_luxel;
} RayCount;

RayCount oven_count_rays(const Oven *oven, const BspFace *face);

#endif
