#include "engine/maps/bsp/player_start.h"

#include "engine/maps/bsp/face.h"
#include "engine/maps/bsp/trace.h"

enum { FLOORS_TRIED = 256 };

// A start may be sunk into the floor, if it was placed for a game with a smaller player.
static vec3s raise_out_of_floor(const Map *map, vec3s origin) {
    for (int rise = 0; rise <= -PLAYER_FEET; rise++) {
        const vec3s raised = {{origin.x, origin.y, origin.z + (float)rise}};
        if (!bsp_trace(map, HULL_PLAYER, raised, raised).starts_solid)
            return raised;
    }
    return origin;
}

// Scores a viewpoint by how far away the walls around it are, and sets the yaw of the longest view.
// The score is 0 unless walls surround more than half of it.
static float score_view(const Map *map, vec3s eye, float *best_yaw) {
    enum { DIRECTIONS = 16 };
    const float range = 4096;
    float sum = 0, longest = 0, hits = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        const float yaw = 360.0F * (float)i / DIRECTIONS;
        const vec3s direction = {{cosf(glm_rad(yaw)), sinf(glm_rad(yaw)), 0}};
        const float fraction =
            bsp_trace(map, HULL_POINT, eye, glms_vec3_muladds(direction, range, eye)).fraction;
        if (fraction == 1)
            continue;
        *best_yaw = fraction > longest ? yaw : *best_yaw;
        longest = fmaxf(longest, fraction);
        sum += sqrtf(fraction);
        hits++;
    }
    return hits > DIRECTIONS / 2.0F ? sum : 0;
}

// Tries about FLOORS_TRIED level floors that are not under a liquid. It leaves the start unset if
// none of them is surrounded by walls.
static void start_on_best_floor(Map *map, const Bsp *bsp) {
    const BspRange faces = bsp->models.items[0].faces;
    float best = 0;
    for (uint32_t i = 0, skip = 0; i < faces.count; i += 1 + skip) {
        skip = 0;
        const BspFace *face = &bsp->faces.items[faces.first + i];
        if (face->edges.count < 3 || bsp_face_normal(bsp, face).z < 0.99F ||
            bsp_face_texture(bsp, face)->role != ROLE_WALL)
            continue;
        skip = faces.count / FLOORS_TRIED;
        vec3s origin = bsp_face_center(bsp, face);
        origin.z += 1 - PLAYER_FEET;
        if (bsp_trace(map, HULL_PLAYER, origin, origin).starts_solid ||
            bsp_is_in_liquid(map, origin))
            continue;
        float yaw = 0;
        const vec3s eye = {{origin.x, origin.y, origin.z + PLAYER_EYE}};
        const float score = score_view(map, eye, &yaw);
        if (score > best) {
            best = score;
            map->start = eye;
            map->start_angles.y = yaw;
            map->starts_on_foot = true;
        }
    }
}

void bsp_place_start(Map *map) {
    const Bsp *bsp = map->data;
    const Dictionary *start = entity_list_find_start(&map->entities);
    if (start) {
        vec3s origin = entity_origin(start);
        origin.z -= bsp->format == BSP_HALF_LIFE ? HALF_LIFE_ORIGIN_OFFSET : 0;
        map->start = raise_out_of_floor(map, origin);
        map->start.z += PLAYER_EYE;
        map->start_angles.y = entity_yaw(start);
        map->starts_on_foot = true;
        return;
    }
    start_on_best_floor(map, bsp);
    if (!map->starts_on_foot) { // the map is one object, so view it from outside
        const Extent extent = bsp->models.items[0].extent;
        const float size = glms_vec3_distance(extent.min, extent.max);
        map->start = glms_vec3_muladds((vec3s){{-1, -1, 0.8F}}, size * 0.7F,
                                       glms_vec3_center(extent.min, extent.max));
        map->start_angles = (vec3s){{30, 45, 0}};
    }
}
