// A model made of signed distance fields: rounded primitives that are smoothly joined to, or cut
// out of, the ones before them. X is forward, Y left and Z up.
#ifndef TOOLS_ART_KIT_SDF_H
#define TOOLS_ART_KIT_SDF_H

#include "tools/art/kit/math.h"

// How a point of a model's surface looks.
typedef struct SdfSurface {
    vec3s color, emission;
    float gloss;     // from 0 to 1
    float bumpiness; // how far fine noise tilts the normal
} SdfSurface;

// `at` is in the space of the primitive's bone, so that a pattern moves with the bone.
typedef SdfSurface SdfMaterial(vec3s at);

typedef enum SdfShape { SDF_CAPSULE, SDF_ELLIPSOID, SDF_TORUS } SdfShape;

// What a primitive has besides its shape.
typedef struct SdfStyle {
    mat4s bone; // it rotates and translates, but must not scale
    SdfMaterial *material;
    float blend_radius; // the distance over which it blends into the primitives before it
    bool is_subtracted; // it is cut out of them
} SdfStyle;

typedef struct SdfPrimitive {
    SdfStyle style;
    SdfShape shape;
    vec3s from, to; // the whole primitive lies within the distance `bound` of this segment
    float bound;
    vec3s radii; // their meaning depends on the shape
} SdfPrimitive;

enum { MAX_PRIMITIVES = 320 };

typedef struct SdfModel {
    SdfStyle style; // for the primitives that are added next
    SdfPrimitive primitives[MAX_PRIMITIVES];
    size_t count;
} SdfModel;

// These set the style of the primitives that follow, and keep the current bone.
void sdf_begin_union(SdfModel *model, SdfMaterial *material, float blend_radius);
void sdf_begin_subtraction(SdfModel *model, SdfMaterial *material, float blend_radius);

// These add a primitive, in the space of the current bone.
void sdf_capsule(SdfModel *model, vec3s from, vec3s to, float from_radius, float to_radius);
// Adds a chain of capsules along a quadratic Bezier curve.
void sdf_curve(SdfModel *model, vec3s from, vec3s control, vec3s to, float from_radius,
               float to_radius);
void sdf_ellipsoid(SdfModel *model, vec3s center, vec3s radii);
void sdf_sphere(SdfModel *model, vec3s center, float radius);
// The torus lies around Z. A `height` above 0 stretches it into a band.
void sdf_torus(SdfModel *model, vec3s center, float radius, float thickness, float height);

// Returns the distance to a point in the space of the primitive's bone. It is negative inside.
float sdf_primitive_distance(const SdfPrimitive *primitive, vec3s at);

#endif
