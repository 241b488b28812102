// Helpers that the ghouls, the shots and the game itself share.
#ifndef ENGINE_GAME_RULES_H
#define ENGINE_GAME_RULES_H

#include "engine/game/state.h"

// Returns a number from 0 to 1. The sequence is the same in every run.
float game_random(Game *game);
// Makes an entity whose animation starts now.
wisp_entity game_entity(Game *game, GameArt art, vec3s origin);
// Returns how long the entity's current sequence takes to play once.
float game_play_seconds(const Game *game, const wisp_entity *entity);
void game_hurt_player(Game *game, int32_t damage);

#endif
