// The floors and walls that sprites are put on. They include those of the stage and of a painted
// level, which map_trace does not see.
#ifndef ENGINE_LEVEL_SURFACES_H
#define ENGINE_LEVEL_SURFACES_H

#include "engine/maps/map.h"

typedef struct SurfaceHit {
    bool is_hit;       // false if the line ends in the open or at the sky
    bool starts_solid; // the line began inside a wall
    float fraction;
    vec3s point, normal; // the point is where the line stopped, hit or not
} SurfaceHit;

// In a painted level, only a line that goes straight down hits anything.
SurfaceHit trace_surface(const Map *map, vec3s from, vec3s to);

static inline SurfaceHit trace_down(const Map *map, vec3s from, float distance) {
    return trace_surface(map, from, (vec3s){{from.x, from.y, from.z - distance}});
}

#endif
