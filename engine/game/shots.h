// The staff's shots, their blasts, and the scorch marks that those leave.
#ifndef ENGINE_GAME_SHOTS_H
#define ENGINE_GAME_SHOTS_H

#include "engine/game/state.h"

// Moves the shots, removes the blasts that have ended, and fires if the player attacks.
void shots_step(Game *game, float seconds);
// Returns a light that fades as the blast plays, which a sprite's own `light` setting would not.
wisp_light blast_light(const Game *game, const wisp_entity *blast);

#endif
