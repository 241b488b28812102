// The settings that have colours: `colorKey`, `light` and a skin's `recolor`. If one part of the
// first two is bad, the whole setting is left out.
#ifndef SPRITES_SETTINGS_COLORS_H
#define SPRITES_SETTINGS_COLORS_H

#include "sprites/settings/state.h"

// Reads {"#ff0000": "#0000ff", ...}, and leaves out each pair that is bad.
void settings_read_color_pairs(const Value *value, Recolor *recolor);
void settings_read_color_key(const Value *value, Settings *settings);
void settings_read_light(const Value *value, Settings *settings);
// Gives JSON's null for a sprite that has no light.
cJSON *settings_write_light(const Sprite *sprite);

#endif
