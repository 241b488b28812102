// Boxes along the axes.
#ifndef ENGINE_MAPS_EXTENT_H
#define ENGINE_MAPS_EXTENT_H

#include <cglm/struct.h>

// No sound map has a place, a distance or a texture's offset past this.
static const float LARGEST_NUMBER = 1e7F;

typedef struct Extent {
    vec3s least, most;
} Extent;

// Holds nothing, and leaves what it is joined to as it was.
static const Extent NO_EXTENT = {{{1e9F, 1e9F, 1e9F}}, {{-1e9F, -1e9F, -1e9F}}};

static inline Extent extent_join(Extent a, Extent b) {
    return (Extent){glms_vec3_minv(a.least, b.least), glms_vec3_maxv(a.most, b.most)};
}

static inline Extent extent_with(Extent extent, vec3s point) {
    return extent_join(extent, (Extent){point, point});
}

// Whether they come within `gap` of each other.
static inline bool extents_meet(Extent a, Extent b, float gap) {
    for (int i = 0; i < 3; i++)
        if (a.least.raw[i] > b.most.raw[i] + gap || b.least.raw[i] > a.most.raw[i] + gap)
            return false;
    return true;
}

static inline bool extent_holds(Extent extent, vec3s point) {
    return extents_meet(extent, (Extent){point, point}, 0);
}

// 0, 1 or 2: the one along which it reaches furthest.
static inline int widest_axis(vec3s way) {
    way = glms_vec3_abs(way);
    return way.z >= way.x && way.z >= way.y ? 2 : way.x >= way.y ? 0 : 1;
}

#endif
