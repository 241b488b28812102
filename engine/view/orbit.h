// A camera that circles a sprite.
#ifndef ENGINE_VIEW_ORBIT_H
#define ENGINE_VIEW_ORBIT_H

#include "engine/level/level.h"

typedef struct Orbit {
    vec3s center;
    float distance;   // from the centre to the camera, in units
    float pitch, yaw; // of the camera at the start, in degrees
} Orbit;

// Starts from the side that the player's camera is on. The circle is no wider than the camera is
// far, and shrinks to keep clear of walls while it still shows all of the sprite. `fov` is the
// cvar's.
Orbit orbit_around(const Level *level, const wisp_entity *entity, double fov);
// Returns the camera after so many turns, counterclockwise from above. It stays out of walls.
PlayerCamera orbit_camera(const Orbit *orbit, const Map *map, double turns);

#endif
