// The demo game's HUD: the staff, health, kills and the flash of pain.
#ifndef ENGINE_GAME_STATUS_BAR_H
#define ENGINE_GAME_STATUS_BAR_H

#include "engine/game/state.h"
#include "engine/hud/overlay.h"

// Adds nothing unless the game is running.
void game_draw_hud(Game *game, Overlay *overlay);

#endif
