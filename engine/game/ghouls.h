// The demo game's monsters. They wait or stroll, chase the player on sight, and claw.
#ifndef ENGINE_GAME_GHOULS_H
#define ENGINE_GAME_GHOULS_H

#include "engine/game/state.h"

// `keys` are those of a monster_ghoul in the map.
void ghoul_add(Game *game, const Dictionary *keys);
void ghoul_step(Game *game, Ghoul *ghoul, float seconds);
void ghoul_hurt(Game *game, Ghoul *ghoul, int32_t damage);

#endif
