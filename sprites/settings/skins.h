// The `skins` setting, such as {"guard": ["body", "helmet"]}. Skins are numbered in its order.
#ifndef SPRITES_SETTINGS_SKINS_H
#define SPRITES_SETTINGS_SKINS_H

#include "sprites/settings/state.h"

// Finds the list of layers for the skin that is being built.
void settings_pick_skin(const Value *value, Settings *settings);
// Checks the lists against the decoded file's layers, and gives the sprite the names of its skins.
void settings_read_skins(const Value *value, Settings *settings);

#endif
