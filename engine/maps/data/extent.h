// Axis-aligned bounding boxes, in world units.
#ifndef ENGINE_MAPS_DATA_EXTENT_H
#define ENGINE_MAPS_DATA_EXTENT_H

#include <cglm/struct.h>

// A coordinate, distance or texture offset above this can only come from a damaged file.
static const float MAX_COORDINATE = 1e7F;

typedef struct Extent {
    vec3s min, max; // the corners with the lowest and the highest coordinates
} Extent;

// Contains no point, so its union with any other extent is that extent.
static const Extent EMPTY_EXTENT = {{{1e9F, 1e9F, 1e9F}}, {{-1e9F, -1e9F, -1e9F}}};

static inline Extent extent_union(Extent a, Extent b) {
    return (Extent){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline Extent extent_with(Extent extent, vec3s point) {
    return extent_union(extent, (Extent){point, point});
}

// Whether the two boxes overlap, or come within `gap` units of each other.
static inline bool extents_overlap(Extent a, Extent b, float gap) {
    for (int i = 0; i < 3; i++)
        if (a.min.raw[i] > b.max.raw[i] + gap || b.min.raw[i] > a.max.raw[i] + gap)
            return false;
    return true;
}

static inline bool extent_contains(Extent extent, vec3s point) {
    return extents_overlap(extent, (Extent){point, point}, 0);
}

// The axis (0, 1 or 2) of the vector's largest component, ignoring signs.
static inline int dominant_axis(vec3s direction) {
    direction = glms_vec3_abs(direction);
    return direction.z >= direction.x && direction.z >= direction.y ? 2
           : direction.x >= direction.y                             ? 0
                                                                    : 1;
}

#endif
