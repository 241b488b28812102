// The last step in building a sprite.
#ifndef SPRITES_DATA_FINISH_H
#define SPRITES_DATA_FINISH_H

#include "sprites/data/sprite.h"

// Builds the timelines, measures the bounds and completes the sprite's public info. Call
// it once, after the settings have been applied. Returns false if memory runs out.
bool sprite_finish(Sprite *sprite, Report *report);

#endif
