// The points at which one face's light is sampled, and the light that they have gathered so far.
#ifndef ENGINE_MAPS_LIGHT_FACE_SAMPLES_H
#define ENGINE_MAPS_LIGHT_FACE_SAMPLES_H

#include "engine/maps/light/baker.h"

enum { DIRT_RAYS = 48 }; // the rays for each luxel that measure how enclosed it is
// Samples lie this many units in front of their face, and shadow rays stop this short of a light.
static const float SURFACE_OFFSET = 0.25F;

typedef struct LightSample {
    vec3s point;
    uint32_t luxel;
    float weight; // its share of the luxel's light, reduced by dirt
} LightSample;

// The light of one style on a face.
typedef struct StyleLightmap {
    uint32_t style;
    float strength; // the sum over all luxels, which decides the styles that a face keeps
    vec3s *luxels;
} StyleLightmap;

// Owns its arrays.
typedef struct FaceSamples {
    const LightBaker *baker;
    const BspFace *face;
    vec3s normal;
    Extent extent;
    size_t luxel_count;
    ARRAY(LightSample) points;      // grouped by luxel; those inside walls are left out
    uint8_t *sample_counts;         // for each luxel, how many samples it has
    vec3s *min_light;               // for each luxel, the lowest level of each channel
    ARRAY(StyleLightmap) lightmaps; // the first is for style 0, the steady light
} FaceSamples;

// The result has `luxels` dark luxels and no samples yet.
FaceSamples face_samples_create(const LightBaker *baker, const BspFace *face, size_t luxels);
void face_samples_free(FaceSamples *samples);

// Puts a square grid of samples on each luxel of the face. A luxel is `units` wide.
void face_samples_place(FaceSamples *samples, float units, int32_t samples_per_side);
// Divides each luxel's weight among its samples. If the map asks for dirt, which is ambient
// occlusion, it lowers the weight of luxels that are near other surfaces.
void face_samples_weigh(FaceSamples *samples);

// Finds or adds the lightmap of a style. Adding one invalidates pointers to the others.
StyleLightmap *face_samples_lightmap(FaceSamples *samples, uint32_t style);
// The light of a luxel. One that has no samples, because it is inside a wall, takes the average of
// its neighbours, or it would draw a dark edge along the wall.
vec3s face_samples_luxel(const FaceSamples *samples, const StyleLightmap *lightmap, int32_t luxel);

#endif
