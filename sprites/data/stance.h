// Where a sprite meets the ground, which is where its shadow must start and what it leans about.
#ifndef SPRITES_DATA_STANCE_H
#define SPRITES_DATA_STANCE_H

#include "sprites/data/sprite.h"

static inline bool is_upright(wisp_orientation orientation) {
    return orientation == WISP_ORIENT_PARALLEL_UPRIGHT || orientation == WISP_ORIENT_FACING_UPRIGHT;
}

Stance measure_stance(const Sprite *sprite, const Sequence *sequence);

// Returns how far the feet are below the origin, in world units. An origin that is only a little
// above the lowest pixel counts as the feet, because such art is meant to sink into the floor.
static inline float feet_below_origin(const wisp_sprite_info *info) {
    const float down = info->visible.down;
    return down > 0 && down < (info->visible.up + down) / 4 ? 0 : down;
}

#endif
