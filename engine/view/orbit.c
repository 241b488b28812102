#include "engine/view/orbit.h"

#include "engine/level/placing.h"

enum { WALL_PROBES = 72 };
static const float WALL_GAP = 6; // in units; it keeps the near plane out of a wall
static const float STEEPEST_PITCH = 45;
// The distances at which the sprite's larger side fills these parts of the picture's height.
static const float LARGEST_SHARE = 0.8F, SMALLEST_SHARE = 0.4F;

static PlayerCamera camera_at(const Orbit *orbit, double turns) {
    const float yaw = (float)remainder(orbit->yaw + 360 * turns, 360);
    return (PlayerCamera){.angles = {{orbit->pitch, yaw, 0}}, .is_fixed = true};
}

// How far the camera can back away from the centre.
static float free_distance(const Orbit *orbit, const Map *map, const PlayerCamera *camera) {
    const float reach = orbit->distance + WALL_GAP;
    const vec3s end = glms_vec3_muladds(camera_forward(camera), -reach, orbit->center);
    return fmaxf(reach * map_trace(map, HULL_POINT, orbit->center, end).fraction - WALL_GAP, 0);
}

Orbit orbit_around(const Level *level, const wisp_entity *entity, double fov) {
    const wisp_bounds bounds = sprite_bounds(level->services->library, entity->animation.sprite);
    const float side =
        entity->scale * fmaxf(bounds.up + bounds.down, 2 * fmaxf(bounds.left, bounds.right));
    const float filling = side / 2 / (tanf(glm_rad((float)fov) / 2) * 3 / 4);
    Orbit orbit = {.center = vector_of(entity->origin)};
    orbit.center.z += entity->scale * (bounds.up - bounds.down) / 2;

    const vec3s way = glms_vec3_sub(orbit.center, level->player.camera.position);
    orbit.yaw = glm_deg(atan2f(way.y, way.x));
    orbit.pitch = CLAMP(glm_deg(atan2f(-way.z, hypotf(way.x, way.y))), 0, STEEPEST_PITCH);
    orbit.distance = CLAMP(glms_vec3_norm(way), filling / LARGEST_SHARE, filling / SMALLEST_SHARE);
    for (int i = 0; i < WALL_PROBES; i++) {
        const PlayerCamera camera = camera_at(&orbit, (double)i / WALL_PROBES);
        orbit.distance = fmaxf(free_distance(&orbit, level->map, &camera), filling / LARGEST_SHARE);
    }
    return orbit;
}

PlayerCamera orbit_camera(const Orbit *orbit, const Map *map, double turns) {
    PlayerCamera camera = camera_at(orbit, turns);
    camera.position = glms_vec3_muladds(camera_forward(&camera),
                                        -free_distance(orbit, map, &camera), orbit->center);
    return camera;
}
