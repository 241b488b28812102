// A box of the player's size that walks, jumps and swims as in Quake.
#ifndef ENGINE_PLAYER_WALKER_H
#define ENGINE_PLAYER_WALKER_H

#include "engine/maps/map.h"

typedef struct Walker {
    vec3s origin, velocity;
    bool is_on_ground;
    bool has_jumped; // and has not let go of the key since
} Walker;

typedef struct Wish {
    vec3s velocity; // its height counts only when swimming
    bool jumps;
} Wish;

// Moves it out of a wall that it is just inside. False if there is no room near.
bool walker_free(Walker *walker, const Map *map);
// Returns how far it rose by stairs, for a view to smooth. Keep `seconds` to about 1/60.
float walker_step(Walker *walker, const Map *map, Wish wish, float seconds);

#endif
