// Loads the engine's sprites, at once or in the background, and releases them.
#ifndef ENGINE_RUNTIME_SPRITES_H
#define ENGINE_RUNTIME_SPRITES_H

#include "engine/runtime/engine.h"

// Loads and uploads a sprite, by the name that the user typed. A failure is logged, and gives a
// handle that draws as a placeholder.
bool engine_load_sprite(Engine *engine, const char *typed, Lookup lookup, wisp_sprite *sprite);
// Call it after a sprite has been loaded again. Entities and HUD elements that chose a frame or
// skin by name look that name up in the new version.
void engine_rebind_sprite(Engine *engine, wisp_sprite sprite);
// A sprite that was not found keeps its name as typed, such as a.png. If that name now leads to a
// file, such as gfx/a.png, this loads the file and shows it in place of the placeholder.
void engine_find_missing_sprites(Engine *engine);

// Handles the background loads that have ended.
void engine_poll_sprites(Engine *engine);
// Waits for all background loads, showing progress, and uploads the sprites.
void engine_await_sprites(Engine *engine);

// Updates HeldSprite.users for every sprite.
void engine_count_sprite_users(Engine *engine);
// Unloads the sprites that nothing shows.
void engine_release_sprites(Engine *engine);

#endif
