// The settings that refer to the images: `origin`, `origins`, `durations` and `regions`.
#ifndef SPRITES_SETTINGS_IMAGES_H
#define SPRITES_SETTINGS_IMAGES_H

#include "sprites/settings/state.h"

void settings_read_origin(const Value *value, Settings *settings);
void settings_read_origins(const Value *value, Settings *settings);
void settings_read_durations(const Value *value, Settings *settings);
void settings_read_regions(const Value *value, Settings *settings);
cJSON *settings_write_regions(const Sprite *sprite);

#endif
