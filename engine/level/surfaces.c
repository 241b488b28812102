#include "engine/level/surfaces.h"

#include "engine/maps/painted/painted.h"
#include "engine/maps/stage_map.h"

static Trace trace_painted(const CollisionMask *solid, vec3s from, vec3s to) {
    Trace trace = {.fraction = 1, .normal = {{0, 0, 1}}};
    if (from.x != to.x || from.y != to.y || !(to.z < from.z) || !(from.x >= 0) ||
        from.x >= (float)solid->width)
        return trace;
    const float height = (float)solid->height;
    const int32_t first = (int32_t)CLAMP(floorf(height - from.z), -1, height);
    const int32_t last = (int32_t)CLAMP(floorf(height - to.z), -1, height);
    for (int32_t row = first; row <= last; row++) {
        if (solid_blocks(solid, (wisp_rect){(int32_t)from.x, row, 1, 1})) {
            trace.starts_solid = height - (float)row > from.z;
            trace.fraction = fmaxf((from.z - (height - (float)row)) / (from.z - to.z), 0);
            break;
        }
    }
    return trace;
}

SurfaceHit trace_surface(const Map *map, vec3s from, vec3s to) {
    const Trace trace = painted_solid(map)  ? trace_painted(painted_solid(map), from, to)
                        : is_stage_map(map) ? stage_map_trace(map, from, to)
                                            : map_trace(map, HULL_POINT, from, to);
    return (SurfaceHit){trace.fraction < 1 && !trace.is_sky, trace.starts_solid, trace.fraction,
                        glms_vec3_lerp(from, to, trace.fraction), trace.normal};
}
