// The settings that place the images in the world: `origin`, `origins`, `lift`, `scale`, `height`
// and `aspect`. They depend on each other and on `blend`, so reading one only records it, and
// settings_place_images applies them together.
#ifndef SPRITES_SETTINGS_PLACEMENT_H
#define SPRITES_SETTINGS_PLACEMENT_H

#include "sprites/settings/state.h"

// The words that `origin` takes, in the order of OriginKind. The list ends in null.
extern const char *const ORIGIN_NAMES[];

void settings_read_origin(const Value *value, Settings *settings);
void settings_read_origins(const Value *value, Settings *settings);
void settings_read_scale(const Value *value, Settings *settings);
void settings_read_height(const Value *value, Settings *settings);
void settings_read_aspect(const Value *value, Settings *settings);
cJSON *settings_write_scale(const Sprite *sprite);
cJSON *settings_write_aspect(const Sprite *sprite);

// Sets the images' origins and the sprite's scale, once all layers have been read.
void settings_place_images(Settings *settings);

#endif
