// Measures what can be seen of a sprite's images, for `height` and for the origin `feet`.
#ifndef SPRITES_SETTINGS_VISIBLE_H
#define SPRITES_SETTINGS_VISIBLE_H

#include "sprites/data/sprite.h"

// The extent of all images when they are laid on their origins. It is in pixels from the origin,
// with x to the right and y down.
typedef struct VisibleExtent {
    double top, bottom;
    double feet_left, feet_right; // the ends of the lowest visible row
} VisibleExtent;

// Returns false if no pixel is visible.
bool measure_visible(const Sprite *sprite, VisibleExtent *extent);

#endif
