// How much texture memory each sprite uses.
#ifndef ENGINE_VIEW_MEMORY_REPORT_H
#define ENGINE_VIEW_MEMORY_REPORT_H

#include "engine/base/log.h"
#include "engine/level/sprite_set.h"

#include <wisp/renderer.h>

typedef struct SpriteCost {
    const HeldSprite *held;
    wisp_sprite_memory memory; // zero for a sprite that is not ready
} SpriteCost;

typedef ARRAY(SpriteCost) SpriteCosts;

// Lists every sprite of the set, the largest first. The caller frees the list.
SpriteCosts memory_report(wisp_renderer *renderer, const SpriteSet *sprites);
// Prints the table of `spritelist`, with the users as they were last counted.
void memory_report_print(wisp_renderer *renderer, const SpriteSet *sprites, Log *log);

#endif
