// Copies a decoded sprite, so that other settings can be applied to it.
#ifndef SPRITES_DATA_COPY_H
#define SPRITES_DATA_COPY_H

#include "sprites/data/sprite.h"

// The sprite must be as its decoder left it, with no settings applied. The copy has no pixels and
// no messages. Returns null if memory runs out.
Sprite *sprite_copy_without_pixels(const Sprite *sprite);

#endif
