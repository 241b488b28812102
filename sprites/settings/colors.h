// The settings that have a colour: `colorKey` and `light`. If one part of such a setting
// is bad, the whole setting is left out.
#ifndef SPRITES_SETTINGS_COLORS_H
#define SPRITES_SETTINGS_COLORS_H

#include "sprites/settings/state.h"

void settings_read_color_key(const Value *value, Settings *settings);
void settings_read_light(const Value *value, Settings *settings);
// Gives JSON's null for a sprite that has no light.
cJSON *settings_write_light(const Sprite *sprite);

#endif
