// Where the texture memory goes.
#ifndef ENGINE_VIEW_MEMORY_REPORT_H
#define ENGINE_VIEW_MEMORY_REPORT_H

#include "engine/app/engine.h"
#include "engine/base/numbers.h"

typedef struct SpriteCost {
    const HeldSprite *held;
    wisp_sprite_memory memory; // zero for one that is not ready
} SpriteCost;

typedef ARRAY(SpriteCost) SpriteCosts;

// Of every sprite that the engine holds, the largest first. The caller frees the list.
SpriteCosts memory_report(const Engine *engine);
// As `spritelist` does.
void memory_report_print(Engine *engine);

#endif
