// What the parts of the demo game ask of each other.
#ifndef ENGINE_GAME_RULES_H
#define ENGINE_GAME_RULES_H

#include "engine/game/game.h"

// From 0 to 1, and the same in every run.
float game_random(Game *game);
wisp_entity game_entity(Game *game, Art art, vec3s origin);
// Of one play of what the entity shows.
float game_play_seconds(const Game *game, const wisp_entity *entity);
void game_hurt_player(Game *game, int32_t damage);

void ghoul_add(Game *game, const Dictionary *keys);
void ghoul_step(Game *game, Ghoul *ghoul, float seconds);
void ghoul_hurt(Game *game, Ghoul *ghoul, int32_t damage);

// Fires if the player wants to, flies the shots and ends their blasts.
void shots_step(Game *game, float seconds);
// Unlike a sprite's own light, this one dies away.
wisp_light blast_light(const Game *game, const wisp_entity *blast);

#endif
