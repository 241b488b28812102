// Applying a settings file to a decoded sprite. A bad setting warns and is left out.
#ifndef SPRITES_SETTINGS_SETTINGS_H
#define SPRITES_SETTINGS_SETTINGS_H

#include "sprites/settings/values.h"
#include "sprites/trim.h"

// The settings that wait until all the others are known.
typedef struct Settings {
    Sprite *sprite;
    ColorKey color_key;
    double fps; // 0 leaves the file's
    bool has_repeat;
    bool has_origins; // in the object being read, where they outrank `origin`
} Settings;

// Call once for each object, the one that should win last. Running out of memory sets the
// report's status.
void settings_apply(Settings *settings, const cJSON *object, Report *report);
// Hands the top-level `fps` and `repeat` down.
void settings_finish(const Settings *settings);

// The settings that have files of their own.
void settings_read_sequences(const Value *value, void *settings);
void settings_read_color_key(const Value *value, void *settings);
void settings_read_light(const Value *value, void *settings);

#endif
