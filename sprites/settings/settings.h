// Applying a settings file to a decoded sprite. A bad setting warns and is left out.
#ifndef SPRITES_SETTINGS_SETTINGS_H
#define SPRITES_SETTINGS_SETTINGS_H

#include "sprites/data/trim.h"
#include "sprites/settings/values.h"

// The settings that wait until all the others are known.
typedef struct Settings {
    Sprite *sprite;
    double fps;     // 0 leaves the file's
    Sequences tags; // the file's own, once a setting has replaced them
    bool has_repeat, lifts, has_lift;
    bool has_origins; // in the object being read, where they outrank `origin`
} Settings;

// Keeps only the last of each setting, where cJSON_GetObjectItem would find the first. Takes null.
void settings_drop_repeats(cJSON *object);

// Call once for each object, the one that should win last. Running out of memory sets the
// report's status.
void settings_apply(Settings *settings, const cJSON *object, Report *report);
// Hands the top-level `fps` and `repeat` down, and lifts. Call it once the images are trimmed.
void settings_finish(Settings *settings);

// A skin's list of layers in the `skins` setting, which may be null; null if there is none.
const cJSON *settings_skin_layers(const cJSON *skins, uint32_t skin);

// The `colorKey` that these two objects, either of which may be null, will come to.
ColorKey settings_color_key(const cJSON *first, const cJSON *second);

// The settings that have files of their own.
void settings_read_sequences(const Value *value, void *settings);
void settings_check_color_key(const Value *value, void *settings); // trimming has applied it
void settings_read_skins(const Value *value, void *settings);
void settings_read_light(const Value *value, void *settings);

#endif
