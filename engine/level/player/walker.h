// A box of the player's size that walks, jumps and swims as in Quake.
#ifndef ENGINE_LEVEL_PLAYER_WALKER_H
#define ENGINE_LEVEL_PLAYER_WALKER_H

#include "engine/maps/map.h"

typedef struct Walker {
    vec3s origin, velocity;
    bool is_on_ground;
    bool has_jumped; // and has not let go of the key since
} Walker;

typedef struct MoveInput {
    vec3s velocity; // wanted, in units a second; its Z counts only when swimming
    bool jumps;
} MoveInput;

// Moves the walker out of a wall that it is just inside. Returns false if there is no room nearby.
bool walker_free(Walker *walker, const Map *map);
// Returns how far the walker rose by stairs, for the camera to smooth. Keep `seconds` to about
// 1/60.
float walker_step(Walker *walker, const Map *map, MoveInput input, float seconds);

#endif
