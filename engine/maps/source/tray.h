// A face in the oven: the points at which its light is sampled, and the light gathered so far.
#ifndef ENGINE_MAPS_SOURCE_TRAY_H
#define ENGINE_MAPS_SOURCE_TRAY_H

#include "engine/maps/source/oven.h"

enum { DIRT_RAYS = 48 };
static const float LIFT = 0.25F; // of a sample off its face, and of a ray's end off its light

typedef struct Sample {
    vec3s point;
    uint32_t luxel;
    uint32_t turn; // its number among the luxel's samples
    float weight;  // its share of the luxel, less what dirt takes
} Sample;

// One style's light on a face.
typedef struct Glow {
    uint32_t style;
    float strength; // in all, to choose between styles
    vec3s *luxels;
} Glow;

typedef struct Tray {
    const Oven *oven;
    const BspFace *face;
    vec3s normal;
    Extent extent;
    size_t luxel_count;
    ARRAY(Sample) samples;  // without those that are inside walls
    uint8_t *sample_counts; // of each luxel
    vec3s *least;           // of each luxel
    ARRAY(Glow) glows;      // the first is the steady one
} Tray;

// It has no samples yet.
Tray tray_make(const Oven *oven, const BspFace *face, size_t luxels);
void tray_free(Tray *tray);

// Puts `across` by `across` samples on each of the face's luxels, which are `units` wide.
void tray_place_samples(Tray *tray, float units, int32_t across);
// Shares each luxel out among its samples, and darkens corners by how near the walls are.
void tray_weigh_samples(Tray *tray);

// Finds or adds it; adding one moves the others.
Glow *tray_glow(Tray *tray, uint32_t style);
vec3s tray_luxel(const Tray *tray, const Glow *glow, int32_t luxel);

// Through all that casts shadows.
Trace oven_cast(const Oven *oven, vec3s from, vec3s to);

#endif
