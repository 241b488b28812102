// The demo game: ghouls, a staff and a HUD. It keeps its own entities and playbacks, as any host of
// the library would.
//
// game_start spawns ghouls and pickups from the map's entities, and game_step moves them and the
// shots. For each frame, game_add_to_scene appends them to the entities to draw, and status_bar.h
// adds the HUD to the overlay.
#ifndef ENGINE_GAME_GAME_H
#define ENGINE_GAME_GAME_H

#include "engine/game/state.h"

// Whether the map has a ghoul.
bool map_has_game(const Map *map);
// The game's sprites load in the background. The map must stay until game_stop or game_replace_map.
void game_start(Game *game, const Map *map, double time);
void game_stop(Game *game);
// Puts the ghouls and pickups back, and restores the player's health.
void game_restart(Game *game);
// Takes a new version of the map, and restarts only if its ghouls or pickups differ.
void game_replace_map(Game *game, const Map *map);

// Advances the game by `seconds`. `time` is the game clock after the step.
void game_step(Game *game, double time, float seconds);
void game_add_to_scene(const Game *game, DrawnList *entities, DrawnLights *lights);

#endif
