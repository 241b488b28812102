// sprites/settings applies JSON settings to a sprite. A bad setting warns and is left out, and one
// that has no effect on the sprite warns too.
//
// Every setting is a row in table.c, which gives its key, type, range, default and help. That one
// table drives reading, the cache's key, wisp_format_setting and the manual. Settings are read in
// two passes: those that change pixels before the sprite is decoded, and the rest afterwards. The
// other modules here read the settings that are lists or objects.
#ifndef SPRITES_SETTINGS_SETTINGS_H
#define SPRITES_SETTINGS_SETTINGS_H

#include "sprites/settings/state.h"

// Keeps only the last of each repeated setting in a settings file, because cJSON_GetObjectItem
// would find the first. It accepts null.
void settings_drop_repeats(cJSON *object);

// Whether the JSON is an object that has some keys, all of which are settings.
bool looks_like_settings(const cJSON *json);

// Returns the setting from the strongest layer that has it. Its JSON is null if none does.
Value settings_find(const Settings *settings, const char *key);

// The first pass, which reads the settings that change pixels.
void settings_prepare(Settings *settings);
// Extends the hash with those settings, for the cache's key. Returns false if memory runs out.
bool settings_hash_for_pixels(const Settings *settings, Hash *hash);
// Whether the caller must build the first skin, and set `first_skin`, before the second pass.
// `height` and `feet` are measured on that skin alone, so that a helmet does not shrink its wearer.
bool settings_need_first_skin(const Settings *settings);
// The second pass, on a sprite that has been decoded, cut and trimmed. If memory runs out, a
// layer's report gets that status.
void settings_apply(Settings *settings, const Decoding *decoding);

// Returns the value of a setting as wisp_format_setting describes it, for the caller to delete. It
// is null if the setting has no value or memory runs out.
cJSON *settings_value(const Settings *settings, const Sprite *sprite, const char *key);

#endif
