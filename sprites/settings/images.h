// The settings that refer to the images: `durations` and `regions`.
#ifndef SPRITES_SETTINGS_IMAGES_H
#define SPRITES_SETTINGS_IMAGES_H

#include "sprites/settings/state.h"

// Warns and returns false unless the list has one item for each image. `what` describes an item.
bool has_one_for_each_image(const Value *list, const Sprite *sprite, const char *what);

void settings_read_durations(const Value *value, Settings *settings);
void settings_read_regions(const Value *value, Settings *settings);
cJSON *settings_write_regions(const Sprite *sprite);

#endif
