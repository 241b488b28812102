// Working out the light on one face. Any number of threads may share an oven.
#ifndef ENGINE_MAPS_SOURCE_OVEN_H
#define ENGINE_MAPS_SOURCE_OVEN_H

#include "engine/maps/source/lights.h"

enum { BOUNCE_STRIDE = 4 }; // bounced light is smooth, so it is worked out at every fourth luxel
enum { FACE_HEADER_BYTES = 6 }; // two luxels' worth

typedef struct Oven {
    const Bsp *bsp;
    const Lighting *lighting;
    Lights patches;          // the lit walls, which light others in turn
    ARRAY(uint32_t) casters; // the models that cast shadows
    bool is_rough;           // a face of at most three luxels a side gets one sample in all
    int32_t across;          // samples on each side of a luxel
} Oven;

// Gives the face's part of the lighting lump: a header that starts with its styles, and then a
// lightmap for each of them.
Writer oven_bake_face(const Oven *oven, const BspFace *face, uint32_t model);
// The light that the face passes on, as patches about that far apart. The caller frees them.
Lights oven_find_patches(const Oven *oven, const BspFace *face, float spacing);
// Whether the face gets one sample in all: see `is_rough`.
bool oven_skimps_on(const Oven *oven, const BspFace *face);

typedef struct RayCount {
    double each_sample, each_luxel, each_stride;
} RayCount;

// About how many a bake of the face takes.
RayCount oven_count_rays(const Oven *oven, const BspFace *face);

#endif
